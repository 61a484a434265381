from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.errors import InputError
from aligners.methods import MODULES, all_methods
from aligners.methods.base import Method
from alignui.api.base import A_JOB, Endpoint, started
from alignui.api.editing import ProposalSerializer
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.models import Role
from alignui.editor.access import refuse_if_hidden
from alignui.runs.comparing import compare_in_background
from alignui.runs.models import Run
from alignui.runs.offering import offer_in_background
from alignui.runs.packing import unpack_links


class ParameterSerializer(serializers.Serializer):
    name = serializers.CharField()
    default = serializers.JSONField()
    help = serializers.CharField()
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    choices = serializers.ListField(child=serializers.CharField())


class MethodSerializer(serializers.Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    parameters = ParameterSerializer(many=True)
    learns = serializers.SerializerMethodField()
    missing = serializers.CharField(allow_blank=True, help_text="What to install, if it cannot run here.")

    def get_learns(self, method: Method) -> bool:
        return method.train is not None


class MethodNamesSerializer(serializers.Serializer):
    methods = serializers.ListField(
        child=serializers.ChoiceField(list(MODULES)),
        max_length=len(MODULES),
        default=list,
        help_text="Or the usual ones.",
    )


class NewRunsSerializer(MethodNamesSerializer):
    parameters = serializers.DictField(required=False, help_text="For a single method.")


class RunSerializer(serializers.ModelSerializer):
    method = serializers.CharField()
    label = serializers.CharField(source="setup.label")  # type: ignore[assignment]
    parameters = serializers.DictField(source="setup.parameters", help_text="Those that differ from the defaults.")

    class Meta:
        model = Run
        exclude = ["links", "explanations", "setup"]


class Methods(Endpoint):
    @extend_schema(responses=MethodSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The alignment methods, with their parameters."""
        return self.page(MethodSerializer, all_methods())


class NewRuns(Endpoint):
    @extend_schema(request=NewRunsSerializer, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Run methods on a corpus, to be scored. No layer changes."""
        corpus, given = get_corpus(self.user, corpus_id, Role.REVIEWER), self.body(NewRunsSerializer)
        if given.get("parameters") and len(given["methods"]) != 1:
            raise InputError("Parameters go with one method. Name exactly one in “methods”.")
        return started(compare_in_background(corpus, self.user, **given))


class Proposals(Endpoint):
    @extend_schema(request=None, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Propose anew, with the ranker in use, the links that nobody has touched."""
        return started(offer_in_background(get_corpus(self.user, corpus_id, Role.REVIEWER), self.user))


class Runs(Endpoint):
    @extend_schema(responses=RunSerializer(many=True))
    def get(self, request: Request, document_id: int) -> Response:
        """A document's runs."""
        runs = get_document(self.user, document_id).runs.select_related("setup")
        return self.page(RunSerializer, runs.defer("links", "explanations", "setup__seen").order_by("pk"))


class RunLinks(Endpoint):
    @extend_schema(responses=ProposalSerializer(many=True))
    def get(self, request: Request, document_id: int, run_id: int) -> Response:
        """A run's links."""
        document = get_document(self.user, document_id)
        refuse_if_hidden(self.user, [document])
        run = get_object_or_404(document.runs, pk=run_id)
        return self.page(ProposalSerializer, unpack_links(run.links, None))


urlpatterns = [
    path("methods/", Methods.as_view(), name="methods"),
    path("corpora/<int:corpus_id>/runs/", NewRuns.as_view(), name="new_runs"),
    path("corpora/<int:corpus_id>/proposals/", Proposals.as_view(), name="proposals"),
    path("documents/<int:document_id>/runs/", Runs.as_view(), name="runs"),
    path("documents/<int:document_id>/runs/<int:run_id>/links/", RunLinks.as_view(), name="run_links"),
]
