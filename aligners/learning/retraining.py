"""Teach the ranker from accepted links and rejected proposals, starting from the shipped weights."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from aligners.arrays import Arrays
from aligners.bitext import Example
from aligners.errors import InputError
from aligners.evidence.corpus import Corpus
from aligners.evidence.vectors import table_for
from aligners.learning.fitting import Course, Lesson, described, fit_in_context
from aligners.learning.lessons import Gold, path_batches
from aligners.learning.model import WITH_VECTORS, WITHOUT_VECTORS, Model, load_model
from aligners.learning.network import Network, labelled_batches
from aligners.methods.base import Progress, Resources
from aligners.search.spans import Spans

# Few corrections move the weights little: the number of steps grows with the evidence.
ROWS_A_STEP = 256
PASSES, MOST_STEPS = 10, 400
RATE, ANCHOR = 0.0006, 10.0
PATH_ROWS = 600


def retrain(examples: Sequence[Example], resources: Resources, progress: Progress) -> Arrays:
    examples = [example for example in examples if example.gold or example.wrong]
    if not any(all(bead) for example in examples for bead in example.gold):
        raise InputError("There are no accepted links to learn from yet.")
    langs = examples[0].bitext.langs
    bitexts = [replace(example.bitext, fixed=(), rejected=()) for example in examples]
    shipped = load_model(None, langs)
    weights, table = dict(shipped.weights), table_for(langs)
    variants = {WITHOUT_VECTORS: None} | ({WITH_VECTORS: table} if table else {})
    for number, (variant, vectors) in enumerate(variants.items()):
        progress(number / len(variants), "Learning from accepted links")
        corpus = Corpus(bitexts, vectors)
        gold = Gold(corpus, examples)
        weights[variant] = _adjusted(Course(corpus, gold, shipped.teaching(resources)), dict(weights[variant]))
    return Model(weights, corpus.bags(Spans.from_beads(gold.links))).to_arrays(langs)


def _adjusted(course: Course, weights: dict[str, Network]) -> dict[str, Network]:
    random, found = np.random.default_rng(0), described(course, weights)
    judged = int(course.gold.judges(found.candidates.spans).sum())
    if not judged:
        return weights
    batches = path_batches([found.lesson], PATH_ROWS, random)
    steps = min(PASSES * judged // PATH_ROWS, MOST_STEPS)
    link = weights["link"].trained(batches, steps, RATE, ANCHOR, anchored=True)

    def fit(stage: str, lessons: Iterable[Lesson]) -> Network:
        ((features, labels),) = lessons
        batches = labelled_batches(features, labels, ROWS_A_STEP, random)
        steps = min(PASSES * len(labels) // ROWS_A_STEP, MOST_STEPS)
        return weights[stage].trained(batches, steps, RATE, ANCHOR, anchored=True)

    return fit_in_context([found], weights | {"link": link}, fit)
