"""The one door through which a layer changes, for the page, the API and background jobs alike."""

import logging
import uuid
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Exists, QuerySet
from django.utils import timezone

from aligners.errors import InputError
from alignui.corpora.models import Document
from alignui.editor import signals, store, tables
from alignui.editor.adopting import Offer
from alignui.editor.changes import Change
from alignui.editor.edits import Accept, Conflict, Desk, Edit, Undo
from alignui.editor.edits.base import check_length
from alignui.editor.edits.undoing import Reversal
from alignui.editor.models import Layer, Operation
from alignui.editor.realigning import realigned
from alignui.prepared import insert, prepared

if TYPE_CHECKING:
    from alignui.runs.models import Run

logger = logging.getLogger(__name__)

_KEPT_UP = ("revision", *tables.COUNTS)
_IS_LIVE = f"EXISTS (SELECT 1 FROM {Document._meta.db_table} d WHERE d.id = document_id AND d.deleted_at IS NULL)"


class UidReused(InputError):
    """The uid came before with another edit, or from another person."""


def apply(
    layer: Layer, user: User | None, edit: Edit, *, uid: str = "", client: str = "", realign: bool = True
) -> Operation | None:
    """Apply an edit once, however often its `uid` is sent. Returns None if it would change nothing.

    Raises Conflict if the links are no longer as they were seen, UidReused if the uid names another operation, and
    InputError if the edit makes no sense.
    The caller has checked that the person may edit the layer, whose revision and counts are brought up to date.
    """
    desk = Desk(layer, user, client)
    (is_repeat,) = _refresh(layer, _standing(layer.pk, uid))
    if is_repeat:
        return _repeated(layer.operations.get(uid=uid), user, edit)
    planned_at = layer.revision
    # Planning and realigning come before the lock, so that nobody waits for them.
    own: Change | None
    whole: Change | None
    try:
        own = _planned(edit, desk)
        whole = _with_realignment(layer, edit, own) if own and realign else own
    except (InputError, KeyError):  # perhaps only because the layer changed while it was being read
        own = whole = None

    with transaction.atomic():
        _refresh(layer, _standing_locked(layer.pk))
        if own is None or whole is None or layer.revision != planned_at:
            if uid and (earlier := layer.operations.filter(uid=uid).first()):
                return _repeated(earlier, user, edit)
            again = _planned(edit, desk)
            whole = whole if whole is not None and again == own and _still_fits(layer, whole) else again
        if not whole:
            return None
        operation, change = _record(desk, edit, whole, uid)
    # The change is stored, and must be acknowledged whatever a listener makes of it.
    signals.applied.send_robust(Layer, layer=layer, operation=operation, change=change)
    return operation


def offer(layer: Layer, run: "Run", user: User | None = None) -> Operation | None:
    """Put a run's links in place of the proposals that nobody has touched."""
    return apply(layer, user, Offer(links=run.span_links(), run_id=run.pk))


def _planned(edit: Edit, desk: Desk) -> Change:
    change = edit.planned(desk)
    if edit.public and not isinstance(edit, Reversal):  # the others bring text that was stored before
        check_length(change.old_pieces, change.new_pieces)
    return change


def _repeated(earlier: Operation, user: User | None, edit: Edit) -> Operation:
    """An entry without a fingerprint is known by its kind alone."""
    if earlier.user_id != (user.pk if user else None):
        problem = "was used by someone else"
    elif earlier.kind != edit.kind or earlier.fingerprint not in ("", edit.fingerprint()):
        problem = "came with other contents before"
    else:
        return earlier
    raise UidReused(f"The uid “{earlier.uid}” {problem}, so nothing was done. Give each new operation a new uid.")


@prepared
def _standing(layer_id: int, uid: str) -> QuerySet:
    is_repeat = Exists(Operation.objects.filter(layer=layer_id, uid=uid))
    return Layer.objects.filter(pk=layer_id).values_list(*_KEPT_UP, is_repeat)


@prepared
def _standing_locked(layer_id: int) -> QuerySet:
    return Layer.objects.select_for_update().filter(pk=layer_id).values_list(*_KEPT_UP)


def _refresh(layer: Layer, found: list[Any]) -> list[Any]:
    """Gives whatever else the query read."""
    if not found:
        raise Conflict("This alignment has been removed.")
    for name, value in zip(_KEPT_UP, found[0], strict=False):
        setattr(layer, name, value)
    return found[0][len(_KEPT_UP) :]


def _with_realignment(layer: Layer, edit: Edit, change: Change) -> Change:
    # Where no method speaks, even accepting moves the leftover sentences on ahead of the person.
    if edit.reach == "none" and (layer.proposals or not isinstance(edit, Accept)):
        return change
    try:
        return realigned(layer, change, edit.reach)
    except Exception:
        logger.exception("Realignment failed; the correction itself goes ahead.")
        return change


def _still_fits(layer: Layer, change: Change) -> bool:
    current = tables.rows_by_key(layer, [row.key for row in change.before])
    return all(current.get(row.key) == row for row in change.before)


def _record(desk: Desk, edit: Edit, change: Change, uid: str) -> tuple[Operation, Change]:
    layer = desk.layer
    number = layer.revision + 1
    target = edit.target(desk) if isinstance(edit, Reversal) else None
    if target:
        undoing = isinstance(edit, Undo)
        layer.operations.filter(pk=target.pk).update(undone_by=number if undoing else None)
        (store.forgive if undoing else store.reject)(layer, target.number, Change.unpack(target.change).rejected)
    else:
        change = _with_word_links(layer, change).numbered(number)
        store.reject(layer, number, change.rejected)
    store.write(layer, change)
    layer.revision, layer.changed_at = number, timezone.now()
    _save_standing(layer, only_if_live=not isinstance(edit, Offer))
    operation = Operation(
        layer=layer,
        number=number,
        uid=uid or uuid.uuid4().hex,
        fingerprint=edit.fingerprint() if uid else "",
        client=desk.client,
        user=desk.user,
        kind=edit.kind,
        summary=change.summary,
        key=change.key,
        reverses=target.number if target else None,
        change=change.pack(),
    )
    insert(operation)
    signals.writing.send(Layer, layer=layer, operation=operation, change=change)
    return operation, change


def _save_standing(layer: Layer, *, only_if_live: bool) -> None:
    """While an edit waited for the lock, a side may have been replaced, and the layer carried on without the edit."""
    standing = [getattr(layer, name) for name in _KEPT_UP]
    changed_at = connection.ops.adapt_datetimefield_value(layer.changed_at)
    record = (*standing, changed_at, layer.pk)
    if not tables.update(Layer, (*_KEPT_UP, "changed_at"), ("id",), [record], _IS_LIVE if only_if_live else "TRUE"):
        raise Conflict("This document has been replaced or deleted.")


def _with_word_links(layer: Layer, change: Change) -> Change:
    """Word links follow their words into the new rows, and a row is flagged where they broke."""
    if not any(row.words for row in change.before):
        return change
    from alignui.words.carrying import carry

    old = tables.pieces_at(layer, [point for row in change.before for point in row.points()])
    new = old | {piece.point: piece for piece in change.new_pieces}
    carried = carry([row.with_pieces(old) for row in change.before], [row.with_pieces(new) for row in change.after])
    pairs = zip(change.after, carried, strict=True)
    return replace(change, after=[row._replace(words=link.words, flagged=link.flagged) for row, link in pairs])
