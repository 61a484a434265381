"""Which links a number stands for: how many in each document, and which."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aligners import metrics
from aligners.errors import InputError
from aligners.metrics import ERROR_KINDS, AnyBead
from alignui.evaluation.counting import LEVEL, LEVELS, SHAPES, level_of, mistakes_of, shape_group
from alignui.evaluation.reference import Prediction, beads_of
from alignui.evaluation.scores import Entry, Scoreboard


class View(NamedTuple):
    title: str
    of_gold: bool  # or of the predicted links
    verdict: bool | None


VIEWS = {
    "wrong": View("Wrong links", False, False),
    "missed": View("Gold links missed", True, False),
    "right": View("Right links", False, True),
    "predicted": View("All its links", False, None),
    "gold": View("All gold links", True, None),
}
# Whether the first and the second of two methods found a gold link.
OUTCOMES = {"first": (True, False), "second": (False, True), "neither": (False, False), "both": (True, True)}


@dataclass(frozen=True)
class Selection:
    entry: Entry
    show: str = "wrong"  # a view, a kind of error or, with `other`, an outcome
    shape: str = ""
    levels: range | None = None  # hundredths of confidence
    other: Entry | None = None

    @classmethod
    def asked(cls, board: Scoreboard, query: Mapping[str, str]) -> "Selection":
        entry, other = board.entry(query.get("method")), board.entry(query.get("other"))
        if not entry or (query.get("other") and not other):
            raise InputError("That method has no score here now. Go back to the scores and choose it again.")
        show, shape, low, high = (query.get(name, "") for name in ("show", "shape", "low", "high"))
        known = list(OUTCOMES) if other else [*VIEWS, *ERROR_KINDS]
        show = show if show in known else known[0]
        is_view = show in VIEWS and board.measure == "strict"
        bounds = {str(level): level for level in range(LEVELS + 1)}
        by_level = is_view and not VIEWS[show].of_gold and low in bounds and high in bounds
        levels = range(bounds[low], bounds[high]) if by_level else None
        return cls(entry, show, shape if is_view and not by_level and shape in SHAPES else "", levels, other)

    def counts(self) -> list[int]:
        """For each of the entry's runs, without reading any links."""
        entry = self.entry
        if self.other:
            return outcomes(entry, self.other)[self.show]
        if self.show not in VIEWS:
            return entry.counts["errors"][:, ERROR_KINDS.index(self.show)].tolist()
        view = VIEWS[self.show]
        if self.levels is not None:
            levels = [np.frombuffer(blob, LEVEL) for blob in entry.stored("levels")]
            inside = [
                each[(self.levels.start <= each["level"]) & (each["level"] < self.levels.stop)] for each in levels
            ]
            right, every = np.array([(each["right"].sum(), each["links"].sum()) for each in inside]).T
        else:
            tallies = entry.counts["shapes"][:, SHAPES.index(self.shape)] if self.shape else entry.tallies
            right, every = tallies.T[2:] if view.of_gold else tallies.T[:2]
        return {True: right, False: every - right, None: every}[view.verdict].tolist()

    def pick(self, gold: Sequence[AnyBead], runs: Sequence[Sequence[Prediction]]) -> list[AnyBead]:
        """In one document, exactly what `counts` counted."""
        if self.other:
            first, second = (set(beads_of(run)) for run in runs)
            return [bead for bead in gold if all(bead) and (bead in first, bead in second) == OUTCOMES[self.show]]
        if self.show not in VIEWS:
            return [mistake.gold for mistake in mistakes_of(gold, runs[0]) if mistake.kind == self.show]
        view, measure = VIEWS[self.show], self.entry.board.measure
        given = [
            link
            for link in runs[0]
            if self.levels is None or (link.confidence is not None and level_of(link.confidence) in self.levels)
        ]
        if self.shape in ("1-0", "0-1"):
            lists = [alone(beads_of(given)), alone(gold)]
            verdicts = {bead: bead in lists[not view.of_gold] for bead in lists[view.of_gold]}
        else:
            verdicts = metrics.verdicts(gold, beads_of(given, measure), measure)[view.of_gold]
        return sorted(
            bead
            for bead, verdict in verdicts.items()
            if view.verdict in (None, verdict) and self.shape in ("", shape_group(metrics.shape(bead)))
        )


def outcomes(first: Entry, second: Entry) -> dict[str, list[int]]:
    """For each of the first's runs, how many gold links had each outcome."""
    theirs = dict(zip(second.documents, second.stored("found"), strict=True))
    rows = [
        np.bincount(2 * np.frombuffer(mine, "u1") + np.frombuffer(theirs[document], "u1"), minlength=4)
        if len(theirs.get(document, b"")) == len(mine) > 0
        else np.zeros(4, int)
        for document, mine in zip(first.documents, first.stored("found"), strict=True)
    ]
    return {name: np.array(rows)[:, 2 * one + other].tolist() for name, (one, other) in OUTCOMES.items()}


def alone(beads: Iterable[AnyBead]) -> set[AnyBead]:
    """Each sentence that has no counterpart, on its own."""
    lonely = [bead for bead in beads if not all(bead)]
    return {((each,), ()) for bead in lonely for each in bead[0]} | {
        ((), (each,)) for bead in lonely for each in bead[1]
    }
