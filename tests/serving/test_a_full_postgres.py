"""A real PostgreSQL on a small disk of its own, which fills up while someone edits."""

import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from alignui.serving.faults import DATABASE_AWAY, DISK_FULL
from benchmarks import services
from benchmarks.server import Server
from tests.factories import KANNADA, TELUGU
from tests.serving.conftest import service
from tests.serving.processes import linux_only

pytestmark = linux_only


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "none", folder], capture_output=True).returncode:
            pytest.skip("Making a small disk needs the right to mount one.")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def postgres(disk):
    yield from service(lambda: services.scratch_postgres(disk))


def fill(file):
    with suppress(OSError), file.open("ab", buffering=0) as filling:
        while filling.write(bytes(4096)):
            pass


def new_layer(visitor):
    corpus = visitor.post("/api/corpora/", json={"name": "Full", "source_lang": "te", "target_lang": "kn"}).json()
    documents = f"/api/corpora/{corpus['id']}/documents/"
    visitor.post(documents, json={"source_text": " ".join(TELUGU), "target_text": " ".join(KANNADA)})
    (layer,) = services.wait_until(
        lambda: [each["gold_layer"] for each in visitor.get(documents).json()["results"] if each["gold_layer"]]
    )
    return f"/api/layers/{layer}/"


def test_changes_are_refused_in_words_and_none_is_lost(disk, postgres, tmp_path):
    environment = {"DATABASE_URL": postgres}
    with Server(tmp_path, environment=environment) as server:
        visitor = server.sign_in()
        layer = new_layer(visitor)
        link = visitor.get(f"{layer}links/").json()["results"][0]
        saved = []

        def comment_until_refused(most=500):
            for _ in range(most):
                change = {"kind": "flag", "seen": [link | {"version": None}], "comment": os.urandom(1000).hex()}
                if not (answer := visitor.post(f"{layer}operations/", json=change)).ok:
                    return answer.status_code, answer.json()["detail"]
                saved.append(change["comment"])

        def stored():
            return visitor.get(layer).json()["revision"], visitor.get(f"{layer}links/").json()["results"][0]["comment"]

        assert not comment_until_refused(1)
        fill(disk / "filling")
        assert comment_until_refused() == (507, DISK_FULL)
        assert stored() == (len(saved), saved[-1])
        (disk / "filling").unlink()
        assert not comment_until_refused(1)
        assert stored() == (len(saved), saved[-1])

        # With no room for the next file of its log, PostgreSQL stops altogether.
        fill(disk / "filling")
        with suppress(psycopg.Error), psycopg.connect(postgres, autocommit=True) as database:
            for _ in range(20):
                database.execute("SELECT pg_logical_emit_message(true, '', ''), pg_switch_wal()")
        assert comment_until_refused() == (503, DATABASE_AWAY)
        assert DATABASE_AWAY in visitor.get("/").text
        (disk / "filling").unlink()
        (folder,) = disk.iterdir()
        services.wait_until(lambda: not (folder / "postmaster.pid").exists() or visitor.get(layer).ok)
        with services.postgres_on(folder, postgres):
            services.wait_until(lambda: visitor.get(layer).ok)
            assert stored() == (len(saved), saved[-1])
            assert not comment_until_refused(1)
