from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from aligners.formats.base import File
from aligners.words.notation import WRITERS
from alignui.api.base import A_FILE, A_JOB, Endpoint, started
from alignui.corpora.access import get_corpus
from alignui.corpora.models import Role
from alignui.editor.access import get_layer
from alignui.editor.parsing import SeenSerializer
from alignui.words import exchanging, scoring, upkeep, views
from alignui.words.concordance import MOST_RENDERINGS, RENDERINGS, Search
from alignui.words.lexicon import Lexicon, judge
from alignui.words.models import Scorecard
from alignui.words.proposing import words_of


def _words() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class LinkWordsAnswerSerializer(serializers.Serializer):
    """To change them, send the operation `words` with this `seen`."""

    seen = SeenSerializer()
    source = _words()  # type: ignore[assignment]
    target = _words()
    links = serializers.CharField(allow_blank=True, help_text="Pharaoh form: 0-0 is sure, 1?2 is possible.")
    state = serializers.CharField(help_text="none, proposed, partial, changed or accepted.")
    broken = serializers.ListField(child=_words(), help_text="The words of the links that sentence edits broke.")


class WordIndexSerializer(serializers.Serializer):
    behind = serializers.BooleanField(help_text="The concordance and the lexicon lack the latest changes.")
    documents_behind = serializers.IntegerField()
    learnt_at = serializers.DateTimeField(allow_null=True)


class RelearnSerializer(serializers.Serializer):
    relearn = serializers.BooleanField(default=False, help_text="Learn again even if little has changed.")


class PhraseSerializer(serializers.Serializer):
    query = serializers.CharField()
    side = serializers.ChoiceField([0, 1], required=False, help_text="By default, the side with more occurrences.")
    by_stem = serializers.BooleanField(default=True)


class HitQuerySerializer(PhraseSerializer):
    rendering = serializers.IntegerField(min_value=0, max_value=2**32 - 1, required=False, help_text="Its code.")


class RenderingQuerySerializer(PhraseSerializer):
    most = serializers.IntegerField(min_value=1, max_value=MOST_RENDERINGS, default=RENDERINGS)


class MarkedTextSerializer(serializers.Serializer):
    text = serializers.CharField()
    marked = serializers.BooleanField()


class HitSerializer(serializers.Serializer):
    document = serializers.IntegerField(source="shown.document_id")
    key = serializers.IntegerField(source="shown.link.key")
    state = serializers.CharField(source="shown.link.state")
    source = MarkedTextSerializer(many=True)  # type: ignore[assignment]
    target = MarkedTextSerializer(many=True)


class RenderingSerializer(serializers.Serializer):
    code = serializers.IntegerField(help_text="0 where no word is linked.")
    text = serializers.CharField(allow_blank=True)
    count = serializers.IntegerField()


class RenderingsSerializer(serializers.Serializer):
    side = serializers.IntegerField()
    occurrences = serializers.IntegerField()
    renderings = RenderingSerializer(many=True)
    rarer = serializers.IntegerField(help_text="How many more renderings there are.")


class LexiconQuerySerializer(serializers.Serializer):
    query = serializers.CharField(default="", allow_blank=True)
    listing = serializers.ChoiceField(["learnt", "confirmed", "rejected"], default="learnt")


class VerdictSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()
    verdict = serializers.CharField(allow_blank=True, help_text="confirmed, rejected, or empty for neither.")


class LexiconEntrySerializer(VerdictSerializer):
    count = serializers.IntegerField()
    forward = serializers.FloatField(allow_null=True, help_text="P(target | source).")
    backward = serializers.FloatField(allow_null=True)
    other_sources = _words()
    other_targets = _words()


class WordScoreSerializer(serializers.Serializer):
    model = serializers.CharField()
    variant = serializers.CharField()
    precision = serializers.FloatField(source="score.precision")
    recall = serializers.FloatField(source="score.recall")
    error_rate = serializers.FloatField(source="score.error_rate")


class WordFilesSerializer(serializers.Serializer):
    source = serializers.FileField(help_text="A sentence a line, with spaces between words.")  # type: ignore[assignment]
    target = serializers.FileField()
    links = serializers.FileField(help_text="Pharaoh or NAACL.")
    replace = serializers.BooleanField(default=False, help_text="Even word links that people have made.")


class WordsOfLink(Endpoint):
    @extend_schema(responses=LinkWordsAnswerSerializer)
    def get(self, request: Request, layer_id: int, key: int) -> Response:
        """A link's words and word links.

        Its key is twice the start of its first source sentence or, with none, twice the target's plus 1."""
        return Response(words_of(get_layer(self.user, layer_id), key))


class WordIndex(Endpoint):
    @extend_schema(responses=WordIndexSerializer)
    def get(self, request: Request, corpus_id: int) -> Response:
        """Whether the concordance and the lexicon are up to date."""
        return Response(WordIndexSerializer(upkeep.standing_of(get_corpus(self.user, corpus_id))).data)

    @extend_schema(request=RelearnSerializer, responses={**A_JOB, 204: None})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Bring them up to date. The answer is 204 if they are."""
        corpus = get_corpus(self.user, corpus_id)
        job = upkeep.update_for(corpus, self.user, **self.body(RelearnSerializer))
        return started(job) if job else Response(status=status.HTTP_204_NO_CONTENT)


class Concordance(Endpoint):
    @extend_schema(parameters=[HitQuerySerializer], responses=HitSerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """The links that have a word or a phrase, with it and its translation marked."""
        corpus = get_corpus(self.user, corpus_id)
        return self.page(HitSerializer, Search(corpus, self.user, **self.query(HitQuerySerializer)))


class Renderings(Endpoint):
    @extend_schema(parameters=[RenderingQuerySerializer], responses=RenderingsSerializer)
    def get(self, request: Request, corpus_id: int) -> Response:
        """How a word or a phrase is translated, and how often each way."""
        corpus, asked = get_corpus(self.user, corpus_id), self.query(RenderingQuerySerializer)
        most = asked.pop("most")
        search = Search(corpus, self.user, **asked)
        renderings, rarer = search.renderings(most)
        found = {"side": search.phrase.side, "occurrences": search.occurrences, "renderings": renderings}
        return Response(RenderingsSerializer(found | {"rarer": rarer}).data)


class LexiconEntries(Endpoint):
    @extend_schema(parameters=[LexiconQuerySerializer], responses=LexiconEntrySerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """The translations that the corpus has taught, commonest first."""
        corpus = get_corpus(self.user, corpus_id)
        return self.page(LexiconEntrySerializer, Lexicon(corpus, **self.query(LexiconQuerySerializer)))

    @extend_schema(request=VerdictSerializer, responses=LexiconEntrySerializer)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Confirm or reject an entry, for the sentence and word aligners."""
        corpus = get_corpus(self.user, corpus_id, Role.ANNOTATOR)
        return Response(LexiconEntrySerializer(judge(corpus, **self.body(VerdictSerializer))).data)


class WordScores(Endpoint):
    @extend_schema(responses=WordScoreSerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """The word aligners' last scores against the accepted word links, best first."""
        card = Scorecard.objects.filter(corpus=get_corpus(self.user, corpus_id)).first()
        return self.page(WordScoreSerializer, scoring.scores_of(card) if card else [])

    @extend_schema(request=None, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Score them again."""
        return started(scoring.score_in_background(get_corpus(self.user, corpus_id, Role.REVIEWER), self.user))


class WordFiles(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(
        parameters=[
            OpenApiParameter("format", enum=list(WRITERS), default="pharaoh"),
            OpenApiParameter("proposals", bool, description="Also those of every accepted sentence link."),
        ],
        responses=A_FILE,
    )
    def get(self, request: Request, corpus_id: int) -> StreamingHttpResponse:
        """A ZIP with the accepted word links and the words of each side."""
        return views.export(request, corpus_id)

    @extend_schema(request=WordFilesSerializer, responses=A_JOB)
    def post(self, request: Request, corpus_id: int) -> Response:
        """Import word links for the sentence links that have the same text."""
        corpus, given = get_corpus(self.user, corpus_id, Role.REVIEWER), self.body(WordFilesSerializer)
        files = [File(given[name].name, given[name].read()) for name in ("source", "target", "links")]
        return started(exchanging.import_in_background(corpus, self.user, *files, replace=given["replace"]))


WORDS = "corpora/<int:corpus_id>/words/"

urlpatterns = [
    path("layers/<int:layer_id>/words/<int:key>/", WordsOfLink.as_view(), name="link_words"),
    path(f"{WORDS}index/", WordIndex.as_view(), name="word_index"),
    path(f"{WORDS}concordance/", Concordance.as_view(), name="concordance"),
    path(f"{WORDS}renderings/", Renderings.as_view(), name="renderings"),
    path(f"{WORDS}lexicon/", LexiconEntries.as_view(), name="lexicon"),
    path(f"{WORDS}scores/", WordScores.as_view(), name="word_scores"),
    path(f"{WORDS}links/", WordFiles.as_view(), name="word_files"),
]
