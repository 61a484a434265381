from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.methods import DEFAULT, MODULES
from alignui.api.base import A_FILE, A_JOB, Endpoint, started
from alignui.api.runs import MethodNamesSerializer
from alignui.corpora.access import get_corpus
from alignui.corpora.exporting.gold import Download
from alignui.corpora.exporting.views import attachment
from alignui.corpora.models import Role
from alignui.runs.models import Version
from alignui.runs.retraining import retrain_in_background
from alignui.runs.versions import activate, export_version


class VersionSerializer(serializers.ModelSerializer):
    """A trained method. Its figures are cross-validated: `f1` its own, `rival_f1` that of the version then in use."""

    class Meta:
        model = Version
        exclude = ["model", "trained_on", "created_by"]


class ChoiceOfVersionSerializer(serializers.Serializer):
    method = serializers.ChoiceField(list(MODULES), default=DEFAULT)
    number = serializers.IntegerField(min_value=1, allow_null=True, help_text="Null for the shipped weights.")


class Versions(Endpoint):
    @extend_schema(responses=VersionSerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """A corpus's trained versions."""
        versions = get_corpus(self.user, corpus_id).versions.defer("model", "trained_on")
        return self.page(VersionSerializer, versions.order_by("pk"))

    @extend_schema(request=MethodNamesSerializer, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Retrain on the corpus's gold. A new version is put to use only if it is no worse."""
        corpus = get_corpus(self.user, corpus_id, Role.REVIEWER)
        return started(retrain_in_background(corpus, self.user, **self.body(MethodNamesSerializer)))


class ActiveVersion(Endpoint):
    @extend_schema(request=ChoiceOfVersionSerializer, responses={204: None})
    def put(self, request: Request, corpus_id: int) -> Response:
        """Choose the version in use."""
        corpus, given = get_corpus(self.user, corpus_id, Role.REVIEWER), self.body(ChoiceOfVersionSerializer)
        version = get_object_or_404(corpus.versions.defer("model"), **given) if given["number"] else None
        activate(corpus, given["method"], version)
        return Response(status=status.HTTP_204_NO_CONTENT)


class VersionFile(Endpoint):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, corpus_id: int, name: str, number: int) -> StreamingHttpResponse:
        """A version of the method `name`, as the file that `alignui align --model` takes."""
        version = get_object_or_404(get_corpus(self.user, corpus_id).versions, method=name, number=number)
        return attachment(Download(f"{name}-{number}.npz", iter([export_version(version)])))


urlpatterns = [
    path("corpora/<int:corpus_id>/versions/", Versions.as_view(), name="versions"),
    path("corpora/<int:corpus_id>/versions/active/", ActiveVersion.as_view(), name="active_version"),
    path("corpora/<int:corpus_id>/versions/<slug:name>/<int:number>/", VersionFile.as_view(), name="version_file"),
]
