"""Fit the weights with which the neural method revises the ranker. Embedding is slow, so only close calls are used."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from aligners.evidence.second_opinion import CLOSE, DOUBT, LIVE, Embed, Opinion
from aligners.evidence.vectors import Table
from aligners.learning.drills import Drill
from aligners.learning.fitting import Course, Lesson
from aligners.learning.network import Network, labelled_batches, logit
from aligners.ranking import Ranking, Weights, rank

CLOSE_CALLS, SURE_LINKS = 12, 5  # from each corpus


def second_lessons(
    drills: Iterable[Drill], tables: Sequence[Table], weights: Weights, embed: Embed
) -> Iterator[Lesson]:
    for drill in drills:
        corpus, gold, teaching = course = Course.of(drill, tables)
        ranking = rank(corpus, weights, teaching)
        asked, live = _close_calls(course, ranking)
        if asked.any():
            opinion = Opinion(corpus, ranking, live, embed)
            rows = asked[live] & (np.abs(logit(opinion.beliefs)) < DOUBT + 1)
            right = opinion.spans.among(gold.links)
            yield opinion.features()[rows], right[rows]
            opinion.join(opinion.beliefs * rows)
            yield opinion.features()[rows], right[rows]


def fit_second_opinion(lessons: Iterable[Lesson]) -> Network:
    random = np.random.default_rng(0)
    features, labels = map(np.concatenate, zip(*lessons, strict=True))
    return Network.untrained(features, (), random).trained(
        labelled_batches(features, labels, 1024, random), 3000, 0.02, 0.02
    )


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
