"""Train both directions together, counting a link as far as they agree on it (Liang, Taskar and Klein).

Likeness stands in for counts until there are enough, which is what makes a small corpus useful. A pair's own links
are left out of the counts by which it is judged, so a word that is seen once cannot vouch for itself.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from aligners.words.generative import first_table
from aligners.words.grid import Batch, Grid, flip
from aligners.words.learnt import Habits, Knowledge, totalled
from aligners.words.likeness import Likeness
from aligners.words.order import Diagonal, Hmm, Order

LIKENESS_COUNTS = 6.0  # how many sightings of a word its likeness is worth
CORRECTION_COUNTS = 3.0  # how many of the machine's links a person's is worth
SMALLEST_CORPUS = 2_000  # in fewer words, a word seen once is still taken to be rare
UNLINKED = 0.15
HMM_ROUNDS = 3


class Way(NamedTuple):
    """One direction of a batch, as a model of word order takes it."""

    batch: Batch
    emission: np.ndarray
    null: np.ndarray


def prior_of(batch: Batch, likeness: Likeness) -> np.ndarray:
    """By cell, how many times likelier than chance its two words look to be translations."""
    odds = 16 * np.clip(likeness.meaning, 0, 0.4) + 2 * (likeness.sound + likeness.spelling)
    odds += 7 * likeness.listed + likeness.same - np.int8(3) * likeness.unlike - 1
    return np.exp(odds) * batch.inside


def ways(grid: Grid, batch: Batch, prior: np.ndarray, own: np.ndarray, knowledge: Knowledge) -> tuple[Way, Way]:
    counts = np.maximum(knowledge.counts.take(batch.entries) - own, 0)
    borrowed = prior * LIKENESS_COUNTS
    stems = grid.source.stem_of[batch.source], grid.target.stem_of[batch.target]
    return (
        _way(batch, counts, borrowed, own, stems, knowledge.habits),
        _way(batch.flipped(), flip(counts), flip(borrowed), flip(own), stems[::-1], knowledge.habits[::-1]),
    )


def _way(
    batch: Batch,
    counts: np.ndarray,
    borrowed: np.ndarray,
    own: np.ndarray,
    stems: Sequence[np.ndarray],
    habits: Sequence[Habits],
) -> Way:
    """Probabilities are given as multiples of the target word's frequency, which changes no posterior."""
    source, target = habits
    seen, linked = target.seen[stems[1]], target.linked[stems[1]]
    certain = np.maximum(target.seen[0], SMALLEST_CORPUS) / np.maximum(seen, 1)  # a probability of 1
    emission = counts * (target.seen[0] / np.maximum(seen, 1)) + np.minimum(borrowed, LIKENESS_COUNTS * certain)
    emission /= (np.maximum(source.linked[stems[0]] - own.sum(1), 0) + LIKENESS_COUNTS)[:, None]
    usually_unlinked = max(1 - target.linked[0] / (target.seen[0] + 1), 0.05)
    return Way(batch, emission, (np.maximum(seen - linked, 0) / usually_unlinked + 1) / (seen + 1))


class _Model1:
    """Where training starts, so that it needs no likeness to get going."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.tables = grid, [first_table(way, iterations=3) for way in (grid, grid.flipped())]

    def ways(self, batch: Batch, prior: np.ndarray) -> list[Way]:
        turns = (batch, prior, self.grid.target), (batch.flipped(), flip(prior), self.grid.source)
        return [
            Way(turned, probability.take(turned.entries) * likeness, null[side.stem_of[turned.target]])
            for (turned, likeness, side), (probability, null) in zip(turns, self.tables, strict=True)
        ]


def both(orders: Sequence[Order], there: Way, back: Way) -> tuple[np.ndarray, np.ndarray]:
    return orders[0].posterior(*there), flip(orders[1].posterior(*back))


def agree(
    grid: Grid, priors: Sequence[np.ndarray], corrections: Sequence[np.ndarray], step: Callable[[float], None]
) -> tuple[Knowledge, list[np.ndarray]]:
    """What the corpus teaches, and each cell's own share in the counts.

    `corrections` is 1 or 0 where a person has said whether a cell is a link, and -1 elsewhere.
    """
    hmms = Hmm(unlinked=UNLINKED), Hmm(unlinked=UNLINKED)
    rounds: list[Sequence[Order]] = [(Diagonal(3, UNLINKED), Diagonal(3, UNLINKED)), *[hmms] * HMM_ROUNDS]
    source, target = Habits.of(grid.source), Habits.of(grid.target)
    counts = np.zeros(len(grid.entry_source), np.float32)
    knowledge = Knowledge(counts, (source, target), (hmms[0].jumps, hmms[1].jumps))
    own = [np.zeros_like(prior) for prior in priors]
    first_ways = _Model1(grid).ways
    for number, orders in enumerate(rounds):
        counts = np.zeros_like(counts)
        for index, (batch, prior, said) in enumerate(zip(grid.batches, priors, corrections, strict=True)):
            step((number + index / len(priors)) / len(rounds))
            if number:
                forward, backward = both(orders, *ways(grid, batch, prior, own[index], knowledge))
            else:
                forward, backward = both(orders, *first_ways(batch, prior))
            own[index][:] = (forward * backward) ** 0.75
            own[index][said >= 0] = CORRECTION_COUNTS * said[said >= 0]
            np.add.at(counts, batch.entries.ravel(), own[index].ravel())
        for order in orders:
            order.update()
        source, target = (
            habits._replace(linked=totalled(np.bincount(stems, counts, len(habits.seen))))
            for habits, stems in ((source, grid.entry_source), (target, grid.entry_target))
        )
        knowledge = Knowledge(counts, (source, target), (hmms[0].jumps, hmms[1].jumps))
    return knowledge, own
