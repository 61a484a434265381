"""Candidate links, as arrays. Each joins a run of source sentences to a run of target sentences."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from aligners.bitext import Bead
from aligners.ragged import find, owners, ranges
from aligners.search.lattice import Lattice
from aligners.words.encoding import distinct

SHAPES = [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (4, 1), (1, 4), (2, 2), (3, 2), (2, 3), (1, 0), (0, 1)]
LINK_SHAPES = SHAPES[:-2]
LONGEST = 4

_KINDS = np.full((LONGEST + 1, LONGEST + 1), -1)
_KINDS[tuple(np.array(SHAPES).T)] = np.arange(len(SHAPES))


class Spans(NamedTuple):
    """`first[side]` is each link's first sentence on that side, and `size[side]` how many it has."""

    first: np.ndarray
    size: np.ndarray

    @classmethod
    def from_keys(cls, keys: np.ndarray) -> "Spans":
        return cls(np.stack([keys >> 32, keys >> 4 & (1 << 28) - 1]), np.array(SHAPES)[keys & 15].T)

    @classmethod
    def from_lattice(cls, lattice: Lattice, kinds: np.ndarray, corners: np.ndarray) -> "Spans":
        size = np.array(SHAPES)[kinds].T
        return cls(np.stack([lattice.rows[corners], lattice.columns[corners]]) - size, size)

    @classmethod
    def from_beads(cls, beads: Iterable[Bead]) -> "Spans":
        """Those that have both sides, each from its first sentence to its last."""
        ends = np.array([(s[0], t[0], s[-1], t[-1]) for s, t in beads if s and t], dtype=np.int64).reshape(-1, 4).T
        return cls(ends[:2], ends[2:] - ends[:2] + 1)

    @classmethod
    def joined(cls, parts: Sequence["Spans"]) -> "Spans":
        return cls(np.hstack([part.first for part in parts]), np.hstack([part.size for part in parts]))

    @property
    def number(self) -> int:
        return self.first.shape[1]

    @property
    def end(self) -> np.ndarray:
        return self.first + self.size

    @property
    def kinds(self) -> np.ndarray:
        """Places in SHAPES."""
        return _KINDS[self.size[0], self.size[1]]

    @property
    def keys(self) -> np.ndarray:
        return self.first[0] << 32 | self.first[1] << 4 | self.kinds

    def take(self, which: np.ndarray | slice) -> "Spans":
        return Spans(self.first[:, which], self.size[:, which])

    def beads(self) -> list[Bead]:
        ends = np.vstack([self.first, self.end]).T.tolist()
        return [(tuple(range(i, end_i)), tuple(range(j, end_j))) for i, j, end_i, end_j in ends]

    def members(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        """For each sentence of each link: the link, and the sentence."""
        return owners(self.size[side]), ranges(self.first[side], self.size[side])

    def total(self, side: int, values: np.ndarray) -> np.ndarray:
        """The sum of a value of sentences over one side of each link."""
        total = values[self.first[side]]
        for step in range(1, self.size[side].max(initial=0)):
            longer = np.flatnonzero(self.size[side] > step)
            total[longer] += values[self.first[side, longer] + step]
        return total

    def mass(self, side: int, values: np.ndarray, sentences: int) -> np.ndarray:
        """For each sentence of one side, the sum of a value of the links that have it."""
        link, sentence = self.members(side)
        return np.bincount(sentence, values[link], sentences).astype(float)

    def among(self, beads: Iterable[Bead]) -> np.ndarray:
        return np.isin(self.keys, Spans.from_beads(filter(is_proposable, beads)).keys)

    def corners(self, lattice: Lattice) -> np.ndarray:
        """Where each link ends in the lattice, or -1 if it is not in it."""
        inner = np.flatnonzero(lattice.possible.any(axis=0))  # a band may begin at the corner where another ends
        keys = lattice.rows[inner] << 32 | lattice.columns[inner]
        order = np.argsort(keys)
        places = find(keys[order], self.end[0] << 32 | self.end[1])
        corners = np.append(inner[order], -1)[places]
        return np.where(lattice.possible[self.kinds, corners], corners, -1)


class Pairs:
    """Every source sentence and target sentence that some candidate joins, in order of source."""

    def __init__(self, spans: Spans) -> None:
        cells = spans.size[0] * spans.size[1]
        self.link = owners(cells)
        self.steps = np.stack(np.divmod(ranges(np.zeros_like(cells), cells), spans.size[1, self.link]))
        joined = spans.first[:, self.link] + self.steps
        self.keys, self.of_cell = distinct(joined[0] << 24 | joined[1])
        self.sentences = np.stack([self.keys >> 24, self.keys & (1 << 24) - 1])


def is_proposable(bead: Bead) -> bool:
    return tuple(map(len, bead)) in LINK_SHAPES and all(side[-1] - side[0] + 1 == len(side) for side in bead)
