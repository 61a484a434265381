from __future__ import annotations

from collections.abc import Mapping, Sequence

from django.conf import settings
from django.db import models

from alignui.corpora.models import Corpus, Document
from alignui.corpora.spans import SpanLink
from alignui.runs import packing


def setting_text(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def settings_text(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {setting_text(value)}" for name, value in settings.items())


class Version(models.Model):
    """A method trained on a corpus's gold. With none active, the method uses its shipped weights."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="versions")
    method = models.CharField(max_length=40)
    number = models.PositiveIntegerField()
    is_active = models.BooleanField(default=False)
    imported_from = models.CharField(max_length=300, blank=True)
    document_count = models.PositiveIntegerField(default=0)
    link_count = models.PositiveIntegerField(default=0)
    rejected_count = models.PositiveIntegerField(default=0)
    trained_on = models.JSONField(default=dict, help_text="The gold layer's revision, by document.")
    # Cross-validation when it was made: itself, the shipped weights, and the version then active (0 if none was).
    f1 = models.FloatField(null=True)
    shipped_f1 = models.FloatField(null=True)
    rival_f1 = models.FloatField(null=True)
    rival_number = models.PositiveIntegerField(default=0)
    tested_links = models.PositiveIntegerField(default=0)
    tested_in_parts = models.BooleanField(default=False, help_text="Parts of documents were held out, not whole ones.")
    seconds = models.FloatField(default=0)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    model = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "method", "number"], name="one_version_a_number"),
            models.UniqueConstraint(
                fields=["corpus", "method"], condition=models.Q(is_active=True), name="one_active_version"
            ),
        ]

    @property
    def digits(self) -> int:
        """Enough decimals to show a difference that decided the matter."""
        scores = self.f1 or 0, self.rival_f1 or 0
        return next((digits for digits in (3, 4, 5) if len({round(each, digits) for each in scores}) > 1), 3)


class Setup(models.Model):
    """One way of aligning a corpus: a method with its parameters and weights, or an outside aligner."""

    class Kind(models.TextChoices):
        METHOD = "method"
        VOTE = "vote"
        OUTSIDE = "outside"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="setups")
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=10, choices=Kind.choices, default=Kind.METHOD)
    method = models.CharField(max_length=40)
    title = models.CharField(max_length=300)
    parameters = models.JSONField(default=dict, help_text="Those that differ from the method's defaults.")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="setups")
    seen = models.JSONField(default=list, help_text="Fingerprints of the texts on whose gold it was trained or tuned.")
    is_tuned = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False, help_text="Off the scoreboard, with its runs kept.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "key"], name="one_setup_a_key")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        changed = settings_text(self.parameters)
        return self.title + (", tuned" if self.is_tuned else "") + (f" ({changed})" if changed else "")

    @property
    def signature(self) -> str:
        """As the command line would name it; parameters that are not given have their defaults."""
        if self.kind != self.Kind.METHOD:
            return f"{self.kind}({self.title})"
        changed = ",".join(f"{name}={value}" for name, value in sorted(self.parameters.items()))
        return self.method + (f"@v{self.version.number}" if self.version else "") + (f"({changed})" if changed else "")


class Run(models.Model):
    """One setup's links for one document. They never change."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="runs")
    setup = models.ForeignKey(Setup, models.CASCADE, related_name="runs")
    links = models.BinaryField()
    explanations = models.BinaryField(null=True, help_text="Reasons and alternatives, for runs offered in the editor.")
    seconds = models.FloatField(null=True)
    gold_seen = models.PositiveIntegerField(null=True, help_text="The revision of this document's gold that it saw.")
    is_scored = models.BooleanField(default=True, help_text="It is its setup's latest run that saw none of that gold.")
    out_of_fold = models.BooleanField(default=False, help_text="Trained or tuned again without this document.")
    dictionary_size = models.PositiveIntegerField(default=0)
    release = models.CharField(max_length=20, help_text="Of alignui.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["document", "is_scored", "setup"], name="scored_runs")]

    @property
    def method(self) -> str:
        return self.setup.method

    def span_links(self) -> Sequence[SpanLink]:
        return packing.unpack_links(self.links, self.explanations)


class Statistics(models.Model):
    """What a method learnt from a corpus's texts, so that a few rows can be aligned without reading them again."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="statistics")
    method = models.CharField(max_length=40)
    sentence_count = models.PositiveIntegerField(help_text="The size of the corpus at the time.")
    created_at = models.DateTimeField(auto_now_add=True)
    arrays = models.BinaryField()


class Study(models.Model):
    """The latest look of its kind at how a method behaves on this corpus's gold."""

    class Kind(models.TextChoices):
        TUNING = "tuning"
        ROUNDS = "rounds"
        MARKERS = "markers"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="studies")
    method = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    outcome = models.JSONField()
    signature = models.TextField()
    made_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "method", "kind"], name="one_study_a_kind")]


class Schedule(models.Model):
    """When a corpus retrains by itself."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="schedule")
    every = models.PositiveIntegerField(default=250, help_text="Newly accepted links; 0 for never.")
    accepted_then = models.PositiveIntegerField(default=0, help_text="Accepted links at the last retraining.")
