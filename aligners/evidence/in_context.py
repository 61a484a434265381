"""One side's words and sentences as a neural encoder reads them: each use of a word has a vector of its own."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.evidence.vectors import normalise

SENTENCES_A_STEP = 500
PRIOR_WORDS, PRIOR_SENTENCES = 30, 20  # the mean of a short text is mostly its meaning, and not its language


class Reading(NamedTuple):
    sentences: np.ndarray  # of length one
    words: np.ndarray  # eight bits a number, for each word of each text in turn


Read = Callable[[Sequence[str]], Reading]


class InContext:
    """What all of the side's vectors have in common is taken away."""

    def __init__(self, reading: Reading, starts: np.ndarray) -> None:
        """`starts` says where each sentence's words begin."""
        self.codes, self.centre = reading.words, np.zeros(reading.words.shape[1], np.float32)
        self.centre = self._sums(starts).sum(axis=0) / np.float32(starts[-1] + PRIOR_WORDS)
        self.sums = self._sums(starts)
        self.as_read = reading.sentences
        self.sentences = reading.sentences - reading.sentences.sum(axis=0) / (len(starts) + PRIOR_SENTENCES)
        normalise(self.sums)
        normalise(self.sentences)

    def words(self, tokens: np.ndarray) -> np.ndarray:
        """Made as they are needed, for a book's would take gigabytes."""
        vectors = self.codes.take(tokens, axis=0).astype(np.float32)
        normalise(vectors)
        vectors -= self.centre
        normalise(vectors)
        return vectors

    def _sums(self, starts: np.ndarray) -> np.ndarray:
        cuts = [*range(0, len(starts) - 1, SENTENCES_A_STEP), len(starts) - 1]
        return np.concatenate(
            [
                np.add.reduceat(self.words(np.arange(starts[first], starts[end])), starts[first:end] - starts[first])
                for first, end in pairwise(cuts)
            ]
        )
