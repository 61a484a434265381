from __future__ import annotations

from django.conf import settings
from django.db import models
from django.urls import reverse

FOLDS = 5


class Side(models.IntegerChoices):
    SOURCE = 0
    TARGET = 1
    PIVOT = 2


class Role(models.IntegerChoices):
    """Each role may do what the ones before it may."""

    VIEWER = 1
    ANNOTATOR = 2
    REVIEWER = 3
    OWNER = 4


class Corpus(models.Model):
    name = models.CharField(max_length=200)
    source_lang = models.CharField(max_length=12)
    target_lang = models.CharField(max_length=12)
    description = models.TextField(blank=True)
    abbreviations = models.JSONField(default=list, blank=True)
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    role: int  # of the person for whom `access` fetched it

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:corpus", args=[self.pk])

    @property
    def langs(self) -> tuple[str, str]:
        return self.source_lang, self.target_lang

    @property
    def can_annotate(self) -> bool:
        return self.role >= Role.ANNOTATOR

    @property
    def can_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def can_manage(self) -> bool:
        return self.role >= Role.OWNER

    def live_documents(self) -> models.QuerySet[Document]:
        return self.documents.filter(deleted_at=None)


class Member(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "user"], name="one_role_in_a_corpus")]


class Document(models.Model):
    class Status(models.TextChoices):
        TO_DO = "to_do", "To do"
        IN_PROGRESS = "in_progress", "In progress"
        DONE = "done", "Done"
        REVIEWED = "reviewed", "Reviewed"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    title = models.CharField(max_length=300)
    source = models.CharField(max_length=500, blank=True)
    genre = models.CharField(max_length=100, blank=True)
    date = models.DateField(null=True, blank=True)
    licence = models.CharField(max_length=200, blank=True)
    fold = models.PositiveSmallIntegerField(help_text="Never changes, so a score never rests on gold that was seen.")
    status = models.CharField(max_length=12, choices=Status.choices, default=Status.TO_DO)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("editor:document", args=[self.pk])


class Text(models.Model):
    """One language's text as imported, with its first split. It never changes; `texts` reads and writes it."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="texts")
    side = models.PositiveSmallIntegerField(choices=Side.choices)
    lang = models.CharField(max_length=12)
    length = models.PositiveIntegerField()
    sentence_count = models.PositiveIntegerField()
    split = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "side"], name="one_text_a_side")]


class TextChunk(models.Model):
    """A fixed number of a text's code points, so that a window can be read without the rest."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="chunks", db_index=False)
    number = models.PositiveIntegerField()
    content = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "number"], name="one_chunk_a_place")]


class DictionaryEntry(models.Model):
    """A pair of words that a person uploaded, confirmed or turned down."""

    class Verdict(models.TextChoices):
        UPLOADED = "uploaded"
        CONFIRMED = "confirmed"
        REJECTED = "rejected"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="dictionary")
    source = models.CharField(max_length=200)
    target = models.CharField(max_length=200)
    verdict = models.CharField(max_length=10, choices=Verdict.choices)

    class Meta:
        # A person's verdict stands beside the uploaded entry for the same words, and never in its place.
        constraints = [
            models.UniqueConstraint(fields=["corpus", "source", "target"], condition=condition, name=name)
            for name, condition in (
                ("uploaded_once", models.Q(verdict="uploaded")),
                ("one_verdict_a_pair", ~models.Q(verdict="uploaded")),
            )
        ]
