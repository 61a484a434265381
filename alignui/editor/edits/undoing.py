"""Undo and redo: each appends the reverse of an earlier entry of the log."""

from dataclasses import dataclass, replace
from typing import ClassVar

from aligners.errors import InputError
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Conflict, Desk, Edit
from alignui.editor.edits.regrouping import left_behind
from alignui.editor.models import Operation
from alignui.editor.rows import SIDES, Row, point_of


@dataclass(frozen=True, kw_only=True)
class Reversal(Edit):
    takes = (0, 0)
    done: ClassVar[str]

    of: str = ""  # the uid of the operation that is meant; if that was never made, or is so already, nothing happens

    def target(self, desk: Desk) -> Operation | None:
        raise NotImplementedError

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        if (target := self.target(desk)) is None:
            if self.of:
                return Change()
            raise InputError(f"You have nothing to {self.kind}.")
        later = desk.layer.operations.filter(number__gt=target.number, reverses=target.number).order_by("number")
        change = self._fitted(desk, Change.unpack((later.last() or target).change).reversed())
        return replace(change, summary=f"{self.done}: {target.summary[0].lower()}{target.summary[1:]}")

    def _fitted(self, desk: Desk, change: Change) -> Change:
        layer = desk.layer
        versions = {standing.key: standing.version for standing in change.old_standings}
        for keys in tables.batches(versions):
            now = dict(layer.links.filter(key__in=keys).values_list("key", "version"))
            if changed := [point_of(key) for key in keys if now.get(key) != versions[key]]:
                self._refuse(desk, tables.rows_holding(layer, changed))
        old, new = ({piece.point: piece for piece in pieces} for pieces in (change.old_pieces, change.new_pieces))
        current = tables.rows_by_key(layer, [row.key for row in change.before])
        missing = [row for row in change.before if row.key not in current or current[row.key].version != row.version]
        holders = tables.rows_holding(layer, [point for row in missing for point in row.points()])
        if tables.pieces_at(layer, old | new) != old or (missing and not self._only_offered(desk, missing, holders)):
            self._refuse(desk, holders or tables.rows_holding(layer, old | new))
        if not missing:
            return change
        gone = {row.key for row in missing}
        before = [*(row for row in change.before if row.key not in gone), *holders]
        return replace(change, before=before, after=[*change.after, *left_behind(holders, missing)])

    def _only_offered(self, desk: Desk, missing: list[Row], holders: list[Row]) -> bool:
        """New proposals that arrived since are nobody's work, so they do not stand in the way."""
        versions = {row.version for row in holders}
        if desk.layer.operations.filter(number__in=versions, kind="offer").count() < len(versions):
            return False
        spans = [
            {(side, span) for row in rows for side in SIDES for span in row.sides[side]} for rows in (missing, holders)
        ]
        return all(row.free for row in missing) and spans[0] <= spans[1]

    def _refuse(self, desk: Desk, rows: list[Row]) -> None:
        raise Conflict(f"You cannot {self.kind} that. {desk.who_changed(rows)} changed those links afterwards.")


@dataclass(frozen=True, kw_only=True)
class Undo(Reversal):
    """Take back your own last operation, or the one whose uid is `of`, with its realignment."""

    kind = "undo"
    done = "Undid"

    def target(self, desk: Desk) -> Operation | None:
        mine = desk.layer.operations.filter(user=desk.user, undone_by=None, reverses=None)
        return (mine.filter(uid=self.of) if self.of else mine).order_by("number").last()


@dataclass(frozen=True, kw_only=True)
class Redo(Reversal):
    """Do again what you last undid, unless you have done something else since; or the operation `of`."""

    kind = "redo"
    done = "Redid"

    def target(self, desk: Desk) -> Operation | None:
        mine = desk.layer.operations.filter(user=desk.user)
        if self.of:
            return mine.filter(uid=self.of, undone_by__isnull=False).first()
        undone = mine.filter(undone_by__isnull=False).order_by("undone_by").last()
        return (
            None if undone is None or mine.filter(number__gt=undone.undone_by or 0, reverses=None).exists() else undone
        )
