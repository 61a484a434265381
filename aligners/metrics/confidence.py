"""Whether the links that a method is sure of are right."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from aligners.metrics.counts import AnyBead, sorted_beads


class Judged(NamedTuple):
    confidence: float
    right: bool


class Bin(NamedTuple):
    low: float
    high: float
    links: int
    confidence: float  # the mean
    accuracy: float


def judge(gold: Iterable[AnyBead], links: Iterable[Sequence[Any]]) -> list[Judged]:
    """The strict verdict on each two-sided link, given as (source, target, confidence, ...), that has a confidence."""
    wanted = sorted_beads(gold)
    return [
        Judged(confidence, (tuple(sorted(source)), tuple(sorted(target))) in wanted)
        for source, target, confidence, *_ in links
        if source and target and confidence is not None
    ]


def calibration(judged: Iterable[Judged], bins: int = 10) -> list[Bin]:
    """How often links are right at each level of confidence. Empty bins are left out."""
    groups: dict[int, list[Judged]] = {}
    for link in judged:
        groups.setdefault(min(int(link[0] * bins), bins - 1), []).append(link)
    return [
        Bin(k / bins, (k + 1) / bins, len(group), *np.mean(group, axis=0).tolist())
        for k, group in sorted(groups.items())
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    gaps = sum(each.links * abs(each.confidence - each.accuracy) for each in bins)
    return gaps / max(sum(each.links for each in bins), 1)


def errors_in_least_sure(judged: Sequence[Judged], parts: int = 5) -> float:
    """The share of the wrong links that a reviewer meets in the least sure fifth."""
    wrong = sum(not right for _, right in judged)
    doubtful = sorted(judged, key=lambda link: link[0])[: len(judged) // parts]
    return sum(not right for _, right in doubtful) / wrong if wrong else 1.0
