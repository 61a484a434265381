"""A fixed cast, their corpus, and a real browser."""

import os
import shutil
import threading
import time

import pytest
from django.conf import settings as django_settings
from django.contrib.auth.models import User
from django.core.signals import request_finished, request_started
from django.test import Client
from hypothesis import HealthCheck, settings
from playwright.sync_api import Error, expect, sync_playwright

from alignui.corpora.documents import create_corpus
from alignui.corpora.models import Member, Role
from tests.factories import make_document

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)

PASSWORD = "a long test password"


def person(name, corpus=None, role=None, **extra):
    user = User.objects.create_user(name, password=PASSWORD, **extra)
    if corpus:
        Member.objects.create(corpus=corpus, user=user, role=role)
    return user


@pytest.fixture
def owner(db):
    return person("owner", is_superuser=True)


@pytest.fixture
def corpus(owner):
    corpus = create_corpus(owner, "Magazine", "te", "kn")
    corpus.role = Role.OWNER
    return corpus


@pytest.fixture
def reviewer(corpus):
    return person("reviewer", corpus, Role.REVIEWER)


@pytest.fixture
def annotator(corpus):
    return person("annotator", corpus, Role.ANNOTATOR)


@pytest.fixture
def viewer(corpus):
    return person("viewer", corpus, Role.VIEWER)


@pytest.fixture
def outsider(db):
    return person("outsider")


@pytest.fixture
def document(corpus):
    return make_document(corpus)


@pytest.fixture
def client_of(db):
    def signed_in(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture(scope="session")
def browser():
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=program, channel=None if program else "chrome")
        except Error:
            if program or os.environ.get("CI"):
                raise
            pytest.skip("Neither Chromium nor Chrome is installed. Install one, or set CHROMIUM to its path.")
        yield chromium
        chromium.close()


@pytest.fixture
def quiet_at_the_end(transactional_db):
    """A page polls until it is closed. Emptying the tables under its last request would deadlock on PostgreSQL."""
    answering = set()

    def started(environ, **_):
        if "SERVER_SOFTWARE" in environ:  # the live server's, not the test client's
            answering.add(threading.current_thread())

    def finished(**_):
        answering.discard(threading.current_thread())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    quiet_turns = 0
    while quiet_turns < 3:
        time.sleep(0.05)
        quiet_turns = 0 if any(thread.is_alive() for thread in list(answering)) else quiet_turns + 1


@pytest.fixture
def page_of(browser, live_server, quiet_at_the_end, client_of):
    """Opens a browser tab as a person. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def open_tab(user, **options):
        context = browser.new_context(base_url=live_server.url, viewport={"width": 1280, "height": 800}, **options)
        contexts.append(context)
        if user:
            name = django_settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client_of(user).cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(page_of, owner):
    return page_of(owner)
