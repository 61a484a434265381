"""RQ as the engine. Redis carries only job numbers, so losing it loses nothing."""

from functools import cache

from django.conf import settings
from django.db import close_old_connections
from redis import Redis
from rq import Queue, SimpleWorker, get_current_job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from alignui.runs.jobs import running
from alignui.runs.jobs.models import Job


class Worker(SimpleWorker):
    """Needs neither fork nor SIGALRM, which Windows lacks, and leaves stopping to the supervisor."""

    death_penalty_class = TimerDeathPenalty

    def _install_signal_handlers(self) -> None:
        pass

    def execute_job(self, job, queue) -> None:  # type: ignore[no-untyped-def]
        super().execute_job(job, queue)
        self._stop_requested = queue == _queue(long=True)  # a new process hands the memory back


@cache
def _queue(*, long: bool) -> Queue:
    redis = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2)
    return Queue("alignui-long" if long else "alignui-short", connection=redis, serializer=JSONSerializer)


def announce(job: Job) -> None:
    _queue(long=job.long).enqueue(
        perform, job.pk, job_id=f"alignui-{job.pk}", job_timeout=-1, result_ttl=0, failure_ttl=3600
    )


def announce_missing() -> None:
    """Jobs that were released, or that Redis never got. One announced twice is still claimed once."""
    if waiting := list(Job.objects.filter(state=Job.State.WAITING).order_by("pk").only("long")):
        queued = {*_queue(long=False).job_ids, *_queue(long=True).job_ids}
        for job in waiting:
            if f"alignui-{job.pk}" not in queued:
                announce(job)


def perform(job_id: int) -> None:
    close_old_connections()
    message = get_current_job()
    if message and (job := running.claim(job_id, str(message.worker_name))):
        running.run(job)


def work(name: str, *, short_only: bool) -> None:
    queues = [_queue(long=False)] if short_only else [_queue(long=False), _queue(long=True)]
    Worker(queues, name=name, connection=queues[0].connection, serializer=JSONSerializer).work(logging_level="WARNING")
