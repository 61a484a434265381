"""How good the drafts are, by sacreBLEU, and how that changes as the corpus grows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aligners.methods.base import Progress, quietly, within
from aligners.text.words import match_key
from aligners.translation.language_model import LanguageModel
from aligners.translation.training import Material, TextPair, sample

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
FEWEST_PAIRS = 10
MOST_TESTS = 200


class Quality(NamedTuple):
    chrf: float
    bleu: float
    signature: str


class Point(NamedTuple):
    source: str  # the language translated from
    pairs: int  # how many were learnt from
    tested: int
    chrf: float
    bleu: float
    signature: str
    perplexity: float  # of the held-out translations, by the language model of words
    unknown: float  # the share of their words that it had not seen


def quality(drafts: Sequence[str], references: Sequence[str]) -> Quality:
    from sacrebleu.metrics import BLEU, CHRF

    chrf, bleu = CHRF(), BLEU(force=True)
    scores = (metric.corpus_score(list(drafts), [list(references)]).score for metric in (chrf, bleu))
    return Quality(next(scores), next(scores), f"chrF2 {chrf.get_signature()}; BLEU {bleu.get_signature()}")


def learning_curve(material: Material, held_out: Sequence[TextPair], progress: Progress = quietly) -> list[Point]:
    """Both directions, learnt from the first eighth, quarter and half of the pairs, and from all of them."""
    tests = sample(held_out, MOST_TESTS)
    # A sentence that is also tested on is not learnt from, whether it comes in a pair or alone.
    secret = {match_key(text) for pair in tests for text in pair}
    pairs = [pair for pair in material.pairs if secret.isdisjoint(map(match_key, pair))]
    alone = {
        lang: [text for text in texts if match_key(text) not in secret] for lang, texts in material.monolingual.items()
    }
    sizes = [size for share in SHARES if (size := int(len(pairs) * share)) >= FEWEST_PAIRS and tests]
    points = []
    for number, size in enumerate(sizes):
        step = within(progress, sum(sizes[:number]) / sum(sizes), sum(sizes[: number + 1]) / sum(sizes))
        part = replace(material, pairs=pairs[:size], monolingual=alone)
        aligned = part.aligned(within(step, 0, 0.4))
        for side, source in enumerate(part.langs if aligned else ()):
            step(0.4 + 0.3 * side, f"Testing what {size:,} pairs teach")
            model = LanguageModel.train(part.sentences(part.langs[1 - side]))
            translator = part.translator(source, aligned, model)
            references = [pair[1 - side] for pair in tests]
            scores = quality([translator.translate(pair[side]) for pair in tests], references)
            words = model.spelt(references)
            points.append(Point(source, size, len(tests), *scores, model.perplexity(words), model.unknown_share(words)))
    return points
