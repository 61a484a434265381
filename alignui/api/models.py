from django.conf import settings
from django.db import models


class Token(models.Model):
    """Lets a program act as a person. Only its digest is kept, so a backup gives nobody access."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True)
