"""Who may see and change a layer.

A personal layer is blind: to most people it does not exist. And whoever is aligning a document independently sees no
other links of it, so whatever shows a person links reads them through `layers_of` or `readable_gold`.
"""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404

from alignui.corpora.access import Person, require
from alignui.corpora.models import Corpus, Document, Role
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer
from alignui.prepared import prepared


def hidden_documents(user: Person) -> QuerySet[Layer, int]:
    """The ids of the documents that a person is aligning independently. It can be used as a subquery."""
    own = Layer.objects.filter(owner=user.pk or 0, closed=False, document__deleted_at=None)
    return own.values_list("document", flat=True)


def refuse_if_hidden(user: Person, documents: Iterable[Document]) -> None:
    """For a request that names documents, and would give away their gold or a method's links."""
    hidden = set(hidden_documents(user))
    for document in documents:
        if document.pk in hidden:
            raise PermissionDenied(f"You are aligning “{document}” independently. Hand it in first.")


def readable_gold(user: Person, corpus: Corpus) -> QuerySet[Layer]:
    """The corpus's gold layers, less those that are hidden from this person."""
    return gold_layers(corpus).exclude(document__in=hidden_documents(user))


def layers_of(user: Person) -> QuerySet[Layer]:
    """The layers that a person may see, each with `role`, their role in its corpus.

    Reviewers see other people's layers. Whoever is aligning a document independently sees only their own.
    """
    me = user.pk or 0
    aligning = hidden_documents(user).filter(document=OuterRef("document"))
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
        why = "was handed in or withdrawn" if layer.closed else "is someone else's"
        raise PermissionDenied(f"This alignment {why}.")
    return layer


def can_edit(user: Person, layer: Layer) -> bool:
    return layer.document.corpus.can_annotate and not layer.closed and (layer.is_gold or layer.owner_id == user.pk)


def working_layer(user: Person, document: Document) -> Layer | None:
    """The layer in which a person works: their own while it is open, otherwise the gold."""
    layers = document.layers.filter(Q(is_gold=True) | Q(owner=user.pk or 0, closed=False))
    return layers.order_by("is_gold").first()
