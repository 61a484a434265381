from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from alignui.accounts import links
from tests.conftest import PASSWORD


def sign_in(name="owner", password=PASSWORD, address="192.0.2.1", **more):
    return Client().post("/sign-in/", {"username": name, "password": password, **more}, REMOTE_ADDR=address)


def lock_out(settings):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in("OWNER" if attempt % 2 else "Owner", "a guess")


def test_letter_case_of_the_name_does_not_count(owner):
    assert sign_in(" Owner").url == "/"
    assert "do not match" in sign_in(password="wrong").text


def test_signing_in_never_leads_to_another_site(owner):
    assert sign_in(next="https://elsewhere.example/").url == "/"
    assert sign_in(next="/my-work/").url == "/my-work/"


def test_guessing_is_stopped_for_a_while_and_for_the_guesser_only(owner, annotator, settings):
    lock_out(settings)
    refused = sign_in()
    assert refused.status_code == 429
    assert "Wait 10 minutes" in refused.text
    assert sign_in("annotator").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert sign_in().status_code == 302

    lock_out(settings)
    assert sign_in(address="192.0.2.2").status_code == 302


def test_a_new_password_ends_a_lockout(owner, client, settings):
    lock_out(settings)
    client.post(links.password_path(owner), dict.fromkeys(("new_password1", "new_password2"), "newly chosen words"))
    assert sign_in(password="newly chosen words").status_code == 302


def test_changing_the_password_signs_other_browsers_out(owner, client_of):
    here, there = client_of(owner), client_of(owner)
    new = dict.fromkeys(("new_password1", "new_password2"), "newly chosen words")
    assert here.post("/account/", {"old_password": "wrong", **new}).status_code == 200
    here.post("/account/", {"old_password": PASSWORD, **new})
    assert (here.get("/").status_code, there.get("/").status_code) == (200, 302)


@pytest.mark.parametrize("header", [{"HX-Request": "true"}, {"Sec-Fetch-Dest": "empty"}])
def test_a_script_is_told_that_it_is_signed_out(db, client, header):
    response = client.get("/", headers=header)
    assert response.status_code == 401
    assert response.text.startswith("You have been signed out")


def test_an_expired_session_or_a_closed_account_lets_nobody_in(owner, annotator, client_of):
    expired, closed = client_of(owner), client_of(annotator)
    assert (expired.get("/").status_code, closed.get("/").status_code) == (200, 200)
    Session.objects.filter(pk=expired.session.session_key).update(expire_date=timezone.now())
    User.objects.filter(pk=annotator.pk).update(is_active=False)
    assert (expired.get("/").status_code, closed.get("/").status_code) == (302, 302)


def test_a_session_stored_by_djangos_own_engine_still_serves(owner, client_of, settings):
    ours, settings.SESSION_ENGINE = settings.SESSION_ENGINE, "django.contrib.sessions.backends.db"
    client = client_of(owner)
    settings.SESSION_ENGINE = ours
    assert client.get("/").status_code == 200
