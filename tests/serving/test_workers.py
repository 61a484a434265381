"""Real `alignui worker` processes, on both engines, sharing nothing with the test but the database."""

import os
import signal
import subprocess

import pytest
from redis import Redis

from alignui.runs.aligning import align_in_background
from alignui.runs.jobs import queue
from alignui.runs.jobs.models import Job
from benchmarks.harness import ALIGNUI
from benchmarks.server import environment_for
from benchmarks.services import wait_until
from tests.serving import tasks
from tests.serving.processes import children_of, is_alive, linux_only

pytestmark = linux_only


@pytest.fixture(params=["database", "redis"])
def engine(request, settings, environment):
    if request.param == "redis":
        settings.REDIS_URL = request.getfixturevalue("redis_server")
        Redis.from_url(settings.REDIS_URL).flushdb()
    return environment | {"REDIS_URL": settings.REDIS_URL, "ALIGNUI_JOB_SILENCE": "3"}


@pytest.fixture
def start_worker(engine, tmp_path):
    started = []

    def start(count=1):
        command = [*ALIGNUI, "worker", "--workers", str(count)]
        started.append(subprocess.Popen(command, env=environment_for(tmp_path / "elsewhere", engine)))
        return started[-1]

    yield start
    for process in started:
        process.send_signal(signal.SIGINT)
        process.wait(60)


@pytest.fixture
def ask(engine, corpus, owner):
    return lambda function, **arguments: queue.enqueue(function, corpus=corpus, user=owner, title="Test", **arguments)


def ended(job):
    return wait_until(lambda: Job.objects.filter(pk=job.pk).exclude(state__in=Job.ACTIVE).first())


def process_of(job):
    running = Job.objects.filter(pk=job.pk, state="running")
    return int(wait_until(lambda: running.values_list("doing", flat=True).first()))


def test_a_worker_elsewhere_aligns_a_document(start_worker, corpus, document, owner):
    start_worker()
    assert ended(align_in_background(corpus, [document], owner)).state == "done"
    assert document.layers.get().link_count >= 4


def test_a_killed_job_is_run_again_whole_but_not_for_ever(start_worker, ask, corpus, tmp_path):
    start_worker()
    file = tmp_path / "pid"
    job = ask(tasks.store_two_halves, file=str(file))
    os.kill(int(wait_until(lambda: file.exists() and file.read_text())), signal.SIGKILL)
    assert (ended(job).state, ended(job).crashes) == ("done", 1)
    assert sorted(corpus.dictionary.values_list("source", flat=True)) == ["first", "second"]

    hopeless = ended(ask(tasks.crash))
    assert hopeless.state == "failed"
    assert "cut short twice" in hopeless.message and "memory" not in hopeless.message


def test_another_machine_takes_over_from_a_killed_one(start_worker, ask, tmp_path):
    first = start_worker()
    job = ask(tasks.wait_for_file, file=str(tmp_path / "go"))
    process_of(job)
    children = children_of(first.pid)
    first.kill()
    wait_until(lambda: not any(map(is_alive, children)))
    (tmp_path / "go").touch()
    start_worker()
    assert ended(job).state == "done"
    assert ended(job).result["niceness"] > os.nice(0) or os.nice(0) == 19


def test_long_jobs_starve_no_short_one_and_can_be_cancelled(start_worker, ask, tmp_path):
    worker = start_worker(2)
    polite, deaf, last = (
        ask(tasks.wait_for_file, long=True, file=str(tmp_path / name), listening=name != "deaf")
        for name in ("polite", "deaf", "last")
    )
    process_of(polite)
    assert ended(ask(tasks.add, first=2, second=3)).result == 5
    for job in (polite, deaf):
        process_of(job)
        queue.cancel(job)
        assert ended(job).state == "cancelled"

    process_of(last)
    worker.send_signal(signal.SIGINT)
    assert worker.wait(60) == 0
    last.refresh_from_db()
    assert (last.state, last.crashes) == ("waiting", 0)


@pytest.mark.parametrize("engine", ["redis"], indirect=True)
def test_a_job_outlives_the_loss_of_redis_data(start_worker, ask, engine):
    job = ask(tasks.add, first=1, second=1)
    redis = Redis.from_url(engine["REDIS_URL"])
    assert redis.llen("rq:queue:alignui-short") == 1
    redis.flushdb()
    start_worker()
    assert ended(job).result == 2


def test_a_worker_refuses_an_empty_database(alignui):
    result = alignui("worker")
    assert result.returncode == 2
    assert "DATABASE_URL" in result.stderr


def test_a_job_can_write_while_it_reads_and_someone_else_has_written(start_worker, ask, corpus, tmp_path):
    for word in "abcde":
        corpus.dictionary.create(source=word, target=word)
    start_worker()
    job = ask(tasks.write_while_reading, file=str(tmp_path / "go"))
    process_of(job)
    corpus.dictionary.filter(source="a").delete()
    (tmp_path / "go").touch()
    assert (ended(job).state, ended(job).crashes, ended(job).result) == ("done", 0, list("abcde"))


def test_a_failure_is_recorded_whatever_the_job_did_to_its_connection(start_worker, ask):
    start_worker()
    job = ended(ask(tasks.break_the_connection))
    assert (job.state, job.crashes, job.message) == ("failed", 0, "That file is empty.")
