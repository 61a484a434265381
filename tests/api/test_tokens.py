from django.contrib.auth import authenticate
from django.test import Client, RequestFactory
from django.urls import reverse

from alignui.accounts import people
from alignui.api.models import Token
from tests.conftest import PASSWORD


def works(secret):
    return Client().get("/api/corpora/", headers={"Authorization": f"Bearer {secret}"}).status_code == 200


def test_a_token_is_made_once_and_works_until_revoked(client_of, owner, outsider):
    client = client_of(owner)
    shown_at = client.post(reverse("api:tokens"), {"name": "export"}).url
    secret = client.get(shown_at).context["secret"]
    assert secret in client.get(shown_at).text
    token = Token.objects.get()
    assert secret not in client.get(reverse("api:tokens")).text + token.digest
    client_of(outsider).post(reverse("api:revoke", args=[token.pk]))
    assert works(secret)
    client.post(reverse("api:revoke", args=[token.pk]))
    assert not works(secret)
    assert secret not in client.get(shown_at).text


def test_a_new_password_revokes_tokens_and_signing_in_does_not(api, owner):
    assert authenticate(RequestFactory().get("/"), username="owner", password=PASSWORD)
    owner.save()
    assert api.get("/api/corpora/").status_code == 200
    owner.set_password("another long password")
    owner.save()
    assert api.get("/api/corpora/").status_code == 401


def test_a_removed_person_gets_no_token_back(api_of, owner, viewer):
    api = api_of(viewer)
    people.remove(viewer, by=owner)
    people.reinstate(viewer)
    assert api.get("/api/corpora/").status_code == 401
