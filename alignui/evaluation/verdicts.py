"""A verdict on one sampled link, and what it does to the gold."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits import Conflict, Desk, Edit, Seen, Unaccept
from alignui.editor.edits.accepting import accepted, restated
from alignui.editor.models import How, Layer, Link, Operation, State
from alignui.editor.operations import apply
from alignui.editor.rows import SIDES, Row, as_spans
from alignui.evaluation.models import Audit, AuditItem
from alignui.evaluation.reference import Sentences

FOUND_WRONG = "Found wrong in an audit."  # stored in comments, so its words must not change


@dataclass(frozen=True, kw_only=True)
class MarkWrong(Edit):
    """Take a link out of the gold, if it is there, and flag it for correcting."""

    kind = "audit_wrong"
    public = False

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        (reopened,) = Unaccept().plan(desk, rows).after or rows
        comment = f"{_own_comment(reopened)}\n{FOUND_WRONG}".strip()
        summary = "Reopened and flagged {}" if rows[0].how else "Flagged {}"
        flagged = reopened._replace(flagged=True, comment=comment)
        return restated(rows, lambda _: flagged, f"{summary} found wrong in an audit")


@dataclass(frozen=True, kw_only=True)
class MarkRight(Edit):
    """Accept a link, and take off what an earlier verdict of Wrong put on it."""

    kind = "audit_right"
    public = False

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        right = accepted(rows[0], desk, How.AUDIT.value)
        if FOUND_WRONG in right.comment:
            flagged = right.flagged and _was_flagged(desk.layer, right)
            right = right._replace(flagged=flagged, comment=_own_comment(right))
        return restated(rows, lambda _: right, "Accepted {} in an audit")


def _was_flagged(layer: Layer, row: Row) -> bool:
    """Whether it had a flag of its own when it was found wrong."""
    verdict = layer.operations.filter(kind=MarkWrong.kind, key=row.key).order_by("number").last()
    before = Change.unpack(verdict.change).before if verdict else ()
    return any(each.flagged and FOUND_WRONG not in each.comment for each in before)


def _own_comment(row: Row) -> str:
    return row.comment.replace(FOUND_WRONG, "").strip()


@transaction.atomic
def give_verdict(item: AuditItem, user: User, is_right: bool) -> None:
    """Give or change a verdict. It is refused if the verdict is no longer the one that `item` holds."""
    assert item.layer_id
    item.layer = Layer.objects.select_for_update().get(pk=item.layer_id)
    stored = list(AuditItem.objects.filter(pk=item.pk).values_list("is_right", flat=True))
    if stored == [is_right]:
        return
    if stored != [item.is_right]:
        raise Conflict("That link’s verdict was changed meanwhile, by someone else or in another tab. It stands.")
    rows = holders_of([item])[item.pk]
    if decided_in_editor(item, rows):
        raise Conflict("That link has been accepted or corrected in the editor meanwhile, which overrules a verdict.")
    if _is_same(item, rows):
        _mark(item, rows[0], user, is_right)
    _record(item.pk, is_right)
    item.is_right = is_right


def _mark(item: AuditItem, row: Row, user: User | None, is_right: bool) -> None:
    assert item.layer
    edit = (MarkRight if is_right else MarkWrong)(seen=(Seen(*row.sides),))
    apply(item.layer, user, edit, uid=_uid_start(item) + secrets.token_hex(8), realign=False)


def _uid_start(item: AuditItem) -> str:
    """Says on which of its layer's items an operation was the verdict. It has no id, which an archive would change."""
    return f"audit:{item.audit.created_at.timestamp():.6f}:{row_of(item).key}:"


def follow_undo(layer: Layer, operation: Operation, change: Change, **_: object) -> None:
    """Undoing a verdict in the editor takes it back in the audit too, and redoing gives it again."""
    if operation.reverses is None:
        return
    verdict = layer.operations.filter(number=operation.reverses, kind__in=(MarkRight.kind, MarkWrong.kind))
    if uid := verdict.values_list("uid", flat=True).first():
        row = change.after[0]
        is_right = True if row.how == How.AUDIT else False if row.flagged and FOUND_WRONG in row.comment else None
        for item in list(AuditItem.objects.filter(layer=layer).select_related("audit")):
            if uid.startswith(_uid_start(item)):
                _record(item.pk, is_right)


def reopen_wrong_links(layer: Layer, operation: Operation, change: Change, **_: object) -> None:
    """A link that was judged wrong stays out of the gold, should an undo or accepting in bulk bring it back."""
    made = {row.sides for row in change.after if row.how == How.BULK}
    made -= {row.sides for row in change.before if row.how == How.BULK}
    if not (layer.is_gold and (made or any(each.how == How.BULK for each in change.new_standings))):
        return
    items = list(AuditItem.objects.filter(layer=layer, is_right=False).select_related("layer"))
    for item, rows in zip(items, holders_of(items).values(), strict=True):
        if _is_same(item, rows) and rows[0].how == How.BULK:
            _mark(item, rows[0], operation.user, is_right=False)


def _record(item_id: int, is_right: bool | None) -> None:
    AuditItem.objects.filter(pk=item_id).update(is_right=is_right, is_skipped=False)
    Audit.objects.filter(items=item_id).update(is_settled=False)


def row_of(item: AuditItem) -> Row:
    return Row(as_spans(item.source), as_spans(item.target))


def looked_at(row: Row) -> bool:
    return row.state == State.NOT_TEXT or row.how not in ("", How.BULK)


def decided_in_editor(item: AuditItem, rows: Sequence[Row]) -> bool:
    """Whether work in the editor has the last word: it is accepted there, or has been changed since its verdict."""
    if not _is_same(item, rows):
        by_hand = any(row.state == State.PINNED or looked_at(row) for row in rows)
        return (item.is_right is not None and by_hand) or all(map(looked_at, rows))
    return looked_at(rows[0]) and rows[0].how != How.AUDIT


def is_realigned(item: AuditItem) -> bool:
    """Whether its sentences are linked otherwise now, so that a verdict has no link to accept or flag."""
    return not _is_same(item, holders_of([item])[item.pk])


def holders_of(items: Sequence[AuditItem]) -> dict[int, list[Row]]:
    """By item, the links that hold its characters now: mostly, just itself."""
    links = Link.objects.filter(
        layer__in={item.layer_id for item in items}, key__in={row_of(item).key for item in items}
    )
    rows = ((layer, Row.stored(values)) for layer, *values in links.values_list("layer_id", *Row._fields))
    unchanged = {(layer, row.sides): [row] for layer, row in rows}
    return {item.pk: unchanged.get((item.layer_id, row_of(item).sides)) or _overlapping(item) for item in items}


def _overlapping(item: AuditItem) -> list[Row]:
    assert item.layer
    keys: set[int] = set()
    for side in SIDES:
        for start, end in row_of(item).sides[side]:
            sentences = item.layer.sentences.filter(side=side).values_list("link_key", flat=True)
            keys.update(sentences.filter(start__lte=start).order_by("-start")[:1])
            keys.update(sentences.filter(start__gt=start, start__lt=end))
    return list(tables.rows_by_key(item.layer, keys).values())


def stands(item: AuditItem, rows: Sequence[Row]) -> bool:
    """Whether these links bear the sampled one out."""
    links = [row for row in rows if row.state != State.NOT_TEXT]
    if not all(row_of(item).sides):
        return not any(all(row.sides) for row in links)
    return not links or _is_same(item, links)


def _is_same(item: AuditItem, rows: Sequence[Row]) -> bool:
    """Whether they are the sampled link itself, however its sentences have been cut since."""
    if len(rows) != 1 or rows[0].state == State.NOT_TEXT:
        return False
    sides = zip(map(Sentences, rows[0].sides), row_of(item).sides, strict=True)
    return all(list(now.members([then])[0]) == now.starts for now, then in sides)
