"""How often the paired test tells two equally good methods apart, and how often an interval holds the true score.

The gold is one document. Errors are simulated in runs, or taken from real alignments of the books.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from aligners import metrics
from benchmarks.harness import Figure
from benchmarks.sets import BOOKS, align_set, read_set

TRIALS = 2_000
SIZES = (30, 100, 1_000)
# The share of links that are wrong, and the mean length of a run of them.
ERRORS = ((0.03, 1), (0.2, 3), (0.2, 10))


def measure(*only: str) -> Iterator[Figure]:
    random = np.random.default_rng(0)
    for wrong, run in ERRORS if "books" not in only else ():
        for links in SIZES:
            samples = [_simulated(random, links, wrong, run) for _ in "ab"]
            name = f"{links:,} links, {wrong:.0%} wrong in runs of {run}"
            yield from _rates(name, samples, 1 - wrong, held=3 * run <= metrics.block_size_for(links))
    for book in BOOKS if "simulated" not in only else ():
        (example,), ((found,), _) = read_set(book), align_set(book)
        by_link = metrics.count_by_link(example.gold, [link.bead for link in found])
        f1 = metrics.Tally(*by_link.sum(axis=0).tolist()).f1
        for links in SIZES[:2]:
            # Two stretches drawn at random from one alignment are equally good by construction.
            starts = random.integers(len(by_link) - links, size=(2, TRIALS))
            samples = [by_link[each[:, None] + np.arange(links)] for each in starts]
            yield from _rates(f"{links:,} links of {book} by ranker", samples, f1, held=False)


def _simulated(random: np.random.Generator, links: int, wrong: float, run: int) -> np.ndarray:
    """For each trial, rows as `count_by_link` gives them, from a Markov chain."""
    rows, is_wrong = np.ones((TRIALS, links, 4), int), random.random(TRIALS) < wrong
    for link in range(links):
        rows[:, link, 0] = rows[:, link, 2] = ~is_wrong
        is_wrong = random.random(TRIALS) < np.where(is_wrong, 1 - 1 / run, wrong / (1 - wrong) / run)
    return rows


def _rates(name: str, samples: Sequence[np.ndarray], truth: float, *, held: bool) -> Sequence[Figure]:
    """Only runs of errors that are short beside a block are `held` to a target."""
    size = metrics.block_size_for(samples[0].shape[1])
    ones, others = ([metrics.in_blocks(rows, size) for rows in trials] for trials in samples)
    alarms = np.mean([metrics.compare(one, other).p_value < 0.05 for one, other in zip(ones, others, strict=True)])
    covered = np.mean([low <= truth <= high for low, high in map(metrics.interval, ones)])
    return [
        Figure(f"{name}: false alarms", float(alarms), at_most=0.06 if held else None),
        Figure(f"{name}: intervals that hold the truth", float(covered), at_least=0.92 if held else None),
    ]
