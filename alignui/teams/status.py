"""How a document moves through to do, in progress, done and reviewed."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet

from aligners.errors import InputError
from alignui.corpora.access import require
from alignui.corpora.models import Document, Member, Role
from alignui.editor.models import Layer, Operation

Status = Document.Status


def independent_layers() -> QuerySet[Layer]:
    """The personal layers that count. One whose assignment was withdrawn is kept, but compared with nothing."""
    return Layer.objects.filter(document__assignments__user=F("owner"), document__assignments__independent=True)


def set_status(document: Document, status: str) -> None:
    """`document` comes from `access`, which notes the person's role on its corpus."""
    if status not in Status.values:
        raise InputError(f"There is no status “{status}”. There are: {', '.join(Status.values)}.")
    settled_by_reviewer = Status.REVIEWED in (status, document.status)
    independent = independent_layers().filter(document=document)
    require(document.corpus, Role.REVIEWER if settled_by_reviewer or independent.exists() else Role.ANNOTATOR)
    if status in (Status.DONE, Status.REVIEWED) and independent.filter(closed=False).exists():
        raise InputError(f"Someone is still aligning “{document.title}” independently. They must hand it in first.")
    document.status = status
    document.save(update_fields=["status"])


@transaction.atomic
def hand_in(document: Document, user: User) -> None:
    """Close a person's own layer. When the last one is closed, the document is done and waits for a reviewer."""
    _lock(document)
    if not independent_layers().filter(document=document, owner=user).update(closed=True):
        raise InputError("You are not aligning this document independently.")
    follow_layers(document)


@transaction.atomic
def hand_back(document: Document, user_id: int) -> None:
    _lock(document)
    independent_layers().filter(document=document, owner=user_id).update(closed=False)
    follow_layers(document)


def follow_layers(document: Document) -> None:
    """Set the status by its independent layers, if it has any."""
    layers = list(independent_layers().filter(document=document).values_list("closed", "revision"))
    this = Document.objects.filter(pk=document.pk)
    if not all(closed for closed, _ in layers):
        this.update(status=Status.IN_PROGRESS if any(map(any, layers)) else Status.TO_DO)
    elif layers:
        this.exclude(status=Status.REVIEWED).update(status=Status.DONE)


def follow_edit(layer: Layer, operation: Operation, **_: Any) -> None:
    """The first edit starts a document. An annotator's edit of a reviewed one sends it back for review."""
    document = layer.document
    if not operation.user_id or document.status not in (Status.TO_DO, Status.REVIEWED):
        return
    this = Document.objects.filter(pk=document.pk, status=document.status)
    if document.status == Status.TO_DO:
        this.update(status=Status.IN_PROGRESS)
    elif not Member.objects.filter(corpus=document.corpus_id, user=operation.user_id, role__gte=Role.REVIEWER).exists():
        this.update(status=Status.DONE)


def _lock(document: Document) -> None:
    """Two people who hand in at once must not each see the other as still working. Layers first, as in an edit."""
    list(document.layers.filter(is_gold=False).select_for_update().order_by("pk").values_list("pk"))
