"""Score the word aligners against the word links that people accepted. None is scored on links that it saw."""

from hashlib import blake2b
from typing import NamedTuple

from django.contrib.auth.models import User

from aligners.errors import InputError
from aligners.methods.base import Progress, within
from aligners.version import VERSION
from aligners.words.aligning import DEFAULT, MODELS, Links, both_directions, learn_words, symmetrised
from aligners.words.notation import to_pharaoh
from aligners.words.scoring import WordScore, score_pair, total
from alignui.corpora.models import Corpus
from alignui.editor.gold import gold_layers
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.resources import resources_without_gold
from alignui.words.models import Scorecard
from alignui.words.reading import sample, with_accepted_words
from alignui.words.stored import gold_of

MOST_CELLS = 2_000_000  # of other links, to learn from
COMPARED = ("grow-diag-final-and", "intersection", "union")
AS_IT_STARTS, OUT_OF_FOLD = "before any corrections", "with corrections, out of fold"
NO_GOLD = "No word links are accepted yet. In the editor, press W on a link, put its word links right, and press A."


class Scored(NamedTuple):
    model: str
    variant: str
    score: WordScore

    @property
    def title(self) -> str:
        return MODELS[self.model].title


def scores_of(card: Scorecard) -> list[Scored]:
    """The lowest error rate first."""
    rows = [Scored(model, variant, WordScore(*counts)) for model, variant, *counts in card.rows]
    return sorted(rows, key=lambda row: row.score.error_rate)


def score_in_background(corpus: Corpus, user: User) -> Job:
    if not with_accepted_words(gold_layers(corpus)).exists():
        raise InputError(NO_GOLD)
    return enqueue(score_models, corpus=corpus, user=user, title="Scoring the word aligners", long=True)


def score_models(job: Job, progress: Progress) -> None:
    corpus = job.corpus
    assert corpus
    items = sample(corpus, MOST_CELLS)
    pairs = [item.pair for item in items]
    gold = {number: right for number, item in enumerate(items) if (right := gold_of(item.link))}
    if not gold:
        raise InputError(NO_GOLD)
    fold_of = dict(gold_layers(corpus).values_list("pk", "document__fold"))
    folds = {number: fold_of.get(items[number].place >> 32) for number in gold}
    held_out = set(folds.values()) if len(set(folds.values())) > 1 else set()
    dictionary, rows = resources_without_gold(corpus).dictionary, []
    turns = iter(range(runs := len(MODELS) + len(held_out)))

    def next_run(model: str) -> Progress:
        done = next(turns)
        return within(progress, done / runs, (done + 1) / runs, MODELS[model].title)

    def record(model: str, variant: str, links: Links) -> None:
        rows.append([model, variant, *total(score_pair(links[number], right) for number, right in gold.items())])

    links, _ = learn_words(pairs, corpus.langs, dictionary, progress=next_run(DEFAULT))
    record(DEFAULT, AS_IT_STARTS, links)
    for fold in held_out:
        others = {number: right for number, right in gold.items() if folds[number] != fold}
        taught, _ = learn_words(pairs, corpus.langs, dictionary, corrected=others, progress=next_run(DEFAULT))
        for number in gold.keys() - others.keys():
            links[number] = taught[number]
    if held_out:
        record(DEFAULT, OUT_OF_FOLD, links)
    for model in [name for name in MODELS if name != DEFAULT]:
        directions = both_directions(pairs, corpus.langs, model, next_run(model))
        for how in COMPARED:
            record(model, how, symmetrised(*directions, how))

    digest = blake2b(repr([(pairs[n], to_pharaoh(right)) for n, right in gold.items()]).encode(), digest_size=4)
    signature = f"alignui:{VERSION}|gold:{digest.hexdigest()}|pairs:{len(pairs)}|dictionary:{len(dictionary)}"
    card = {"pair_count": len(gold), "signature": signature, "rows": rows}
    Scorecard.objects.update_or_create(corpus=corpus, defaults=card)
