from math import ceil

from django.urls import path
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from alignui.api.base import Endpoint
from alignui.api.paging import Paging
from alignui.corpora.access import get_document
from alignui.corpora.models import Role
from alignui.editor import tables
from alignui.editor.access import get_layer, layers_of
from alignui.editor.changes import Change
from alignui.editor.models import How, Layer, Operation, State
from alignui.editor.operations import UidReused, apply
from alignui.editor.parsing import LARGEST_OFFSET, SpansField, parse_edit, public_edits, serializer_of
from alignui.editor.rows import SIDES, Row
from alignui.editor.windows import END


class LayerSerializer(serializers.ModelSerializer):
    owner = serializers.SlugRelatedField("username", read_only=True, allow_null=True)  # type: ignore[var-annotated]

    class Meta:
        model = Layer
        fields = "__all__"


class ProposalSerializer(serializers.Serializer):
    source = SpansField()  # type: ignore[assignment]
    target = SpansField()
    confidence = serializers.FloatField(allow_null=True)


class LinkSerializer(ProposalSerializer):
    """Any link can be sent back, as it is, in an operation's `seen`."""

    key = serializers.IntegerField(help_text="Names it within its layer, as in the editor's `?at=`.")
    version = serializers.IntegerField()
    source_sentences = serializers.ListField(child=serializers.CharField(), help_text="As corrected.")
    target_sentences = serializers.ListField(child=serializers.CharField())
    state = serializers.ChoiceField(State.choices)
    how = serializers.ChoiceField(How.choices, allow_blank=True)
    accepted_by = serializers.IntegerField(source="accepted_by_id", allow_null=True)
    mark = serializers.CharField(allow_blank=True)
    flagged = serializers.BooleanField()
    comment = serializers.CharField(allow_blank=True)
    reasons = serializers.ListField(child=serializers.CharField())
    alternatives = ProposalSerializer(many=True)


class LinkQuerySerializer(serializers.Serializer):
    state = serializers.ChoiceField(State.choices, required=False)
    doubtful = serializers.BooleanField(required=False)
    flagged = serializers.BooleanField(required=False)
    after = serializers.IntegerField(
        min_value=0, max_value=END, required=False, help_text="Set in `next`: where the page before this one ended."
    )


class OperationSerializer(serializers.ModelSerializer):
    user = serializers.SlugRelatedField("username", read_only=True, allow_null=True)  # type: ignore[var-annotated]

    class Meta:
        model = Operation
        fields = ["number", "uid", "kind", "summary", "user", "at", "reverses", "undone_by"]


class SinceSerializer(serializers.Serializer):
    since = serializers.IntegerField(min_value=0, max_value=LARGEST_OFFSET, default=0, help_text="A layer's revision.")


class SendingSerializer(serializers.Serializer):
    uid = serializers.CharField(max_length=64, required=False, help_text="Sent twice with this, it is applied once.")
    realign = serializers.BooleanField(default=True, help_text="Realign the proposals round the change.")


class OutcomeSerializer(serializers.Serializer):
    operation = OperationSerializer(allow_null=True, help_text="Null if there was nothing to change.")
    revision = serializers.IntegerField()
    links = LinkSerializer(many=True, help_text="The links that it made, as they are now; none if over 1,000.")


def _request_of(kind: str) -> type[serializers.Serializer]:
    edit = serializer_of(public_edits()[kind])  # type: ignore[arg-type]
    return type(
        edit.__name__, (SendingSerializer, edit), {"kind": serializers.ChoiceField([kind]), "__doc__": edit.__doc__}
    )


ANY_EDIT = PolymorphicProxySerializer("Edit", {kind: _request_of(kind) for kind in public_edits()}, "kind")
MOST_LINKS_SHOWN = 1000


def _with_text(layer: Layer, rows: list[Row]) -> list[dict[str, object]]:
    pieces = tables.pieces_at(layer, [point for row in rows for point in row.points()])

    def shown(row: Row) -> dict[str, object]:
        source, target = ([pieces[side, start].text for start, _ in row.sides[side]] for side in SIDES)
        rivals = [dict(zip(("source", "target", "confidence"), rival, strict=True)) for rival in row.alternatives]
        more = {"key": row.key, "source_sentences": source, "target_sentences": target, "alternatives": rivals}
        return row._asdict() | more

    # A link whose sentences were joined between the two reads is gone.
    return [shown(row) for row in rows if all(point in pieces for point in row.points())]


class Layers(Endpoint):
    @extend_schema(responses=LayerSerializer(many=True))
    def get(self, request: Request, document_id: int) -> Response:
        """The alignments of a document that you may see: its gold, and independent ones."""
        layers = layers_of(self.user).filter(document=get_document(self.user, document_id))
        return self.page(LayerSerializer, layers.select_related("owner").order_by("pk"))


class OneLayer(Endpoint):
    @extend_schema(responses=LayerSerializer)
    def get(self, request: Request, layer_id: int) -> Response:
        """A layer, with its revision and counts."""
        return Response(LayerSerializer(get_layer(self.user, layer_id)).data)


class Links(Endpoint):
    @extend_schema(parameters=[LinkQuerySerializer], responses=LinkSerializer(many=True))
    def get(self, request: Request, layer_id: int) -> Response:
        """A layer's links, in the source's order. Following `next` skips none, even if earlier ones are changed."""
        layer, query = get_layer(self.user, layer_id), self.query(LinkQuerySerializer)
        after = query.pop("after", None)
        links = layer.links.filter(**query).order_by("place").values_list("place", *Row._fields)
        later = links if after is None else links.filter(place__gt=after)
        page = self.paginate_queryset(later) or []
        shown = _with_text(layer, [Row.stored(values[1:]) for values in page])
        response = self.get_paginated_response(LinkSerializer(shown, many=True).data)
        address = remove_query_param(request.build_absolute_uri(), "page")
        if response.data["next"]:
            response.data["next"] = replace_query_param(address, "after", page[-1][0])
        if after is not None:
            earlier = links.filter(place__lte=after).count()
            response.data["count"] += earlier
            if earlier and not response.data["previous"]:
                number = ceil(earlier / (Paging().get_page_size(request) or 1))
                response.data["previous"] = replace_query_param(remove_query_param(address, "after"), "page", number)
        return response


class Operations(Endpoint):
    @extend_schema(parameters=[SinceSerializer], responses=OperationSerializer(many=True))
    def get(self, request: Request, layer_id: int) -> Response:
        """A layer's history, oldest first."""
        log = get_layer(self.user, layer_id).operations.filter(number__gt=self.query(SinceSerializer)["since"])
        return self.page(OperationSerializer, log.defer("change").select_related("user").order_by("number"))

    @extend_schema(request=ANY_EDIT, responses=OutcomeSerializer)
    def post(self, request: Request, layer_id: int) -> Response:
        """Apply any operation of the editor.

        The answer is 409, and nothing changes, if the links in `seen` are no longer so. It is 422 if the `uid`
        came before with other contents, or from someone else."""
        layer = get_layer(self.user, layer_id, Role.ANNOTATOR)
        options = self.body(SendingSerializer)
        try:
            operation = apply(layer, self.user, parse_edit(request.data), **options)
        except UidReused as error:
            return Response({"detail": str(error)}, status.HTTP_422_UNPROCESSABLE_ENTITY)
        keys = []
        if operation:
            change = Change.unpack(operation.change)
            keys = [row.key for row in change.after] + [standing.key for standing in change.new_standings]
        made = tables.rows_by_key(layer, keys if len(keys) <= MOST_LINKS_SHOWN else [])
        outcome = {
            "operation": operation,
            "revision": layer.revision,
            "links": _with_text(layer, [made[key] for key in sorted(made)]),
        }
        return Response(OutcomeSerializer(outcome).data)


urlpatterns = [
    path("documents/<int:document_id>/layers/", Layers.as_view(), name="layers"),
    path("layers/<int:layer_id>/", OneLayer.as_view(), name="layer"),
    path("layers/<int:layer_id>/links/", Links.as_view(), name="links"),
    path("layers/<int:layer_id>/operations/", Operations.as_view(), name="operations"),
]
