"""Whatever one person does in their own layer, nothing that the others can fetch changes at all."""

import re

import pytest
from django.contrib.auth.models import User

from alignui.corpora.models import Document
from alignui.editor.edits import Correct, Flag, MarkQuality
from alignui.editor.operations import apply
from alignui.runs.jobs.running import run_waiting
from alignui.teams import assignments, status
from tests.access.walking import METHODS, ask, crawl, routes
from tests.teams.helpers import align, rows, seen

SOUGHT, SECRET = "రహస్యం", "గోప్యం"
# CSRF tokens, and the time of day.
VARYING = re.compile(r"[A-Za-z0-9]{64}|(\d+|an?)\s(second|minute)s? ago|\bnow\b|\d\d:\d\d[:.\d]*")


@pytest.fixture
def blind(scene, corpus, owner, annotator):
    """The colleague's layer, of a document that the annotator and the owner are aligning too."""
    document = Document.objects.get(pk=scene["shared_document_id"])
    colleague = User.objects.get(pk=scene["user_id"])
    assignments.assign(corpus, [document], [owner], by=owner, independent=True)
    for user in (annotator, colleague):
        status.hand_back(document, user.pk)
    return colleague.layers.get()


def work_in_secret(layer):
    user = layer.owner
    align(layer, user, [((0,), (1,)), ((1, 2, 3), (0,)), ((4,), ())])
    apply(layer, user, Correct(seen=seen(rows(layer)[:1]), side=0, start=0, text=f"{SOUGHT} {SECRET}"))
    apply(layer, user, Flag(seen=seen(rows(layer)[:1]), comment=f"{SOUGHT} {SECRET}"))
    apply(layer, user, MarkQuality(seen=seen(rows(layer)[:1]), mark="loose"))
    run_waiting()


@pytest.mark.parametrize("level", ["viewer", "annotator", "owner"])
def test_no_search_export_history_or_dashboard_gives_it_away(cast, scene, blind, level):
    own = blind.document.layers.filter(owner__username=level).first() or blind.document.layers.get(is_gold=True)
    scene |= {"document_id": blind.document_id, "layer_id": own.pk}

    def everything():
        answers = crawl(cast[level], scene, SOUGHT)
        return {url: (answer.status, VARYING.sub("", answer.text)) for url, answer in answers.items()}

    run_waiting()
    before = everything()
    work_in_secret(blind)
    after = everything()
    assert sum(code == 200 for code, _ in after.values()) > 50
    assert not [url for url, (_, text) in after.items() if SECRET in text]
    for url in before | after:
        assert before.get(url) == after.get(url), url


def test_the_same_walk_finds_it_for_a_reviewer(cast, scene, blind):
    work_in_secret(blind)
    scene |= {"document_id": blind.document_id, "layer_id": blind.pk}
    assert any(SECRET in answer.text for answer in crawl(cast["reviewer"], scene, SOUGHT).values())


@pytest.mark.parametrize("level", ["viewer", "annotator", "owner"])
def test_it_cannot_be_asked_for_by_number(cast, scene, blind, level):
    addresses = [route for route in routes() if "layer_id" in route.arguments]
    assert addresses
    for route in addresses:
        for method in set(METHODS) & set(route.rule):
            assert ask(cast[level], method, route.url(scene | {"layer_id": blind.pk})).status == 404, route.name
