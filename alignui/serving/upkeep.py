"""The daily job: a backup first, then throwing out what has expired."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from aligners.methods.base import Progress
from alignui.accounts.models import OneTimeLink
from alignui.corpora import trash
from alignui.corpora.importing import uploads
from alignui.editor import layers
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.serving.backups import back_up_in_rotation
from alignui.serving.models import Receipt

TITLE = "Daily upkeep"
JOBS_KEPT = timedelta(days=30)


def latest() -> Job | None:
    return Job.objects.filter(corpus=None, user=None, title=TITLE).order_by("pk").last()


def ask_if_due() -> None:
    last = latest()
    wait = timedelta(hours=1) if last and last.state == Job.State.FAILED else timedelta(days=1)
    if not last or (not last.active and last.created_at < timezone.now() - wait):
        enqueue(keep_up, corpus=None, user=None, title=TITLE)


def keep_up(job: Job, progress: Progress) -> None:
    now = timezone.now()
    if connection.vendor == "sqlite":
        back_up_in_rotation("daily")
    trash.purge_expired()
    uploads.purge_expired()
    layers.purge_unfinished()
    Session.objects.filter(expire_date__lt=now).delete()
    OneTimeLink.objects.filter(expires_at__lt=now).delete()
    Receipt.objects.filter(expires_at__lt=now).delete()
    Job.objects.filter(ended_at__lt=now - JOBS_KEPT).delete()
