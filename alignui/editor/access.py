"""Who may see and change a layer. A personal layer is blind: to most people it does not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from alignui.corpora.access import Person, require
from alignui.corpora.models import Document, Role
from alignui.editor.models import Layer


def layers_of(user: Person) -> QuerySet[Layer]:
    """The layers that a person may see, each with `role`, their role in its corpus.

    Reviewers see other people's layers. Whoever is aligning a document independently sees only their own.
    """
    me = user.pk or 0
    aligning = Layer.objects.filter(document=OuterRef("document"), owner=me, closed=False)
    return (
        Layer.objects.filter(
            document__corpus__members__user=me, document__deleted_at=None, document__corpus__deleted_at=None
        )
        .annotate(role=F("document__corpus__members__role"))
        .filter(Q(owner=me) | Q(~Exists(aligning), Q(is_gold=True) | Q(role__gte=Role.REVIEWER)))
    )


def get_layer(user: Person, layer_id: int, needs: Role = Role.VIEWER) -> Layer:
    """A layer with its document and corpus. To need an annotator's role is to mean to edit it."""
    layer = get_object_or_404(layers_of(user).select_related("document__corpus"), pk=layer_id)
    layer.document.corpus.role = layer.role  # type: ignore[attr-defined]
    require(layer.document.corpus, needs)
    if needs == Role.ANNOTATOR and not can_edit(user, layer):
        raise PermissionDenied("This alignment was handed in." if layer.closed else "This alignment is someone else's.")
    return layer


def can_edit(user: Person, layer: Layer) -> bool:
    return layer.document.corpus.can_annotate and not layer.closed and (layer.is_gold or layer.owner_id == user.pk)


def working_layer(user: Person, document: Document) -> Layer | None:
    """The layer in which a person works: their own while it is open, otherwise the gold."""
    layers = document.layers.filter(Q(is_gold=True) | Q(owner=user.pk or 0, closed=False))
    return layers.order_by("is_gold").first()
