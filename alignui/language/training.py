"""Train a corpus's language tools in the background, and then measure its drafts on gold that is held out."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.contrib.auth.models import User
from django.db import transaction

from aligners.arrays import pack
from aligners.errors import InputError
from aligners.methods.base import Progress, quietly, within
from aligners.morphology.conllu import read_conllu
from aligners.text.names.finder import NameFinder
from aligners.text.names.pairing import glossary
from aligners.toolkit import Teaching, train_toolkit
from aligners.translation.quality import FEWEST_PAIRS, learning_curve
from aligners.translation.training import MOST_PAIRS, Material, TextPair
from alignui.corpora.models import Corpus
from alignui.editor.gold import all_links, gold_layers
from alignui.editor.models import Mark, State
from alignui.editor.rows import FullLink
from alignui.language.damage import store_suspects
from alignui.language.models import Training, Upload
from alignui.language.names import checked_pairs, store_glossary
from alignui.language.tools import corrected_analyses, corrected_names, training_of
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.resources import resources_for, resources_without_gold
from alignui.runs.schedule import accepted_in
from alignui.words.stored import gold_of

MOST_CURVE_PAIRS = 20_000
STALE_GROWTH, STALE_LINKS = 1.25, 10


def train_in_background(corpus: Corpus, user: User | None) -> Job:
    return enqueue(train_job, corpus=corpus, user=user, title="Training the language tools", long=True)


def train_if_stale(corpus: Corpus, user: User) -> bool:
    """Those who use the tools keep them up with the gold, without asking. Says whether a training is under way."""
    last = _last_job(corpus)
    if last and last.state != Job.State.DONE:  # one that failed or was cancelled is not forced on anyone again
        return last.active
    training, accepted = training_of(corpus), accepted_in(corpus)
    enough = training.accepted * STALE_GROWTH + STALE_LINKS if training and training.accepted else 1
    return corpus.can_annotate and accepted >= enough and bool(train_in_background(corpus, user))


def was_stopped(corpus: Corpus) -> bool:
    last = _last_job(corpus)
    return bool(last and last.state in (Job.State.FAILED, Job.State.CANCELLED))


def _last_job(corpus: Corpus) -> Job | None:
    return corpus.jobs.filter(function=f"{__name__}.{train_job.__name__}").order_by("pk").last()


def train_job(job: Job, progress: Progress) -> None:
    assert job.corpus
    train(job.corpus, progress)


def train(corpus: Corpus, progress: Progress = quietly) -> Training:
    progress(0, "Reading the corpus")
    accepted = accepted_in(corpus)
    material, folds = read_material(corpus)
    teaching = {lang: _teaching(corpus, lang) for lang in corpus.langs}
    if not (material.pairs or any(material.monolingual.values()) or any(each.treebank for each in teaching.values())):
        raise InputError("There is nothing to learn from yet. Add a document, or upload some text.")
    training = Training.objects.create(corpus=corpus, accepted=accepted, pairs=len(material.pairs))
    finders = {}
    for name, arrays in train_toolkit(material, teaching, within(progress, 0.02, 0.6)):
        training.parts.create(name=name, data=pack(arrays))
        if (lang := name.removeprefix("names.")) in teaching:
            finders[lang] = NameFinder.from_arrays(arrays, lang).corrected(teaching[lang].names)
    entries = glossary(material.pairs, [finders[lang] for lang in corpus.langs], within(progress, 0.6, 0.68))
    progress(0.68, "Looking for damaged text")
    store_suspects(corpus, training, {lang: _uploaded(corpus, lang) for lang in corpus.langs})
    with transaction.atomic():
        store_glossary(corpus, entries)
        Training.objects.filter(pk=training.pk).update(complete=True)
    corpus.language_trainings.filter(pk__lt=training.pk).delete()
    points = learning_curve(*_split(corpus, material, folds), within(progress, 0.7, 1))
    Training.objects.filter(pk=training.pk).update(curve=points)
    return training


def read_material(corpus: Corpus) -> tuple[Material, list[int]]:
    """Also the fold of each pair. Text that is not yet accepted still teaches its own language."""
    pairs, folds, corrected = [], [], {}
    alone = {lang: _uploaded(corpus, lang) for lang in corpus.langs}
    for link, fold in _links(corpus):
        pair = link.source_text, link.target_text
        if link.state == State.ACCEPTED and all(pair) and link.mark != Mark.MISTRANSLATED:
            pairs.append(pair)
            folds.append(fold)
            if word_links := gold_of(link):
                corrected[pair] = word_links
        elif link.state != State.NOT_TEXT:
            for lang, text in zip(corpus.langs, pair, strict=True):
                alone[lang] += [text] if text else []
    dictionary = [*resources_for(corpus).dictionary, *checked_pairs(corpus)]
    return Material(corpus.langs, pairs, dictionary, alone, corrected), folds


def _links(corpus: Corpus) -> Iterator[tuple[FullLink, int]]:
    """Of a very large corpus, an even sample of the accepted links and another of the rest."""
    layers = list(gold_layers(corpus).select_related("document").order_by("document_id"))
    accepted = sum(layer.accepted_count for layer in layers)
    totals = {True: accepted, False: sum(layer.link_count for layer in layers) - accepted}
    seen: Counter[bool] = Counter()
    for layer in layers:
        for link in all_links(layer):
            is_gold = link.state == State.ACCEPTED
            if seen[is_gold] % max(math.ceil(totals[is_gold] / MOST_PAIRS), 1) == 0:
                yield link, layer.document.fold
            seen[is_gold] += 1


def _uploaded(corpus: Corpus, lang: str, kind: str = Upload.Kind.TEXT) -> list[str]:
    contents = corpus.language_uploads.filter(lang=lang, kind=kind).order_by("pk").values_list("content", flat=True)
    return [line for content in contents for line in content.split("\n")] if kind == Upload.Kind.TEXT else [*contents]


def _teaching(corpus: Corpus, lang: str) -> Teaching:
    treebank = [sentence for text in _uploaded(corpus, lang, Upload.Kind.TREEBANK) for sentence in read_conllu(text)]
    return Teaching(treebank, corrected_analyses(corpus, lang), corrected_names(corpus, lang))


def _split(corpus: Corpus, material: Material, folds: list[int]) -> tuple[Material, list[TextPair]]:
    """Whole documents are held out, the same ones each time; while there are too few, the last fifth of the links."""
    counts = Counter(folds)
    fold = next((fold for fold in sorted(counts) if FEWEST_PAIRS <= counts[fold] <= len(folds) / 3), None)
    held = [each == fold if fold is not None else place >= 0.8 * len(folds) for place, each in enumerate(folds)]
    pairs = (pair for pair, is_held in zip(material.pairs, held, strict=True) if not is_held)
    # Confirmed entries and the corpus's other text may come from the held-out documents, so only uploads are used.
    kept = replace(
        material,
        pairs=list(islice(pairs, MOST_CURVE_PAIRS)),
        dictionary=resources_without_gold(corpus).dictionary,
        monolingual={lang: _uploaded(corpus, lang) for lang in corpus.langs},
    )
    return kept, [pair for pair, is_held in zip(material.pairs, held, strict=True) if is_held]
