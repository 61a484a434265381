from django.db import models


class Receipt(models.Model):
    """A request that is being handled, or the answer that it got, for the same request if it comes again."""

    digest = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64, default="", help_text="Of what the request said.")
    status = models.PositiveSmallIntegerField(null=True)
    headers = models.JSONField(default=dict)
    cookies = models.JSONField(default=list)
    content = models.BinaryField(default=b"")
    expires_at = models.DateTimeField()
