"""Why a layer that a person had open is not there for them any more, and where their work goes on."""

from typing import NamedTuple

from django.db.models import Q

from alignui.corpora.access import Person
from alignui.corpora.models import Document
from alignui.corpora.versions import current_version
from alignui.editor.models import Layer


class Missing(NamedTuple):
    reason: str
    successor: Document | None = None


def successor_of(user: Person, document_id: int) -> Document | None:
    """The version that replaced a document which is now in the trash."""
    replaced = Document.objects.filter(pk=document_id, deleted_at__isnull=False, corpus__deleted_at=None)
    return current_version(document_id) if replaced.filter(corpus__members__user=user.pk or 0).exists() else None


def why_missing(user: Person, layer_id: int) -> Missing:
    """Only a member hears anything particular, and only of the gold or of their own layer."""
    me = user.pk or 0
    known = Layer.objects.filter(Q(is_gold=True) | Q(owner=me), document__corpus__members__user=me)
    if not (layer := known.filter(pk=layer_id).select_related("document__corpus").first()):
        return Missing("This alignment has been removed, or is no longer shared with you.")
    document = layer.document
    if document.corpus.deleted_at:
        return Missing("The corpus has been deleted. Its owner can restore it.")
    if not document.deleted_at:
        return Missing("You have been given this document to align independently, which hides its gold.", document)
    if newer := successor_of(user, document.pk):
        return Missing("One side of this document has been replaced, which made a new version of it.", newer)
    return Missing("This document has been deleted. It can be restored from Deleted items.")
