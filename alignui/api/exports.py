"""The pages' own downloads, for a token as well as a browser."""

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema

from aligners.formats import WRITERS
from alignui.api.base import A_FILE, Endpoint
from alignui.corpora.exporting import views
from alignui.corpora.exporting.forms import SWITCHES, ExportForm
from alignui.pages import SignedIn

CHOICE = [
    OpenApiParameter("document", int, many=True, description="Only these documents."),
    *(OpenApiParameter(name, bool, description=f"Also: {ExportForm.base_fields[name].label}.") for name in SWITCHES),
]
SHARES = [OpenApiParameter(name, int, description="Its share in per cent; 10 if left out.") for name in ("dev", "test")]


class Export(Endpoint):
    @extend_schema(
        parameters=[OpenApiParameter("format", enum=list(WRITERS), default="tsv"), *CHOICE], responses=A_FILE
    )
    def get(self, request: SignedIn, corpus_id: int) -> StreamingHttpResponse:
        """The gold, streamed: accepted two-sided links that are not marked mistranslated."""
        return views.download(request, corpus_id)


class Release(Endpoint):
    @extend_schema(parameters=[*SHARES, *CHOICE], responses=A_FILE)
    def get(self, request: SignedIn, corpus_id: int) -> StreamingHttpResponse:
        """A ZIP with train, dev and test, and a data card."""
        return views.download_release(request, corpus_id)


class Archive(Endpoint):
    @extend_schema(responses=A_FILE)
    def get(self, request: SignedIn, corpus_id: int) -> StreamingHttpResponse:
        """The whole corpus, for another installation."""
        return views.download_archive(request, corpus_id)


urlpatterns = [
    path("corpora/<int:corpus_id>/export/", Export.as_view(), name="export"),
    path("corpora/<int:corpus_id>/release/", Release.as_view(), name="release"),
    path("corpora/<int:corpus_id>/archive/", Archive.as_view(), name="archive"),
]
