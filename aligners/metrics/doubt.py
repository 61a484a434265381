"""How far a score could move by chance, and whether two really differ."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from aligners.metrics.counts import Tally, total

Statistic = Literal["precision", "recall", "f1"]
RESAMPLES = 1000


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float  # the first less the second
    interval: Interval
    p_value: float  # two-sided


def interval(tallies: Sequence[Tally], statistic: Statistic = "f1") -> Interval:
    """The 95% bootstrap interval, resampling documents or blocks. Fewer than two of them say nothing."""
    return _middle(_resampled(tallies, statistic)) if len(tallies) > 1 else Interval(0.0, 1.0)


def wilson(successes: float, trials: int) -> Interval:
    """Wilson's 95% interval for a share, which holds near 0 and 1 too."""
    z = 1.96
    middle, spread = successes + z**2 / 2, z * (successes * (trials - successes) / trials + z**2 / 4) ** 0.5
    low, high = ((middle + sign * spread) / (trials + z**2) for sign in (-1, 1))
    return Interval(max(low, 0), min(high, 1))


def compare(first: Sequence[Tally], second: Sequence[Tally], statistic: Statistic = "f1") -> Comparison:
    """The paired bootstrap test of two methods, counted on the same documents or blocks in the same order."""
    if len(first) != len(second):
        raise ValueError("A paired test needs the same documents on both sides.")
    difference = getattr(total(first), statistic) - getattr(total(second), statistic)
    if len(first) < 2:
        return Comparison(difference, Interval(-1.0, 1.0), 1.0)
    differences = _resampled(first, statistic) - _resampled(second, statistic)
    as_extreme = int(np.sum(np.abs(differences - difference) >= abs(difference) - 1e-12))
    # However alike they fall, n documents can agree by chance once in 2^(n-1), which resampling cannot see.
    p_value = max((as_extreme + 1) / (RESAMPLES + 1), 0.5 ** (len(first) - 1))
    return Comparison(difference, _middle(differences), p_value)


@lru_cache(maxsize=2)
def _draws(items: int) -> np.ndarray:
    """How often each item is drawn in each resample: seeded, so that figures repeat and methods are paired."""
    random = np.random.default_rng(0)
    return np.array([np.bincount(random.integers(items, size=items), minlength=items) for _ in range(RESAMPLES)], "f4")


def _resampled(tallies: Sequence[Tally], statistic: Statistic) -> np.ndarray:
    right, predicted, found, gold = (_draws(len(tallies)) @ np.array(tallies, "f4")).astype(float).T
    precision, recall = right / np.maximum(predicted, 1), found / np.maximum(gold, 1)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return {"precision": precision, "recall": recall, "f1": f1}[statistic]


def _middle(values: np.ndarray) -> Interval:
    return Interval(*np.percentile(values, [2.5, 97.5]).tolist())
