"""How far two people agree on where links begin."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from aligners.metrics.counts import AnyBead, holders_of, sorted_beads


class Boundaries(NamedTuple):
    """At how many gaps between neighbouring sentences two alignments start a new link."""

    both: int = 0
    first_only: int = 0
    second_only: int = 0
    neither: int = 0


def count_boundaries(first: Iterable[AnyBead], second: Iterable[AnyBead]) -> Boundaries:
    """Count one document, on both sides, over the sentences that both alignments hold."""
    cells = [0, 0, 0, 0]
    for one, other in zip(holders_of(sorted_beads(first)), holders_of(sorted_beads(second)), strict=True):
        for left, right in pairwise(sorted(one.keys() | other.keys())):
            if all(each in one and each in other for each in (left, right)):
                cells[2 * (one[left] == one[right]) + (other[left] == other[right])] += 1
    return Boundaries(*cells)


def kappa(documents: Iterable[Boundaries]) -> float | None:
    """Cohen's kappa on boundaries. None where it is undefined, as when neither alignment ever merges sentences."""
    both, first_only, second_only, neither = Boundaries(*map(sum, zip(*documents, strict=True)))
    by_chance = (both + first_only) * (first_only + neither) + (both + second_only) * (second_only + neither)
    return 2 * (both * neither - first_only * second_only) / by_chance if by_chance else None
