"""What the default word aligner has learnt from a corpus, in a form that can be stored and used on new pairs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.ragged import find
from aligners.words.encoding import Vocabulary
from aligners.words.grid import Grid, Side
from aligners.words.likeness import Listed


class Habits(NamedTuple):
    """Counts by stem. Stem 0, the padding, holds the totals of all stems."""

    seen: np.ndarray
    linked: np.ndarray
    opens: np.ndarray  # at the start of a sentence, or after punctuation
    closes: np.ndarray

    @classmethod
    def of(cls, side: Side) -> "Habits":
        stems, starts = side.stemmed
        marks = ~side.is_word[side.sentences.ids]
        opening, closing = np.append(True, marks), np.append(marks, True)
        opening[starts] = closing[starts - 1] = True
        seen, opens, closes = (
            totalled(np.bincount(stems, chosen, len(side.stems))) for chosen in (None, opening[:-1], closing[:-1])
        )
        return cls(seen, np.zeros_like(seen), opens, closes)

    def leaning(self, edges: np.ndarray) -> np.ndarray:
        """The chance that a stem, like an article or a postposition, never stands at this edge of a phrase."""
        usual = np.clip(edges[0] / max(self.seen[0], 1), 0.05, 0.5)
        odds = edges * np.log(0.15) + (self.seen - edges) * np.log((1 - 0.15 * usual) / (1 - usual)) - 1.5
        return (1 / (1 + np.exp(-np.clip(odds, -20, 20)))).astype(np.float32)


def totalled(counts: np.ndarray) -> np.ndarray:
    counts[0] = counts[1:].sum()
    return counts.astype(np.float32)


class Knowledge(NamedTuple):
    """What is known of one grid's stems and entries. Each pair of things is source first."""

    counts: np.ndarray  # links, by entry
    habits: tuple[Habits, Habits]
    jumps: tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Learnt:
    arrays: Arrays

    @classmethod
    def of(cls, grid: Grid, knowledge: Knowledge, weights: np.ndarray, listed: Listed) -> "Learnt":
        kept = np.flatnonzero(knowledge.counts > 0.05)
        return cls(
            {
                "stems": from_json([grid.source.stems, grid.target.stems]),
                "entries": grid.entry_keys[kept],
                "counts": knowledge.counts[kept],
                "source_habits": np.array(knowledge.habits[0]),
                "target_habits": np.array(knowledge.habits[1]),
                "jumps": np.array(knowledge.jumps),
                "weights": weights,
                "listed": from_json(listed),
            }
        )

    @property
    def weights(self) -> np.ndarray:
        return self.arrays["weights"]

    @cached_property
    def listed(self) -> Listed:
        return to_json(self.arrays["listed"])

    @cached_property
    def _stems(self) -> list[Vocabulary]:
        return [Vocabulary(stems) for stems in to_json(self.arrays["stems"])]

    def recall(self, grid: Grid) -> Knowledge:
        source, target = (
            known.number(side.stems, grow=False) for known, side in zip(self._stems, grid[:2], strict=True)
        )
        wanted = target[grid.entry_target].astype(np.int64) << 32 | source[grid.entry_source]
        forward, backward = self.arrays["jumps"]
        return Knowledge(
            _take(self.arrays["counts"], find(self.arrays["entries"], wanted)),
            (
                Habits(*_take(self.arrays["source_habits"], source)),
                Habits(*_take(self.arrays["target_habits"], target)),
            ),
            (forward, backward),
        )


def _take(counts: np.ndarray, places: np.ndarray) -> np.ndarray:
    """0 where the place is -1."""
    found = np.zeros((*counts.shape[:-1], len(places)), np.float32)
    found[..., places >= 0] = counts[..., places[places >= 0]]
    return found
