"""Candidates out of order: a moved sentence, a chapter that stands elsewhere, the links of comparable articles."""

from collections.abc import Iterator

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.learning.network import Network
from aligners.search.proposing import Survey, rough_features, rough_scores, span_scores
from aligners.search.spans import Pairs, Spans

ROWS_A_STEP = 256
NEAR_COLUMNS, FAR_COLUMNS = 200, 3000
INERTIA = 2.5
GROWTHS = [(2, 1), (1, 2), (3, 1), (1, 3)]


def out_of_order(corpus: Corpus, found: Survey, network: Network) -> Spans:
    """Unsettled sentences look for partners nearby, and those left with none look far and wide."""
    sides, single = list(enumerate(corpus.sides)), found.spans.kinds == 0
    settled = [found.spans.mass(n, found.posteriors * single, side.size) for n, side in sides]
    linked = [found.spans.mass(n, found.posteriors, side.size).astype(np.float32) for n, side in sides]
    searches = [
        ([each < 0.97 for each in settled], NEAR_COLUMNS, 0),
        ([each < 0.5 for each in linked], FAR_COLUMNS, NEAR_COLUMNS),
    ]
    keys = [np.zeros(0, np.int64)]
    for loose, width, least_size in searches:
        rows, columns = (np.flatnonzero(each & ~held) for each, held in zip(loose, corpus.held, strict=True))
        for i, j in _blocks(corpus, found, rows, columns, width, least_size):
            scores = _pair_scores(corpus, i, j, network)
            # The better a sentence is placed already, the more it takes to move it.
            placed = linked[0][i, None], linked[1][j]
            best = scores.max(axis=1, keepdims=True).clip(min=0), scores.max(axis=0).clip(min=0)
            # Far columns meet many blocks of rows, and would have a best in each.
            leading = best[0] if width == FAR_COLUMNS else np.minimum(*best)
            needed = np.maximum(np.maximum(placed[0] * best[0], placed[1] * best[1]), leading) - 1
            a, b = _thinned(scores > np.maximum(needed, INERTIA * (placed[0] + placed[1])), len(i) + len(j))
            keys.append(i[a] << 32 | j[b] << 4)
    seeds = Spans.from_keys(np.unique(np.concatenate(keys)))
    spans = _grown(corpus, seeds.take(~_within(seeds, found)), network)
    return spans.take(corpus.allows(spans))


def _pair_scores(corpus: Corpus, rows: np.ndarray, columns: np.ndarray, network: Network) -> np.ndarray:
    source, target = corpus.sides
    lengths = source.lengths[rows, None], target.lengths[columns]
    mass = np.sqrt(lengths[0] * lengths[1])
    features = rough_features([each.block(rows, columns) * mass for each in corpus.channels], lengths, corpus.ratio)
    # Their lengths need not agree, for the pair may be part of a longer link.
    scores = rough_scores(network, [*features[:-2], *np.ones((2, 1), np.float32)], 0)
    return np.where(source.document[rows, None] == target.document[columns], scores, -np.inf)


def _blocks(
    corpus: Corpus, found: Survey, rows: np.ndarray, columns: np.ndarray, width: int, least_size: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """A few rows at a time, with the columns of their own documents that lie nearest to the path."""
    source, target = corpus.sides
    rows = rows[np.diff(target.bounds)[source.document[rows]] > least_size]
    path_rows, path_columns = np.array(
        [(band.top, band.low[0]) for band in found.bands] + [(source.size, target.size)]
    ).T
    for start in range(0, len(rows), ROWS_A_STEP):
        some = rows[start : start + ROWS_A_STEP]
        first, last = np.searchsorted(columns, target.bounds[source.document[some[[0, -1]]] + [0, 1]])
        left, right = np.searchsorted(columns, np.interp(some[[0, -1]], path_rows, path_columns))
        near = columns[max(first, left - width // 2) : min(last, right + width // 2)]
        if len(near):
            yield some, near


def _thinned(chosen: np.ndarray, sentences: int) -> tuple[np.ndarray, np.ndarray]:
    """Repeated lines all tie for best; a few pairs for each sentence are enough."""
    rows, columns = np.nonzero(chosen)
    step = len(rows) // (2 * sentences) + 1
    return rows[::step], columns[::step]


def _within(seeds: Spans, found: Survey) -> np.ndarray:
    likely = Pairs(found.spans.take(found.posteriors > 0.1))
    return np.isin(seeds.first[0] << 24 | seeds.first[1], likely.keys)


def _grown(corpus: Corpus, seeds: Spans, network: Network) -> Spans:
    """Each pair, and the longer links around it that are about as good as any."""
    shifts = [(a, b, back_a, back_b) for a, b in [(1, 1), *GROWTHS] for back_a in range(a) for back_b in range(b)]
    size, back = np.repeat(np.array(shifts).T.reshape(2, 2, -1), seeds.number, axis=2)
    grown = Spans(np.tile(seeds.first, len(shifts)) - back, size)
    inside = np.ones(grown.number, dtype=bool)
    for n, side in enumerate(corpus.sides):
        document = np.tile(side.document[seeds.first[n]], len(shifts))
        inside &= (grown.first[n] >= side.bounds[document]) & (grown.end[n] <= side.bounds[document + 1])
    scores = np.full(grown.number, -np.inf)
    scores[inside] = span_scores(corpus, grown.take(inside), network)
    best = scores.reshape(len(shifts), seeds.number).max(axis=0)
    return grown.take((scores > np.maximum(np.tile(best, len(shifts)) - 2.5, 0)) | (grown.kinds == 0))
