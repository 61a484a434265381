"""Narrow all possible links down to a few for each sentence, by evidence that costs little."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.form import FAMILIES, length_deviation
from aligners.learning.network import Network
from aligners.ragged import offsets
from aligners.search.band import Band
from aligners.search.coarse import cosines_at
from aligners.search.lattice import FORBIDDEN, Lattice
from aligners.search.picking import ranks
from aligners.search.spans import LINK_SHAPES, SHAPES, Pairs, Spans

CORNERS_A_STEP = 60_000
SOFTENING, REWARD = 0.65, 1.8  # cheap evidence is not trusted to rule a link out
LEAST_POSTERIOR = 0.006
MOST_A_SENTENCE = 12
PIECE_ROWS = 60


class Survey(NamedTuple):
    spans: Spans
    posteriors: np.ndarray
    bands: list[Band]  # narrow, and cut wherever the path is certain


def rough_features(products: Sequence[np.ndarray], lengths: Sequence[np.ndarray], ratio: float) -> list[np.ndarray]:
    """From each channel's sum of cosines weighted by length, and the lengths of the two sides."""
    source, target = lengths
    mass = np.sqrt(source * target) + 1
    size = np.sqrt(np.minimum(mass, 400))
    deviation = np.minimum(np.abs(length_deviation(source, target, ratio)), 12)
    likeness = [product / mass for product in products]
    return [*likeness, *(each * size for each in likeness), size, deviation, np.minimum(deviation, 1.5)]


def rough_scores(network: Network, features: list[np.ndarray], families: np.ndarray | int) -> np.ndarray:
    """What the network, which has no hidden layer, makes of these features and a last few that give the shape."""
    mean, scale, weights, bias = network.layers
    weights = weights[:, 0] * scale
    start = (weights[len(features) :] + bias - mean @ weights)[families]
    return sum((feature * weight for feature, weight in zip(features, weights, strict=False)), start)


def lattice_features(corpus: Corpus, lattice: Lattice) -> Iterator[list[np.ndarray]]:
    """For each shape of link in turn, the rough features at every corner."""
    source, target = (np.append(np.float32(0), side.lengths) for side in corpus.sides)
    singles = cosines_at(lattice, corpus.channels) * np.sqrt(source[lattice.rows] * target[lattice.columns])
    above, left = lattice.before[lattice.gaps]
    products = {(1, 1): singles}
    for (a, b), lengths in zip(LINK_SHAPES, lattice.sums(source[1:], target[1:]), strict=False):
        if (a, b) not in products:
            last, rest, way = ((1, b), (a - 1, b), above) if a > 1 else ((1, 1), (1, b - 1), left)
            products[a, b] = products[last] + products[rest].take(way, axis=1, mode="clip") * (way < lattice.size)
        yield rough_features(list(products[a, b]), [side.astype(np.float32) for side in lengths], corpus.ratio)


def lattices(bands: Sequence[Band]) -> Iterator[tuple[Sequence[Band], Lattice]]:
    """As many bands at a time as fit in bounded memory."""
    steps = offsets([int((band.high - band.low + 1).sum()) for band in bands])[:-1] // CORNERS_A_STEP
    for begin, end in pairwise([0, *(np.flatnonzero(np.diff(steps)) + 1).tolist(), len(bands)]):
        yield bands[begin:end], Lattice(bands[begin:end], SHAPES)


def survey(corpus: Corpus, bands: Sequence[Band], network: Network) -> Survey:
    """The links in order that the rough evidence leaves open."""
    parts, posteriors = [], []
    narrow: list[Band] = []
    for some, lattice in lattices(bands):
        scores = np.zeros((len(SHAPES), lattice.size), np.float32)
        for kind, features in enumerate(lattice_features(corpus, lattice)):
            scores[kind] = SOFTENING * rough_scores(network, features, FAMILIES[kind]) + REWARD
        found = lattice.posteriors(corpus.constrained(lattice, scores))
        kinds, corners = np.nonzero(found[: len(LINK_SHAPES)] > LEAST_POSTERIOR)
        # Where the evidence says nothing, everything is a little likely.
        kept = ranks(lattice.rows[corners], found[kinds, corners]) < MOST_A_SENTENCE
        kinds, corners = kinds[kept], corners[kept]
        parts.append(Spans.from_lattice(lattice, kinds, corners))
        posteriors.append(found[kinds, corners])
        narrow += _narrowed(some, lattice, found, kinds, corners)
    spans = Spans.joined(parts)
    is_open = corpus.allows(spans)
    return Survey(spans.take(is_open), np.concatenate(posteriors)[is_open], narrow)


def _narrowed(
    bands: Sequence[Band], lattice: Lattice, posteriors: np.ndarray, kinds: np.ndarray, ends: np.ndarray
) -> Iterator[Band]:
    passing = posteriors.sum(axis=0)
    line = offsets([len(band.low) for band in bands])
    lines = line[lattice.band] + lattice.rows - np.array([band.top for band in bands])[lattice.band]
    kept = np.concatenate([ends, lattice.before[kinds, ends], lattice.firsts, lattice.lasts])
    low, high, certain = np.full(line[-1], 1 << 40), np.full(line[-1], -1), np.full(line[-1], -1)
    np.minimum.at(low, lines[kept], lattice.columns[kept])
    np.maximum.at(high, lines[kept], lattice.columns[kept])
    sure = np.flatnonzero(passing > 1 - LEAST_POSTERIOR)
    certain[lines[sure]] = lattice.columns[sure]
    for band, begin, end in zip(bands, line, line[1:], strict=False):
        lowest, highest = np.minimum.accumulate(low[begin:end][::-1])[::-1], np.maximum.accumulate(high[begin:end])
        # From each row one must be able to step down to the next.
        lowest = np.maximum(np.minimum(lowest, np.append(lowest[0], highest[:-1])), band.low)
        highest = np.minimum(np.maximum(highest, np.append(lowest[1:], highest[-1])), band.high)
        rows = np.flatnonzero((certain[begin:end] >= lowest) & (certain[begin:end] <= highest))
        rows = rows[1:][np.diff(rows // PIECE_ROWS) > 0]
        yield from Band(lowest, highest, band.top).cut(zip(rows.tolist(), certain[begin + rows].tolist(), strict=True))


def in_order(corpus: Corpus, bands: Sequence[Band], spans: Spans, scores: np.ndarray) -> np.ndarray:
    """Each candidate's posterior if no link may cross another. The candidates are in order of source."""
    posteriors = np.zeros(spans.number, np.float32)
    for _, lattice in lattices(bands):
        near = np.arange(*np.searchsorted(spans.first[0], [lattice.rows.min(), lattice.rows.max()]))
        corners = spans.take(near).corners(lattice)
        inside = near[corners >= 0]
        places = spans.take(inside).kinds, corners[corners >= 0]
        grid = corpus.constrained(lattice, score_grid(lattice, places, scores[inside]))
        posteriors[inside] = lattice.posteriors(grid)[places]
    return posteriors


def score_grid(lattice: Lattice, places: tuple[np.ndarray, np.ndarray], scores: np.ndarray) -> np.ndarray:
    """Only these links may be taken, and a sentence is skipped for nothing."""
    grid = np.full((len(SHAPES), lattice.size), FORBIDDEN, np.float32)
    grid[lattice.gaps], grid[places] = 0, scores
    return grid


def span_scores(corpus: Corpus, spans: Spans, network: Network) -> np.ndarray:
    pairs = Pairs(spans)
    mass = np.sqrt(corpus.sides[0].lengths[pairs.sentences[0]] * corpus.sides[1].lengths[pairs.sentences[1]])
    singles = [(channel.pairs(*pairs.sentences) * mass)[pairs.of_cell] for channel in corpus.channels]
    products = [np.bincount(pairs.link, each, spans.number) for each in singles]
    lengths = [spans.total(n, side.lengths) for n, side in enumerate(corpus.sides)]
    return rough_scores(network, rough_features(products, lengths, corpus.ratio), FAMILIES[spans.kinds])
