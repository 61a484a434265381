"""Sentences as flat arrays of word numbers."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from aligners.ragged import offsets, owners, ranges

UNKNOWN = -1


class Encoded(NamedTuple):
    """Sentence n is `ids[starts[n]:starts[n + 1]]`."""

    ids: np.ndarray
    starts: np.ndarray

    @classmethod
    def from_lengths(cls, ids: np.ndarray, lengths: np.ndarray | list[int]) -> "Encoded":
        return cls(ids, offsets(lengths))

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def owners(self) -> np.ndarray:
        """The sentence of each word."""
        return owners(self.lengths)

    def take(self, first: np.ndarray, last: np.ndarray | None = None) -> "Encoded":
        """The sentences `first`; or, with `last`, each run from first to last (inclusive) as one sentence."""
        begins = self.starts[first]
        lengths = self.starts[(first if last is None else last) + 1] - begins
        return Encoded.from_lengths(self.ids[ranges(begins, lengths)], lengths)

    def known(self) -> "Encoded":
        """Without the unknown words."""
        kept = self.ids != UNKNOWN
        return Encoded(self.ids[kept], offsets(kept)[self.starts])


class Vocabulary:
    """Numbers words in the order in which they are first met."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.ids = {word: number for number, word in enumerate(dict.fromkeys(words))}

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def words(self) -> list[str]:
        return list(self.ids)

    def number(self, words: Sequence[str], *, grow: bool = True) -> np.ndarray:
        """Without `grow`, a new word is UNKNOWN."""
        if grow:
            for word in dict.fromkeys(words):
                self.ids.setdefault(word, len(self.ids))
        return np.fromiter(map(self.ids.get, words, repeat(UNKNOWN)), np.int32, len(words))

    def encode(self, sentences: Sequence[Sequence[str]], *, grow: bool = True) -> Encoded:
        ids = self.number(list(chain.from_iterable(sentences)), grow=grow)
        return Encoded.from_lengths(ids, [len(sentence) for sentence in sentences])


def distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with its inverse, for keys of 0 and up. Sorting values is several times faster than argsort."""
    bits = len(keys).bit_length()
    if not len(keys) or int(keys.max()).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    packed = keys.astype(np.int64) << bits
    packed |= np.arange(len(keys))
    packed.sort()
    places = packed & ((1 << bits) - 1)
    packed >>= bits
    fresh = np.empty(len(keys), bool)
    fresh[0] = True
    np.not_equal(packed[1:], packed[:-1], out=fresh[1:])
    inverse = np.empty(len(keys), np.int32)
    inverse[places] = np.cumsum(fresh, dtype=np.int32) - 1
    return packed[np.flatnonzero(fresh)], inverse
