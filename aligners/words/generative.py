"""The classic models, trained by expectation and maximisation, one direction at a time."""

from collections.abc import Callable

import numpy as np

from aligners.words.fertility import Fertility
from aligners.words.grid import Grid
from aligners.words.model1 import train_model1
from aligners.words.order import AnyOrder, Diagonal, Hmm, Order

SMOOTHING = 30.0


def model1(grid: Grid) -> list[Order]:
    return [AnyOrder()]


def model2(grid: Grid) -> list[Order]:
    return [Diagonal()] * 5


def hmm(grid: Grid) -> list[Order]:
    return [Diagonal(), *[Hmm()] * 5]


def fertility(grid: Grid) -> list[Order]:
    jumps = Hmm()
    return [Diagonal(), *[jumps] * 5, *[Fertility(jumps, grid.source)] * 3]


def first_table(grid: Grid, iterations: int = 5) -> tuple[np.ndarray, np.ndarray]:
    """Model 1's P(target | source) by entry, and its P(target | NULL) by stem."""
    table = train_model1(grid.source.stemmed, grid.target.stemmed, iterations=iterations, smoothing=SMOOTHING)
    return table.lookup(grid.entry_source, grid.entry_target), table.null


def train(grid: Grid, rounds: list[Order], step: Callable[[float], None]) -> list[np.ndarray]:
    """Start from Model 1 and go through the rounds. Gives the last round's links, as a mask for each batch."""
    if not grid.batches:
        return []
    probability, null = first_table(grid)
    for number, order in enumerate(rounds):
        counts, null_counts = np.zeros(len(probability), np.float32), np.zeros(len(null), np.float32)
        posteriors: list[np.ndarray] = []
        for batch in grid.batches:
            step((number + len(posteriors) / len(grid.batches)) / len(rounds))
            stems = grid.target.stem_of[batch.target]
            posteriors.append(order.posterior(batch, probability.take(batch.entries), null.take(stems)))
            np.add.at(counts, batch.entries.ravel(), posteriors[-1].ravel())
            np.add.at(null_counts, stems.ravel(), np.maximum(1 - posteriors[-1].sum(0), 1e-6).ravel())
        order.update()
        totals = np.bincount(grid.entry_source, counts) + SMOOTHING
        probability = counts / totals.astype(np.float32)[grid.entry_source]
        null_counts[0] = 0
        null = null_counts / (null_counts.sum() + 1e-6)
    return [_best_links(posterior) for posterior in posteriors]


def _best_links(posterior: np.ndarray) -> np.ndarray:
    """Each target word's likeliest partner, unless it more likely has none."""
    best = posterior.max(0)
    return (np.arange(len(posterior))[:, None, None] == posterior.argmax(0)) & (best > 1 - posterior.sum(0))
