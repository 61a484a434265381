"""Lay independent alignments of one document over each other.

People may have cut its sentences differently, so links are compared by the pieces between everybody's cuts. Only what
a person accepted counts: two untouched copies of one method's proposals would agree perfectly.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from aligners.metrics import AnyBead
from alignui.editor.models import Layer, State
from alignui.editor.rows import SIDES, Point

DECIDED = (State.ACCEPTED, State.NOT_TEXT)


class Decision(NamedTuple):
    """One person's link, or sentence marked as not text."""

    key: int
    bead: AnyBead  # the offsets at which its pieces start
    state: str
    mark: str
    corrections: tuple[tuple[Point, str], ...]

    def points(self) -> list[Point]:
        return [(side, start) for side in SIDES for start in self.bead[side]]


class Passage(NamedTuple):
    """The fewest pieces that nobody's link leads out of, with each person's decisions about them."""

    points: frozenset[Point]
    versions: tuple[tuple[Decision, ...], ...]

    @property
    def key(self) -> int:
        return min(decision.key for version in self.versions for decision in version)

    def finished_by(self, person: int) -> bool:
        return sum(len(each.points()) for each in self.versions[person]) == len(self.points)

    @property
    def finished(self) -> bool:
        return all(map(self.finished_by, range(len(self.versions))))

    @property
    def same_links(self) -> bool:
        return len({frozenset((each.bead, each.state) for each in version) for version in self.versions}) == 1

    @property
    def agreed(self) -> bool:
        return len({frozenset(each[1:] for each in version) for version in self.versions}) == 1


def passages(layers: Sequence[Layer]) -> list[Passage]:
    """In reading order. `versions` follows the order of `layers`."""
    return _passages(tuple((layer.pk, layer.revision, layer.changed_at) for layer in layers))


@lru_cache(maxsize=2)
def _passages(stamps: tuple[tuple, ...]) -> list[Passage]:
    layers = [Layer(pk=stamp[0]) for stamp in stamps]
    stored: list[list] = [
        list(layer.links.order_by("place").values_list("source", "target", "key", "state", "mark", "place"))
        for layer in layers
    ]
    cuts = [
        sorted({start for links in stored for link in links for start, end in link[side] if end > start})
        for side in SIDES
    ]
    decisions = [
        (person, place, decision)
        for person, layer in enumerate(layers)
        for place, decision in _decisions(layer, stored[person], cuts)
    ]
    groups: dict[int, list[list[Decision]]] = {}
    labels = _groups([decision for _, _, decision in decisions])
    for number in sorted(range(len(decisions)), key=lambda number: decisions[number][1]):
        person, _, decision = decisions[number]
        groups.setdefault(labels[number], [[] for _ in layers])[person].append(decision)
    return [
        Passage(
            frozenset(point for version in versions for decision in version for point in decision.points()),
            tuple(map(tuple, versions)),
        )
        for versions in groups.values()
    ]


def _decisions(layer: Layer, links: list, cuts: list[list[int]]) -> list[tuple[int, Decision]]:
    corrections: dict[int, list[tuple[Point, str]]] = {}
    corrected = layer.sentences.exclude(original=None).order_by("side", "start")
    for key, side, start, text in corrected.values_list("link_key", "side", "start", "text"):
        corrections.setdefault(key, []).append(((side, start), text))
    found = []
    for *sides, key, state, mark, place in links:
        source, target = (
            tuple(cut for start, end in spans for cut in each[bisect_left(each, start) : bisect_left(each, end)])
            for spans, each in zip(sides, cuts, strict=True)
        )
        if state in DECIDED and (source or target):
            found.append((place, Decision(key, (source, target), state, mark, tuple(corrections.get(key, ())))))
    return found


def _groups(decisions: Sequence[Decision]) -> list[int]:
    """A number for each decision, the same for those that are joined by sharing pieces."""
    leaders = list(range(len(decisions)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    first_holder: dict[Point, int] = {}
    for number, decision in enumerate(decisions):
        for point in decision.points():
            leaders[leader(number)] = leader(first_holder.setdefault(point, number))
    return [leader(number) for number in range(len(decisions))]
