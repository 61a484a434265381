import os
import re
import signal
import socket
import stat
import subprocess
import sys

import pytest
from django.db import connection
from django.templatetags.static import static

from alignui.runs.jobs.models import Job
from benchmarks.harness import ROOT
from benchmarks.server import Server, Visitor, environment_for
from benchmarks.services import wait_until
from tests.serving.processes import children_of, is_alive, linux_only

HTTPS = "https://align.example.org"


@linux_only
def test_from_an_empty_folder_to_a_forgotten_password(tmp_path, alignui):
    data = tmp_path / "data"
    with Server(data) as server:
        assert server.url.startswith("http://127.0.0.1:")
        stranger = Visitor(server.url)
        assert "/sign-in/" in stranger.get("/").url
        assert "Nothing here" in stranger.get("/no-such-page/").text  # not Django's debugging page
        assert stranger.get(static("css/base.css")).ok
        assert stranger.get("/sign-in/", headers={"Host": "elsewhere.example"}).status_code == 400

        owner = server.sign_in()
        assert owner.get("/people/").ok
        assert stranger.get(re.search(r"/welcome/\S+", server.output)[0]).status_code == 410

        link = alignui("reset-password", "--port", server.port).stdout.split()[-1].removeprefix(server.url)
        stranger.get(link)
        stranger.post(link, data=dict.fromkeys(("new_password1", "new_password2"), "quite another one"))
        assert "/sign-in/" in owner.get("/").url
        assert server.sign_in(password="quite another one").get("/people/").ok

        wait_until(lambda: list(data.glob("backups/daily-*.sqlite3")))
        children = children_of(server.process.pid)
        assert len(children) >= 2
        assert server.stop(signal.SIGINT) == 0
        wait_until(lambda: not any(map(is_alive, children)))
    assert server.output.endswith("Stopped.\n")
    assert not (data / "alignui.log").exists()
    for name in ("secret-key", "alignui.sqlite3", "backups"):
        assert not stat.S_IMODE((data / name).stat().st_mode) & 0o077


@linux_only
def test_nothing_outlives_a_killed_server(serve, owner):
    server = serve("--processes", "2", "--workers", "1")
    assert "/welcome/" not in server.output
    wait_until(lambda: len(children_of(server.process.pid)) >= 3)  # with multiprocessing's own helper
    children = children_of(server.process.pid)
    server.stop(signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, children)))


@linux_only
def test_a_shared_server_has_several_processes_and_on_postgres_its_jobs_take_only_idle_time(serve, owner):
    server = serve("--workers", "1", ALIGNUI_URL="http://localhost")
    wait_until(lambda: len(children_of(server.process.pid)) == 5)  # with multiprocessing's own helper

    def worker():
        return [pid for pid in children_of(server.process.pid) if os.getpriority(os.PRIO_PROCESS, pid) > os.nice(0)]

    (pid,) = wait_until(worker)
    if connection.vendor == "sqlite":
        wait_until(lambda: Job.objects.exclude(state="waiting").exists())
        assert os.sched_getscheduler(pid) != os.SCHED_IDLE
    else:
        wait_until(lambda: os.sched_getscheduler(pid) == os.SCHED_IDLE)


def test_a_taken_port_is_explained(alignui):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = alignui("serve", "--no-browser", "--port", port)
    assert result.returncode == 2
    assert f"Port {port} is taken" in result.stderr


@pytest.mark.parametrize(("name", "value"), [("ALIGNUI_URL", "align.example.org"), ("DATABASE_URL", "mysql://a/b")])
def test_a_wrong_setting_is_named(alignui, name, value):
    result = alignui("serve", "--no-browser", "--port", 0, **{name: value})
    assert result.returncode == 2
    assert result.stderr.startswith(f"alignui: {name} must look like")


def test_behind_https(serve, owner):
    server = serve("--workers", "0", ALIGNUI_URL=HTTPS)
    proxy = Visitor(server.url)
    proxy.headers["Host"] = "align.example.org"
    assert proxy.get("/sign-in/", allow_redirects=False).headers["Location"] == f"{HTTPS}/sign-in/"
    response = proxy.get("/sign-in/", headers={"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"})
    assert "max-age" in response.headers["Strict-Transport-Security"]
    assert "Secure" in response.headers["Set-Cookie"]


def test_manage_py(tmp_path):
    def manage(*arguments, **more):
        environment = environment_for(tmp_path, more)
        result = subprocess.run(
            [sys.executable, ROOT / "manage.py", *arguments], env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    assert "no issues" in manage("check", "--deploy", "--fail-level", "WARNING", ALIGNUI_URL=HTTPS)
    assert "test_manage_py" in manage("test", "--collect-only", "-q", __file__)
    manage("migrate")
    manage("createsuperuser", "--noinput", "--username=asha", "--email=", DJANGO_SUPERUSER_PASSWORD="a good one")
    manage("migrate", "sessions", "zero")
    (backup,) = tmp_path.glob("backups/before-migration-*.sqlite3")
    assert b"asha" in backup.read_bytes()
