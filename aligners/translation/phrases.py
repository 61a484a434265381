"""Phrase pairs that agree with the word links (Koehn, Och and Marcu 2003), with how each tends to be reordered."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.ragged import offsets
from aligners.words.encoding import Encoded, Vocabulary
from aligners.words.grid import WordLink

LONGEST_SOURCE, LONGEST_TARGET = 4, 4
MOST_TRANSLATIONS = 12
# Where a phrase's source stands against the source of what was translated just before it.
FOLLOWS, PRECEDES, APART = range(3)


class Aligned(NamedTuple):
    source: Sequence[str]
    target: Sequence[str]
    links: Sequence[WordLink]

    def flipped(self) -> "Aligned":
        return Aligned(self.target, self.source, [(j, i) for i, j in self.links])

    def reordered(self, order: Sequence[int]) -> "Aligned":
        """With the source's words taken from these places."""
        moved = {old: new for new, old in enumerate(order)}
        return Aligned([self.source[old] for old in order], self.target, [(moved[i], j) for i, j in self.links])


class Phrase(NamedTuple):
    target: tuple[str, ...]
    orientations: Sequence[int]  # how often it was met in each
    rivals: int  # how often its target was met, with any source


def extract(pair: Aligned) -> Iterator[tuple[str, str, int]]:
    """Source, target and orientation. A word with no link also gives an empty translation."""
    source, target, links = pair
    partners: list[list[int]] = [[] for _ in source]
    first_of, last_of = [len(source)] * len(target), [-1] * len(target)
    for i, j in links:
        partners[i].append(j)
        first_of[j], last_of[j] = min(first_of[j], i), max(last_of[j], i)
    for first in range(len(source)):
        if not partners[first]:
            yield source[first], "", FOLLOWS
        left, right = len(target), -1
        for last in range(first, min(first + LONGEST_SOURCE, len(source))):
            left, right = min([left, *partners[last]]), max([right, *partners[last]])
            if not 0 <= right - left < LONGEST_TARGET:
                continue
            if min(first_of[left : right + 1]) >= first and max(last_of[left : right + 1]) <= last:
                earlier = next((j for j in range(left - 1, -1, -1) if last_of[j] >= 0), None)
                low, high = (-1, -1) if earlier is None else (first_of[earlier], last_of[earlier])
                orientation = FOLLOWS if high == first - 1 else PRECEDES if low == last + 1 else APART
                yield " ".join(source[first : last + 1]), " ".join(target[left : right + 1]), orientation


@dataclass(frozen=True, eq=False)
class PhraseTable:
    sources: Vocabulary
    starts: np.ndarray  # of each source's rows
    totals: np.ndarray  # how often each source was met
    counts: np.ndarray  # by row: the three orientations, then the rivals
    targets: Encoded  # by row
    words: list[str]

    @classmethod
    def learn(cls, pairs: Iterable[Aligned]) -> "PhraseTable":
        sources, targets = Vocabulary(), Vocabulary()
        met = Counter(
            (sources.ids.setdefault(source, len(sources.ids)) << 32 | targets.ids.setdefault(target, len(targets.ids)))
            * 3
            + orientation
            for pair in pairs
            for source, target, orientation in extract(pair)
        )
        keys, orientations = np.divmod(np.fromiter(met, np.int64, len(met)), 3)
        keys, rows = np.unique(keys, return_inverse=True)
        counts = np.zeros((len(keys), 4), np.int32)
        counts[rows, orientations] = list(met.values())
        source, target, times = keys >> 32, keys & 0xFFFFFFFF, counts.sum(axis=1)
        counts[:, 3] = np.bincount(target, times)[target]
        order, sizes = np.lexsort((counts[:, 3], -times, source)), np.bincount(source)
        kept = order[np.arange(len(order)) - offsets(sizes)[source] < MOST_TRANSLATIONS]
        words, texts = Vocabulary(), targets.words
        encoded = words.encode([texts[each].split() for each in target[kept].tolist()])
        totals = np.bincount(source, times).astype(np.int32)
        return cls(sources, offsets(np.minimum(sizes, MOST_TRANSLATIONS)), totals, counts[kept], encoded, words.words)

    def __len__(self) -> int:
        return len(self.counts)

    def lookup(self, source: str) -> tuple[int, list[Phrase]]:
        """How often a phrase was met, and its translations, commonest first."""
        if (number := self.sources.ids.get(source)) is None:
            return 0, []
        ids, starts = self.targets
        phrases = []
        for row in range(*self.starts[number : number + 2]):
            *orientations, rivals = self.counts[row].tolist()
            target = tuple(self.words[word] for word in ids[starts[row] : starts[row + 1]].tolist())
            phrases.append(Phrase(target, orientations, rivals))
        return int(self.totals[number]), phrases

    def to_arrays(self) -> Arrays:
        tables = {"starts": self.starts, "totals": self.totals, "counts": self.counts, "targets": self.targets.ids}
        return tables | {"lengths": self.targets.lengths, "phrases": from_json([self.sources.words, self.words])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "PhraseTable":
        sources, words = to_json(arrays["phrases"])
        targets = Encoded.from_lengths(arrays["targets"], arrays["lengths"])
        return cls(Vocabulary(sources), arrays["starts"], arrays["totals"], arrays["counts"], targets, words)
