"""Numbers and text that Python takes and a database does not."""

import re

import pytest
from django.urls import reverse

from alignui.corpora.models import Corpus
from tests.access.walking import ask, crawl, routes

HUGE = "9" * 19


def test_a_huge_number_in_any_address_is_refused_or_passed_over(cast, scene):
    client = cast["owner"]
    client.raise_request_exception = False
    pages = set(crawl(client, scene, "1"))
    asked = {("get", f"{url}?document={HUGE}") for url in pages if "?" not in url}
    numbered = [("get", url) for url in pages if "search=" not in url]
    numbered += [("post", route.url(scene)) for route in routes() if "post" in route.rule]
    for method, url in numbered:
        asked |= {(method, url[: found.start()] + HUGE + url[found.end() :]) for found in re.finditer(r"\d+", url)}
    assert len(asked) > 200
    assert not [(method, url) for method, url in sorted(asked) if ask(client, method, url).status >= 500]


@pytest.mark.parametrize("fields", ['"name": "\\ud83d"', '"name": "A", "abbreviations": ["\\udc00"]', '"\\ud83d": 1'])
def test_half_a_character_in_json_is_refused(client_of, owner, fields):
    body = f'{{"source_lang": "te", "target_lang": "kn", {fields}}}'
    answer = client_of(owner).post("/api/corpora/", body, "application/json")
    assert (answer.status_code, Corpus.objects.count()) == (400, 0)
    assert "half of a character" in answer.json()["detail"]


def test_the_editor_survives_half_a_character(cast, scene):
    changes = '[{"id": "\\ud83d", "kind": "undo"}, {"id": "a", "kind": "\\ud83d"}, {"id": "b", "client": "\\ud83d"}]'
    body = f'{{"user": {cast["owner"].session["_auth_user_id"]}, "changes": {changes}}}'
    assert (
        cast["owner"].post(reverse("editor:changes", args=[scene["layer_id"]]), body, "application/json").status_code
        < 500
    )
