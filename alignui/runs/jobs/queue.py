"""Asking for work, and calling it off."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.shortcuts import get_object_or_404

from aligners.errors import InputError
from alignui.corpora.access import Person, corpora_of, get_corpus
from alignui.corpora.models import Corpus, Role
from alignui.runs.jobs.models import Job

MOST_WAITING = 200


def enqueue(
    function: Callable[..., Any],
    *,
    corpus: Corpus | None,
    user: User | None,
    title: str,
    long: bool = False,
    **arguments: Any,
) -> Job:
    """Have a worker call `function(job, progress, **arguments)`, a module-level function with JSON arguments.

    What it returns is kept as the job's result; a string is also shown. It is called again if its worker dies, so it
    must store each piece in one transaction and be safe to repeat. Asking for what is already waiting gives that job.
    `long` is for work that may take over half a minute.
    """
    name = f"{function.__module__}.{function.__name__}"
    with transaction.atomic():
        waiting = Job.objects.filter(state=Job.State.WAITING, corpus=corpus, user=user)
        if same := waiting.filter(function=name, arguments=arguments).first():
            return same
        if waiting.count() >= MOST_WAITING:
            raise InputError(f"You have {MOST_WAITING} jobs waiting here. Let some finish, or cancel them.")
        # What it said last time would stand beside the new answer, and no longer be true.
        earlier = Job.objects.filter(state=Job.State.DONE, corpus=corpus, user=user, dismissed=False)
        earlier.filter(function=name, arguments=arguments).update(dismissed=True)
        job = Job.objects.create(
            corpus=corpus, user=user, title=title[:300], function=name, arguments=arguments, long=long
        )
    _announce(job)
    return job


def _announce(job: Job) -> None:
    if settings.REDIS_URL:
        from alignui.runs.jobs import redis_engine

        # If Redis is down the job waits in the database, and a worker announces it later.
        transaction.on_commit(lambda: redis_engine.announce(job), robust=True)


def jobs_of(user: Person) -> QuerySet[Job]:
    return Job.objects.filter(Q(corpus__in=corpora_of(user).values("pk")) | Q(corpus=None, user=user.pk or 0))


def get_job_to_change(user: Person, job_id: int) -> Job:
    """A job is in the hands of whoever asked for it, and of the corpus's reviewers."""
    job = get_object_or_404(jobs_of(user), pk=job_id)
    if job.corpus_id and job.user_id != user.pk:
        get_corpus(user, job.corpus_id, Role.REVIEWER)
    return job


def cancel(job: Job) -> None:
    this = Job.objects.filter(pk=job.pk)
    this.filter(state=Job.State.WAITING).update(state=Job.State.CANCELLED, ended_at=Now())
    this.filter(state=Job.State.RUNNING).update(cancelling=True)


def retry(job: Job) -> None:
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    anew = {"crashes": 0, "progress": 0, "message": "", "cancelling": False, "dismissed": False, "ended_at": None}
    if failed.update(state=Job.State.WAITING, **anew):
        _announce(job)


def dismiss(job: Job) -> None:
    Job.objects.filter(pk=job.pk).exclude(state__in=Job.ACTIVE).update(dismissed=True)
