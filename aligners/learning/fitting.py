"""Fit the ranker's shipped weights, stage after stage, on made-up corpora."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from aligners import ranking
from aligners.evidence.corpus import Corpus
from aligners.evidence.form import FAMILIES
from aligners.evidence.in_context import Read
from aligners.evidence.lexicon import Teaching, entry_bags
from aligners.evidence.matching import comparisons
from aligners.evidence.vectors import Table
from aligners.learning.drills import Drill
from aligners.learning.lessons import Gold, PathLesson, path_batches
from aligners.learning.network import Network, labelled_batches
from aligners.methods.base import Progress, quietly
from aligners.search.band import around
from aligners.search.coarse import likely_bands
from aligners.search.lattice import Lattice
from aligners.search.proposing import lattice_features
from aligners.search.spans import LINK_SHAPES, SHAPES, Pairs, Spans

EARLY_DRILLS = 120  # serve for the first three networks, which are small


class Course(NamedTuple):
    corpus: Corpus
    gold: Gold
    teaching: Teaching

    @classmethod
    def of(cls, drill: Drill, tables: Sequence[Table] | None, read: Read | None = None) -> "Course":
        """`tables[n]` was tuned without half n of the text."""
        bitexts = [example.bitext for example in drill.examples]
        corpus = Corpus(bitexts, tables[drill.half] if tables else None, read=read)
        return cls(
            corpus, Gold(corpus, drill.examples), Teaching(entry_bags(drill.taught), entry_bags([]), entry_bags([]))
        )


def fit_weights(
    drills: Sequence[Drill], tables: Sequence[Table] | None, progress: Progress = quietly
) -> dict[str, Network]:
    random = np.random.default_rng(0)
    progress(0, "Fitting the first stages")
    weights = fit_early([Course.of(drill, tables) for drill in drills[:EARLY_DRILLS]], random)
    courses = []
    for number, drill in enumerate(drills):
        progress(0.2 + 0.5 * number / len(drills), "Describing candidates")
        courses.append(described(Course.of(drill, tables), weights))
    progress(0.7, "Fitting the last stages")
    return fit_late(courses, weights, random)


def fit_early(courses: Sequence[Course], random: np.random.Generator) -> dict[str, Network]:
    weights = {"rough": _fit_survey(courses, random)}
    for corpus, _, teaching in courses:
        ranking.learn_roughly(corpus, weights | {"fine": weights["rough"]}, teaching)
    weights["fine"] = _fit_survey(courses, random)
    lessons = [lesson for course in courses for lesson in _word_lessons(course, weights)]
    return weights | {"word": fit_verdicts(lessons, (32, 16), 8000, random)}


class Described(NamedTuple):
    gold: Gold
    candidates: ranking.Candidates
    features: np.ndarray

    @property
    def lesson(self) -> PathLesson:
        spans, bands = self.candidates
        return PathLesson(bands, spans, self.features, self.gold.steps(spans))


def described(course: Course, weights: ranking.Weights) -> Described:
    corpus, gold, teaching = course
    candidates = ranking.propose(corpus, ranking.learn_roughly(corpus, weights, teaching), weights)
    features = ranking.describe(corpus, candidates.spans, weights)
    corpus.forget_words()
    return Described(gold, candidates, features)


def fit_late(
    courses: Sequence[Described], weights: dict[str, Network], random: np.random.Generator
) -> dict[str, Network]:
    courses = [course for course in courses if course.candidates.spans.number]
    sample = np.concatenate([course.features[::10] for course in courses])
    steps = len(sample) // 50 + 200
    batches = path_batches([course.lesson for course in courses], 3000, random)
    weights = weights | {"link": Network.untrained(sample, (96, 32), random).trained(batches, steps, 0.01, 0.4)}
    del batches
    return fit_in_context(courses, weights, lambda _, lessons: fit_verdicts(lessons, (64, 32), 6 * steps, random))


Lesson = tuple[np.ndarray, np.ndarray]  # features, and whether each row is right


def fit_in_context(
    courses: Sequence[Described], weights: dict[str, Network], fit: Callable[[str, Iterable[Lesson]], Network]
) -> dict[str, Network]:
    fields = [ranking.contend(course.gold.corpus, course.candidates, course.features, weights) for course in courses]
    known = [course.gold.judges(each.field.spans) for course, each in zip(courses, fields, strict=True)]
    right = [each.field.spans.among(course.gold.links) for course, each in zip(courses, fields, strict=True)]

    def lessons(earlier: Network | None) -> Iterable[Lesson]:
        for each, rows, labels in zip(fields, known, right, strict=True):
            yield each.in_context(each.judged(earlier) if earlier else None)[rows], labels[rows]

    context = fit("context", lessons(None))
    return weights | {"context": context, "review": fit("review", lessons(context))}


def fit_verdicts(lessons: Iterable[Lesson], hidden: Sequence[int], steps: int, random: np.random.Generator) -> Network:
    features, labels = map(np.concatenate, zip(*lessons, strict=True))
    network = Network.untrained(features[::5], hidden, random)
    return network.trained(labelled_batches(np.ascontiguousarray(features), labels, 512, random), steps, 0.006, 0.15)


def _fit_survey(courses: Sequence[Course], random: np.random.Generator) -> Network:
    lessons = []
    for corpus, gold, _ in courses:
        # A stretch of each corpus is plenty for so few weights.
        band = around(gold.path, corpus.sides[0].size, corpus.sides[1].size, 4)
        if len(band.low) > 80:
            band = band._replace(low=band.low[:80], high=band.high[:80])
        lattice = Lattice(band, SHAPES)
        kinds, corners = np.nonzero(lattice.possible[: len(LINK_SHAPES)])
        features = np.array(list(lattice_features(corpus, lattice)), dtype=np.float32)[kinds, :, corners]
        features = np.hstack([features, np.eye(FAMILIES.max() + 1, dtype=np.float32)[FAMILIES[kinds]]])
        spans = Spans.from_lattice(lattice, kinds, corners)
        lessons.append(PathLesson([band], spans, features, spans.among(gold.path).astype(float)))
    sample = np.concatenate([lesson.features[::10] for lesson in lessons])
    return Network.untrained(sample, (), random).trained(path_batches(lessons, 20_000, random), 250, 0.2, decay=0)


def _word_lessons(course: Course, weights: ranking.Weights) -> Iterable[Lesson]:
    """Words against the sentence that is their sentence's whole translation, and against ones that are not."""
    corpus, gold, _ = course
    pairs, links = Pairs(ranking.propose(corpus, likely_bands(corpus), weights).spans), Spans.from_beads(gold.links)
    if not len(pairs.keys):
        return
    linked = np.isin(pairs.keys, Pairs(links).keys)
    for side, (compared, features) in enumerate(comparisons(corpus, pairs)):
        right = np.isin(pairs.keys, Pairs(links.take(links.size[1 - side] == 1)).keys)
        # As many wrong as right, so that a verdict is a likelihood ratio.
        wrong = np.flatnonzero(~linked)
        chosen = right.copy()
        chosen[wrong[np.linspace(0, len(wrong), min(right.sum(), len(wrong)), endpoint=False).astype(int)]] = True
        rows = chosen[compared.order][compared.pair]
        yield features[rows], right[compared.order][compared.pair][rows]
