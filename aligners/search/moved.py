"""Candidates out of order: a moved sentence, a chapter that stands elsewhere, the links of comparable articles."""

from collections.abc import Iterator

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.coverage import Pairs
from aligners.learning.network import Network
from aligners.search.proposing import Survey, rough_features, rough_scores, span_scores
from aligners.search.spans import Spans

ROWS_A_STEP = 256
NEAR_COLUMNS, FAR_COLUMNS = 400, 3000
LEAST_SCORE = -3.0
GROWTHS = [(2, 1), (1, 2), (3, 1), (1, 3)]


def out_of_order(corpus: Corpus, found: Survey, network: Network) -> Spans:
    """Unsettled sentences look for partners nearby, and those left with none look far and wide."""
    single = found.spans.kinds == 0
    settled = [
        found.spans.take(single).mass(n, found.posteriors[single], side.size) for n, side in enumerate(corpus.sides)
    ]
    linked = [found.spans.mass(n, found.posteriors, side.size) for n, side in enumerate(corpus.sides)]
    searches = [
        ([each < 0.97 for each in settled], NEAR_COLUMNS, 0),
        ([each < 0.5 for each in linked], FAR_COLUMNS, NEAR_COLUMNS),
    ]
    pairs, mutual = [np.zeros((2, 0), np.int64)], [np.zeros((2, 0), np.int64)]
    for loose, width, least_size in searches:
        rows, columns = (np.flatnonzero(each & ~held) for each, held in zip(loose, corpus.held, strict=True))
        for i, j in _blocks(corpus, found, rows, columns, width, least_size):
            lengths = corpus.sides[0].lengths[i, None], corpus.sides[1].lengths[j]
            mass = np.sqrt(lengths[0] * lengths[1])
            features = rough_features([each.block(i, j) * mass for each in corpus.channels], *lengths, corpus.ratio)
            # Length is left out, for the pair may be part of a longer link.
            scores = rough_scores(network, [*features[:-2], np.ones(1), np.ones(1)], 0)
            scores[corpus.sides[0].document[i, None] != corpus.sides[1].document[j]] = -np.inf
            best = scores == scores.max(axis=1, keepdims=True), scores == scores.max(axis=0)
            close = (scores >= _second(scores).clip(min=0)[:, None]) | (scores >= _second(scores.T).clip(min=0))
            for kept, chosen in ((pairs, best[0] | best[1] | close), (mutual, (best[0] | best[1]) & (scores > 0))):
                a, b = _thinned(chosen & (scores > LEAST_SCORE), len(i) + len(j))
                kept.append(np.stack([i[a], j[b]]))
    singles = np.hstack(pairs)
    seeds = np.hstack(mutual)
    seeds = Spans(seeds, np.ones_like(seeds))
    seeds = seeds.take(~_within(seeds, found))
    spans = Spans.joined([Spans(singles, np.ones_like(singles)), _grown(corpus, seeds, network)])
    return spans.take(corpus.allows(spans))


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


def _second(scores: np.ndarray) -> np.ndarray:
    return np.partition(scores, -2, axis=1)[:, -2] if scores.shape[1] > 1 else scores[:, 0]


def _thinned(chosen: np.ndarray, sentences: int) -> tuple[np.ndarray, np.ndarray]:
    """Repeated lines all tie for best; a few pairs for each sentence are enough."""
    rows, columns = np.nonzero(chosen)
    step = len(rows) // (4 * sentences) + 1
    return rows[::step], columns[::step]


def _within(seeds: Spans, found: Survey) -> np.ndarray:
    likely = Pairs(found.spans.take(found.posteriors > 0.1))
    return np.isin(seeds.first[0] << 24 | seeds.first[1], likely.keys)


def _grown(corpus: Corpus, seeds: Spans, network: Network) -> Spans:
    """The longer links around each pair that are not much worse than the pair alone."""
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
    return grown.take(scores > np.maximum(np.tile(best, len(shifts)) - 3, -2))
