"""Replacing a side makes a new version of a document, and sends the old one to the trash."""

from django.dispatch import Signal

from alignui.corpora.models import Document

# Sent inside the transaction that stores the new version, for whatever else hangs on the old one's offsets. With `old`,
# `new`, `layers` (each new layer by the old one's id) and `move(layer_id, side, span)`, which gives where a span of
# that old layer lies now, or None if its text changed.
replaced = Signal()


def current_version(document_id: int) -> Document | None:
    """The live document that has taken this one's place, perhaps after several revisions. The caller checks access."""
    while newer := Document.objects.filter(replaces__old=document_id).first():
        if newer.deleted_at is None:
            return newer
        document_id = newer.pk
    return None
