"""What becomes of a job whose worker has gone."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from alignui.runs.jobs.models import Job

RETRIES = 1
CRASHED = (
    "It was cut short twice: each time, the process that ran it stopped without saying why. "
    "Try again. If it stops again, alignui.log, in the data folder, may tell more."
)


def running_on(workers: Collection[str]) -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.RUNNING, worker__in=workers)


def release(jobs: QuerySet[Job], *, crashed: bool) -> None:
    """Put running jobs back in the queue, unless they were being cancelled or keep bringing their worker down."""
    if not jobs.exists():
        return
    jobs.filter(cancelling=True).update(state=Job.State.CANCELLED, ended_at=Now())
    if crashed:
        jobs.filter(crashes__gte=RETRIES).update(state=Job.State.FAILED, message=CRASHED, ended_at=Now())
    jobs.update(state=Job.State.WAITING, worker="", progress=0, crashes=F("crashes") + int(crashed))


def vouch_for(workers: Collection[str]) -> None:
    """Say that these workers are alive, and release the jobs of those for which nobody has said so lately."""
    if running_on(workers).exists():
        running_on(workers).update(seen_at=Now())
    # The database's clock, since those of the workers' machines may differ.
    silent = Job.objects.filter(state=Job.State.RUNNING, seen_at__lt=Now() - timedelta(seconds=settings.JOB_SILENCE))
    release(silent.exclude(worker__in=workers), crashed=True)
