"""What the language tools store: what people gave them, and what they learnt."""

from django.db import models

from aligners.morphology.labels import PARTS_OF_SPEECH
from aligners.text.names.rules import KINDS, NOT_A_NAME
from alignui.corpora.models import Corpus, Side
from alignui.editor.models import Layer

KIND_CHOICES = [*KINDS.items(), (NOT_A_NAME, "Not a name")]


class Training(models.Model):
    """One training of a corpus's tools. It is used once it is complete, and then replaces the one before."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="language_trainings")
    created_at = models.DateTimeField(auto_now_add=True)
    complete = models.BooleanField(default=False)
    accepted = models.PositiveIntegerField(help_text="How many links the corpus had accepted.")
    pairs = models.PositiveIntegerField(help_text="How many of them it learnt from.")
    curve = models.JSONField(null=True, help_text="aligners.translation.quality.Point rows, once they are measured.")


class Part(models.Model):
    """A part of an aligners.toolkit.Toolkit, as packed arrays."""

    training = models.ForeignKey(Training, models.CASCADE, related_name="parts", db_index=False)
    name = models.CharField(max_length=40)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["training", "name"], name="one_part_a_name")]


class Upload(models.Model):
    class Kind(models.TextChoices):
        TEXT = "text", "Text"
        TREEBANK = "treebank", "Treebank"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="language_uploads")
    lang = models.CharField(max_length=12)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    name = models.CharField(max_length=300)
    sentences = models.PositiveIntegerField()
    content = models.TextField(help_text="A sentence to a line, or CoNLL-U.")
    created_at = models.DateTimeField(auto_now_add=True)


class WordCorrection(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="word_corrections", db_index=False)
    lang = models.CharField(max_length=12)
    word = models.CharField(max_length=200, help_text="Its match key.")
    lemma = models.CharField(max_length=200)
    pos = models.CharField(max_length=6, choices=PARTS_OF_SPEECH.items())
    labels = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "lang", "word"], name="one_analysis_a_word")]


class NameCorrection(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="name_corrections", db_index=False)
    lang = models.CharField(max_length=12)
    name = models.CharField(max_length=200, help_text="Its key: see aligners.text.names.finder.name_key.")
    kind = models.CharField(max_length=12, choices=KIND_CHOICES)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "lang", "name"], name="one_kind_a_name")]


class NamePair(models.Model):
    """An entry of the glossary. Training replaces the ones that nobody has checked."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="name_pairs", db_index=False)
    source = models.CharField(max_length=200)
    target = models.CharField(max_length=200)
    kind = models.CharField(max_length=12, choices=KIND_CHOICES, help_text="“Not a name” keeps a wrong pair out.")
    links = models.PositiveIntegerField(default=0)
    checked = models.BooleanField(default=False)
    search_key = models.TextField(help_text="Both names by sound, so that they can be typed in any script.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "source", "target"], name="one_entry_a_pair")]


class Suspect(models.Model):
    """A sentence that looked damaged. It is listed for as long as its text stays the same."""

    training = models.ForeignKey(Training, models.CASCADE, related_name="suspects")
    layer = models.ForeignKey(Layer, models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField(choices=Side.choices)
    start = models.PositiveIntegerField()
    text = models.TextField()
    word = models.TextField()
    word_start = models.PositiveIntegerField()
    reason = models.CharField(max_length=100)
    surprise = models.FloatField()

    @property
    def key(self) -> int:
        """Its place, as the editor's addresses give it."""
        return 2 * self.start + self.side

    @property
    def around(self) -> tuple[str, str]:
        return self.text[: self.word_start], self.text[self.word_start + len(self.word) :]


class RightSpelling(models.Model):
    """A suspected word that a person found to be right."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="right_spellings")
    word = models.TextField()
