"""Lay independent alignments of one document over each other.

People may have cut its sentences differently, so links are compared by the pieces between everybody's cuts. Only what
a person accepted counts: two untouched copies of one method's proposals would agree perfectly.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Q, QuerySet

from aligners.metrics import AnyBead
from alignui.corpora.memory import in_bulk
from alignui.corpora.spans import Span
from alignui.editor.models import How, Layer, Link, State
from alignui.editor.rows import SIDES, Point, Sides, Spans, as_spans

DECIDED = (State.ACCEPTED, State.NOT_TEXT)
GIVEN_UP = "given up"  # stored in place of a digest of versions

Cuts = list[list[int]]  # for each side, the offsets at which its pieces start


class Decision(NamedTuple):
    """One person's link, or sentence marked as not text."""

    key: int
    bead: AnyBead  # the offsets at which its pieces start
    state: str
    mark: str
    corrections: tuple[tuple[Point, str], ...]
    how: str
    sides: Sides
    extent: Sides  # its spans with neighbours joined: what it covers, however anybody cuts the sentences
    version: int
    has_words: bool
    flagged: bool

    @property
    def content(self) -> tuple:
        return self.extent, self.state, self.mark, self.corrections

    @property
    def wording(self) -> set[str]:
        """Its mark and its corrected sentences."""
        return {self.mark, *(text for _, text in self.corrections)} - {""}

    def points(self) -> list[Point]:
        return [(side, start) for side in SIDES for start in self.bead[side]]


class Remark(NamedTuple):
    """A flag or a comment, whether or not its link was accepted."""

    point: Point
    flagged: bool
    comment: str
    person: int


def digest(value: object) -> str:
    """Of numbers and strings in tuples and lists. It is stored, so it must not depend on the version of Unicode."""
    return blake2b(ascii(value).encode(), digest_size=8).hexdigest()


def care(how: str) -> int:
    """How closely a link was looked at when it was accepted."""
    return {"": 0, How.BULK: 1, How.PICKED: 2, How.AUDIT: 2}.get(how, 3)


@dataclass(frozen=True)
class Passage:
    """The fewest pieces that nobody's link leads out of, with each person's decisions about them."""

    points: frozenset[Point]
    versions: tuple[tuple[Decision, ...], ...]
    remarks: list[Remark] = field(default_factory=list, compare=False)
    given_up: bool = False  # see the module of that name

    @cached_property
    def key(self) -> int:
        """As a link's: where it starts, and on which side."""
        side, start = min(self.points)
        return start * 2 + side

    def finished_by(self, person: int) -> bool:
        return sum(len(each.points()) for each in self.versions[person]) == len(self.points)

    @property
    def finished(self) -> bool:
        return all(map(self.finished_by, range(len(self.versions))))

    @property
    def same_links(self) -> bool:
        return len({frozenset((each.bead, each.state) for each in version) for version in self.versions}) == 1

    @property
    def wording(self) -> set[str]:
        return {text for version in self.versions for each in version for text in each.wording}

    @cached_property
    def same_wording(self) -> bool:
        return len({frozenset(text for each in version for text in each.wording) for version in self.versions}) == 1

    @cached_property
    def agreed(self) -> bool:
        contents = {frozenset(each.content for each in version) for version in self.versions}
        return len(contents) == 1 and not self.given_up

    @cached_property
    def how(self) -> How:
        """How its links count as accepted if no reviewer looks at them: settling must not pass them off as read."""
        least = [
            min((care(each.how) for each in version if each.how), default=care(How.READ))
            for person, version in enumerate(self.versions)
            if self.finished_by(person)
        ]
        if care(How.READ) in least:
            return How.ADJUDICATION
        return How.PICKED if care(How.PICKED) in least else How.BULK

    @cached_property
    def versions_digest(self) -> str:
        """One more person who agrees changes nothing."""
        if self.given_up:
            return GIVEN_UP
        versions = self.versions[:1] if self.agreed else self.versions
        return digest([sorted(each.content for each in version) for version in versions])

    @cached_property
    def remarks_digest(self) -> str:
        """Of all that goes into the gold beside the links, and can change without being a reason to choose again."""
        return digest((self.how.value, sorted({remark[:3] for remark in self.remarks})))


class Comparison(NamedTuple):
    cuts: Cuts
    passages: list[Passage]  # in reading order
    unaccepted: list[Passage]  # where nobody accepted anything, but there is a flag, a comment or a link given up
    by_point: dict[Point, Passage]
    changed: list[set[Point]]  # for each person, the pieces of links that they changed and did not accept


def compare(layers: Sequence[Layer]) -> Comparison:
    """`versions` follows the order of `layers`."""
    return _compare(tuple((layer.pk, layer.revision, layer.changed_at) for layer in layers))


def read_decisions(layer: Layer, links: QuerySet[Link], cuts: Cuts) -> list[Decision]:
    """Of any layer, in any state."""
    return _decisions(layer, _stored(links), cuts)


@lru_cache(maxsize=2)
@in_bulk()
def _compare(stamps: tuple[tuple, ...]) -> Comparison:
    layers = [Layer(pk=stamp[0]) for stamp in stamps]
    stored = [_stored(layer.links.all()) for layer in layers]
    cuts = [
        sorted({start for links in stored for link in links for start, end in link[side] if end > start})
        for side in SIDES
    ]
    read = [_decisions(layer, links, cuts) for layer, links in zip(layers, stored, strict=True)]
    placed = [
        (link[-1], person, decision)
        for person, decisions in enumerate(read)
        for link, decision in zip(stored[person], decisions, strict=True)
        if decision.state in DECIDED and any(decision.bead)
    ]
    placed.sort(key=lambda each: each[:2])
    groups: dict[int, list[list[Decision]]] = {}
    for label, (_, person, decision) in zip(group_numbers([each[2] for each in placed]), placed, strict=True):
        groups.setdefault(label, [[] for _ in layers])[person].append(decision)
    passages = [
        Passage(
            frozenset(point for version in versions for decision in version for point in decision.points()),
            tuple(map(tuple, versions)),
        )
        for versions in groups.values()
    ]
    by_point = {point: passage for passage in passages for point in passage.points}
    changed = [{point for link in links if link.state == State.PINNED for point in link.points()} for links in read]
    comparison = Comparison(cuts, passages, [], by_point, changed)
    _add_remarks(comparison, layers)
    return comparison


def _stored(links: QuerySet[Link]) -> list[tuple]:
    names = "source", "target", "key", "state", "mark", "how", "version", "has_words", "flagged", "place"
    return list(links.annotate(has_words=Q(words__isnull=False)).order_by("place").values_list(*names))


def _decisions(layer: Layer, links: Iterable[tuple], cuts: Cuts) -> list[Decision]:
    corrections: dict[int, list[tuple[Point, str]]] = {}
    sentences = layer.sentences.exclude(original=None).order_by("side", "start")
    for key, side, start, text in sentences.values_list("link_key", "side", "start", "text"):
        corrections.setdefault(key, []).append(((side, start), text))
    found = []
    for source, target, key, state, mark, how, version, has_words, flagged, _ in links:
        sides = as_spans(source), as_spans(target)
        bead = _pieces(sides[0], cuts[0]), _pieces(sides[1], cuts[1])
        extent = _joined(sides[0], cuts[0]), _joined(sides[1], cuts[1])
        corrected = tuple(corrections.get(key, ()))
        found.append(Decision(key, bead, state, mark, corrected, how, sides, extent, version, has_words, flagged))
    return found


def _pieces(spans: Iterable[Sequence[int]], cuts: list[int]) -> tuple[int, ...]:
    """Those that the spans overlap. The gold has cuts of its own, so its spans may begin inside a piece."""
    overlapped = [
        cut
        for start, end in spans
        if end > start
        for cut in cuts[max(bisect_right(cuts, start) - 1, 0) : bisect_left(cuts, end)]
    ]
    return tuple(dict.fromkeys(overlapped))


def _joined(spans: Spans, cuts: list[int]) -> Spans:
    joined: list[Span] = []
    for start, end in spans:
        if joined and end > start and bisect_left(cuts, joined[-1][1]) == bisect_left(cuts, start):
            joined[-1] = joined[-1][0], end
        elif end > start:
            joined.append((start, end))
    return tuple(joined)


def _add_remarks(comparison: Comparison, layers: Sequence[Layer]) -> None:
    for person, layer in enumerate(layers):
        remarked = layer.links.filter(Q(flagged=True) | ~Q(comment="")).order_by("place")
        for *sides, flagged, comment in remarked.values_list("source", "target", "flagged", "comment"):
            # A line that a person added covers nothing, so the sentence before it stands in.
            spans = [(side, (start - (start == end), end)) for side in SIDES for start, end in sides[side]]
            point = next((side, cut) for side, span in spans for cut in _pieces([span], comparison.cuts[side]))
            if point not in comparison.by_point:
                comparison.by_point[point] = Passage(frozenset([point]), ((),) * len(layers))
                comparison.unaccepted.append(comparison.by_point[point])
            comparison.by_point[point].remarks.append(Remark(point, flagged, comment, person))


def group_numbers(decisions: Sequence[Decision]) -> list[int]:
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
