"""How a document moves through to do, in progress, done and reviewed."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction

from aligners.errors import InputError
from alignui.accounts.names import name_of
from alignui.corpora.access import require
from alignui.corpora.models import Document, Member, Role
from alignui.editor.models import Layer, Operation
from alignui.teams.adjudication import refuse_if_unsettled
from alignui.teams.independent import independent_layers, lock_layers
from alignui.teams.settling import Settle

Status = Document.Status


def set_status(document: Document, status: str) -> bool:
    """Says whether that changed it. `document` comes from `access`, which notes the person's role on its corpus."""
    if status not in Status.values:
        raise InputError(f"There is no status “{status}”. There are: {', '.join(Status.values)}.")
    independent = independent_layers().filter(document=document)
    require(document.corpus, Role.REVIEWER if Status.REVIEWED in (status, document.status) else Role.ANNOTATOR)
    if not document.corpus.can_review and independent.exists():
        raise PermissionDenied(f"“{document}” was given out independently, so a reviewer sets its status.")
    was, checked = document.status, _revisions(document)
    if status in (Status.DONE, Status.REVIEWED) and independent.filter(closed=False).exists():
        raise InputError(f"Someone is still aligning “{document.title}” independently. They must hand it in first.")
    if status == Status.REVIEWED and independent.exists():
        refuse_if_unsettled(document)  # which takes too long, for a book, to do under the lock
    with transaction.atomic():
        lock_layers(document)
        if independent.exists() and _revisions(document) != checked:
            raise InputError(f"Someone worked on “{document.title}” just now, so its status is unchanged. Try again.")
        document.status = status
        document.save(update_fields=["status"])
    return status != was


def _revisions(document: Document) -> list[tuple]:
    return list(document.layers.order_by("pk").values_list("pk", "revision", "closed"))


@transaction.atomic
def hand_in(document: Document, user: User) -> Layer:
    """Close a person's own layer. When the last one is closed, the document is done and waits for a reviewer."""
    lock_layers(document)
    if not (layer := independent_layers().filter(document=document, owner=user).first()):
        raise InputError(f"Nothing was handed in: “{document}” is not yours to align independently, or no longer.")
    if layer.closed:
        raise InputError(f"You have already handed in “{document}”.")
    layer.closed = True
    layer.save(update_fields=["closed"])
    follow_layers(document)
    return layer


@transaction.atomic
def hand_back(document: Document, user_id: int) -> None:
    lock_layers(document)
    layer = independent_layers().filter(document=document, owner=user_id).select_related("owner").first()
    if not (layer and layer.owner):
        raise InputError(f"Nothing was handed back: “{document}” is not theirs to align independently, or no longer.")
    if not layer.closed:
        raise InputError(f"{name_of(layer.owner)} already has “{document}” in hand.")
    if not _has_role(document, user_id, Role.ANNOTATOR):
        raise InputError(f"{name_of(layer.owner)} is no longer an annotator here, so nothing can be handed back.")
    layer.closed = False
    layer.save(update_fields=["closed"])
    follow_layers(document)


def follow_layers(document: Document) -> None:
    """Set the status by its independent layers, if it has any. They have changed, so it is no longer reviewed."""
    layers = list(independent_layers().filter(document=document).values_list("closed", "revision"))
    this = Document.objects.filter(pk=document.pk)
    if not all(closed for closed, _ in layers):
        begun = any(map(any, layers)) or document.layers.filter(is_gold=True, accepted_count__gt=0).exists()
        this.update(status=Status.IN_PROGRESS if begun else Status.TO_DO)
    elif layers:
        this.update(status=Status.DONE)


def follow_edit(layer: Layer, operation: Operation, **_: Any) -> None:
    """The first edit starts a document. A reviewed one goes back for review if an annotator edits it."""
    document = layer.document
    if not operation.user_id or document.status not in (Status.TO_DO, Status.REVIEWED):
        return
    this = Document.objects.filter(pk=document.pk, status=document.status)
    if document.status == Status.TO_DO:
        this.update(status=Status.IN_PROGRESS)
    elif not _has_role(document, operation.user_id, Role.REVIEWER) or _unsettles(layer, operation):
        this.update(status=Status.DONE)


def _unsettles(layer: Layer, operation: Operation) -> bool:
    undone = layer.operations.filter(number=operation.reverses or 0, undone_by=operation.number)
    return operation.reverses is not None and undone.filter(kind=Settle.kind).exists()


def _has_role(document: Document, user_id: int, role: Role) -> bool:
    return Member.objects.filter(corpus=document.corpus_id, user=user_id, role__gte=role).exists()
