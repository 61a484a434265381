"""A sparse translation table."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from aligners.arrays import Arrays
from aligners.ragged import find


@dataclass(frozen=True)
class TranslationTable:
    """P(target word | source word). The entries are sorted by target word, then by source word."""

    source: np.ndarray
    target: np.ndarray
    probability: np.ndarray
    count: np.ndarray  # how often the two words are expected to translate each other
    null: np.ndarray  # P(target word | no source word), by target word

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def _keys(self) -> np.ndarray:
        return self.target.astype(np.int64) << 32 | self.source

    def lookup(self, source: np.ndarray, target: np.ndarray) -> np.ndarray:
        """The probabilities of word pairs (the two arrays broadcast); 0 for an unknown word or pair."""
        places = find(self._keys, np.asarray(target, np.int64) << 32 | source)
        return np.where(places >= 0, self.probability[places], 0) if len(self) else np.zeros(places.shape, np.float32)

    def pruned(self, *, min_probability: float = 0, min_count: float = 0, top: int | None = None) -> "TranslationTable":
        """The entries that reach both floors, and at most `top` of them for each source word. Not renormalised."""
        kept = np.flatnonzero((self.probability >= min_probability) & (self.count >= min_count))
        if top is not None:
            kept = kept[np.lexsort((-self.probability[kept], self.source[kept]))]
            rank = np.arange(len(kept)) - np.searchsorted(self.source[kept], self.source[kept])
            kept = np.sort(kept[rank < top])
        return TranslationTable(
            self.source[kept], self.target[kept], self.probability[kept], self.count[kept], self.null
        )

    def to_arrays(self, prefix: str = "") -> Arrays:
        return {prefix + field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str = "") -> "TranslationTable":
        return cls(*(arrays[prefix + field.name] for field in fields(cls)))
