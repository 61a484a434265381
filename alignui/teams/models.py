from django.conf import settings
from django.db import models

from alignui.corpora.models import Document
from alignui.editor.models import Layer


class Assignment(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="assignments", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="assignments")
    independent = models.BooleanField(help_text="They work in a layer of their own, not in the gold.")
    assigned_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "user"], name="assigned_once")]


class Settlement(models.Model):
    """What a reviewer decided about one passage. Rows are only added: `adjudication` says which of them hold."""

    class Choice(models.TextChoices):
        AGREED = "agreed"  # the link that everybody made, taken with all such links
        VERSION = "version"  # one person's version, chosen from among those shown
        GOLD = "gold"  # the gold's own links
        UNRECORDED = "unrecorded"  # see UnrecordedSettling

    gold = models.ForeignKey(Layer, models.CASCADE, related_name="settlements", db_index=False)
    key = models.BigIntegerField(help_text="Of the passage.")
    choice = models.CharField(max_length=10, choices=Choice.choices)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Of the version.",
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    at = models.DateTimeField(null=True)
    operation = models.PositiveIntegerField(help_text="Its number in the gold's history; 0 if made before a revision.")
    versions_digest = models.CharField(max_length=16, help_text="Of the versions that were chosen between.")
    gold_digest = models.CharField(max_length=16, help_text="Of the gold as the decision left it.")
    remarks_digest = models.CharField(max_length=16, help_text="Of the flags and comments that the gold was given.")
    links = models.JSONField(default=list, help_text="The keys of the gold's links that it was about.")
    wording = models.JSONField(default=list, help_text="The corrections and marks that came with a version.")
    replaced = models.JSONField(default=list, help_text="The gold's own links that made way, to be shown and put back.")

    class Meta:
        indexes = [models.Index(fields=["gold", "key"], name="settlements_by_passage")]

    @classmethod
    def standing(cls, gold: Layer) -> models.QuerySet["Settlement"]:
        """Those that are not undone, the oldest first."""
        undone = gold.operations.exclude(undone_by=None).values("number")
        return gold.settlements.exclude(operation__in=undone).order_by("pk")


class UnrecordedSettling(models.Model):
    """The operations of a layer that were settled by a release that recorded no decisions."""

    layer = models.OneToOneField(Layer, models.CASCADE, related_name="+")
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
