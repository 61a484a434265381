"""A real server, edited over HTTP as the page does it, in bad circumstances."""

import os
import random
import re
import signal
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from django.db import connection
from django.urls import reverse

from aligners.errors import InputError
from alignui.corpora.models import Corpus, Role
from alignui.corpora.texts import read_texts
from alignui.editor.edits import Undo
from alignui.editor.layers import start_layer
from alignui.editor.operations import apply
from alignui.serving.faults import DISK_FULL
from benchmarks.server import environment_for
from benchmarks.services import free_port, wait_until
from tests.conftest import person
from tests.editor.helpers import rows, span_links
from tests.editor.test_invariants import check_stored_form
from tests.factories import KANNADA, TELUGU, make_document
from tests.serving.processes import linux_only

KILLS = 50


def new_layer(corpus):
    document = make_document(corpus, TELUGU * 10, KANNADA * 12)
    return start_layer(document, span_links(document, [((n,), (n,), 0.7) for n in range(60)]))


def change(kind, *links, **fields):
    seen = [{"source": link.source, "target": link.target} for link in links]
    return {"id": uuid.uuid4().hex, "kind": kind, "seen": seen, **fields}


def send(visitor, user, layer, change):
    return visitor.post(reverse("editor:changes", args=[layer.pk]), json={"user": user.pk, "changes": [change]})


def random_change(chance, links):
    at = chance.randrange(len(links) - 1)
    link = links[at]
    side = int(not link.source)
    return chance.choice(
        [
            change("accept", link),
            change("merge", link, links[at + 1]),
            change("split", link, source=1, target=0),
            change("flag", link, comment=str(chance.random())),
            change("correct", link, side=side, start=link[side][0][0], text=str(chance.random())),
            change("cut", link, side=side, start=link[side][0][0], at=3),
            change("undo"),
        ]
    )


class Annotator:
    """Edits until the server goes, and sends the unanswered change again when it is back."""

    def __init__(self, user, layer):
        self.user, self.layer, self.chance = user, layer, random.Random(user.username)
        self.start, self.acknowledged, self.unanswered = rows(layer), set(), None

    def edit(self, visitor, links):
        while True:
            self.unanswered = self.unanswered or random_change(self.chance, links)
            try:
                (result,) = send(visitor, self.user, self.layer, self.unanswered).json()["results"]
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                return
            if result["ok"] and "message" in result:
                self.acknowledged.add(self.unanswered["id"])
            self.unanswered = None


@linux_only
def test_killing_the_server_fifty_times(environment, corpus, visitor_of, tmp_path):
    annotators = [Annotator(person(name, corpus, Role.ANNOTATOR), new_layer(corpus)) for name in "abc"]
    chance, port, visitors = random.Random(0), free_port(), []
    command = [sys.executable, "-m", "tests.serving.restarting"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(command, env=environment_for(tmp_path, environment), **pipes) as starter,
        ThreadPoolExecutor(len(annotators)) as threads,
    ):
        for _ in range(KILLS):
            print(f"serve --no-browser --workers 0 --port {port}", file=starter.stdin, flush=True)
            pid = int(starter.stdout.readline())
            try:
                assert "running" in starter.stdout.readline() + starter.stdout.readline()
                server = SimpleNamespace(url=f"http://127.0.0.1:{port}")
                visitors = visitors or [visitor_of(server, each.user) for each in annotators]
                links = [rows(each.layer) for each in annotators]
                connection.close()  # so that the next server is the first to open what this one leaves
                before = sum(len(each.acknowledged) for each in annotators)
                editing = threads.map(Annotator.edit, annotators, visitors, links)
                wait_until(lambda before=before: sum(len(each.acknowledged) for each in annotators) > before + 1)
                time.sleep(chance.random() / 10)
            finally:
                os.kill(pid, signal.SIGKILL)
            assert starter.stdout.readline() == "ended\n"
            list(editing)

    assert not (tmp_path / "alignui.log").exists()
    for each in annotators:
        stored = dict(each.layer.operations.values_list("uid", "number"))
        assert each.acknowledged <= set(stored) <= each.acknowledged | {each.unanswered["id"]}
        check_stored_form(each.layer, read_texts(each.layer.document))
        assert sorted(stored.values()) == list(range(1, each.layer.revision + 1))
        with pytest.raises(InputError, match="othing"):
            while apply(each.layer, each.user, Undo()):
                pass
        assert rows(each.layer) == each.start


def test_requests_sent_twice_at_once_are_applied_once(serve, corpus, owner, visitor_of):
    layer, server = new_layer(corpus), serve("--workers", "0", "--processes", "2")
    visitor = visitor_of(server, owner)
    links = rows(layer)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', visitor.get(reverse("corpora:new")).text)[1]
    form = {"name": "Once", "source_lang": "en", "target_lang": "ta"}

    def four_times(request):
        with ThreadPoolExecutor(4) as threads:
            return list(threads.map(lambda _: request(), range(4)))

    for each in (change("merge", *links[:2]), change("merge", *links[50:52]), change("undo")):
        answers = four_times(partial(send, visitor, owner, layer, each))
        assert all(answer.json()["results"][0]["ok"] for answer in answers)
    assert list(layer.operations.order_by("number").values_list("undone_by", flat=True)) == [None, 3, None]

    post = partial(visitor.post, reverse("corpora:new"), allow_redirects=False)
    by_browser = partial(post, data=form | {"csrfmiddlewaretoken": token})
    by_program = partial(post, data=form, headers={"Idempotency-Key": "first"})
    for count, request in enumerate((by_browser, by_program), 1):
        answers = four_times(request)
        assert len({answer.headers["Location"] for answer in answers}) == 1
        assert Corpus.objects.filter(name="Once").count() == count


@linux_only
@pytest.mark.skipif(connection.vendor != "sqlite", reason="the limit would not reach PostgreSQL's own files")
def test_a_full_disk(serve, corpus, owner, visitor_of):
    """The server's files may not grow, which is how a full disk looks to it."""
    import resource

    layer, server = new_layer(corpus), serve("--workers", "0")
    visitor, link = visitor_of(server, owner), rows(layer)[0]
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or a log that earlier tests grew would be reused
    room = Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size + 200_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    visitor.headers["Sec-Fetch-Dest"] = "empty"
    comments = []
    for number in range(1000):
        last = change("flag", link, comment=f"Comment {number}")
        if not (answer := send(visitor, owner, layer, last)).ok:
            break
        comments.append(last["comment"])
    assert (answer.status_code, answer.text) == (507, DISK_FULL)
    assert (rows(layer)[0].comment, layer.operations.count()) == (comments[-1], len(comments))
    assert visitor.get(corpus.get_absolute_url()).ok

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert send(visitor, owner, layer, last).ok
    assert rows(layer)[0].comment == last["comment"]
    check_stored_form(layer, read_texts(layer.document))
    assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]
