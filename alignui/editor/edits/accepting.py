"""Edits that say something of a link and leave its sentences where they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q, QuerySet

from aligners.errors import InputError
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import MOST_SEEN, Desk, Edit, Seen, Side, counted
from alignui.editor.models import How, Layer, Link, State
from alignui.editor.places import COLUMNS
from alignui.editor.rows import Row, Standing, as_spans, key_of

LONGEST_COMMENT = 5_000

HowAccepted = Literal["singly", "picked", "read", "audit"]


def accepted(row: Row, desk: Desk, how: str) -> Row:
    return row._replace(state=State.ACCEPTED.value, how=how, accepted_by_id=desk.user_id)


def restated(rows: Sequence[Row], restate: Callable[[Row], Row], summary: str) -> Change:
    """`summary` has a place for the number of links that really change."""
    pairs = [(row, new) for row in rows if (new := restate(row)) != row]
    before, after = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return Change(before, after, summary=summary.format(counted(len(pairs), "link")))


@dataclass(frozen=True, kw_only=True)
class Accept(Edit):
    """Accept links. One that was accepted in bulk is now accepted for having been looked at."""

    kind = "accept"
    takes = (1, MOST_SEEN)

    how: HowAccepted = "singly"

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        weaker = ("", How.BULK) if self.how in (How.PICKED, How.AUDIT) else ("", How.BULK, How.PICKED, How.AUDIT)
        return restated(rows, lambda row: accepted(row, desk, self.how) if row.how in weaker else row, "Accepted {}")


@dataclass(frozen=True, kw_only=True)
class Unaccept(Edit):
    """Take back an acceptance, or a mark of not text."""

    kind = "unaccept"
    takes = (1, MOST_SEEN)
    takes_not_text = True

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        def reopen(row: Row) -> Row:
            if row.state == State.NOT_TEXT:
                return row._replace(state=State.UNALIGNED.value)
            state = State.PINNED if row.confidence is None else State.PROPOSED
            return row._replace(state=state.value, how="", accepted_by_id=None) if row.how else row

        return restated(rows, reopen, "Reopened {}")


@dataclass(frozen=True, kw_only=True)
class _AcceptMany(Edit):
    revision: int | None = None  # of the layer as the person saw it: what others changed since is left alone

    def accept(self, desk: Desk, links: QuerySet[Link], how: How, shown: Sequence[int] = ()) -> Change:
        if self.revision is not None:
            mine = desk.layer.operations.filter(number__gt=self.revision, client=desk.client or None)
            known = Q(state=State.PINNED) | Q(key__in=shown)  # unlike what realignment made of this tab's changes
            links = links.exclude(Q(version__gt=self.revision) & ~(Q(version__in=mine.values("number")) & known))
        were = [Standing(*values) for values in links.order_by("place").values_list(*Standing._fields)]
        are = [Standing(each.key, State.ACCEPTED.value, how.value, desk.user_id, False, 0) for each in were]
        return Change(
            old_standings=were, new_standings=are, summary=f"Accepted {counted(len(are), 'link')} {how.label}"
        )


def above(layer: Layer, key: int, lead: int) -> QuerySet[Link]:
    """What accepting as read, down to this link, would accept. A flagged link is waiting for something."""
    column = COLUMNS[lead]
    last = layer.links.filter(key=key).values(column)[:1]
    links = layer.links.filter(**{f"{column}__lte": last}, flagged=False, how__in=("", How.BULK, How.PICKED))
    return links.exclude(state=State.NOT_TEXT)


def surer_than(layer: Layer, confidence: float) -> QuerySet[Link]:
    return layer.links.filter(state=State.PROPOSED, flagged=False, confidence__gte=confidence)


@dataclass(frozen=True, kw_only=True)
class AcceptAbove(_AcceptMany):
    """Accept, as read, every link down to the last one in `seen`: from the top, or from the first of two."""

    kind = "accept_above"
    takes = (1, 2)
    takes_not_text = True

    lead: Side = 0  # the side whose order the rows follow
    how: Literal["read", "bulk"] = "read"
    shown: tuple[Seen, ...] = ()  # links that the person's own changes since `revision` made, as they saw them

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        links, column = above(desk.layer, rows[-1].key, self.lead), COLUMNS[self.lead]
        if len(rows) == 2:
            links = links.filter(**{f"{column}__gte": desk.layer.links.filter(key=rows[0].key).values(column)[:1]})
        links = links.filter(how="") if self.how == How.BULK else links
        return self.accept(desk, links, How(self.how), self._still_as_shown(desk.layer))

    def _still_as_shown(self, layer: Layer) -> list[int]:
        shown = {
            key_of(*link[:2]): (as_spans(link.source), as_spans(link.target)) for link in self.shown if any(link[:2])
        }
        return [key for key, row in tables.rows_by_key(layer, shown).items() if row.sides == shown[key]]


@dataclass(frozen=True, kw_only=True)
class AcceptSure(_AcceptMany):
    """Accept, in bulk, every proposal with at least this confidence."""

    kind = "accept_sure"
    takes = (0, 0)

    confidence: float

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        if not 0 <= self.confidence <= 1:
            raise InputError(f"The confidence must be between 0 and 1, not {self.confidence:g}.")
        return self.accept(desk, surer_than(desk.layer, self.confidence), How.BULK)


@dataclass(frozen=True, kw_only=True)
class MarkQuality(Edit):
    """Mark links as loose, partial or mistranslated. An empty mark clears it."""

    kind = "mark"
    takes = (1, MOST_SEEN)

    mark: Literal["", "loose", "partial", "mistranslated"]

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        summary = f"Marked {{}} as {self.mark}" if self.mark else "Cleared the mark of {}"
        return restated(rows, lambda row: row._replace(mark=self.mark), summary)


@dataclass(frozen=True, kw_only=True)
class Flag(Edit):
    """Flag a link for a later look, or clear its flag, and set its comment."""

    kind = "flag"
    takes_not_text = True

    flagged: bool = True
    comment: str = ""

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        if len(self.comment) > LONGEST_COMMENT:
            raise InputError(f"A comment can have {LONGEST_COMMENT:,} characters; this has {len(self.comment):,}.")
        summary = "Flagged {}" if self.flagged else "Cleared the flag of {}" if rows[0].flagged else "Commented on {}"
        return restated(rows, lambda row: row._replace(flagged=self.flagged, comment=self.comment.strip()), summary)
