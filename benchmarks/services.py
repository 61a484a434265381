"""PostgreSQL and Redis for tests and benchmarks: those that the environment names, or scratch ones on loopback.

`python -m benchmarks.services COMMAND...` runs a command with DATABASE_URL set to an empty PostgreSQL database.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psycopg
from redis import Redis, RedisError

_USER = "nobody" if os.name == "posix" and os.geteuid() == 0 else None  # PostgreSQL refuses to run as root


class NotInstalled(RuntimeError):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition: Callable[[], Any], seconds: float = 120) -> Any:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not so after {seconds} s.")
        time.sleep(0.05)
    return result


@contextmanager
def postgres_server() -> Iterator[str]:
    given = os.environ.get("DATABASE_URL", "")
    with nullcontext(given) if given.startswith("postgres") else scratch_postgres() as url:
        yield url


@contextmanager
def empty_database(server: str) -> Iterator[str]:
    name = f"alignui_scratch_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def redis_server() -> Iterator[str]:
    """Never REDIS_URL itself, whose queues may be a real installation's."""
    if given := os.environ.get("ALIGNUI_TEST_REDIS_URL"):
        yield given
        return
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    with _running([_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]):
        wait_until(lambda: _answers(Redis.from_url(url).ping, RedisError))
        yield url


@contextmanager
def scratch_postgres(inside: Path | None = None) -> Iterator[str]:
    url = f"postgres://alignui@127.0.0.1:{free_port()}/postgres"
    with tempfile.TemporaryDirectory(prefix="alignui-postgres-", dir=inside or (_USER and "/tmp")) as folder:
        if _USER:
            shutil.chown(folder, _USER)
        create = [_program("initdb"), "-U", "alignui", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N", folder]
        subprocess.run(create, user=_USER, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with postgres_on(Path(folder), url):
            yield url


@contextmanager
def postgres_on(folder: Path, url: str) -> Iterator[None]:
    start = [_program("postgres"), "-D", str(folder), "-h", "127.0.0.1", "-p", str(urlsplit(url).port), "-k", ""]
    with _running(start, user=_USER, cwd=folder):
        wait_until(lambda: _answers(lambda: psycopg.connect(url).close(), psycopg.OperationalError))
        yield


@contextmanager
def _running(command: list[str], **options: Any) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield
        finally:
            process.send_signal(signal.SIGINT)


def _program(name: str) -> str:
    debian = [str(path) for path in sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))]
    if found := shutil.which(name) or (debian and debian[-1]):
        return found
    raise NotInstalled(f"{name} is not installed.")


def _answers(ask: Callable[[], object], silence: type[Exception]) -> bool:
    try:
        ask()
    except silence:
        return False
    return True


if __name__ == "__main__":
    with postgres_server() as server, empty_database(server) as database:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": database})
    sys.exit(status)
