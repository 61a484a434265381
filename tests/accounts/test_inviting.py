import re
import socket
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from aligners.errors import InputError
from alignui.accounts import links, people, tickets
from alignui.accounts.models import OneTimeLink
from alignui.corpora.documents import create_corpus
from alignui.corpora.models import Role
from alignui.editor.layers import start_layer
from tests.teams.helpers import accept_all

ACCOUNT = {"first_name": "ಆಶಾ ರಾವ್", "username": "asha", "password1": "three odd words", "password2": "three odd words"}


def link_in(response):
    return re.search(r"/welcome/[\w-]+/", response.text)[0]


@pytest.fixture
def invitation(owner, corpus, client_of):
    form = {"name": "Asha", "corpus": corpus.pk, "role": Role.REVIEWER}
    return link_in(client_of(owner).post(reverse("accounts:people"), form, follow=True))


def test_an_invitation_makes_one_account_with_its_role(invitation, corpus, client):
    assert "Magazine" in client.get(invitation).text
    assert "Magazine" in client.post(invitation, ACCOUNT | {"is_superuser": "on"}, follow=True).text
    asha = User.objects.get(username="asha")
    assert (asha.memberships.get().role, asha.is_superuser) == (Role.REVIEWER, False)
    assert Client().post(invitation, ACCOUNT | {"username": "second"}).status_code == 410


def test_two_who_open_one_link_at_once_cannot_both_use_it(invitation):
    first, second = (links.find(invitation.split("/")[2]) for _ in range(2))
    links.use(first, User(username="first"))
    with pytest.raises(InputError):
        links.use(second, User(username="second"))


@pytest.mark.parametrize("slip", [{"username": "OWNER"}, {"password1": "password", "password2": "password"}])
def test_a_slip_does_not_spend_the_link(invitation, client, slip):
    assert "field-error" in client.post(invitation, ACCOUNT | slip).text
    assert client.post(invitation, ACCOUNT).status_code == 302


def test_the_database_does_not_hold_the_link(invitation):
    assert invitation.split("/")[2] not in str(list(OneTimeLink.objects.values()))


def test_an_invitation_expires(invitation, client):
    OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(invitation).status_code == 410


def test_an_invitation_can_be_withdrawn(invitation, owner, client_of, client):
    client_of(owner).post(reverse("accounts:withdraw", args=[OneTimeLink.objects.get().pk]))
    assert client.get(invitation).status_code == 410


def test_nobody_invites_to_a_corpus_that_is_not_theirs(owner, outsider, client_of):
    theirs = create_corpus(outsider, "Private", "en", "ta")
    client_of(owner).post(reverse("accounts:people"), {"name": "Me again", "corpus": theirs.pk, "role": Role.OWNER})
    assert not OneTimeLink.objects.exists()


def test_the_first_link_dies_once_there_is_an_owner(db, client):
    path = links.first_account_path()
    User.objects.create_superuser("other")
    assert client.post(path, ACCOUNT).status_code == 410
    assert links.first_account_path() is None


def test_removing_a_person_keeps_their_work_and_their_corpora(owner, annotator, document, client_of):
    theirs, browser = create_corpus(annotator, "Theirs", "en", "ta"), client_of(annotator)
    layer = start_layer(document)
    accept_all(layer, annotator)
    pending = links.password_path(annotator)

    assert "Theirs" in client_of(owner).post(reverse("accounts:remove", args=[annotator.pk]), follow=True).text
    assert Client().get(pending).status_code == 410
    assert theirs.members.get().user == owner
    assert layer.links.filter(accepted_by=annotator).count() == layer.link_count > 0

    back = link_in(client_of(owner).post(reverse("accounts:reset_password", args=[annotator.pk]), follow=True))
    assert browser.get("/").status_code == 302
    assert browser.post(back, dict.fromkeys(("new_password1", "new_password2"), "three odd words")).status_code == 302
    assert browser.get("/").status_code == 200


def test_the_last_administrator_cannot_go(owner):
    with pytest.raises(InputError):
        people.remove(owner, by=owner)
    with pytest.raises(InputError):
        people.set_administrator(owner, False, by=owner)


def test_a_link_made_on_the_server_itself_names_it_for_the_network(client_of, owner, settings):
    def made():
        form = {"name": "Asha", "role": 2}
        return client_of(owner).post("/people/", form, headers={"Host": "localhost:8000"}, follow=True)

    assert "works only on this computer" in made().text
    settings.ALLOWED_HOSTS = ["*"]
    assert made().context["url"].startswith(f"http://{socket.gethostname()}:8000/welcome/")


def test_reloading_shows_the_same_link_and_makes_no_other(owner, annotator, client_of):
    browser = client_of(owner)
    for address in ("/people/", reverse("accounts:reset_password", args=[annotator.pk])):
        shown_at = browser.post(address, {"name": "Asha", "role": 2}).url
        first, second = (link_in(browser.get(shown_at)) for _ in range(2))
        assert first == second
        assert Client().get(first).status_code == 200
    assert OneTimeLink.objects.count() == 2


def test_a_link_is_shown_only_in_the_browser_that_made_it_and_not_for_long(owner, client_of, monkeypatch):
    browser = client_of(owner)
    shown_at = browser.post("/people/", {"name": "Asha", "role": 2}).url
    assert "cannot be shown any more" in client_of(owner).get(shown_at, follow=True).text
    assert link_in(browser.get(shown_at))
    monkeypatch.setattr(tickets, "LIFE", timedelta(seconds=-1))
    assert "cannot be shown any more" in browser.get(shown_at, follow=True).text
