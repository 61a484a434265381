from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from aligners.errors import InputError
from alignui.runs.jobs import queue, recovery, running
from alignui.runs.jobs.models import Job
from tests.serving import tasks


@pytest.fixture
def ask(corpus, owner):
    return lambda function, **arguments: queue.enqueue(function, corpus=corpus, user=owner, title="Sum", **arguments)


def test_a_job_keeps_its_result(ask):
    ask(tasks.add, first=2, second=3)
    (job,) = running.run_waiting()
    assert (job.state, job.result, job.progress) == ("done", 5, 1)


def test_asking_twice_makes_one_job(ask):
    assert ask(tasks.add, first=2, second=3) == ask(tasks.add, first=2, second=3) != ask(tasks.add, first=2, second=4)


def test_the_queue_has_a_limit(ask, monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING", 1)
    ask(tasks.refuse)
    with pytest.raises(InputError, match="waiting"):
        ask(tasks.crash)


def test_only_one_worker_gets_a_job(ask):
    job = ask(tasks.refuse)
    assert running.claim(job.pk, "first")
    assert not running.claim(job.pk, "second")


def test_bad_input_is_explained_and_can_be_tried_again(ask, corpus, owner, client_of):
    job = ask(tasks.refuse)
    running.run_waiting()
    client = client_of(owner)
    assert "That file is empty." in client.get(reverse("jobs:panel", args=[corpus.pk])).text
    assert "Waiting its turn" in client.post(reverse("jobs:retry", args=[job.pk])).text
    running.run_waiting()
    assert "That file is empty." not in client.post(reverse("jobs:dismiss", args=[job.pk])).text


def test_a_fault_fails_the_job_without_showing_its_details(ask):
    job = ask(tasks.break_down)
    with pytest.raises(KeyError):
        running.run_waiting()
    job.refresh_from_db()
    assert job.state == "failed"
    assert "secret detail" not in job.message


def test_a_failure_is_recorded_whatever_its_message_quotes(ask):
    ask(tasks.quote_a_bad_name)
    assert [(job.state, job.message) for job in running.run_waiting()] == [("failed", "a?.txt is empty.")]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite minds.")
def test_any_test_fails_that_writes_while_an_iterator_is_open(ask):
    ask(tasks.refuse), ask(tasks.crash)
    with pytest.raises(AssertionError, match="iterator"):
        for job in Job.objects.iterator(1):
            queue.cancel(job)


def test_a_job_that_failed_as_it_was_being_cancelled_can_be_tried_again(ask):
    job = ask(tasks.add, first=1, second=1)
    Job.objects.update(state="failed", cancelling=True)
    queue.retry(job)
    assert [job.state for job in running.run_waiting()] == ["done"]


def test_cancelling(ask):
    queue.cancel(ask(tasks.refuse))
    ask(tasks.cancel_itself)
    running.run_waiting()
    assert list(Job.objects.values_list("state", "message")) == [("cancelled", "")] * 2


def test_a_silent_worker_loses_its_job_and_cannot_finish_it_later(ask):
    job = running.claim(ask(tasks.add, first=1, second=1).pk, "far away")
    recovery.vouch_for(["here"])
    assert Job.objects.get().state == "running"
    Job.objects.update(seen_at=timezone.now() - timedelta(minutes=5))
    recovery.vouch_for(["here"])
    running.run(job, threaded=False)
    assert Job.objects.get().state == "waiting"


def test_a_laptop_that_slept_keeps_its_job(ask):
    running.claim(ask(tasks.refuse).pk, "here")
    Job.objects.update(seen_at=timezone.now() - timedelta(hours=8))
    recovery.vouch_for(["here"])
    assert Job.objects.get().state == "running"


def test_the_page_follows_a_job_and_can_cancel_it(page, ask, corpus):
    job = running.claim(ask(tasks.refuse).pk, "here")
    page.goto(reverse("teams:assignments", args=[corpus.pk]))
    Job.objects.update(progress=0.4, doing="Adding up")
    expect(page.locator("#jobs")).to_contain_text("40% · Adding up")
    page.locator("#jobs").get_by_role("button", name="Cancel").click()
    expect(page.locator("#jobs")).to_contain_text("Stopping")
    with page.expect_navigation():
        recovery.release(recovery.running_on([job.worker]), crashed=False)
    expect(page.locator("#jobs")).to_have_text("")
