"""Files that wait for a person to look at their preview, and which document a revision replaced."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from alignui.corpora.models import Corpus, Document


class Lines(models.TextChoices):
    RUNNING = "running", "Find the sentences for me"
    SENTENCES = "sentences", "Each line is one sentence"
    PARALLEL = "parallel", "The lines are already aligned: each translates the same line of the other text"


class Upload(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    lines = models.CharField(max_length=10, choices=Lines.choices, default=Lines.RUNNING)
    pivot_lang = models.CharField(max_length=12, blank=True)
    refused = models.JSONField(default=list, help_text="Why some files were not taken at all.")
    problems = models.JSONField(default=list, help_text="Why some files could not be sorted into parts.")
    unpaired = models.JSONField(default=list)
    choices = models.JSONField(default=dict, help_text="What was typed and ticked in its preview: see choices.")
    is_ready = models.BooleanField(default=False, help_text="Its preview is up to date.")
    is_closed = models.BooleanField(default=False, help_text="It is being stored, and has no preview any more.")
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, related_name="+")
    changed_at = models.DateTimeField(auto_now=True)

    def get_absolute_url(self) -> str:
        return reverse("importing:preview", args=[self.corpus_id, self.pk])

    @property
    def stamp(self) -> str:
        """Tells one state of its preview from another."""
        return str(self.changed_at.timestamp())


class StagedFile(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files", db_index=False)
    name = models.CharField(max_length=500)
    size = models.PositiveIntegerField()
    is_apart = models.BooleanField(default=False, help_text="A person undid its pairing, so its name pairs it no more.")
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "name"], name="one_file_a_name")]


class Part(models.Model):
    """Files that belong together."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    group = models.JSONField(help_text="A formats.batch.Group.")
    by_hand = models.BooleanField(default=False)
    is_read = models.BooleanField(default=False)
    error = models.TextField(blank=True)


class Draft(models.Model):
    """A document as it would be stored."""

    part = models.ForeignKey(Part, models.CASCADE, related_name="drafts")
    title = models.CharField(max_length=300)
    source_count = models.PositiveIntegerField()
    target_count = models.PositiveIntegerField()
    link_count = models.PositiveIntegerField()
    has_equal_lines = models.BooleanField(default=False)
    notes = models.JSONField()
    warnings = models.JSONField(help_text="A draft that has any is left out, unless the person insists.")
    opening = models.JSONField(help_text="The first rows of its preview.")
    stamp = models.TextField(blank=True, default="", help_text="Of a revision: the work that its notes were made from.")


class Contents(models.Model):
    """A draft's texts and links, apart from it because SQLite copies a whole row to change any of it."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="contents")
    packed = models.BinaryField()


class Replacement(models.Model):
    """Leads a page that was left open on an old version to the new one."""

    old = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="replacements")
    new = models.OneToOneField(Document, models.CASCADE, related_name="replaces")
    split_again = models.JSONField(
        default=list, help_text="Side, start and end of the sentences that Split again made, whose history is not here."
    )
