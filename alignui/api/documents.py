from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.text.languages import LANGUAGES
from alignui.api.base import A_JOB, Endpoint, started
from alignui.corpora import trash
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.documents import describe
from alignui.corpora.importing import unattended, uploads
from alignui.corpora.importing.models import Lines
from alignui.corpora.listing import SORT_NAMES, documents_with_progress
from alignui.corpora.models import Document, Role, Side
from alignui.corpora.texts import read_window
from alignui.editor.parsing import LARGEST_OFFSET
from alignui.teams.status import set_status

LONGEST_WINDOW = 1_000_000


class DocumentDetailsSerializer(serializers.ModelSerializer):
    class Meta:
        model = Document
        fields = ["title", "source", "genre", "date", "licence"]


class DocumentSerializer(serializers.ModelSerializer):
    gold_layer = serializers.IntegerField(allow_null=True, help_text="Null until the document is aligned.")
    links = serializers.IntegerField(allow_null=True)
    accepted = serializers.IntegerField(allow_null=True)
    doubtful = serializers.IntegerField()
    source_sentences = serializers.IntegerField()
    target_sentences = serializers.IntegerField()

    class Meta:
        model = Document
        exclude = ["deleted_at"]


class DocumentQuerySerializer(serializers.Serializer):
    search = serializers.CharField(max_length=200, allow_blank=True, required=False)
    sort = serializers.ChoiceField(SORT_NAMES, required=False)


class AddingSerializer(serializers.ModelSerializer):
    lines = serializers.ChoiceField(Lines.choices, default=Lines.RUNNING.value)
    as_gold = serializers.BooleanField(default=False, help_text="Links that come with the texts are accepted.")
    insist = serializers.BooleanField(default=False, help_text="Add it even if a side seems to be in the wrong script.")

    class Meta:
        model = Document
        fields = ["lines", "as_gold", "insist", "source", "genre", "licence"]


class TextsSerializer(AddingSerializer):
    title = serializers.CharField(max_length=300, allow_blank=True, default="")
    source_text = serializers.CharField(trim_whitespace=False)
    target_text = serializers.CharField(trim_whitespace=False)

    class Meta(AddingSerializer.Meta):
        fields = ["title", "source_text", "target_text", *AddingSerializer.Meta.fields]


class FilesSerializer(AddingSerializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)
    pivot_lang = serializers.ChoiceField(list(LANGUAGES), required=False, help_text="Of third texts among the files.")

    class Meta(AddingSerializer.Meta):
        fields = ["files", "pivot_lang", *AddingSerializer.Meta.fields]


class StatusSerializer(serializers.Serializer):
    status = serializers.ChoiceField(Document.Status.choices)


class WindowQuerySerializer(serializers.Serializer):
    side = serializers.ChoiceField(Side.choices)
    start = serializers.IntegerField(min_value=0, max_value=LARGEST_OFFSET, default=0)
    length = serializers.IntegerField(min_value=0, max_value=LONGEST_WINDOW, default=LONGEST_WINDOW)


class WindowSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True)


class Documents(Endpoint):
    @extend_schema(parameters=[DocumentQuerySerializer], responses=DocumentSerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """A corpus's documents."""
        corpus = get_corpus(self.user, corpus_id)
        return self.page(DocumentSerializer, documents_with_progress(corpus, **self.query(DocumentQuerySerializer)))

    @extend_schema(request=TextsSerializer, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Add a text and its translation.

        The job's `result` has its id in `documents`. A second job aligns it, and sets its `gold_layer`."""
        corpus, given = get_corpus(self.user, corpus_id, Role.REVIEWER), self.body(TextsSerializer)
        texts, lines = [given.pop("source_text"), given.pop("target_text")], given.pop("lines")
        pasted = uploads.pasted(corpus, given.pop("title"), texts, lines)
        uploads.add_pasted(upload := uploads.start_upload(corpus, self.user, lines=lines), *pasted)
        return started(unattended.add_in_background(upload, **given))


class Files(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(request=FilesSerializer, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Add documents from files of any format, paired by name.

        The job's `result` has the ids in `documents`, and in `problems` why any file was left out."""
        corpus, given = get_corpus(self.user, corpus_id, Role.REVIEWER), self.body(FilesSerializer)
        files = uploads.received(given.pop("files"))
        upload = uploads.start_upload(
            corpus, self.user, lines=given.pop("lines"), pivot_lang=given.pop("pivot_lang", "")
        )
        uploads.add_files(upload, files)
        return started(unattended.add_in_background(upload, **given))


def _shown(document: Document) -> Response:
    return Response(DocumentSerializer(documents_with_progress(document.corpus).get(pk=document.pk)).data)


class OneDocument(Endpoint):
    @extend_schema(responses=DocumentSerializer)
    def get(self, request: Request, document_id: int) -> Response:
        """A document, with how far its gold has come."""
        return _shown(get_document(self.user, document_id))

    @extend_schema(request=DocumentDetailsSerializer, responses=DocumentSerializer)
    def patch(self, request: Request, document_id: int) -> Response:
        """Rename or describe it."""
        document = get_document(self.user, document_id, Role.REVIEWER)
        describe(document, self.body(DocumentDetailsSerializer, partial=True))
        return _shown(document)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, document_id: int) -> Response:
        """Delete it. The page of deleted items brings it back for 30 days."""
        trash.delete_documents(get_document(self.user, document_id, Role.REVIEWER).corpus, [document_id])
        return Response(status=status.HTTP_204_NO_CONTENT)


class DocumentStatus(Endpoint):
    @extend_schema(request=StatusSerializer, responses=DocumentSerializer)
    def put(self, request: Request, document_id: int) -> Response:
        """Mark a document as to do, in progress, done or reviewed."""
        document = get_document(self.user, document_id, Role.ANNOTATOR)
        set_status(document, self.body(StatusSerializer)["status"])
        return _shown(document)


class TextWindow(Endpoint):
    @extend_schema(parameters=[WindowQuerySerializer], responses=WindowSerializer)
    def get(self, request: Request, document_id: int) -> Response:
        """A stretch of one side's text as it was imported. Every offset counts its code points."""
        document, given = get_document(self.user, document_id), self.query(WindowQuerySerializer)
        start = given["start"]
        return Response({"text": read_window(document.pk, given["side"], start, start + given["length"])})


urlpatterns = [
    path("corpora/<int:corpus_id>/documents/", Documents.as_view(), name="documents"),
    path("corpora/<int:corpus_id>/files/", Files.as_view(), name="files"),
    path("documents/<int:document_id>/", OneDocument.as_view(), name="document"),
    path("documents/<int:document_id>/status/", DocumentStatus.as_view(), name="status"),
    path("documents/<int:document_id>/text/", TextWindow.as_view(), name="text"),
]
