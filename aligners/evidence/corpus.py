"""The documents to be aligned, ready to be compared sentence by sentence."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial, reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from aligners.arrays import Arrays
from aligners.bitext import Bead, Bitext
from aligners.evidence.in_context import InContext, Read
from aligners.evidence.lexicon import EMPTY, Bags, Lexicon
from aligners.evidence.vectors import Table
from aligners.evidence.weighed import WeighedSide
from aligners.search.documents import numbered_on
from aligners.search.excerpts import LOPSIDED, excerpt
from aligners.search.lattice import Lattice
from aligners.search.spans import Spans

FEW_ROWS = 100
ENCODER_SCALE = 0.85  # its cosines are higher than those of the static vectors, which the weights were fitted on

Matrix: TypeAlias = np.ndarray | csr_array


class Channel(NamedTuple):
    """One way to compare sentences: the product of a source row and a target row is their cosine."""

    source: Matrix
    target: Matrix

    @classmethod
    def sparse(cls, source: csr_array, target: csr_array) -> "Channel":
        """A few rows, as when the editor realigns, are quickest compared once and for all."""
        if max(source.shape[0], target.shape[0]) > FEW_ROWS:
            return cls(source, target)
        return cls((source @ target.T).toarray(), np.eye(target.shape[0], dtype=np.float32))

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


class Corpus:
    """Sentences are numbered on from one document to the next."""

    def __init__(
        self, bitexts: Sequence[Bitext], table: Table | None, statistics: Arrays | None = None, read: Read | None = None
    ) -> None:
        """`read` is a neural encoder."""
        self.has_vectors = table is not None
        self.sides = [WeighedSide(bitexts, side, table, _part(statistics, f"{side}.")) for side in (0, 1)]
        self.fixed = self.numbered(bitext.fixed for bitext in bitexts)
        self.rejected = set(self.numbered(bitext.rejected for bitext in bitexts))
        self.explained_already = self.numbered(bitext.explained_already for bitext in bitexts)
        source, target = self.sides
        self.in_context: list[InContext] = []
        if read and source.size and target.size:
            self.in_context = [InContext(read(side.texts), side.tokens.starts) for side in self.sides]
        self.meaning = self._meaning()
        self.sound = Channel.sparse(source.grams, target.grams)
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

    def _meaning(self) -> list[Channel]:
        """One channel, of the static vectors, the encoder's or both; or none."""
        if not self.in_context:
            return [Channel(*(side.vectors for side in self.sides))] if self.has_vectors else []
        vectors = [read.sentences * ENCODER_SCALE for read in self.in_context]
        if self.has_vectors:
            vectors = [np.hstack([own, side.vectors]) * 0.5**0.5 for own, side in zip(vectors, self.sides, strict=True)]
        return [Channel(*vectors)]

    @property
    def channels(self) -> list[Channel]:
        return [*self.meaning, self.sound, self.translation]

    @cached_property
    def extents(self) -> np.ndarray:
        """[document, side]: where the sentences begin and end among which links in order are looked for."""
        extents = np.stack([np.column_stack([side.bounds[:-1], side.bounds[1:]]) for side in self.sides], axis=1)
        for document in [] if self.is_excerpt else extents:
            sizes = np.diff(document)[:, 0]
            short = int(sizes.argmin())
            likeness = partial(self._likeness, short, document[short, 0], slice(*document[1 - short]))
            document[1 - short] = document[1 - short, 0] + excerpt(sizes[short], sizes[1 - short], likeness)
        return extents

    def _likeness(self, side: int, start: int, others: slice, sentences: np.ndarray) -> np.ndarray:
        channels = [Channel(*each[::-1]) if side else each for each in self.channels]
        return reduce(np.add, (each.block(start + sentences, others) for each in channels))

    def use(self, lexicon: Lexicon) -> None:
        source, target = self.sides
        self.lexicon, entries = lexicon, lexicon.between(source.stem_keys, target.stem_keys)
        self.entries = [each.take(each.likeliest()) for each in (entries, entries.reversed())]
        shape = len(source.stem_keys), len(target.stem_keys)
        translations = csr_array((np.sqrt(entries.strength), entries[:2]), shape=shape)
        translated = source.stem_bags @ translations
        translated.sort_indices()
        self.translation = Channel.sparse(translated, target.stem_bags)

    def forget_words(self) -> None:
        """Free what only comparing words needs. Fitting keeps thousands of corpora for the later stages."""
        del self.meaning, self.in_context, self.sound, self.translation, self.lexicon, self.entries
        for side in self.sides:
            side.forget_weights()

    def numbered(self, beads: Iterable[Iterable[Bead]]) -> list[Bead]:
        """Each document's beads, by the corpus's numbers."""
        return numbered_on(beads, *(side.bounds.tolist() for side in self.sides))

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
        """With what people have said. And a short text can be skipped in so many ways against a long one that
        skipping would beat any link, unless it is made to cost."""
        sizes = np.diff(self.extents)[:, :, 0].T + 1
        for n, ends in enumerate((lattice.rows, lattice.columns)):
            costs = np.log(sizes[1 - n] / sizes[n] / LOPSIDED).clip(min=0)
            scores[lattice.gaps[n]] -= costs[self.sides[n].document[ends - 1]]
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
