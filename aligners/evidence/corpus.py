"""The documents to be aligned, ready to be compared sentence by sentence."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from aligners.arrays import Arrays
from aligners.bitext import Bead, Bitext
from aligners.evidence.lexicon import EMPTY, Bags, Lexicon
from aligners.evidence.side import Side
from aligners.evidence.spelling import GRAMS, Spelling
from aligners.evidence.vectors import Table, normalise
from aligners.ragged import find
from aligners.search.lattice import Lattice
from aligners.search.spans import LONGEST, Spans

NEARBY = 4  # sentences, within which a repeated word tells little
FILTER_BITS = 256

Matrix = np.ndarray | csr_array


class Channel(NamedTuple):
    """One way to compare sentences: the product of a source row and a target row is their cosine."""

    source: Matrix
    target: Matrix

    def block(self, rows: np.ndarray | slice, columns: np.ndarray | slice) -> np.ndarray:
        product = self.source[rows] @ self.target[columns].T
        return product if isinstance(product, np.ndarray) else product.toarray()

    def pairs(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        parts = [np.zeros(0, np.float32)]
        for at in range(0, len(rows), 2048):
            source, target = self.source[rows[at : at + 2048]], self.target[columns[at : at + 2048]]
            dense = isinstance(source, np.ndarray)
            parts.append(np.einsum("ij,ij->i", source, target) if dense else (source * target).sum(axis=1))
        return np.concatenate(parts)


class Language(Side):
    """A side with its words weighed. `known` holds the statistics of a larger corpus that it is part of."""

    def __init__(self, bitexts: Sequence[Bitext], side: int, table: Table | None, known: Arrays | None) -> None:
        super().__init__([bitext.target if side else bitext.source for bitext in bitexts])
        self.spelling = Spelling(self)
        self.stem_keys, self.stem_of_word = np.unique(self.stems, return_inverse=True)
        self.token_stems = self.stem_of_word[self.tokens.ids]
        bags = self._by_sentence(self.tokens.ids, len(self.words))
        stem_bags = self._by_sentence(self.token_stems, len(self.stem_keys))
        stem_bags.data[:] = 1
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
        self.stem_bags = _unit(stem_bags @ diags_array(self.rarity))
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
            self.vectors -= self.statistics.setdefault(f"centre.{len(table.pieces)}", centre)
            normalise(self.vectors)

    def _by_sentence(self, columns: np.ndarray, width: int) -> csr_array:
        ones = np.ones(len(columns), np.float32)
        counts = csr_array((ones, columns, self.tokens.starts), shape=(self.size, width), copy=True)
        counts.sum_duplicates()
        return counts

    @cached_property
    def word_traits(self) -> np.ndarray:
        """[trait, word]: what is known of a word before it is compared with anything."""
        spelling, stems = self.spelling, self.stem_of_word
        logs = np.log(
            [self.word_weights + 0.01, self.stem_counts.clip(max=50)[stems], [len(each) for each in self.words]]
        )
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


class Corpus:
    """Sentences are numbered on from one document to the next."""

    def __init__(self, bitexts: Sequence[Bitext], table: Table | None, statistics: Arrays | None = None) -> None:
        self.has_vectors = table is not None
        self.sides = [Language(bitexts, side, table, _part(statistics, f"{side}.")) for side in (0, 1)]
        self.fixed = self.numbered(bitext.fixed for bitext in bitexts)
        self.rejected = set(self.numbered(bitext.rejected for bitext in bitexts))
        source, target = self.sides
        self.meaning = [Channel(source.vectors, target.vectors)] if table else []
        self.sound = Channel(source.grams, target.grams)
        self.held = self.sentences_in(self.fixed)
        self.linked = self.sentences_in(filter(all, self.fixed))
        self.is_excerpt = bool(statistics)
        self.learnt = _part(statistics, "learnt.")
        if statistics:
            self.ratio = float(statistics["ratio"])
            self.use(Lexicon(*(statistics[f"lexicon.{name}"] for name in Lexicon._fields)))
        else:
            means = [(side.lengths.sum() + 300) / (side.size + 3) for side in self.sides]
            self.ratio = float(means[1] / means[0])
            self.use(EMPTY)

    @property
    def channels(self) -> list[Channel]:
        return [*self.meaning, self.sound, self.translation]

    def use(self, lexicon: Lexicon) -> None:
        source, target = self.sides
        self.lexicon, entries = lexicon, lexicon.between(source.stem_keys, target.stem_keys)
        self.entries = [each.take(each.likeliest()) for each in (entries, entries.reversed())]
        shape = len(source.stem_keys), len(target.stem_keys)
        translations = csr_array((np.sqrt(entries.strength), entries[:2]), shape=shape)
        translated = source.stem_bags @ translations
        translated.sort_indices()
        self.translation = Channel(translated, target.stem_bags)

    def numbered(self, beads: Iterable[Iterable[Bead]]) -> list[Bead]:
        """Each document's beads, by the corpus's numbers."""
        return [
            (tuple(i + top for i in source), tuple(j + left for j in target))
            for each, top, left in zip(beads, *(side.bounds.tolist() for side in self.sides), strict=False)
            for source, target in each
        ]

    def sentences_in(self, beads: Iterable[Bead]) -> list[np.ndarray]:
        """For each side, which sentences are in these beads."""
        beads = list(beads)
        inside = [np.zeros(side.size, dtype=bool) for side in self.sides]
        for side in (0, 1):
            inside[side][[number for bead in beads for number in bead[side]]] = True
        return inside

    def allows(self, spans: Spans) -> np.ndarray:
        """Which links neither touch a fixed one nor were rejected."""
        return ~(spans.total(0, self.held[0]) | spans.total(1, self.held[1]) | spans.among(self.rejected))

    def constrained(self, lattice: Lattice, scores: np.ndarray) -> np.ndarray:
        return lattice.constrained(scores, self.fixed, self.rejected)

    def bags(self, links: Spans) -> Bags:
        return self.sides[0].stem_bags_of(links.first[0], links.size[0]), self.sides[1].stem_bags_of(
            links.first[1], links.size[1]
        )

    def statistics(self) -> Arrays:
        arrays = {f"{n}.{name}": array for n, side in enumerate(self.sides) for name, array in side.statistics.items()}
        arrays |= {f"lexicon.{name}": column for name, column in self.lexicon._asdict().items()}
        arrays |= {f"learnt.{name}": array for name, array in self.learnt.items()}
        return arrays | {"ratio": np.array(self.ratio)}


def _part(arrays: Arrays | None, prefix: str) -> Arrays:
    return {name.removeprefix(prefix): array for name, array in (arrays or {}).items() if name.startswith(prefix)}


def _rarity(counts: np.ndarray, size: int) -> np.ndarray:
    """Inverse frequency, levelled off so that it means much the same in an article and in a book."""
    return np.log(1 + 1 / (np.maximum(counts, 1) / (size + 20) + 0.002)).astype(np.float32)


def _unit(rows: csr_array) -> csr_array:
    rows = csr_array(rows)
    rows.sort_indices()
    lengths = np.sqrt((rows * rows).sum(axis=1) + 10)  # a few common keys do not make a close match
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows
