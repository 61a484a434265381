"""What is worked out from a corpus's gold layers. All of it can be made again; people's word links are in `stored`."""

from django.db import models

from alignui.corpora.models import Corpus
from alignui.editor.models import Layer

LONGEST_WORD = 200


class WordModel(models.Model):
    """What the word aligner last learnt from a corpus."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    learnt = models.BinaryField(null=True)
    learnt_at = models.DateTimeField(null=True)
    release = models.CharField(max_length=40, blank=True, help_text="Another may cut words or stems otherwise.")
    link_count = models.PositiveIntegerField(default=0, help_text="The size of the corpus then; 0 asks to learn again.")
    corrections = models.PositiveIntegerField(default=0, help_text="How many were made since.")
    edition = models.BigIntegerField(default=0, help_text="Of the lexicon that is shown.")


class IndexedLayer(models.Model):
    layer = models.OneToOneField(Layer, models.CASCADE, primary_key=True, related_name="indexed")
    revision = models.PositiveIntegerField()


class IndexedLink(models.Model):
    """A link as the index last saw it."""

    place = models.BigIntegerField(primary_key=True, help_text="Its layer and key: see reading.place_of.")
    layer = models.ForeignKey(Layer, models.CASCADE, related_name="+")
    fingerprint = models.BigIntegerField()
    word_links = models.TextField(help_text="In Pharaoh form.")


class Segment(models.Model):
    """A part of the concordance's index. A link that changes is struck out here and indexed in a new segment."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    ready = models.BooleanField(default=False)
    places = models.BinaryField(help_text="Of its links, in order; 0 where one is struck out.")


class Bucket(models.Model):
    """Where some stems occur in a segment: see postings."""

    segment = models.ForeignKey(Segment, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    postings = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["segment", "number"], name="one_bucket_a_number")]


class Translation(models.Model):
    """An entry of the lexicon: two stems, each shown as a short and common form."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    edition = models.BigIntegerField()
    source = models.CharField(max_length=LONGEST_WORD)
    target = models.CharField(max_length=LONGEST_WORD)
    source_stem = models.BigIntegerField(help_text="See postings.code_of.")
    target_stem = models.BigIntegerField()
    count = models.PositiveIntegerField()
    forward = models.FloatField(help_text="The share of the source word's occurrences that are linked to the target.")
    backward = models.FloatField()
    examples = models.JSONField(help_text="The places of a few links.")

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "edition", "-count", "id"], name="commonest_translations"),
            models.Index(fields=["corpus", "edition", "source_stem"], name="translations_by_source"),
            models.Index(fields=["corpus", "edition", "target_stem"], name="translations_by_target"),
        ]


class Scorecard(models.Model):
    """The models' last scores against a corpus's accepted word links."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    made_at = models.DateTimeField(auto_now=True)
    pair_count = models.PositiveIntegerField()
    signature = models.TextField()
    rows = models.JSONField(help_text="A model, a variant of it, and the counts of a WordScore.")
