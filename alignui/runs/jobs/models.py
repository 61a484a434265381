from django.conf import settings
from django.db import models

from alignui.corpora.models import Corpus


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.WAITING, State.RUNNING)

    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="jobs")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="jobs")
    title = models.CharField(max_length=300)
    function = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    long = models.BooleanField(default=False, help_text="One worker takes no long jobs, so short ones never starve.")

    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING, db_index=True)
    progress = models.FloatField(default=0)
    doing = models.CharField(max_length=300, blank=True)
    message = models.TextField(blank=True, help_text="Why it failed, or what it has to say when done.")
    result = models.JSONField(null=True)
    cancelling = models.BooleanField(default=False)
    dismissed = models.BooleanField(default=False)

    worker = models.CharField(max_length=40, blank=True)
    crashes = models.PositiveSmallIntegerField(default=0)
    seen_at = models.DateTimeField(null=True, help_text="When its worker was last known to be alive.")
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE
