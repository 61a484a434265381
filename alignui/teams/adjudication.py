"""Where the settling of a document stands. `settling` moves it on.

Each decision is stored with digests of the versions that were shown and of the gold that it left. It holds while both
are still so and its step of the gold's history is not undone, so nothing ever has to remember to cancel one.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from aligners.errors import InputError
from alignui.corpora.memory import in_bulk
from alignui.corpora.models import Document
from alignui.editor.models import How, Layer, Link, State
from alignui.editor.rows import SIDES, FullLink
from alignui.editor.tables import full_links
from alignui.teams.comparing import DECIDED, Decision, Passage, Remark, compare, digest, read_decisions
from alignui.teams.given_up import with_given_up
from alignui.teams.independent import independent_layers
from alignui.teams.models import Settlement
from alignui.teams.unrecorded import Unrecorded

Choice = Settlement.Choice


def gold_digest(passage: Passage, gold: Sequence[Decision]) -> str:
    """Mending a typo in the gold leaves a decision standing, unless the decision was about the wording."""
    decided = [link for link in gold if link.state in DECIDED and any(passage.versions)]
    return digest(
        sorted((link.extent, link.state, [] if passage.same_wording else sorted(link.wording)) for link in decided)
    )


@dataclass(frozen=True)
class Item:
    """A passage, with what the gold has there and what was last decided about it."""

    passage: Passage
    gold: Sequence[Decision]  # every link that overlaps it, in any state
    last: Settlement | None

    @property
    def same_versions(self) -> bool:
        last = None if self.passage.given_up else self.last
        return last is not None and last.versions_digest == self.passage.versions_digest

    @cached_property
    def settled(self) -> bool:
        return self.same_versions and self.last is not None and self.last.gold_digest == self.gold_digest

    @cached_property
    def gold_digest(self) -> str:
        return gold_digest(self.passage, self.gold)

    @property
    def open(self) -> bool:
        """A reviewer must choose: the versions differ, or someone has changed what was settled."""
        return not self.settled and (self.same_versions or not self.passage.agreed)

    @property
    def waiting(self) -> bool:
        """There is something to put into the gold that needs no choice: an agreed link, or flags and comments."""
        if self.settled and self.last:
            return self.last.remarks_digest != self.passage.remarks_digest
        return not self.open and bool(any(self.passage.versions) or self.new_remarks)

    @property
    def new_remarks(self) -> list[Remark]:
        """They are given once, so that a flag which a reviewer has cleared stays so after a change of mind."""
        return [] if self.last and self.last.remarks_digest == self.passage.remarks_digest else self.passage.remarks

    @property
    def holds_a_version(self) -> bool:
        """Whether the gold's links here are those that settling brought, even if the decision has lapsed."""
        taken = self.last is not None and self.last.choice in (Choice.AGREED, Choice.VERSION)
        return taken and self.last is not None and self.last.gold_digest == self.gold_digest

    @property
    def gold_version(self) -> list[Decision]:
        """What the gold has to offer here: not a method's untouched proposals."""
        return [link for link in self.gold if link.state in DECIDED or is_handmade(link)]

    @property
    def own_work(self) -> list[Decision]:
        """What people did in the gold itself."""
        return [] if self.holds_a_version or self.passage.given_up else list(filter(is_handmade, self.gold))


def is_handmade(link: Decision) -> bool:
    by_hand = link.state == State.PINNED or (link.state in DECIDED and link.how != How.BULK)
    return by_hand or link.has_words or bool(link.wording)


class Adjudication:
    """One document, once everybody has handed in. The caller has checked that the person is a reviewer."""

    def __init__(self, document: Document, layers: Sequence[Layer] | None = None) -> None:
        self.document = document
        self.layers = list(compared_layers(document) if layers is None else layers)
        if not self.layers:
            raise InputError("There is nothing to settle: nobody has been given this document independently.")
        if not all(layer.closed for layer in self.layers):
            raise InputError("Differences can be settled once everybody has handed their alignment in.")
        self.comparison = compare(self.layers)
        self.gold: Layer | None = document.layers.filter(is_gold=True).first()
        if self.gold:
            self.comparison = with_given_up(self.comparison, self.gold, len(self.layers))

    @property
    def passages(self) -> list[Passage]:
        return [*self.comparison.passages, *self.comparison.unaccepted]

    @in_bulk()
    def items(self, passages: Sequence[Passage] | None = None) -> list[Item]:
        """As they stand now: all of them in reading order, or those of at most a batch of passages."""
        wanted = self.passages if passages is None else passages
        if not (self.gold and wanted):
            return [Item(passage, (), None) for passage in wanted]
        links, settlements = self.gold.links.all(), Settlement.standing(self.gold)
        if passages is not None:
            links = self._near(self.gold, passages)
            settlements = settlements.filter(key__in=[passage.key for passage in passages])
        last = {each.key: each for each in settlements}
        gold: dict[int, list[Decision]] = defaultdict(list)
        for link in read_decisions(self.gold, links, self.comparison.cuts):
            for key in self.overlapped(link):
                gold[key].append(link)
        unrecorded = Unrecorded(self.gold, self.layers, self.comparison)
        return [
            Item(each, gold[each.key], last.get(each.key) or _stand_in(unrecorded, each, gold[each.key]))
            for each in wanted
        ]

    def overlapped(self, link: Decision) -> dict[int, Passage]:
        """By their keys."""
        found = (self.comparison.by_point.get(point) for point in link.points())
        return {passage.key: passage for passage in found if passage}

    def links_of(self, person: int, passages: Sequence[Passage]) -> dict[int, FullLink]:
        """By their keys."""
        keys = [decision.key for passage in passages for decision in passage.versions[person]]
        return {link.key: link for link in full_links(self.layers[person], keys)}

    def _near(self, gold: Layer, passages: Sequence[Passage]) -> QuerySet[Link]:
        within = Q(pk__in=[])
        for side, cuts in zip(SIDES, self.comparison.cuts, strict=True):
            if starts := [start for passage in passages for each, start in passage.points if each == side]:
                beyond = cuts[bisect_right(cuts, max(starts)) :][:1]
                within |= Q(Q(start__lt=beyond[0]) if beyond else Q(), side=side, end__gt=min(starts))
        return gold.links.filter(key__in=gold.sentences.filter(within).values("link_key"))


def compared_layers(document: Document) -> QuerySet[Layer]:
    """In the order of their making, which digests depend on: a revision and an archive keep it, unlike people's ids."""
    return independent_layers().filter(document=document).order_by("pk")


def _stand_in(unrecorded: Unrecorded, passage: Passage, gold: Sequence[Decision]) -> Settlement | None:
    if (holds := unrecorded.decided(passage, gold)) is None:
        return None
    return Settlement(
        key=passage.key,
        choice=Choice.UNRECORDED,
        operation=0,
        versions_digest=passage.versions_digest,
        gold_digest=gold_digest(passage, gold) if holds else "",
        remarks_digest=passage.remarks_digest,
    )


def refuse_if_unsettled(document: Document) -> None:
    """A reviewed document's gold is what its reviewer made of the alignments that were handed in."""
    items = Adjudication(document).items()
    if left := sum(item.open for item in items):
        raise InputError(f"Settle every difference in “{document}” first: {left:,} to go.")
    if any(item.waiting for item in items):
        raise InputError(f"Not all that was handed in for “{document}” is in its gold. Settle it first, under Team.")
