"""IBM Model 1, for the sentence aligners and the word aligners alike.

A cell is one target word of a pair against one of its source words. Cells are grouped by target word, so each
chunk owns its own stretch of the table and is worked on inside the processor's cache. Memory is 4 bytes a cell
and 16 an entry.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.ragged import ranges
from aligners.words.encoding import Encoded, distinct
from aligners.words.table import TranslationTable

CHUNK_CELLS = 1 << 16
TINY = 1e-20


class _Chunk(NamedTuple):
    words: np.ndarray  # by row: a target word of one pair
    weights: np.ndarray
    widths: np.ndarray  # by row: how many cells it has
    entries: np.ndarray  # by cell
    source: np.ndarray  # by entry
    target: np.ndarray
    counts: np.ndarray


def train_model1(
    source: Encoded,
    target: Encoded,
    *,
    weights: np.ndarray | None = None,
    iterations: int = 5,
    null: float = 1.0,
    smoothing: float = 0.0,
    min_probability: float = 0.0,
) -> TranslationTable:
    """Learn P(target word | source word) from pairs of sentences. Unknown words are passed over.

    `weights` says how much each pair counts, and `null` how many source words the NULL word is worth.
    `smoothing` is added to each source word's total, which stops a rare word from claiming all its neighbours.
    Entries below `min_probability` are left out of the result.
    """
    source_size, target_size = (int(side.ids.max(initial=0)) + 1 for side in (source, target))
    chunks = list(_chunks(source.known(), target.known(), weights, source_size))
    # A word pair's probability is its count times its source word's scale. All start equal.
    scale = np.ones(source_size, np.float32)
    null_probability = np.ones(target_size)
    for _ in range(iterations):
        totals, null_counts = np.zeros(source_size), np.zeros(target_size)
        for chunk in chunks:
            _expect(chunk, scale, null * null_probability[chunk.words], totals, null_counts)
        scale = (1 / (totals + smoothing + TINY)).astype(np.float32)
        null_probability = null_counts / (null_counts.sum() + TINY)

    parts = [(np.empty(0, np.int32),) * 2 + (np.empty(0, np.float32),) * 2]
    while chunks:  # freed as they are copied
        chunk = chunks.pop(0)
        probability = chunk.counts * scale[chunk.source]
        kept = np.flatnonzero(probability >= min_probability)
        parts.append((chunk.source[kept], chunk.target[kept], probability[kept], chunk.counts[kept]))
    sources, targets, probabilities, counts = map(np.concatenate, zip(*parts, strict=True))
    return TranslationTable(sources, targets, probabilities, counts, null_probability.astype(np.float32))


def _expect(chunk: _Chunk, scale: np.ndarray, null: np.ndarray, totals: np.ndarray, null_counts: np.ndarray) -> None:
    """Replace the chunk's counts by those that they lead one to expect, and add them to the totals."""
    probability = chunk.counts * scale.take(chunk.source)
    entries = chunk.entries.astype(np.intp)
    row_sums = np.add.reduceat(probability.take(entries), np.cumsum(chunk.widths) - chunk.widths)
    shares = chunk.weights / (row_sums + null + TINY)
    counts = np.bincount(entries, np.repeat(shares, chunk.widths), len(probability))
    counts *= probability
    chunk.counts[:] = counts
    np.add.at(totals, chunk.source, counts)
    np.add.at(null_counts, chunk.words, shares * null)


def _chunks(source: Encoded, target: Encoded, weights: np.ndarray | None, source_size: int) -> Iterator[_Chunk]:
    lengths = source.lengths
    pair_weights = np.ones(len(lengths)) if weights is None else np.asarray(weights, float)
    rows, repeats = np.unique(target.ids.astype(np.int64) << 32 | target.owners, return_counts=True)
    useful = ((lengths > 0) & (pair_weights > 0))[rows & 0xFFFFFFFF]
    words, pairs, repeats = rows[useful] >> 32, rows[useful] & 0xFFFFFFFF, repeats[useful]
    widths = lengths[pairs]
    wanted_cuts = np.searchsorted(np.cumsum(widths), np.arange(0, widths.sum(), CHUNK_CELLS))
    cuts = sorted({*np.searchsorted(words, words[wanted_cuts]).tolist(), len(words)})
    bits = source_size.bit_length()
    for begin, end in pairwise(cuts):
        part = slice(begin, end)
        keys = np.repeat((words[part] - words[begin]) << bits, widths[part])
        keys |= source.ids.take(ranges(source.starts[pairs[part]], widths[part]))
        keys, entries = distinct(keys)
        yield _Chunk(
            words[part],
            repeats[part] * pair_weights[pairs[part]],
            widths[part],
            entries,
            (keys & ((1 << bits) - 1)).astype(np.int32),
            ((keys >> bits) + words[begin]).astype(np.int32),
            np.ones(len(keys), np.float32),
        )
