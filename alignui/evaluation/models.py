from __future__ import annotations

from django.conf import settings
from django.db import models

from alignui.corpora.models import Corpus, Document
from alignui.editor.models import Layer
from alignui.runs.models import Run


class GoldCard(models.Model):
    """What a gold layer held when it was last read. Like RunCard, it can always be worked out again."""

    layer = models.OneToOneField(Layer, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=80)
    reviewed = models.PositiveIntegerField(help_text="Two-sided links in reviewed stretches or settled audit samples.")
    audited = models.PositiveIntegerField(help_text="Those of them that only an audit brought in.")
    one_sided = models.PositiveIntegerField()
    in_bulk = models.PositiveIntegerField()
    picked = models.PositiveIntegerField(help_text="Accepted one by one, but in no reviewed stretch.")
    days = models.JSONField(help_text="How many of the accepted links were last changed on each day.")


class RunCard(models.Model):
    """A run's counts against the gold that `stamp` names: arrays whose types `cards` declares."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="card")
    stamp = models.CharField(max_length=80)
    counts = models.BinaryField()
    blocks = models.BinaryField()
    levels = models.BinaryField()
    found = models.BinaryField()


class Audit(models.Model):
    """A random sample of the links that nobody has looked at."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="audits")
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="audits")
    population = models.PositiveIntegerField()
    bulk_only = models.BooleanField(default=False, help_text="Of exported links accepted in bulk; so never scored.")
    is_settled = models.BooleanField(default=False, help_text="All of its links are gold now, the wrong ones mended.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class AuditItem(models.Model):
    audit = models.ForeignKey(Audit, models.CASCADE, related_name="items")
    layer = models.ForeignKey(Layer, models.SET_NULL, null=True, related_name="+")
    source = models.JSONField()
    target = models.JSONField()
    is_right = models.BooleanField(null=True)
    is_skipped = models.BooleanField(default=False, help_text="Its document went before it was checked.")

    @classmethod
    def scored(cls) -> models.QuerySet[AuditItem]:
        """Those whose gold is a fair sample to score methods on."""
        return cls.objects.filter(audit__is_settled=True, audit__bulk_only=False, is_skipped=False)
