"""What the editor stores. Nothing here is numbered in order, so an edit never renumbers anything."""

from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from alignui.corpora.models import Document, Side

# A proposal less sure than this deserves a look.
DOUBTFUL_BELOW = 0.8


class State(models.TextChoices):
    UNALIGNED = "unaligned", "Not aligned yet"
    PROPOSED = "proposed", "Proposed"
    PINNED = "pinned", "Changed, not yet accepted"
    ACCEPTED = "accepted", "Accepted"
    NOT_TEXT = "not_text", "Not text"  # one sentence that belongs to no link, such as a running header


class How(models.TextChoices):
    SINGLY = "singly", "one by one"
    READ = "read", "as read"
    PICKED = "picked", "after being picked out for a look"
    AUDIT = "audit", "in an audit"
    BULK = "bulk", "in bulk"
    IMPORT = "import", "by import"
    ADJUDICATION = "adjudication", "by adjudication"


class Mark(models.TextChoices):
    LOOSE = "loose"
    PARTIAL = "partial"
    MISTRANSLATED = "mistranslated"


class Layer(models.Model):
    """A working alignment of a document: its gold, or one person's own, which others may not see."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="layers")
    is_gold = models.BooleanField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="layers")
    started_from = models.ForeignKey("runs.Run", models.SET_NULL, null=True, related_name="+")
    proposals = models.BooleanField(default=True, help_text="Without them, no method ever speaks in this layer.")
    closed = models.BooleanField(default=False, help_text="A personal layer that is handed in can only be read.")
    revision = models.PositiveIntegerField(default=0, help_text="The number of the last operation.")
    link_count = models.IntegerField(default=0)
    accepted_count = models.IntegerField(default=0)
    doubtful_count = models.IntegerField(default=0)
    changed_count = models.IntegerField(default=0, help_text="Links that are changed, but not yet accepted.")
    flagged_count = models.IntegerField(default=0)
    changed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document"], condition=Q(is_gold=True), name="one_gold_layer"),
            models.UniqueConstraint(fields=["document", "owner"], name="one_layer_a_person"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("editor:layer", args=[self.pk])


class Link(models.Model):
    """One row of the editor. `rows.Row` is its value, and only `store` writes it."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="links", db_index=False)
    key = models.BigIntegerField(help_text="Names the link by its first sentence: see rows.key_of.")
    source = models.JSONField()
    target = models.JSONField()
    state = models.CharField(max_length=10, choices=State.choices)
    confidence = models.FloatField(null=True)
    reasons = models.JSONField()
    alternatives = models.JSONField()
    run_id = models.BigIntegerField(null=True, help_text="The run that proposed it; none after a realignment.")
    how = models.CharField(max_length=12, choices=How.choices, blank=True)
    accepted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    mark = models.CharField(max_length=14, choices=Mark.choices, blank=True)
    flagged = models.BooleanField()
    comment = models.TextField(blank=True)
    words = models.JSONField(null=True, help_text="Word links, in a form that only the words app reads.")
    version = models.PositiveIntegerField(help_text="The operation that made it so. Undo brings the old one back.")
    # The rest follows from the above, and is stored to be searched.
    doubtful = models.BooleanField()
    source_count = models.PositiveIntegerField()
    target_count = models.PositiveIntegerField()
    place = models.BigIntegerField(help_text="Orders the rows by the source: see places.")
    target_place = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "key"], name="one_link_a_key")]
        indexes = [
            models.Index(fields=["layer", "place"], name="links_by_source"),
            models.Index(fields=["layer", "target_place"], name="links_by_target"),
            models.Index(fields=["layer", "place", "confidence"], condition=Q(doubtful=True), name="doubtful_links"),
            models.Index(fields=["layer", "place"], condition=Q(flagged=True), name="flagged_links"),
            models.Index(fields=["layer", "place"], condition=Q(state=State.PINNED.value), name="changed_links"),
            models.Index(fields=["layer"], condition=Q(words__isnull=False), name="links_with_words"),
        ]


class Sentence(models.Model):
    """A sentence as one layer has it, after that layer's cuts, joins and corrections."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="sentences", db_index=False)
    side = models.PositiveSmallIntegerField(choices=Side.choices)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField(help_text="Equals the start for a line that a person added.")
    text = models.TextField()
    original = models.TextField(null=True, help_text="Set only if the text was corrected.")
    label = models.TextField(help_text="Its number: 42, or 42a after a cut.")
    paragraph = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    link_key = models.BigIntegerField()
    search_key = models.TextField(null=True, help_text="The text as it is searched, where that differs.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "side", "start"], name="one_sentence_a_start")]


class Operation(models.Model):
    """An entry of a layer's log. Only `undone_by` ever changes."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="operations", db_index=False)
    number = models.PositiveIntegerField()
    uid = models.CharField(max_length=64, help_text="Made by the client, so that a request sent twice applies once.")
    fingerprint = models.CharField(
        max_length=64, blank=True, default="", help_text="Of the edit that came with the uid. Old entries have none."
    )
    client = models.CharField(max_length=64, blank=True, help_text="The browser tab that sent it.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    kind = models.CharField(max_length=30)
    summary = models.TextField()
    key = models.BigIntegerField(null=True, help_text="Of the link that it chiefly concerns.")
    reverses = models.PositiveIntegerField(null=True, help_text="The operation that an undo or a redo concerns.")
    undone_by = models.PositiveIntegerField(null=True)
    change = models.BinaryField(help_text="The links before and after: see changes.Change.")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["layer", "number"], name="one_operation_a_number"),
            models.UniqueConstraint(fields=["layer", "uid"], name="applied_once"),
        ]
        indexes = [models.Index(fields=["layer", "user", "undone_by", "number"], name="undo_stack")]


class Rejection(models.Model):
    """A link that a person broke up. It lasts as long as that operation is not undone."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="rejections", db_index=False)
    operation = models.PositiveIntegerField()
    key = models.BigIntegerField()
    source = models.JSONField()
    target = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["layer", "key"], name="rejections_by_link")]


class Bookmark(models.Model):
    """Where a person left off."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "user"], name="one_bookmark_a_person")]
