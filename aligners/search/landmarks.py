"""Pairs of sentences that share rare words, to lead a search through a long document in linear time."""

import numpy as np
from scipy.sparse import csr_array

from aligners.bitext import Link
from aligners.search.band import Band, longest_chain
from aligners.search.documents import WHOLE_GRID, Documents

RARE = 40  # in at most this many sentences of either side
RADIUS = 25
DRIFT = 6  # how far a landmark may be off the diagonal of one of its neighbours


def landmarks(documents: Documents, source: csr_array, target: csr_array) -> list[Link]:
    """For the long documents only. Both matrices have a row for each sentence, and the same words as columns."""
    links = []
    for (rows, columns), (height, width) in zip(documents.spans(), documents.sizes, strict=True):
        if height * width > WHOLE_GRID:
            pairs = _in_step(*_mutual_best(source[rows], target[columns]))
            links += [Link((rows.start + i,), (columns.start + j,)) for i, j in pairs.T.tolist()]
    return links


def guided(documents: Documents, source: csr_array, target: csr_array, whole_grid: int = WHOLE_GRID) -> list[Band]:
    return documents.bands(landmarks(documents, source, target), RADIUS, whole_grid)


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
        best &= shared.data >= top[sentences]
    return shared.row[best], shared.col[best]


def _in_step(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The longest run of pairs that are in order, less those that no neighbour bears out."""
    pairs = np.array([rows, columns])[:, np.lexsort((-columns, rows))]
    pairs = pairs[:, longest_chain(pairs[1].tolist())]
    if pairs.shape[1] < 2:
        return pairs[:, :0]
    down, across = np.diff(pairs)
    near = (abs(down - across) <= DRIFT) & (down <= 5 * DRIFT)
    return pairs[:, np.append(near, False) | np.append(False, near)]
