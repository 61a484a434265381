"""Edits that move whole sentences from link to link."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from aligners.errors import InputError
from alignui.editor.changes import Change
from alignui.editor.edits.accepting import HowAccepted, accepted
from alignui.editor.edits.base import MOST_SEEN, Desk, Edit, Reach, Side, counted
from alignui.editor.models import State
from alignui.editor.rows import LEFT_OVER, SIDES, Row, Sides, Spans, alone, as_spans

REOPENED = "Reopened: it was accepted, but has lost a sentence."


def pinned(source: Iterable[tuple[int, int]], target: Iterable[tuple[int, int]]) -> Row:
    return Row(tuple(sorted(source)), tuple(sorted(target)), State.PINNED.value)


def merged(rows: Sequence[Row]) -> Row:
    return pinned(*[[span for row in rows for span in row.sides[side]] for side in SIDES])


def singles(sides: Sides) -> list[Row]:
    return [Row(*alone(side, span)) for side in SIDES for span in sides[side]]


def as_left_over(row: Row) -> Row:
    """Doubtful, so that it is found again."""
    return row._replace(reasons=(*row.reasons, LEFT_OVER))


def inherit(before: Sequence[Row], after: Sequence[Row]) -> list[Row]:
    """A flag, a comment and a mark go with their link's first sentence, so that none is ever lost."""
    heirs = list(after)
    holders = {point: index for index, row in enumerate(after) for point in row.points()}
    for row in before:
        index = holders[next(row.points())]
        heir = heirs[index]
        comment = "\n".join(dict.fromkeys(filter(None, (heir.comment, row.comment))))
        heirs[index] = heir._replace(flagged=heir.flagged or row.flagged, mark=heir.mark or row.mark, comment=comment)
    return heirs


def regrouped(before: Sequence[Row], after: Sequence[Row], summary: str) -> Change:
    after = inherit(before, [row for row in after if row.source or row.target])
    kept = {row.sides for row in after}
    said = (State.PROPOSED, State.ACCEPTED)
    rejected = [row.sides for row in before if row.sides not in kept and row.state in said]
    return Change(before, after, rejected=rejected, summary=summary)


def left_behind(rows: Sequence[Row], taken: Sequence[Row]) -> Iterator[Row]:
    """What remains of links that lost sentences. It is the machine's again, unless a person had linked it."""
    gone = {point for row in taken for point in row.points()}
    for row in rows:
        source, target = (tuple(span for span in row.sides[side] if (side, span[0]) not in gone) for side in SIDES)
        reasons = (REOPENED,) if row.state == State.ACCEPTED else ()
        if (source, target) == row.sides:
            yield row
        elif source and target:
            by_hand = row.state in (State.PINNED, State.ACCEPTED)
            yield Row(source, target, State.PINNED.value if by_hand else State.UNALIGNED.value, reasons=reasons)
        else:
            yield from (single._replace(reasons=reasons) for single in singles((source, target)))


def _left_over(rows: Sequence[Row], taken: Sequence[Row]) -> Iterator[Row]:
    """`left_behind`, marked for a look. Sentences that merely stood side by side have lost nothing."""
    linked = {point for row in rows if row.state != State.UNALIGNED or row.left_over for point in row.points()}
    for row in left_behind(rows, taken):
        lost = row.state == State.UNALIGNED and not row.left_over and next(row.points()) in linked
        yield as_left_over(row) if lost else row


@dataclass(frozen=True, kw_only=True)
class Merge(Edit):
    """Make one link of several."""

    kind = "merge"
    takes = (2, MOST_SEEN)
    reach = "near"

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        return regrouped(rows, [merged(rows)], f"Merged {len(rows)} links")


@dataclass(frozen=True, kw_only=True)
class Split(Edit):
    """Split a link in two. The first part keeps this many sentences of each side."""

    kind = "split"
    reach = "near"

    source: int
    target: int

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        source, target = rows[0].sides
        within = self.source <= len(source) and self.target <= len(target)
        if not (within and 0 < self.source + self.target < len(source) + len(target)):
            raise InputError("A split must leave at least one of the link's sentences in each part.")
        first = pinned(source[: self.source], target[: self.target])
        return regrouped(rows, [first, pinned(source[self.source :], target[self.target :])], "Split a link")


@dataclass(frozen=True, kw_only=True)
class Push(Edit):
    """Move one side's first or last sentence from the first link in `seen` to the second."""

    kind = "push"
    takes = (2, 2)
    reach = "near"

    side: Side
    which: Literal["first", "last"]

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        giver, taker = ([list(spans) for spans in row.sides] for row in rows)
        if not giver[self.side]:
            raise InputError("That side of the link has no sentence to push.")
        taker[self.side].append(giver[self.side].pop(0 if self.which == "first" else -1))
        return regrouped(rows, [pinned(*giver), pinned(*taker)], "Pushed a sentence to the neighbouring link")


@dataclass(frozen=True, kw_only=True)
class _Picking(Edit):
    """An edit of sentences picked from the links in `seen`."""

    takes = (1, MOST_SEEN)
    reach: ClassVar[Reach] = "near"
    summary: ClassVar[str]

    source: Spans = ()
    target: Spans = ()

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        source, target = (tuple(sorted(set(as_spans(spans)))) for spans in (self.source, self.target))
        held = merged(rows)
        if not (source or target) or not (set(source) <= set(held.source) and set(target) <= set(held.target)):
            raise InputError("Pick at least one sentence, and only sentences of the links in “seen”.")
        standing = {row.sides: row for row in rows}
        made = [self.settle(desk, standing.get(row.sides, row)) for row in self.group((source, target))]
        rest = _left_over(rows, made) if desk.layer.proposals else left_behind(rows, made)
        change = regrouped(rows, [*made, *rest], "")
        summary = self.summary.format(counted(len(source) + len(target), "sentence"))
        taken = {point for row in made for point in row.points()}
        losing = [row for row in rows if 0 < len(taken & set(row.points())) < len(row.source + row.target)]
        if reopened := sum(row.state == State.ACCEPTED for row in losing):
            summary += f", which reopened {counted(reopened, 'link')} accepted earlier"
        return Change() if list(change.after) == rows else replace(change, summary=summary)

    def group(self, picked: Sides) -> list[Row]:
        return singles(picked)

    def settle(self, desk: Desk, row: Row) -> Row:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class NoCounterpart(_Picking):
    """Accept that each of these sentences has no counterpart."""

    kind = "no_counterpart"
    summary = "Found no counterpart for {}"

    how: HowAccepted = "singly"

    def settle(self, desk: Desk, row: Row) -> Row:
        return accepted(row, desk, self.how)


@dataclass(frozen=True, kw_only=True)
class Relink(NoCounterpart):
    """Link these sentences, near or far, and accept the link."""

    kind = "relink"
    summary = "Linked {}"

    def group(self, picked: Sides) -> list[Row]:
        return [Row(*picked)]


@dataclass(frozen=True, kw_only=True)
class Anchor(_Picking):
    """Say that two points correspond: their sentences are pinned together, and all around is aligned to fit."""

    kind = "anchor"
    summary = "Anchored two points"
    reach = "far"

    def group(self, picked: Sides) -> list[Row]:
        if not all(picked):
            raise InputError("An anchor needs a sentence on each side.")
        return [Row(*picked)]

    def settle(self, desk: Desk, row: Row) -> Row:
        return row.touched()


@dataclass(frozen=True, kw_only=True)
class NotText(_Picking):
    """Mark sentences as not text, such as running headers. Their links stay as they were without them."""

    kind = "not_text"
    summary = "Marked {} as not text"

    def settle(self, desk: Desk, row: Row) -> Row:
        return Row(*row.sides, State.NOT_TEXT.value)

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        # A header in the way says nothing against the method that proposed the link.
        return replace(super().plan(desk, rows), rejected=())
