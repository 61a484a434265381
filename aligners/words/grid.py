"""Sentence pairs as padded arrays, so that a model works on hundreds of them at once.

A cell is one source word of a pair against one of its target words. Arrays of cells have the shape
(source place, target place, pair). Word 0 and stem 0 are padding.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.ragged import offsets
from aligners.text.words import match_key
from aligners.words.encoding import Encoded, Vocabulary, distinct
from aligners.words.tokens import is_word

BATCH_CELLS = 1 << 16

Tokens = Sequence[str]
Pair = tuple[Tokens, Tokens]
WordLink = tuple[int, int]  # places in the source and the target, from 0


class Side(NamedTuple):
    words: list[str]  # match keys
    stems: list[str]
    stem_of: np.ndarray  # by word
    is_word: np.ndarray  # by word: not a punctuation mark
    sentences: Encoded  # as words
    stem: Callable[[str], str]

    @classmethod
    def of(cls, sentences: Sequence[Tokens], stem: Callable[[str], str]) -> "Side":
        written, words, stems = Vocabulary(), Vocabulary([""]), Vocabulary([""])
        encoded = written.encode(sentences)
        word_of = words.number([match_key(word) or " " for word in written.words])
        stem_of = stems.number([word and (stem(word) or word) for word in words.words])
        wordy = np.array([is_word(word) for word in words.words])
        return cls(words.words, stems.words, stem_of, wordy, Encoded(word_of[encoded.ids], encoded.starts), stem)

    @property
    def stemmed(self) -> Encoded:
        return Encoded(self.stem_of[self.sentences.ids], self.sentences.starts)

    def padded(self, rows: np.ndarray) -> np.ndarray:
        starts, ends = self.sentences.starts[rows], self.sentences.starts[rows + 1]
        places = starts + np.arange((ends - starts).max())[:, None]
        return np.where(places < ends, self.sentences.ids.take(places, mode="clip"), 0)


class Batch(NamedTuple):
    rows: np.ndarray  # which pairs these are
    source: np.ndarray  # words, by place and pair
    target: np.ndarray
    entries: np.ndarray  # by cell: the number of its pair of stems

    def flipped(self) -> "Batch":
        return Batch(self.rows, self.target, self.source, flip(self.entries))

    @property
    def inside(self) -> np.ndarray:
        """The cells that are not padding."""
        return (self.source > 0)[:, None] & (self.target > 0)

    @property
    def lengths(self) -> tuple[np.ndarray, np.ndarray]:
        return (self.source > 0).sum(0), (self.target > 0).sum(0)


class Grid(NamedTuple):
    source: Side
    target: Side
    batches: list[Batch]  # pairs with an empty side are in none
    entry_source: np.ndarray  # stems, by entry
    entry_target: np.ndarray

    @classmethod
    def of(cls, source: Side, target: Side) -> "Grid":
        groups = _similar_lengths(source.sentences.lengths, target.sentences.lengths)
        padded = [(rows, source.padded(rows), target.padded(rows)) for rows in groups]
        width = len(source.stems)
        ends = offsets([len(left) * right.size for _, left, right in padded])
        keys = np.empty(ends[-1], np.int64)
        for number, (_, left, right) in enumerate(padded):
            cells = source.stem_of[left][:, None] + target.stem_of[right].astype(np.int64) * width
            keys[ends[number] : ends[number + 1]] = cells.ravel()
        keys, entries = distinct(keys)
        batches = [
            Batch(rows, left, right, entries[ends[number] : ends[number + 1]].reshape(len(left), *right.shape))
            for number, (rows, left, right) in enumerate(padded)
        ]
        return cls(source, target, batches, (keys % width).astype(np.int32), (keys // width).astype(np.int32))

    @property
    def entry_keys(self) -> np.ndarray:
        """Both stems of each entry in one number. They ascend, unless the grid was flipped."""
        return self.entry_target.astype(np.int64) << 32 | self.entry_source

    def links(self, chosen: Iterable[np.ndarray]) -> list[list[WordLink]]:
        """Each pair's links, from a mask of cells for each batch."""
        found: list[list[WordLink]] = [[] for _ in self.source.sentences.lengths]
        for batch, mask in zip(self.batches, chosen, strict=True):
            pairs, sources, targets = np.nonzero(mask.transpose(2, 0, 1))
            links = list(zip(sources.tolist(), targets.tolist(), strict=True))
            bounds = np.searchsorted(pairs, np.arange(len(batch.rows) + 1)).tolist()
            for row, (begin, end) in zip(batch.rows.tolist(), pairwise(bounds), strict=True):
                found[row] = links[begin:end]
        return found

    def flipped(self) -> "Grid":
        batches = [batch.flipped() for batch in self.batches]
        return Grid(self.target, self.source, batches, self.entry_target, self.entry_source)


def flip(cells: np.ndarray) -> np.ndarray:
    return cells.swapaxes(0, 1)


def _similar_lengths(source: np.ndarray, target: np.ndarray) -> Iterator[np.ndarray]:
    """Groups of pairs that need little padding."""
    rows = np.flatnonzero(source * target)
    bands = (np.log(source[rows] + 4) * 6).astype(int)
    for band in np.unique(bands):
        members = rows[bands == band]
        members = members[np.argsort(-target[members], kind="stable")]
        while len(members):
            size = max(1, BATCH_CELLS // (source[members].max() * target[members[0]]))
            yield members[:size]
            members = members[size:]
