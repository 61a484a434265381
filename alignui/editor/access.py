"""Who may see and change a layer. A personal layer is blind: to most people it does not exist."""

from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404

from alignui.corpora.access import Person, require
from alignui.corpora.models import Corpus, Document, Role
from alignui.editor.models import Layer
from alignui.prepared import prepared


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
        .filter(Q(owner=me) | Q(~Exists(aligning), Q(is_gold=True) | Q(owner__isnull=False, role__gte=Role.REVIEWER)))
    )


_HELD: dict[str, tuple[Any, list[str]]] = {
    path: (model, [field.attname for field in model._meta.concrete_fields])
    for path, model in (("", Layer), ("document__", Document), ("document__corpus__", Corpus))
}


@prepared
def _visible(user_id: int, layer_id: int) -> QuerySet:
    columns = [path + name for path, (_, names) in _HELD.items() for name in names]
    return layers_of(User(pk=user_id)).filter(pk=layer_id).values_list(*columns, "role")


def get_layer(user: Person, layer_id: int, needs: Role = Role.VIEWER) -> Layer:
    """A layer with its document and corpus. To need an annotator's role is to mean to edit it."""
    if not (found := 0 < layer_id < 2**63 and _visible(user.pk or 0, layer_id)):
        raise Http404
    values = iter(found[0])
    layer, document, corpus = (
        model.from_db(DEFAULT_DB_ALIAS, names, list(islice(values, len(names)))) for model, names in _HELD.values()
    )
    layer.document, document.corpus, corpus.role = document, corpus, next(values)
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
