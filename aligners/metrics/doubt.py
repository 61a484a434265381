"""How far a score could move by chance, and whether two really differ.

Neighbouring links go wrong together, so whole documents or blocks are resampled: see `counts.block_size`.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from aligners.metrics.counts import Tally, total

Statistic = Literal["precision", "recall", "f1"]
RESAMPLES = 1000
SUBSETS = 2048
_Z = 1.96


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float  # the first less the second
    interval: Interval
    p_value: float  # two-sided


def interval(tallies: Sequence[Tally], statistic: Statistic = "f1") -> Interval:
    """The 95% interval, from documents or blocks. Fewer than two of them say nothing.

    The bootstrap's own percentiles are too narrow for a few blocks or a score near 1. So it gives only the variance,
    and the interval is Wilson's for the number of independent links that would vary as much.
    """
    blocks, whole = len(tallies), total(tallies)
    links = {"precision": whole.predicted, "recall": whole.gold, "f1": (whole.predicted + whole.gold) / 2}[statistic]
    if blocks < 2 or not links:
        return Interval(0.0, 1.0)
    score = getattr(whole, statistic)
    variance = float(_scores(_draws(blocks) @ np.array(tallies, "f4"), statistic).var()) * blocks / (blocks - 1)
    independent = min(links, score * (1 - score) / variance) if variance and 0 < score < 1 else links
    independent *= (_Z / _student(blocks - 1)) ** 2
    return wilson(score * independent, independent)


def wilson(successes: float, trials: float) -> Interval:
    """Wilson's 95% interval for a share, which holds near 0 and 1 too."""
    middle, spread = successes + _Z**2 / 2, _Z * (successes * (trials - successes) / trials + _Z**2 / 4) ** 0.5
    low, high = ((middle + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return Interval(low if successes else 0.0, high if successes < trials else 1.0)


def compare(first: Sequence[Tally], second: Sequence[Tally], statistic: Statistic = "f1") -> Comparison:
    """The paired test of two methods, counted on the same documents or blocks in the same order.

    It asks on how many subsets of the blocks the leader does not lead. That is the sign-flipping randomisation test,
    which holds for few blocks too, in a form whose interval leaves out 0 exactly when p is below 0.05.
    """
    if len(first) != len(second):
        raise ValueError("A paired test needs the same documents on both sides.")
    difference = getattr(total(first), statistic) - getattr(total(second), statistic)
    if len(first) < 2:
        return Comparison(difference, Interval(-1.0, 1.0), 1.0)
    sums = _subsets(len(first)) @ np.hstack([np.array(first, "f4"), np.array(second, "f4")])
    differences = np.sort((_scores(sums[:, :4], statistic) - _scores(sums[:, 4:], statistic)).round(12))
    cases = len(differences) + 1  # with the empty subset, which counts against either method
    p_value = min(2 * (1 + int(min(np.sum(differences <= 0), np.sum(differences >= 0)))) / cases, 1.0)
    ends, tail = [-1.0, *differences.tolist(), 1.0], math.ceil(0.025 * cases)
    return Comparison(difference, Interval(ends[tail - 1], ends[-tail]), p_value)


@lru_cache(maxsize=2)
def _draws(items: int) -> np.ndarray:
    """How often each item is drawn in each resample: seeded, so that figures repeat."""
    random = np.random.default_rng(0)
    return np.array([np.bincount(random.integers(items, size=items), minlength=items) for _ in range(RESAMPLES)], "f4")


@lru_cache(maxsize=2)
def _subsets(items: int) -> np.ndarray:
    """Which items are in each subset: every one but the empty one or, if those are too many, a seeded sample."""
    if items <= math.log2(SUBSETS):
        return (np.arange(1, 2**items)[:, None] >> np.arange(items) & 1).astype("f4")
    return np.random.default_rng(0).integers(2, size=(SUBSETS - 1, items), dtype="u1").astype("f4")


def _scores(sums: np.ndarray, statistic: Statistic) -> np.ndarray:
    right, predicted, found, gold = sums.astype(float).T
    precision, recall = right / np.maximum(predicted, 1), found / np.maximum(gold, 1)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return {"precision": precision, "recall": recall, "f1": f1}[statistic]


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, as a series in 1 / freedom."""
    return 12.706 if freedom == 1 else float(np.polyval([1.5895, 2.5558, 2.8225, 2.3723, _Z], 1 / freedom))
