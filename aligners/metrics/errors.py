"""The kinds of mistake that a method makes."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from aligners.metrics.counts import AnyBead, holders_of, sorted_beads
from aligners.search.band import longest_chain

ErrorKind = Literal[
    "missed merge", "false merge", "missed omission", "false omission", "moved sentence", "wrong partner"
]

ERROR_KINDS: tuple[ErrorKind, ...] = get_args(ErrorKind)


class Mistake(NamedTuple):
    kind: ErrorKind
    gold: AnyBead
    predicted: tuple[AnyBead, ...]  # the links that hold its sentences instead


def mistakes(gold: Iterable[AnyBead], predicted: Iterable[AnyBead]) -> list[Mistake]:
    """One for each gold link that was not predicted, those without a counterpart included."""
    wanted, given = sorted_beads(gold), sorted_beads(predicted)
    holder, out_of_order = holders_of(given - wanted), moved(wanted)
    found = []
    for bead in sorted(wanted - given):
        instead = sorted({holder[side][each] for side in (0, 1) for each in bead[side] if each in holder[side]})
        if instead or all(bead):  # an aligner that lists only its links has left the rest without a counterpart
            kind = "moved sentence" if bead in out_of_order else _kind(bead, list(filter(all, instead)))
            found.append(Mistake(kind, bead, tuple(instead)))
    return found


def _kind(gold: AnyBead, links: Sequence[AnyBead]) -> ErrorKind:
    def within(part: AnyBead, whole: AnyBead) -> bool:
        return set(part[0]) <= set(whole[0]) and set(part[1]) <= set(whole[1])

    if not all(gold):
        return "missed omission"
    if not links:
        return "false omission"
    if any(within(gold, link) for link in links):
        return "false merge"
    return "missed merge" if any(within(link, gold) for link in links) else "wrong partner"


def moved(beads: Iterable[AnyBead]) -> set[AnyBead]:
    """The fewest links without which the rest would be in the same order on both sides."""
    links = sorted(filter(all, beads))
    return set(links) - {links[place] for place in longest_chain(target[0] for _, target in links)}
