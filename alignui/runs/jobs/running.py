"""Claiming a job and running it."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import Error, InterfaceError, OperationalError, connection
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from aligners.errors import InputError
from alignui.runs.jobs.models import Job
from alignui.serving.faults import DISK_FULL, is_database_away, is_disk_full

logger = logging.getLogger(__name__)

REPORT_EVERY = 0.5
RECORD_AGAIN_AFTER = 2
PATIENCE = 5  # seconds that a cancelled job has to stop by itself


class Cancelled(BaseException):
    """Not an Exception, so that a job which carries on past a bad file does not carry on past this."""


class Reporter:
    """A job's `progress`. A call only notes the news: a thread stores it, outside the job's own transactions."""

    def __init__(self, job: Job, *, threaded: bool) -> None:
        self.mine = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, worker=job.worker)
        self.threaded = threaded
        self.news = self.stored = (0.0, "")
        self.cancelled_at: float | None = None

    def __call__(self, share: float, doing: str) -> None:
        self.news = (min(max(float(share), 0), 1), _storable(doing[:300]))
        if not self.threaded:
            self.exchange()
        if self.cancelled_at:
            raise Cancelled

    def exchange(self) -> None:
        if not self.cancelled_at and not self.mine.filter(cancelling=False).exists():
            self.cancelled_at = time.monotonic()
        if (news := self.news) != self.stored:
            self.mine.update(progress=news[0], doing=news[1])
            self.stored = news

    def end(self, state: Job.State, **fields: Any) -> None:
        """The job may have left its connection broken, and the database may be busy, away or full for a while.

        A worker therefore tries until it succeeds. If it gave up, the job would be run again as one that had crashed.
        """
        while True:
            try:
                self.mine.update(state=state, ended_at=Now(), **fields)
                return
            except (OperationalError, InterfaceError) as error:
                if not self.threaded:
                    raise
                logger.warning("A job's end could not be recorded, and is tried again shortly: %s", error)
                connection.close()
                time.sleep(RECORD_AGAIN_AFTER)

    @contextmanager
    def in_thread(self) -> Iterator[None]:
        ended = threading.Event()

        def report() -> None:
            while not ended.wait(REPORT_EVERY):
                try:
                    self.exchange()
                except Error:
                    connection.close()
                if self.cancelled_at and time.monotonic() > self.cancelled_at + PATIENCE:
                    os._exit(1)  # the database rolls back, and the supervisor starts a new worker
            connection.close()

        threading.Thread(target=report, daemon=True).start()
        try:
            yield
        finally:
            ended.set()


def claim(job_id: int, worker: str) -> Job | None:
    """Of all the workers that try for a job, one gets it."""
    waiting = Job.objects.filter(pk=job_id, state=Job.State.WAITING)
    if waiting.update(state=Job.State.RUNNING, worker=worker, seen_at=Now(), progress=0, doing=""):
        return Job.objects.select_related("corpus", "user").filter(pk=job_id).first()
    return None


def claim_next(worker: str, *, short_only: bool = False) -> Job | None:
    waiting = Job.objects.filter(state=Job.State.WAITING, **({"long": False} if short_only else {}))
    for job_id in waiting.order_by("pk").values_list("pk", flat=True)[:10]:
        if job := claim(job_id, worker):
            return job
    return None


def run(job: Job, *, threaded: bool = True) -> Exception | None:
    """Run a claimed job and record how it ended. Gives back the error, if it was one that nobody foresaw."""
    reporter = Reporter(job, threaded=threaded)
    try:
        with reporter.in_thread() if threaded else nullcontext():
            result = import_string(job.function)(job, reporter, **job.arguments)
        message = _storable(result) if isinstance(result, str) else ""
        reporter.end(Job.State.DONE, progress=1, result=message or result, message=message)
    except Cancelled:
        reporter.end(Job.State.CANCELLED)
    except InputError as error:
        reporter.end(Job.State.FAILED, message=_storable(str(error)))
    except Exception as error:
        logger.exception("Job %s (%s) failed", job.pk, job.function)
        reporter.end(Job.State.FAILED, message=_explain(error))
        return error
    return None


def _storable(text: str) -> str:
    """A message may quote a file's name or contents, with characters that a database refuses."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _explain(error: Exception) -> str:
    if is_disk_full(error):
        return DISK_FULL
    if is_database_away(error):
        return "The connection to the database was lost. Everything saved before is safe. Try again."
    if getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return "The database was kept busy by other work for over a minute. Try again."
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs, or try fewer documents at a time."
    return "This is a fault in alignui, not in your texts. The details are in alignui.log, in the data folder."


def run_waiting() -> list[Job]:
    """Run every waiting job here and now, for tests and commands. An unforeseen error is raised."""
    jobs: list[Job] = []
    while job := claim_next(f"process-{os.getpid()}"):
        if error := run(job, threaded=False):
            raise error
        jobs.extend(Job.objects.filter(pk=job.pk))
    return jobs
