"""Pairs of sentences that share rare words, to lead a search through a long document in linear time."""

import numpy as np
from scipy.sparse import csr_array

from aligners.bitext import Link
from aligners.search.band import Band, around, longest_chain, whole
from aligners.search.documents import WHOLE_GRID, Documents

RARE = 40  # in at most this many sentences of either side
WIDE_CORNERS = 600_000  # what a document with no landmarks may cost, unless RADIUS makes it more
RADIUS = 60
FEWEST = 8  # fewer landmarks than this may all be one coincidence
NEARBY = 30  # sentences


def landmarks(documents: Documents, source: csr_array, target: csr_array) -> list[Link]:
    """For the long documents only. Both matrices have a row for each sentence, and the same words as columns."""
    links = []
    for (rows, columns), (height, width) in zip(documents.spans(), documents.sizes, strict=True):
        if height * width > WHOLE_GRID:
            pairs = _in_step(*_mutual_best(source[rows], target[columns]), height * width)
            links += [Link((rows.start + i,), (columns.start + j,)) for i, j in pairs.T.tolist()]
    return links


def guided(
    documents: Documents,
    source: csr_array,
    target: csr_array,
    *,
    whole_grid: int = WHOLE_GRID,
    fragment: int = 1,
    slack: int = 6,
) -> list[Band]:
    """Bands that are wide between landmarks, and pass within `slack` of one every `fragment` sentences or more."""
    bands = []
    for links, (rows, columns) in zip(
        documents.split(landmarks(documents, source, target)), documents.sizes, strict=True
    ):
        if rows * columns <= whole_grid:
            bands.append(whole(rows, columns))
        else:
            radius = max(WIDE_CORNERS // (rows + columns), RADIUS)
            bands.append(_pinched(around([link.bead for link in links], rows, columns, radius), links, fragment, slack))
    return documents.placed(bands)


def _pinched(band: Band, links: list[Link], fragment: int, slack: int) -> Band:
    low, high, last = band.low.copy(), band.high.copy(), slack
    for link in links:
        row, column = link.source[0], link.target[0]
        if last + fragment <= row < len(low) - slack - 1:
            low[row + slack] = max(low[row + slack], column - slack)
            high[row - slack] = min(high[row - slack], column + slack)
            last = row
    return Band(np.maximum.accumulate(low), np.minimum.accumulate(high[::-1])[::-1])


def _mutual_best(source: csr_array, target: csr_array) -> tuple[np.ndarray, np.ndarray]:
    source, target = (csr_array(side > 0, dtype=np.float32) for side in (source, target))
    spread = np.maximum(source.sum(axis=0), target.sum(axis=0))
    weights = np.where(spread <= RARE, np.log((source.shape[0] + target.shape[0]) / np.maximum(spread, 1)), 0)
    source = csr_array(source * weights.astype(np.float32))
    source.eliminate_zeros()
    shared = (source @ target.T).tocoo()
    best = np.ones(shared.nnz, bool)
    for sentences, size in zip(shared.coords, shared.shape, strict=True):
        top = np.zeros(size, np.float32)
        np.maximum.at(top, sentences, shared.data)
        at_top = shared.data >= top[sentences]
        best &= at_top & (np.bincount(sentences[at_top], minlength=size) == 1)[sentences]  # a tie tells nothing
    return shared.row[best], shared.col[best]


def _in_step(rows: np.ndarray, columns: np.ndarray, area: int) -> np.ndarray:
    """Of the pairs that others on nearly the same diagonal bear out, the longest run that is in order."""
    pairs = np.array([rows, columns])[:, np.lexsort((-columns, rows))]
    witnesses = np.zeros(len(rows), np.int64)
    for step in range(1, min(NEARBY, len(rows))):
        down, across = pairs[:, step:] - pairs[:, :-step]
        near = (down > 0) & (across > 0) & (down <= NEARBY) & (abs(down - across) <= 2 + down // 4)
        witnesses[step:] += near
        witnesses[:-step] += near
    by_chance = len(rows) * NEARBY**2 / area
    pairs = pairs[:, witnesses >= 2 + (by_chance > 0.1)]
    chain = longest_chain(pairs[1].tolist())
    return pairs[:, chain] if len(chain) >= FEWEST else pairs[:, :0]
