from django.conf import settings
from django.db import models

from alignui.corpora.models import Corpus, Role


class OneTimeLink(models.Model):
    """Stands in for e-mail: whoever holds the link may do one thing, once."""

    class Purpose(models.TextChoices):
        FIRST_ACCOUNT = "first_account"
        INVITATION = "invitation"
        PASSWORD = "password"

    digest = models.CharField(max_length=64, unique=True, help_text="Of the token, which is never stored.")
    purpose = models.CharField(max_length=15, choices=Purpose.choices)
    name = models.CharField(max_length=150, blank=True, help_text="Whom an invitation is for.")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role.choices, null=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="password_links")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="links_made")
    expires_at = models.DateTimeField()
