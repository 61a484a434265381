"""Where to look in a long document: match blocks of sentences, then smaller blocks near those, and so on."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from aligners.evidence.corpus import Channel, Corpus, Matrix
from aligners.search.band import Band, through, whole
from aligners.search.lattice import Lattice

FACTOR = 4
WHOLE_WIDTH = 70  # a document is searched whole if that takes no more corners than this for each sentence
RADIUS = 9
BLOCK_RADIUS = 6
ROWS_A_STEP = 192
LANDMARK_EVERY, LANDMARK_ROWS = 200, 40


def likely_bands(corpus: Corpus) -> list[Band]:
    bands = []
    for (top, bottom), (left, right) in corpus.extents.tolist():
        rows, columns = bottom - top, right - left
        if _is_small(rows, columns):
            bands.append(whole(rows, columns).shifted(top, left))
        else:
            channels = [Channel(each.source[top:bottom], each.target[left:right]) for each in corpus.channels]
            band = through(_matched_blocks(channels), rows, columns, RADIUS)
            bands += [piece.shifted(top, left) for piece in band.cut(_landmarks(band, channels))]
    return bands


def cosines_at(lattice: Lattice, channels: list[Channel]) -> np.ndarray:
    """[channel, corner]: the cosine of the two sentences that end at each corner."""
    cosines = np.zeros((len(channels), lattice.size), np.float32)
    corners = np.flatnonzero(lattice.possible[0])
    corners = corners[np.argsort(lattice.rows[corners], kind="stable")]
    rows, columns = lattice.rows[corners] - 1, lattice.columns[corners] - 1
    for begin, end in pairwise([0, *(np.flatnonzero(np.diff(rows // ROWS_A_STEP)) + 1).tolist(), len(rows)]):
        if begin < end:
            i, j = rows[begin:end], columns[begin:end]
            for found, channel in zip(cosines, channels, strict=True):
                block = channel.block(slice(i[0], i[-1] + 1), slice(j.min(), j.max() + 1))
                found[corners[begin:end]] = block[i - i[0], j - j.min()]
    return cosines


def _landmarks(band: Band, channels: list[Channel]) -> Iterator[tuple[int, int]]:
    """Now and then, the corner in the middle of four pairs in a row that are each other's clear best."""
    reached = 0
    for top in range(LANDMARK_EVERY, len(band.low) - 2 * LANDMARK_ROWS, LANDMARK_EVERY):
        left, right = band.low[top], band.high[top + LANDMARK_ROWS]
        if right - left < 4:
            continue
        likeness = np.sum(
            [each.block(slice(top, top + LANDMARK_ROWS), slice(left, right)) for each in channels], axis=0
        )
        best = [likeness == likeness.max(axis=axis, keepdims=True) for axis in (0, 1)]
        clear = best[0] & best[1] & (best[0].sum(axis=0) == 1) & (best[1].sum(axis=1, keepdims=True) == 1)
        runs = clear[:-3, :-3] & clear[1:-2, 1:-2] & clear[2:-1, 2:-1] & clear[3:, 3:]
        for row, column in (np.argwhere(runs)[:1] + np.array([top + 2, left + 2])).tolist():
            if max(band.low[row], reached) <= column <= band.high[row]:
                reached = column
                yield row, column


def _is_small(rows: int, columns: int) -> bool:
    return rows * columns <= WHOLE_WIDTH * (rows + columns)


def _matched_blocks(channels: list[Channel]) -> np.ndarray:
    """The middles of blocks that are clearly more alike than the blocks around them."""
    blocks = [Channel(_pooled(each.source), _pooled(each.target)) for each in channels]
    rows, columns = blocks[0].source.shape[0], blocks[0].target.shape[0]
    band = (
        whole(rows, columns)
        if _is_small(rows, columns)
        else through(_matched_blocks(blocks), rows, columns, BLOCK_RADIUS)
    )
    lattice = Lattice(band, [(1, 1), (1, 0), (0, 1)])
    inside, likeness = lattice.possible[0], cosines_at(lattice, blocks).sum(axis=0)
    for line in (lattice.rows, lattice.columns):
        likeness -= inside * (np.bincount(line, likeness) / np.bincount(line, inside).clip(min=1))[line]
    scores = np.zeros((3, lattice.size), np.float32)
    scores[0] = likeness / (likeness[inside].std() + 1e-6) - 0.5
    kinds, corners = lattice.best(scores)
    corners = corners[(kinds == 0) & (scores[0, corners] > 0.5)]
    return np.stack([lattice.rows[corners], lattice.columns[corners]], axis=1) * FACTOR - FACTOR // 2


def _pooled(rows: Matrix) -> Matrix:
    size = rows.shape[0]
    weights = np.full(size, FACTOR**-0.5, np.float32)
    return csr_array((weights, (np.arange(size) // FACTOR, np.arange(size)))) @ rows
