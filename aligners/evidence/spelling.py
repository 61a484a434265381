"""Words that sound alike, and numbers."""

import re

import numpy as np
from scipy.sparse import csr_array

from aligners.evidence.side import Side
from aligners.ragged import offsets
from aligners.text.sounds import fine_key, sound_keys

LETTERS, BITS = 7, 6
GRAMS = 1 << 14

_CODES = np.zeros(256, dtype=np.int64)
_CODES[list(b"0123456789abcdefghijklmnopqrstuvwxyz")] = np.arange(1, 37)
_SHIFTS = BITS * np.arange(LETTERS)[::-1]
_RESTS = (1 << BITS * np.arange(LETTERS, -1, -1)) - 1
_AFTER_NUMBER = re.compile(r"(?<![^ ])(\d+)[^\d ][^ ]*")


class Keys:
    """A key for each word, packed so that keys with the longest common beginning are neighbours once sorted."""

    def __init__(self, keys: list[str], side: Side) -> None:
        self.letters = _CODES[np.array(keys, dtype=f"S{LETTERS}").view(np.uint8).reshape(len(keys), LETTERS)]
        self.packed = (self.letters << _SHIFTS).sum(axis=1)
        self.lengths = np.count_nonzero(self.letters, axis=1)
        self.index = np.sort(
            np.append(side.tokens.owners << LETTERS * BITS | self.packed[side.tokens.ids], [-1, 1 << 62])
        )

    def shared(self, words: np.ndarray, other: "Keys", sentences: np.ndarray) -> list[np.ndarray]:
        """How many letters each word shares with the likest word of the other side's sentence; and if that is all
        of the other word."""
        wanted = sentences << LETTERS * BITS | self.packed[words]
        places = np.searchsorted(other.index, wanted)
        below, above = other.index[places - 1], other.index[places]
        nearest = np.where((below ^ wanted).view(np.uint64) < (above ^ wanted).view(np.uint64), below, above)
        differing = (np.frexp((nearest ^ wanted).view(np.uint64))[1] + BITS - 1) // BITS
        lengths = self.lengths[words]
        shared = np.minimum(np.maximum(LETTERS - differing, 0), lengths)
        return [shared, shared / np.maximum(lengths, 1), (shared > 0) & (nearest & _RESTS[shared] == 0)]


class Spelling:
    def __init__(self, side: Side) -> None:
        # "36th" and "36வது" are both 36.
        plain = _AFTER_NUMBER.sub(r"\1", " ".join(side.words))
        self.coarse = Keys(sound_keys(plain.split(" ")) if side.words else [], side)
        self.fine = Keys(fine_key(plain).split(" ") if side.words else [], side)
        self.numbers = (self.fine.letters[:, 0] > 0) & (self.fine.letters[:, 0] <= 10)

    def grams(self) -> csr_array:
        """For each word, the first few runs of three consonants and the beginnings of its fine key; or its number."""
        coarse, fine, is_word = self.coarse, self.fine, ~self.numbers
        runs = [(coarse.packed >> BITS * (LETTERS - end)) % (1 << 3 * BITS) for end in (3, 4, 5)]
        beginnings = [(fine.packed >> BITS * (LETTERS - end)) + (1 << 50) for end in (3, 5)]
        keys = np.stack([*runs, coarse.packed >> BITS * (LETTERS - 4), *beginnings, fine.packed], axis=1)
        long_enough = [coarse.lengths >= end for end in (3, 4, 5, 4)] + [fine.lengths >= end for end in (3, 5)]
        present = np.stack([*(each & is_word for each in long_enough), self.numbers], axis=1)
        weights = np.broadcast_to(np.array([1, 0.7, 0.7, 1, 0.7, 1, 2], dtype=np.float32), keys.shape)
        columns = (keys[present].astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(50)).astype(np.int32)
        return csr_array((weights[present], columns, offsets(present.sum(axis=1))), shape=(len(keys), GRAMS))
