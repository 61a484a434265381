from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.metrics import MEASURES
from alignui.api.base import Endpoint
from alignui.corpora.access import get_corpus, get_document
from alignui.editor.access import refuse_if_hidden
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import scoreboard


class MeasureSerializer(serializers.Serializer):
    measure = serializers.ChoiceField(list(MEASURES), default="strict")


class ScoreSerializer(serializers.Serializer):
    method = serializers.CharField(source="setup.method", allow_blank=True)
    label = serializers.CharField()  # type: ignore[assignment]
    precision = serializers.FloatField(source="tally.precision")
    recall = serializers.FloatField(source="tally.recall")
    f1 = serializers.FloatField(source="tally.f1")
    interval = serializers.ListField(child=serializers.FloatField(), allow_null=True, help_text="Of F1, at 95%.")
    seconds = serializers.FloatField(allow_null=True)
    complete = serializers.BooleanField(help_text="It ran on every reviewed document.")
    caveats = serializers.CharField(allow_blank=True, help_text="Such as “out-of-fold, 1 of 5 documents”.")
    out_of_fold = serializers.BooleanField()


class ScoreboardSerializer(MeasureSerializer):
    gold = serializers.DictField(child=serializers.IntegerField(), help_text="The scores rest on `reviewed` links.")
    too_little = serializers.BooleanField(help_text="There is too little gold to tell methods apart.")
    signature = serializers.CharField()
    scores = ScoreSerializer(source="entries", many=True)


class CorpusScores(Endpoint):
    @extend_schema(parameters=[MeasureSerializer], responses=ScoreboardSerializer)
    def get(self, request: Request, corpus_id: int) -> Response:
        """Each method against a corpus's reviewed gold, best first."""
        scope = Scope(get_corpus(self.user, corpus_id))
        return Response(ScoreboardSerializer(scoreboard(scope, **self.query(MeasureSerializer))).data)


class DocumentScores(Endpoint):
    @extend_schema(parameters=[MeasureSerializer], responses=ScoreboardSerializer)
    def get(self, request: Request, document_id: int) -> Response:
        """Each method against a document's reviewed gold, best first."""
        document = get_document(self.user, document_id)
        refuse_if_hidden(self.user, [document])
        scope = Scope(document.corpus, document)
        return Response(ScoreboardSerializer(scoreboard(scope, **self.query(MeasureSerializer))).data)


urlpatterns = [
    path("corpora/<int:corpus_id>/scores/", CorpusScores.as_view(), name="scores"),
    path("documents/<int:document_id>/scores/", DocumentScores.as_view(), name="document_scores"),
]
