"""What the endpoints of the language tools take and give."""

from rest_framework import serializers

from aligners.morphology.labels import LABELS, PARTS_OF_SPEECH
from alignui.language.models import KIND_CHOICES, NamePair, Suspect, Upload, WordCorrection


def labels() -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(list(LABELS)), default=list, max_length=len(LABELS))


class InLanguageSerializer(serializers.Serializer):
    lang = serializers.CharField(help_text="One of the corpus's two languages.")


class PassageSerializer(InLanguageSerializer):
    text = serializers.CharField(trim_whitespace=False)


class CurvePointSerializer(serializers.Serializer):
    """The draft's quality on held-out gold, after learning from `pairs` links."""

    source = serializers.CharField()  # type: ignore[assignment]
    pairs = serializers.IntegerField()
    tested = serializers.IntegerField()
    chrf = serializers.FloatField()
    bleu = serializers.FloatField()
    signature = serializers.CharField()
    perplexity = serializers.FloatField()
    unknown = serializers.FloatField()


class LanguageToolsSerializer(serializers.Serializer):
    trained_at = serializers.DateTimeField(allow_null=True)
    pairs = serializers.IntegerField()
    curve = CurvePointSerializer(many=True)


class NewLanguageUploadSerializer(InLanguageSerializer):
    file = serializers.FileField(help_text="Text in any format that a document may have, or CoNLL-U.")


class LanguageUploadSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="text or treebank")

    class Meta:
        model = Upload
        fields = ["id", "lang", "kind", "name", "sentences"]


class DraftSentenceSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    draft = serializers.CharField()
    paragraph = serializers.IntegerField()


class FluencySerializer(serializers.Serializer):
    unit = serializers.CharField()
    units = serializers.IntegerField()
    perplexity = serializers.FloatField()
    unknown = serializers.FloatField()


class SuffixSerializer(serializers.Serializer):
    form = serializers.CharField(allow_blank=True)
    labels = labels()


class AnalysedWordSerializer(serializers.Serializer):
    word = serializers.CharField()
    pos = serializers.CharField()
    lemma = serializers.CharField(source="analysis.lemma")
    suffixes = SuffixSerializer(many=True, source="analysis.suffixes")
    pieces = serializers.ListField(child=serializers.CharField(), help_text="Of the lemma, by the segmenter.")


class InflectionSerializer(InLanguageSerializer):
    lemma = serializers.CharField()
    labels = labels()
    word = serializers.CharField(read_only=True)


class CorrectedWordSerializer(InLanguageSerializer):
    word = serializers.CharField()


class WordCorrectionSerializer(serializers.ModelSerializer):
    pos = serializers.ChoiceField(list(PARTS_OF_SPEECH))
    labels = labels()

    class Meta:
        model = WordCorrection
        fields = ["lang", "word", "lemma", "pos", "labels"]


class FoundNameSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    kind = serializers.CharField()
    text = serializers.CharField(help_text="Without its suffixes.")


class NameCorrectionSerializer(InLanguageSerializer):
    name = serializers.CharField()
    kind = serializers.CharField(allow_blank=True, help_text=f"{', '.join(dict(KIND_CHOICES))}; blank takes it back.")


class NamePairSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text=f"{', '.join(dict(KIND_CHOICES))}. The last keeps a wrong pair out.")

    class Meta:
        model = NamePair
        fields = ["source", "target", "kind", "links", "checked"]
        read_only_fields = ["links", "checked"]


class GlossaryQuerySerializer(serializers.Serializer):
    search = serializers.CharField(default="", allow_blank=True, help_text="A name, in any script.")
    kind = serializers.CharField(default="", allow_blank=True)


class SuspectSerializer(serializers.ModelSerializer):
    side = serializers.IntegerField()

    class Meta:
        model = Suspect
        exclude = ["training"]
