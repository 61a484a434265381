from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.text.languages import LANGUAGES
from alignui.api.base import Endpoint
from alignui.corpora import trash
from alignui.corpora.access import get_corpus
from alignui.corpora.documents import create_corpus, describe
from alignui.corpora.forms import LONGEST_DESCRIPTION, MAX_ABBREVIATIONS
from alignui.corpora.listing import corpora_with_progress
from alignui.corpora.models import Corpus, Role


class CorpusDetailsSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    description = serializers.CharField(max_length=LONGEST_DESCRIPTION, allow_blank=True, required=False)
    abbreviations = serializers.ListField(
        child=serializers.CharField(max_length=100), max_length=MAX_ABBREVIATIONS, required=False
    )


class NewCorpusSerializer(CorpusDetailsSerializer):
    source_lang = serializers.ChoiceField(
        list(LANGUAGES), error_messages={"invalid_choice": "“{input}” is not a known language code."}
    )
    target_lang = serializers.ChoiceField(list(LANGUAGES), error_messages=source_lang.error_messages)


class CorpusSerializer(NewCorpusSerializer):
    id = serializers.IntegerField()
    role = serializers.SerializerMethodField(help_text="Yours: viewer, annotator, reviewer or owner.")
    is_sample = serializers.BooleanField()
    documents = serializers.IntegerField(source="document_count")
    links = serializers.IntegerField()
    accepted = serializers.IntegerField()

    def get_role(self, corpus: Corpus) -> str:
        return Role(corpus.role).name.lower()


class Corpora(Endpoint):
    @extend_schema(responses=CorpusSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your corpora."""
        return self.page(CorpusSerializer, corpora_with_progress(self.user))

    @extend_schema(request=NewCorpusSerializer, responses={201: CorpusSerializer})
    def post(self, request: Request) -> Response:
        """Create a corpus, which you then own."""
        corpus = create_corpus(self.user, **self.body(NewCorpusSerializer))
        created = corpora_with_progress(self.user).get(pk=corpus.pk)
        return Response(CorpusSerializer(created).data, status.HTTP_201_CREATED)


class OneCorpus(Endpoint):
    @extend_schema(responses=CorpusSerializer)
    def get(self, request: Request, corpus_id: int) -> Response:
        """A corpus, with how far its gold has come."""
        corpus = get_corpus(self.user, corpus_id)
        return Response(CorpusSerializer(corpora_with_progress(self.user).get(pk=corpus.pk)).data)

    @extend_schema(request=CorpusDetailsSerializer, responses=CorpusSerializer)
    def patch(self, request: Request, corpus_id: int) -> Response:
        """Change its name, description or abbreviations."""
        describe(get_corpus(self.user, corpus_id, Role.OWNER), self.body(CorpusDetailsSerializer, partial=True))
        return self.get(request, corpus_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, corpus_id: int) -> Response:
        """Delete it. The page of deleted items brings it back for 30 days."""
        trash.delete_corpus(get_corpus(self.user, corpus_id, Role.OWNER))
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("corpora/", Corpora.as_view(), name="corpora"),
    path("corpora/<int:corpus_id>/", OneCorpus.as_view(), name="corpus"),
]
