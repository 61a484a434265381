from django.conf import settings
from django.db import models

from alignui.corpora.models import Document


class Assignment(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="assignments", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="assignments")
    independent = models.BooleanField(help_text="They work in a layer of their own, not in the gold.")
    assigned_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "user"], name="assigned_once")]
