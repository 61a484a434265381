"""The personal layers in which people align a document independently."""

from django.db.models import F, QuerySet

from alignui.corpora.models import Document
from alignui.editor.models import Layer


def independent_layers() -> QuerySet[Layer]:
    """The personal layers that count. One whose assignment was withdrawn is kept, but compared with nothing."""
    return Layer.objects.filter(document__assignments__user=F("owner"), document__assignments__independent=True)


def lock_layers(document: Document) -> None:
    """Whoever hands in or back, withdraws or settles must see what the last one did. Layers first, as in an edit."""
    list(document.layers.select_for_update().order_by("pk").values_list("pk"))
