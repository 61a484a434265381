"""A side of the corpus with its words weighed, ready to be compared with the other."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from aligners.arrays import Arrays
from aligners.bitext import Bitext
from aligners.evidence.side import Side
from aligners.evidence.spelling import GRAMS, Spelling
from aligners.evidence.vectors import Table, normalise
from aligners.ragged import find, owners
from aligners.search.spans import LONGEST

NEARBY = 4  # sentences, within which a repeated word tells little
FILTER_BITS = 256


class WeighedSide(Side):
    """`known` holds the statistics of a larger corpus that it is part of."""

    def __init__(self, bitexts: Sequence[Bitext], side: int, table: Table | None, known: Arrays | None) -> None:
        super().__init__([bitext.target if side else bitext.source for bitext in bitexts])
        self._unweighed = set(vars(self))
        self.spelling = Spelling(self)
        self.stem_keys, self.stem_of_word = np.unique(self.stems, return_inverse=True)
        self.token_stems = self.stem_of_word[self.tokens.ids]
        bags = self._by_sentence(self.tokens.ids, len(self.words))
        stem_bags = self._by_sentence(self.token_stems, len(self.stem_keys))
        grams = bags @ self.spelling.grams()
        self.statistics = dict(known or {}) or {
            "size": np.array(self.size),
            "stems": self.stem_keys.astype(np.int32),
            "stem counts": np.bincount(stem_bags.indices, minlength=len(self.stem_keys)).astype(np.int32),
            "gram counts": np.bincount(grams.indices, minlength=GRAMS).astype(np.int32),
        }
        size = int(self.statistics["size"])
        self.stem_counts = np.append(self.statistics["stem counts"], 1)[find(self.statistics["stems"], self.stem_keys)]
        self.rarity = _rarity(self.stem_counts, size)
        stem_bags.data = self.rarity[stem_bags.indices]
        self.stem_bags = _unit(stem_bags)
        grams.data = np.sqrt(grams.data) * _rarity(self.statistics["gram counts"], size)[grams.indices]
        self.grams = _unit(grams)
        self.word_vectors = self.vectors = np.zeros((0, 0), np.float32)
        self.word_weights = np.ones(len(self.words), np.float32)
        if table:
            self.word_vectors = table.embed(self.words)
            self.word_weights = normalise(self.word_vectors)
            bags.data = np.sqrt(bags.data) * (self.word_weights * np.sqrt(self.rarity[self.stem_of_word]))[bags.indices]
            self.vectors = bags @ self.word_vectors
            normalise(self.vectors)
            centre = self.vectors.sum(axis=0) / (self.size + 20)
            self.vectors -= self.statistics.setdefault(f"centre.{table.fingerprint}", centre)
            normalise(self.vectors)

    def forget_weights(self) -> None:
        """Be a plain Side again."""
        for name in vars(self).keys() - self._unweighed:
            delattr(self, name)

    def vectors_at(self, tokens: np.ndarray) -> np.ndarray:
        return self.word_vectors.take(self.tokens.ids[tokens], axis=0)

    def _by_sentence(self, columns: np.ndarray, width: int) -> csr_array:
        ones = np.ones(len(columns), np.float32)
        counts = csr_array((ones, columns, self.tokens.starts), shape=(self.size, width), copy=True)
        counts.sum_duplicates()
        return counts

    @cached_property
    def word_traits(self) -> np.ndarray:
        """[trait, word]: what is known of a word before it is compared with anything."""
        spelling, stems = self.spelling, self.stem_of_word
        lengths = np.array([len(word) for word in self.words])
        logs = map(np.log, (self.word_weights + 0.01, self.stem_counts.clip(max=50)[stems], lengths))
        traits = [*logs, self.rarity[stems], spelling.numbers, spelling.coarse.lengths, spelling.fine.lengths]
        return np.array(traits, dtype=np.float32)

    @cached_property
    def _uses(self) -> tuple[np.ndarray, np.ndarray]:
        """The words of the text in order of stem, and for each its stem and its sentence. Documents lie apart."""
        keys = self.token_stems << 32 | self.tokens.owners + NEARBY * self.document[self.tokens.owners]
        order = np.argsort(keys, kind="stable")
        return order, keys[order]

    @cached_property
    def repeats(self) -> np.ndarray:
        """For each word of the text, the log of how often its stem is used nearby."""
        order, keys = self._uses
        repeats = np.empty(len(keys), np.float32)
        repeats[order] = np.log(np.searchsorted(keys, keys + NEARBY, "right") - np.searchsorted(keys, keys - NEARBY))
        return repeats

    @cached_property
    def echoes(self) -> np.ndarray:
        """[n, sentence]: the weight of its words that were already used in it, or in the n sentences before it."""
        order, keys = self._uses
        sentences, distances = self.tokens.owners[order], np.diff(keys, prepend=-LONGEST)
        weights = (self.rarity[self.token_stems[order]] - 2).clip(min=0)
        return np.array([np.bincount(sentences, weights * (distances <= n), self.size) for n in range(LONGEST)])

    @cached_property
    def _stem_filter(self) -> np.ndarray:
        """A row of bits for each sentence, which spares most searches for stems that are not in it."""
        bits = np.zeros((self.size, FILTER_BITS), dtype=bool)
        bits[self.tokens.owners, self.token_stems % FILTER_BITS] = True
        return bits.ravel()

    @cached_property
    def _stem_index(self) -> np.ndarray:
        return np.sort(self.tokens.owners << 32 | self.token_stems)

    def has_stem(self, sentences: np.ndarray, stems: np.ndarray) -> np.ndarray:
        there = self._stem_filter[sentences * FILTER_BITS + (stems & FILTER_BITS - 1)]
        maybe = np.flatnonzero(there)
        there[maybe] = find(self._stem_index, sentences[maybe] << 32 | stems[maybe]) >= 0
        return there


def _rarity(counts: np.ndarray, size: int) -> np.ndarray:
    """Inverse frequency, levelled off so that it means much the same in an article and in a book."""
    return np.log(1 + 1 / (np.maximum(counts, 1) / (size + 20) + 0.002)).astype(np.float32)


def _unit(rows: csr_array) -> csr_array:
    rows.sort_indices()
    row = owners(np.diff(rows.indptr))
    # A few common keys do not make a close match.
    rows.data /= np.sqrt(np.bincount(row, rows.data**2) + 10).astype(np.float32)[row]
    return rows
