"""Real processes on the test's own database, so that a test can arrange and inspect it directly."""

import os
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from benchmarks import services
from benchmarks.harness import ALIGNUI
from benchmarks.server import Server, Visitor, environment_for


def service(start):
    try:
        with start() as url:
            yield url
    except services.NotInstalled as missing:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def postgres_server():
    yield from service(services.postgres_server)


@pytest.fixture(scope="session")
def redis_server():
    yield from service(services.redis_server)


@pytest.fixture
def empty_postgres(postgres_server):
    with services.empty_database(postgres_server) as url:
        yield url


@pytest.fixture
def environment(transactional_db):
    """What leads a process to the test's database. It shares no folder with the test."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return {"DATABASE_URL": url, "ALIGNUI_SECRET_KEY": settings.SECRET_KEY}


@pytest.fixture
def serve(environment, tmp_path):
    with ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(
            Server(tmp_path / "server", *options, environment=environment | more)
        )


@pytest.fixture
def visitor_of(client_of):
    def signed_in(server, user):
        visitor = Visitor(server.url)
        visitor.cookies.set(settings.SESSION_COOKIE_NAME, client_of(user).session.session_key)
        visitor.get("/account/")
        return visitor

    return signed_in


@pytest.fixture
def alignui(tmp_path):
    """Runs a command to its end, on a data folder of its own unless told otherwise."""

    def run(*arguments, data="data", **environment):
        command = [*ALIGNUI, *map(str, arguments)]
        variables = environment_for(tmp_path / data, environment)
        return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=300)

    return run
