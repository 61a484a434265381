import errno

import pytest
from django.test import Client
from django.urls import reverse

from alignui.teams import work


@pytest.fixture
def failing_with(owner, client_of, monkeypatch):
    def fetch(error, **headers):
        def fail(user):
            raise error

        monkeypatch.setattr(work, "work_of", fail)
        client = client_of(owner)
        client.raise_request_exception = False
        return client.get(reverse("teams:my_work"), headers=headers)

    return fetch


def test_a_fault_keeps_its_details_to_the_log(failing_with):
    response = failing_with(KeyError("secret detail"))
    assert response.status_code == 500
    assert "alignui.log" in response.text
    assert "secret detail" not in response.text


def test_a_script_gets_plain_words(failing_with):
    response = failing_with(OSError(errno.ENOSPC, "No space left on device"), **{"HX-Request": "true"})
    assert (response.status_code, response["Content-Type"]) == (507, "text/plain; charset=utf-8")


def test_a_refusal_names_the_role_that_is_needed(corpus, viewer, client_of):
    assert "role of owner" in client_of(viewer).get(reverse("corpora:settings", args=[corpus.pk])).text


def test_a_form_without_its_token_is_explained(db):
    response = Client(enforce_csrf_checks=True).post("/sign-in/")
    assert response.status_code == 403
    assert "Reload the page" in response.text


def test_a_null_character_is_refused(corpus, owner, client_of):
    assert client_of(owner).get(corpus.get_absolute_url(), {"search": "a\0"}).status_code == 400


def test_a_request_past_a_limit_is_told_the_limit(corpus, owner, client_of, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 2
    response = client_of(owner).post(reverse("teams:assign", args=[corpus.pk]), {"document": [1, 2, 3]})
    assert response.status_code == 400
    assert "over 2 items" in response.text
