"""Fit the neural method's weights. Embedding is slow, so its drills are few."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from aligners.evidence.in_context import Read
from aligners.evidence.second_opinion import CLOSE, DOUBT, LIVE, Opinion
from aligners.evidence.vectors import Table
from aligners.learning.drills import Drill
from aligners.learning.fitting import Course, Lesson, fit_early
from aligners.learning.network import Network, labelled_batches, logit
from aligners.methods.base import Progress
from aligners.ranking import Ranking, Weights, rank

CLOSE_CALLS, SURE_LINKS = 12, 5  # from each corpus


def fit_neural(
    drills: Sequence[Drill], tables: Sequence[Table] | None, read: Read, progress: Progress
) -> dict[str, Network]:
    """The stages up to `word`. The later ones stay the ranker's: an encoder sees through made-up edits so easily that
    weights fitted with it link real sentences that only share their subject."""
    courses = []
    for number, drill in enumerate(drills):
        progress(number / len(drills), "Reading with the neural model")
        courses.append(Course.of(drill, tables, read))
    return fit_early(courses, np.random.default_rng(0))


def fit_second_opinion(drills: Sequence[Drill], tables: Sequence[Table], weights: Weights, read: Read) -> Network:
    lessons = _opinion_lessons((Course.of(drill, tables, read) for drill in drills), weights, read)
    features, labels = map(np.concatenate, zip(*lessons, strict=True))
    random = np.random.default_rng(0)
    batches = labelled_batches(features, labels, 1024, random)
    return Network.untrained(features, (), random).trained(batches, 3000, 0.02, 0.02)


def _opinion_lessons(courses: Iterable[Course], weights: Weights, read: Read) -> Iterator[Lesson]:
    for course in courses:
        corpus, gold, teaching = course
        ranking = rank(corpus, weights, teaching)
        asked, live = _close_calls(course, ranking)
        if asked.any():
            opinion = Opinion(corpus, ranking, live, read)
            rows = asked[live] & (np.abs(logit(opinion.beliefs)) < DOUBT + 1)
            right = opinion.spans.among(gold.links)
            yield opinion.features()[rows], right[rows]
            opinion.join(opinion.beliefs * rows)
            yield opinion.features()[rows], right[rows]


def _close_calls(course: Course, ranking: Ranking) -> tuple[np.ndarray, np.ndarray]:
    """Candidates to learn from; and those with all their rivals and a few sure links, which set the scale."""
    spans, beliefs = ranking.spans, ranking.probabilities
    # Lots are drawn by sentence, so that a refitted ranker picks much the same ones, which are in the cache.
    lots = np.random.default_rng(0).random(course.corpus.sides[0].size)[spans.first[0]]

    def some(among: np.ndarray, count: int) -> np.ndarray:
        places = np.flatnonzero(among)
        return np.isin(np.arange(spans.number), places[np.argsort(lots[places], kind="stable")[:count]])

    def with_rivals(chosen: np.ndarray) -> np.ndarray:
        touched = [spans.total(n, spans.mass(n, chosen, side.size)) > 0 for n, side in enumerate(course.corpus.sides)]
        return (touched[0] | touched[1]) & (beliefs > LIVE)

    close = some((beliefs > CLOSE) & (beliefs < 1 - CLOSE), CLOSE_CALLS)
    if close.sum() < CLOSE_CALLS // 2:
        close[:] = False
    asked = with_rivals(close)
    return asked, with_rivals(asked) | some((beliefs > 0.9) & (spans.kinds == 0), SURE_LINKS)
