"""Precision, recall and F1, as counts for one document."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

AnyBead = tuple[tuple[Any, ...], tuple[Any, ...]]
Measure = Literal["strict", "lax", "pairs"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
FEWEST_BLOCKS = 10  # enough for a test to reach p = 0.002; more would cut through more runs of errors


class Tally(NamedTuple):
    right: int = 0  # of the predicted
    predicted: int = 0
    found: int = 0  # of the gold; differs from `right` only under the lax measure
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.gold, 1)

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def total(tallies: Iterable[Tally]) -> Tally:
    """The micro-average: every link weighs the same, whatever its document."""
    return Tally(*map(sum, zip(*tallies, strict=True)))


def count(gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure = "strict") -> Tally:
    """Count one document.

    strict: a link is right if both of its sides match exactly.
    lax: a link is right if it shares a sentence on each side with one link of the other alignment.
    pairs: every source sentence of a link, with every target sentence of it, is judged on its own.
    """
    right, found = verdicts(gold, predicted, measure)
    return Tally(sum(right.values()), len(right), sum(found.values()), len(found))


def count_by_link(gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure = "strict") -> np.ndarray:
    """A row like a Tally for each two-sided gold link, with whatever starts between it and the next."""
    gold = list(gold)
    starts = sorted(min(source) for source, target in gold if source and target)[1:]
    columns = []
    for judged in verdicts(gold, predicted, measure):
        rows = np.array([bisect_right(starts, source[0]) for source, _ in judged], int)
        columns += [np.bincount(rows, weights, len(starts) + 1) for weights in (list(judged.values()), None)]
    return np.array(columns, int).T


def in_blocks(by_link: np.ndarray, size: float) -> list[Tally]:
    """Sum the rows of `count_by_link` into even blocks of neighbours: one for every `size` links, rounded up."""
    blocks = np.array_split(by_link, math.ceil(round(len(by_link) / size, 9)))
    return [Tally(*block.sum(axis=0).tolist()) for block in blocks]


def count_in_blocks(
    gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure = "strict", size: float = 20
) -> list[Tally]:
    """Count blocks of about `size` gold links, to resample when documents are few. The gold alone sets them."""
    return in_blocks(count_by_link(gold, predicted, measure), size)


def block_size(golds: Sequence[Sequence[AnyBead]]) -> float:
    return block_size_for(sum(all(bead) for gold in golds for bead in gold))


def block_size_for(links: int) -> float:
    """A tenth of the gold: smaller documents stay whole, and no one document decides a test alone."""
    return max(links / FEWEST_BLOCKS, 1)


def count_by_shape(gold: Iterable[AnyBead], predicted: Iterable[AnyBead]) -> dict[str, Tally]:
    """Strict counts for each shape. Here, and only here, each sentence without a counterpart is counted too."""
    wanted, given = sorted_beads(gold), sorted_beads(predicted)
    shapes: dict[str, tuple[set[AnyBead], set[AnyBead]]] = {}
    for side, beads in enumerate((wanted, given)):
        for bead in beads:
            shapes.setdefault(shape(bead), (set(), set()))[side].add(bead)
    return {name: Tally(len(g & p), len(p), len(g & p), len(g)) for name, (g, p) in sorted(shapes.items())}


def shape(bead: AnyBead) -> str:
    return f"{len(bead[0])}-{len(bead[1])}"


def sorted_beads(beads: Iterable[AnyBead]) -> set[AnyBead]:
    """In one form: members in order, and each sentence without a counterpart on its own."""
    found: set[AnyBead] = set()
    for source, target in beads:
        if source and target:
            found.add((tuple(sorted(source)), tuple(sorted(target))))
        else:
            found.update([((each,), ()) for each in source] + [((), (each,)) for each in target])
    return found


def _pairs(beads: Iterable[AnyBead]) -> set[AnyBead]:
    return {((one,), (other,)) for bead in beads for one, other in product(*bead)}


def verdicts(
    gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure
) -> tuple[dict[AnyBead, bool], dict[AnyBead, bool]]:
    """Whether each predicted item is right, and whether each gold item was found."""
    wanted, given = sorted_beads(filter(all, gold)), sorted_beads(filter(all, predicted))
    if measure == "pairs":
        wanted, given = _pairs(wanted), _pairs(given)
    if measure == "lax":
        return _overlapping(given, wanted), _overlapping(wanted, given)
    return {bead: bead in wanted for bead in given}, {bead: bead in given for bead in wanted}


def _overlapping(beads: set[AnyBead], others: set[AnyBead]) -> dict[AnyBead, bool]:
    partners: dict[Any, set[Any]] = {}
    for source, target in others - beads:
        for each in source:
            partners.setdefault(each, set()).update(target)
    return {
        bead: bead in others or any(not partners[each].isdisjoint(bead[1]) for each in bead[0] if each in partners)
        for bead in beads
    }


def holders_of(beads: Iterable[AnyBead]) -> tuple[dict[Any, AnyBead], dict[Any, AnyBead]]:
    beads = list(beads)
    return {each: bead for bead in beads for each in bead[0]}, {each: bead for bead in beads for each in bead[1]}
