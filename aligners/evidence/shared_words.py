"""Scores from the words of one side that the other side's words account for.

The grid is worked in tiles. Within one, only words that both sides hold matter, and every shape is one product of
two small matrices.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from aligners.evidence.terms import Terms
from aligners.search.cells import Corners, flipped, runs, totals

TILE_ROWS, TILE_COLUMNS = 48, 512
MAX_REPEATS = 3  # a word counts at most this often in one link


class Side(NamedTuple):
    """One side of a tile, for runs of `size` sentences."""

    amounts: np.ndarray  # by corner and word
    words: np.ndarray
    corners: slice
    size: int


Factor = Callable[[Side], np.ndarray]


def translation_odds(corners: Corners, terms: Terms, table: csr_array, noise: float) -> np.ndarray:
    """IBM Model 1: the log odds of the target words given the source words, against their frequency alone.

    What a source word's row lacks of 1, and a share `noise` of all words, is taken to be drawn by frequency.
    """
    frequencies = np.maximum(terms.flipped.counts, 1) / max(len(terms.target.ids), 1)
    known, sizes = terms.bag @ table.sum(axis=1), {a for a, _ in corners.shapes}
    lengths = {a: np.maximum(runs(terms.source.lengths, a), 1) for a in sizes}
    by_chance = {a: np.maximum(1 - (1 - noise) * runs(known, a) / lengths[a], 1e-4) for a in sizes}

    def gains(side: Side) -> np.ndarray:
        scale = (1 - noise) / (lengths[side.size][side.corners] * by_chance[side.size][side.corners])
        return np.log1p(side.amounts * scale[:, None] / frequencies[side.words])

    scores = _products(corners, terms.bag @ table, terms.flipped.bag, gains, lambda side: side.amounts)
    for row, (a, b) in zip(scores, corners.shapes, strict=True):
        row += np.log(by_chance[a]).take(corners.rows) * runs(terms.target.lengths, b).take(corners.columns)
    return scores


def two_way_odds(corners: Corners, terms: Terms, tables: tuple[csr_array, csr_array], noise: float) -> np.ndarray:
    """The mean of both directions."""
    scores = translation_odds(corners, terms, tables[0], noise)
    scores += translation_odds(flipped(corners), terms.flipped, tables[1], noise)
    return scores / 2


def overlap(corners: Corners, terms: Terms, table: csr_array, weights: np.ndarray | None = None) -> np.ndarray:
    """How many target words have a translation in the source, each used once.

    `weights[k, word]` is what the word adds when it is matched for the (k + 1)th time.
    """

    def times(side: Side) -> np.ndarray:
        return np.concatenate([side.amounts > k for k in range(MAX_REPEATS)], axis=1, dtype=np.float32)

    def weighted(side: Side) -> np.ndarray:
        return times(side) if weights is None else times(side) * weights[:, side.words].ravel()

    return _products(corners, terms.bag @ table, terms.flipped.bag, weighted, times)


def coverage(corners: Corners, terms: Terms, table: csr_array, weights: np.ndarray | None = None) -> np.ndarray:
    """The share of the target's words, by number or by weight, that have a translation in the source."""
    bag = terms.flipped.bag if weights is None else csr_array(terms.flipped.bag * weights)
    support = terms.bag @ table
    scores = _products(corners, support, bag, lambda side: np.minimum(side.amounts, 1), lambda side: side.amounts)
    for row, (_, whole) in zip(scores, totals(corners, terms.source.lengths, bag.sum(axis=1)), strict=True):
        row /= np.maximum(whole, 1e-6)
    return scores


def _products(corners: Corners, source: csr_array, target: csr_array, left: Factor, right: Factor) -> np.ndarray:
    """For each bead, the sum over words of left(its source sentences) times right(its target sentences)."""
    scores = np.zeros((len(corners.shapes), len(corners.rows)), np.float32)
    shapes = [(k, a, b) for k, (a, b) in enumerate(corners.shapes) if a and b]
    reach = max(max(a, b) for _, a, b in shapes)
    for cells in _tiles(corners):
        rows, columns = corners.rows[cells], corners.columns[cells]
        spans = [slice(max(int(each.min()) - reach, 0), int(each.max()) + 1) for each in (rows, columns)]
        words, one, other = _common(source, target, *spans)
        lefts = {a: left(Side(runs(one, a), words, spans[0], a)) for a in {a for _, a, _ in shapes}}
        rights = {b: right(Side(runs(other, b), words, spans[1], b)) for b in {b for _, _, b in shapes}}
        places = (rows - spans[0].start) * (len(other) + 1) + columns - spans[1].start
        for k, a, b in shapes:
            scores[k, cells] = (lefts[a] @ rights[b].T).take(places)
    return scores


def _tiles(corners: Corners) -> Iterator[np.ndarray]:
    if len(corners.rows):
        across = corners.columns // TILE_COLUMNS
        tiles = corners.rows // TILE_ROWS * (across.max() + 1) + across
        order = np.argsort(tiles, kind="stable")
        yield from np.split(order, np.flatnonzero(np.diff(tiles[order])) + 1)


def _common(source: csr_array, target: csr_array, rows: slice, columns: slice) -> list[np.ndarray]:
    """The words on both sides of the sentences between these corners, and each side's amounts of them."""
    parts = [(source, source.indptr[rows]), (target, target.indptr[columns])]
    words = np.intersect1d(*(matrix.indices[starts[0] : starts[-1]] for matrix, starts in parts))
    places = np.full(source.shape[1], len(words), np.int32)  # the spare column takes all other words
    places[words] = np.arange(len(words))
    found = [words]
    for matrix, starts in parts:
        entries, dense = slice(starts[0], starts[-1]), np.zeros((len(starts) - 1, len(words) + 1), np.float32)
        dense[np.repeat(np.arange(len(dense)), np.diff(starts)), places[matrix.indices[entries]]] = matrix.data[entries]
        found.append(dense[:, :-1])
    return found
