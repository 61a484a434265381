"""The published models of how long a translation is. Each scores every bead of a lattice, in log weights."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from aligners.bitext import Link, Sentence
from aligners.search.cells import Corners, totals
from aligners.search.documents import Documents
from aligners.search.lattice import Shape
from aligners.text.words import words

Lengths = tuple[np.ndarray, np.ndarray]  # of the source sentences and of the target sentences
Priors = Mapping[Shape, float]


def word_lengths(documents: Documents) -> Lengths:
    source, target = ([len(words(each.text)) for each in side] for side in (documents.source, documents.target))
    return np.array(source, np.float32), np.array(target, np.float32)


def log_priors(priors: Priors) -> np.ndarray:
    """As a column, to add to the scores."""
    return np.log(np.array(list(priors.values()), np.float32))[:, None]


def counted_priors(priors: Priors, links: Sequence[Link], weight: int = 20) -> dict[Shape, float]:
    """How often each shape was found, with the earlier priors worth `weight` links."""
    counts = {shape: weight * prior for shape, prior in priors.items()}
    for link in links:
        if (shape := (len(link.source), len(link.target))) in counts:
            counts[shape] += 1
    return {shape: count / sum(counts.values()) for shape, count in counts.items()}


def linked_lengths(lengths: Lengths, links: Iterable[Link]) -> Lengths:
    """The lengths of both sides of each two-sided link."""
    beads = [link.bead for link in links if link.source and link.target]
    source, target = (
        np.array([sum(sizes[n] for n in bead[side]) for bead in beads], np.float32)
        for side, sizes in enumerate(each.tolist() for each in lengths)
    )
    return source, target


def mean_ratio(lengths: Lengths) -> float:
    """Of the two texts. If one has far fewer sentences, most of the difference is taken to be missing text."""
    source, target = (float(side.sum()) + 1 for side in lengths)
    sentences = (len(lengths[1]) + 1) / (len(lengths[0]) + 1)
    return target / source / (1 if 2 / 3 <= sentences <= 3 / 2 else sentences / min(max(sentences, 0.87), 1.15))


def normal_difference(corners: Corners, lengths: Lengths, mean: float, variance: float) -> np.ndarray:
    """Gale and Church: how likely so large a difference in length is, given `mean` characters for each one."""
    scores = np.empty((len(corners.shapes), len(corners.rows)), np.float32)
    for row, (source, target) in zip(scores, totals(corners, *lengths), strict=True):
        half_square = (source * mean - target) ** 2 / np.maximum((source + target / mean) * variance, 1e-6)
        row[:] = _tail_table().take(np.minimum(np.sqrt(half_square) * 200 + 0.5, 4999).astype(np.intp)) - half_square
    return scores


@cache
def _tail_table() -> np.ndarray:
    """log erfc(x) + x², which changes slowly, in steps of 1/200."""
    steps = np.arange(5000) / 200
    return (np.log([math.erfc(x) for x in steps.tolist()]) + steps**2).astype(np.float32)


class LogRatio(NamedTuple):
    """Brown, Lai and Mercer: the log of the ratio of the two lengths is normal."""

    mean: float
    variance: float

    @classmethod
    def guessed(cls, lengths: Lengths, variance: float) -> "LogRatio":
        return cls(math.log(mean_ratio(lengths)), variance)

    def refitted(self, lengths: Lengths, links: Iterable[Link], weight: int = 10) -> "LogRatio":
        source, target = linked_lengths(lengths, links)
        ratios = np.log((target + 1) / (source + 1))
        mean = (float(ratios.sum()) + weight * self.mean) / (len(ratios) + weight)
        return LogRatio(mean, (float(((ratios - mean) ** 2).sum()) + weight * self.variance) / (len(ratios) + weight))

    def odds(self, corners: Corners, lengths: Lengths, outliers: float = 0.0) -> np.ndarray:
        """Against unrelated sentences. A share of `outliers` may have any length."""
        scores = np.zeros((len(corners.shapes), len(corners.rows)), np.float32)
        for row, (a, b), (source, target) in zip(scores, corners.shapes, totals(corners, *lengths), strict=True):
            if a and b:
                logged = np.log(target + 1)
                row[:] = _normal(logged - np.log(source + 1), *self) - _normal(logged, *_by_chance(lengths[1], b))
                if outliers:
                    row[:] = np.log(outliers + (1 - outliers) * np.exp(np.clip(row, -30, 30)))
        return scores


def poisson_odds(corners: Corners, lengths: Lengths, ratio: float) -> np.ndarray:
    """Moore: the number of target words is Poisson around `ratio` times the source's. Against unrelated sentences."""
    scores = np.zeros((len(corners.shapes), len(corners.rows)), np.float32)
    for row, (a, b), (source, target) in zip(scores, corners.shapes, totals(corners, *lengths), strict=True):
        if a and b:
            counts = np.arange(1, target.max() + 2)
            chance = _normal(np.log(counts), *_by_chance(lengths[1], b)) - np.log(counts)
            log_factorials = np.cumsum(np.log(np.maximum(counts - 1, 1)))
            expected = np.maximum(source * ratio, 0.1)
            row[:] = target * np.log(expected) - expected - (log_factorials + chance).take(target.astype(np.intp))
    return scores


def _normal(values: np.ndarray, mean: float, variance: float) -> np.ndarray:
    return (values - mean) ** 2 / (-2 * variance) - math.log(2 * math.pi * variance) / 2


def _by_chance(lengths: np.ndarray, run: int) -> tuple[float, float]:
    """The mean and variance of the log length of any `run` sentences, kept broad where there are few to go by."""
    logged = np.log(np.convolve(np.resize(lengths, len(lengths) + run), np.ones(run), "valid") + 1)
    return float(logged.mean()), (float(logged.var()) * len(logged) + 5 * 0.4 / run) / (len(logged) + 5)


def paragraph_odds(corners: Corners, documents: Documents) -> np.ndarray | float:
    """Where both texts have paragraphs: for links that end one on both sides, against those that run over a break."""
    source, target = ([_breaks(getattr(each, side)) for each in documents.bitexts] for side in ("source", "target"))
    marked = [one.any() and other.any() for one, other in zip(source, target, strict=True)]
    if not any(marked):
        return 0.0
    breaks = [
        np.concatenate([own & kept for own, kept in zip(side, marked, strict=True)]).astype(np.float32)
        for side in (source, target)
    ]
    ends = np.append(0, breaks[0])[corners.rows], np.append(0, breaks[1])[corners.columns]
    scores = np.zeros((len(corners.shapes), len(corners.rows)), np.float32)
    for row, shape, (left, right) in zip(scores, corners.shapes, totals(corners, *breaks), strict=True):
        if all(shape):
            row[:] = 3 * ends[0] * ends[1] - (left + right)
    return scores


def _breaks(sentences: Sequence[Sentence]) -> np.ndarray:
    paragraphs = [sentence.paragraph for sentence in sentences]
    return np.not_equal(paragraphs, paragraphs[1:] + paragraphs[-1:])
