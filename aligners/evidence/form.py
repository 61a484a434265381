"""What whole sentences show: their cosines, lengths, punctuation and paragraphs."""

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.side import ENDINGS, UNFINISHED
from aligners.evidence.weighed import WeighedSide
from aligners.learning.network import squash
from aligners.ragged import offsets
from aligners.search.spans import LINK_SHAPES, Pairs, Spans

# 1-2 and 2-1 are one family.
FAMILIES = np.unique([sorted(shape) for shape in LINK_SHAPES], axis=0, return_inverse=True)[1]


def length_deviation(source: np.ndarray, target: np.ndarray, ratio: float) -> np.ndarray:
    """About one for a usual translation, whatever its length."""
    source, target = source * np.float32(ratio**0.5), target / np.float32(ratio**0.5)
    return (target - source) / np.sqrt(1.5 * (source + target) + 1)


def cosines(corpus: Corpus, spans: Spans, pairs: Pairs, singles: np.ndarray) -> list[np.ndarray]:
    """From the cosines of the pairs: each link's own, and the least that it would fall without an outer sentence."""
    first = offsets(spans.size[0] * spans.size[1])[:-1]
    lengths = [side.lengths[pairs.sentences[n]][pairs.of_cell] for n, side in enumerate(corpus.sides)]
    totals = [spans.total(n, side.lengths) for n, side in enumerate(corpus.sides)]
    products = singles[pairs.of_cell] * np.sqrt(lengths[0] * lengths[1])
    product, mass = np.add.reduceat(products, first), np.sqrt(totals[0] * totals[1])
    columns = [product / mass]
    for n, side in enumerate(corpus.sides):
        falls, own = [], []
        for step in (np.zeros_like(spans.size[n]), spans.size[n] - 1):
            share = np.add.reduceat(products * (pairs.steps[n] == step[pairs.link]), first)
            length = side.lengths[spans.first[n] + step]
            falls.append(columns[0] - (product - share) / np.sqrt(np.maximum(totals[n] - length, 1) * totals[1 - n]))
            own.append(share / np.sqrt(length * totals[1 - n]))
        columns += [np.minimum(*falls) * (spans.size[n] > 1), np.minimum(*own)]
    return columns


def _echoes(side: WeighedSide, spans: Spans, n: int) -> np.ndarray:
    """A headline that its first sentence repeats is only in a link whose other side repeats itself too."""
    link, sentence = spans.members(n)
    return np.sqrt(np.bincount(link, side.echoes[sentence - spans.first[n, link], sentence], spans.number))


def misfits(corpus: Corpus, spans: Spans) -> list[np.ndarray]:
    """Two measures of how much longer the target side is than expected."""
    source, target = (spans.total(n, side.lengths) for n, side in enumerate(corpus.sides))
    deviation = length_deviation(source, target, corpus.ratio).clip(-8, 8)
    return [deviation, np.log(target / source / corpus.ratio).clip(-2, 2)]


def form(corpus: Corpus, spans: Spans, length_misfits: list[np.ndarray]) -> list[np.ndarray]:
    source, target = corpus.sides
    lengths = [spans.total(n, side.lengths) for n, side in enumerate(corpus.sides)]
    columns = [each for misfit in length_misfits for each in (misfit, np.abs(misfit))]
    columns += [spans.kinds == kind for kind in range(1, len(LINK_SHAPES))]
    marks = [spans.total(n, side.marks) for n, side in enumerate(corpus.sides)]
    columns += [*np.log1p(np.abs(marks[0] - marks[1])).T, np.log1p(np.minimum(*marks)[:, :-2].sum(axis=1))]
    last = spans.end - 1
    endings = source.endings[last[0]], target.endings[last[1]]
    columns += [endings[0] != endings[1], (endings[0] == endings[1]) & (endings[0] > 0)]
    quoting = [spans.total(n, side.quoting).clip(-1, 1) for n, side in enumerate(corpus.sides)]
    echoes = [_echoes(side, spans, n) for n, side in enumerate(corpus.sides)]
    columns += [np.abs(quoting[0] - quoting[1]), *np.abs(quoting), *echoes, squash(echoes[0] - echoes[1])]
    clauses, edges = [], []
    for n, side in enumerate(corpus.sides):
        first, inner = spans.first[n], Spans(spans.first, np.maximum(spans.size - 1, 1))
        several = spans.size[n] > 1
        shortest = np.minimum(side.lengths[first], side.lengths[last[n]])
        unfinished = ((side.endings >= UNFINISHED) & (side.endings < len(ENDINGS))).astype(np.float32)
        unmarked = (side.endings == len(ENDINGS)).astype(np.float32)
        stops = np.minimum(spans.total(n, side.stops), 4)
        columns += [np.log(np.minimum(lengths[n], 800)), np.log(np.minimum(shortest, 400)), stops]
        columns += [inner.total(n, values) * several for values in (unfinished, unmarked)]
        columns += [unfinished[last[n]], unmarked[last[n]], np.log1p(marks[n][:, -4:].sum(axis=1))]
        columns.append(spans.total(n, np.maximum(side.opens, 0)) - np.maximum(side.opens[first], 0))
        clauses.append(stops + spans.size[n])
        edges.append((side.opens[first], np.append(side.opens, side.opens[-1] != 0)[last[n] + 1]))
    columns += [np.abs(clauses[0] - clauses[1]), *(own * other for own, other in zip(*edges, strict=True))]
    columns.append(np.maximum(edges[0][0], 0) * np.maximum(edges[1][0], 0))
    headings = [spans.total(n, side.headings.astype(np.float32)) for n, side in enumerate(corpus.sides)]
    return [*columns, np.abs(headings[0] - headings[1]), np.minimum(*headings)]
