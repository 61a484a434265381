"""The language tools: morphology, names, the language model and the draft translation."""

from typing import Any

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.formats.base import File
from aligners.morphology.generation import inflect
from aligners.text.names.pairing import GLOSSARY_FORMATS
from aligners.toolkit import UNITS, Unit
from alignui.api import language_serializers as shapes
from alignui.api.base import A_FILE, A_JOB, Endpoint, started
from alignui.corpora.access import get_corpus
from alignui.corpora.models import Corpus, Role
from alignui.language import damage, drafts, morphology, names
from alignui.language.curves import curve_of
from alignui.language.tools import finder_of, training_of
from alignui.language.training import train_in_background
from alignui.language.uploads import add_upload
from alignui.language.views import names as name_pages
from alignui.language.views import tools as tool_pages

NOTHING = {204: None}


class LanguageEndpoint(Endpoint):
    def corpus(self, needs: Role = Role.VIEWER) -> Corpus:
        return get_corpus(self.user, self.kwargs["corpus_id"], needs)


class Unpaged(LanguageEndpoint):
    pagination_class = None

    def passage(self) -> tuple[Corpus, str, str]:
        corpus, given = self.corpus(), self.body(shapes.PassageSerializer)
        return corpus, given["lang"], drafts.check_size(given["text"])


def done() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)


class Tools(Unpaged):
    @extend_schema(responses=shapes.LanguageToolsSerializer)
    def get(self, request: Request, **_: Any) -> Response:
        """When the language tools were trained, and chrF and BLEU as the corpus grows."""
        training = training_of(corpus := self.corpus())
        state = {"trained_at": training and training.created_at, "pairs": training.pairs if training else 0}
        return Response(shapes.LanguageToolsSerializer(state | {"curve": curve_of(corpus)}).data)

    @extend_schema(request=None, responses=A_JOB)
    def post(self, request: Request, **_: Any) -> Response:
        """Train the language tools on the corpus and its uploads."""
        return started(train_in_background(self.corpus(Role.REVIEWER), self.user))


class Uploads(LanguageEndpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=shapes.LanguageUploadSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """The monolingual texts and treebanks that training also learns from."""
        uploads = self.corpus().language_uploads.defer("content").order_by("pk")
        return self.page(shapes.LanguageUploadSerializer, uploads)

    @extend_schema(request=shapes.NewLanguageUploadSerializer, responses={201: shapes.LanguageUploadSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Add one. It counts from the next training."""
        corpus, given = self.corpus(Role.REVIEWER), self.body(shapes.NewLanguageUploadSerializer)
        upload, _is_new = add_upload(corpus, given["lang"], File(given["file"].name, given["file"].read()))
        return Response(shapes.LanguageUploadSerializer(upload).data, status.HTTP_201_CREATED)


class OneUpload(LanguageEndpoint):
    @extend_schema(responses=NOTHING)
    def delete(self, request: Request, upload_id: int, **_: Any) -> Response:
        """Remove a text or a treebank."""
        get_object_or_404(self.corpus(Role.REVIEWER).language_uploads.defer("content"), pk=upload_id).delete()
        return done()


class Translate(Unpaged):
    @extend_schema(request=shapes.PassageSerializer, responses=shapes.DraftSentenceSerializer(many=True))
    def post(self, request: Request, **_: Any) -> Response:
        """A rough draft of each sentence, from `lang` into the other language. It is a reading aid only."""
        return Response(shapes.DraftSentenceSerializer(drafts.translate(*self.passage()), many=True).data)


class Perplexity(Unpaged):
    @extend_schema(request=shapes.PassageSerializer, responses=shapes.FluencySerializer(many=True))
    def post(self, request: Request, **_: Any) -> Response:
        """A text's perplexity, by the model of words and by that of morphemes."""
        return Response(shapes.FluencySerializer(drafts.fluency(*self.passage()), many=True).data)


class Arpa(Unpaged):
    @extend_schema(parameters=[OpenApiParameter("unit", str, "path", enum=list(UNITS))], responses=A_FILE)
    def get(self, request: Request, corpus_id: int, lang: str, unit: Unit) -> StreamingHttpResponse:
        """A language model as an ARPA file."""
        return tool_pages.arpa(request, corpus_id, lang, unit)


class Analyse(Unpaged):
    @extend_schema(request=shapes.PassageSerializer, responses=shapes.AnalysedWordSerializer(many=True))
    def post(self, request: Request, **_: Any) -> Response:
        """Each word of a text, with its part of speech, lemma and suffixes."""
        return Response(shapes.AnalysedWordSerializer(morphology.analyse(*self.passage()), many=True).data)


class Inflect(Unpaged):
    @extend_schema(request=shapes.InflectionSerializer, responses=shapes.InflectionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        """A word, from its lemma and labels."""
        self.corpus()
        given = self.body(shapes.InflectionSerializer)
        return Response(given | {"word": inflect(**given)})


class Corrections(LanguageEndpoint):
    @extend_schema(responses=shapes.WordCorrectionSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """The analyses that people have corrected."""
        return self.page(shapes.WordCorrectionSerializer, self.corpus().word_corrections.order_by("pk"))

    @extend_schema(request=shapes.WordCorrectionSerializer, responses=NOTHING)
    def put(self, request: Request, **_: Any) -> Response:
        """Correct a word's analysis, throughout the corpus."""
        morphology.correct_word(self.corpus(Role.ANNOTATOR), **self.body(shapes.WordCorrectionSerializer))
        return done()

    @extend_schema(parameters=[shapes.CorrectedWordSerializer], responses=NOTHING)
    def delete(self, request: Request, **_: Any) -> Response:
        """Take a correction back."""
        morphology.forget_correction(self.corpus(Role.ANNOTATOR), **self.query(shapes.CorrectedWordSerializer))
        return done()


class Names(Unpaged):
    @extend_schema(request=shapes.PassageSerializer, responses=shapes.FoundNameSerializer(many=True))
    def post(self, request: Request, **_: Any) -> Response:
        """The names in a text."""
        corpus, lang, text = self.passage()
        return Response(shapes.FoundNameSerializer(finder_of(corpus, lang).find(text), many=True).data)

    @extend_schema(request=shapes.NameCorrectionSerializer, responses=NOTHING)
    def put(self, request: Request, **_: Any) -> Response:
        """Say what kind of name something is, or that it is none, throughout the corpus."""
        names.correct_name(self.corpus(Role.ANNOTATOR), **self.body(shapes.NameCorrectionSerializer))
        return done()


class Glossary(LanguageEndpoint):
    @extend_schema(parameters=[shapes.GlossaryQuerySerializer], responses=shapes.NamePairSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """The bilingual glossary of names, commonest first."""
        pairs = names.glossary_of(self.corpus(), **self.query(shapes.GlossaryQuerySerializer))
        return self.page(shapes.NamePairSerializer, pairs)

    @extend_schema(request=shapes.NamePairSerializer, responses=shapes.NamePairSerializer)
    def put(self, request: Request, **_: Any) -> Response:
        """Add, confirm or turn down an entry."""
        pair = names.check_pair(self.corpus(Role.ANNOTATOR), **self.body(shapes.NamePairSerializer))
        return Response(shapes.NamePairSerializer(pair).data)


class GlossaryFile(Unpaged):
    @extend_schema(parameters=[OpenApiParameter("format_name", str, "path", enum=GLOSSARY_FORMATS)], responses=A_FILE)
    def get(self, request: Request, corpus_id: int, format_name: str) -> StreamingHttpResponse:
        """The glossary as a file."""
        return name_pages.export(request, corpus_id, format_name)


class Damage(LanguageEndpoint):
    @extend_schema(responses=shapes.SuspectSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """The sentences that look like OCR damage, likeliest first."""
        return self.page(shapes.SuspectSerializer, damage.suspects_in(self.corpus(), self.user))


class OneSuspect(LanguageEndpoint):
    @extend_schema(responses=NOTHING)
    def delete(self, request: Request, suspect_id: int, **_: Any) -> Response:
        """Say that the suspected word is right."""
        corpus = self.corpus(Role.ANNOTATOR)
        damage.call_right(corpus, get_object_or_404(damage.ever_suspected(corpus, self.user), pk=suspect_id))
        return done()


_OF_A_CORPUS = [
    path("", Tools.as_view(), name="language"),
    path("uploads/", Uploads.as_view(), name="language_uploads"),
    path("uploads/<int:upload_id>/", OneUpload.as_view(), name="language_upload"),
    path("translate/", Translate.as_view(), name="translate"),
    path("perplexity/", Perplexity.as_view(), name="perplexity"),
    path("arpa/<slug:lang>/<slug:unit>/", Arpa.as_view(), name="arpa"),
    path("analyse/", Analyse.as_view(), name="analyse"),
    path("inflect/", Inflect.as_view(), name="inflect"),
    path("corrections/", Corrections.as_view(), name="word_corrections"),
    path("names/", Names.as_view(), name="names"),
    path("glossary/", Glossary.as_view(), name="glossary"),
    path("glossary/file/<slug:format_name>/", GlossaryFile.as_view(), name="glossary_file"),
    path("damage/", Damage.as_view(), name="damage"),
    path("damage/<int:suspect_id>/", OneSuspect.as_view(), name="suspect"),
]
urlpatterns = [path("corpora/<int:corpus_id>/language/", include(_OF_A_CORPUS))]
