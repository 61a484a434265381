"""A message says what happened, also when the button was on a page that had gone out of date."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from alignui.corpora import trash
from alignui.corpora.models import Role
from alignui.editor.edits import AcceptAbove
from alignui.editor.operations import apply
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.running import run_waiting
from alignui.teams import assignments, members, status
from tests.factories import GOLD, make_document
from tests.teams.helpers import OMITTING, align, rows, seen
from tests.teams.pages import post


@pytest.fixture
def give(judge, corpus, document):
    def press(way, *people, documents=(document,)):
        chosen = {"document": [each.pk for each in documents], "people": [each.pk for each in people]}
        return post(judge, "assign", corpus.pk, way=way, **chosen)

    return press


@pytest.mark.parametrize("way", ["gold", "unaided"])
def test_only_what_is_new_is_said_to_be_given(corpus, document, give, annotator, colleague, way):
    assert give(way, annotator) == "success: Gave 1 document to annotator."
    assert give(way, annotator).startswith("warning: Nothing was given. annotator already had 1 document")
    said = give(way, annotator, colleague, documents=[document, make_document(corpus)])
    assert said.startswith("success: Gave 1 document to annotator. Gave 2 documents to colleague. annotator already")


def test_giving_says_why_it_is_not_as_asked(document, layers, give, judge, annotator, colleague, reviewer):
    status.hand_in(document, annotator)
    assert "annotator has already handed in 1 document" in give("independent", annotator)
    align(layers[1], colleague, GOLD)
    assert "Their alignment is kept" in post(judge, "withdraw", document.pk, colleague.pk)
    assert "listed under Finished" in give("gold", reviewer)
    assert "goes on with their earlier alignment" in give("independent", colleague)
    assert "starts with no proposals" in give("independent", reviewer)


def test_a_deleted_document_is_not_given(corpus, document, give, annotator):
    trash.delete_documents(corpus, [document.pk])
    assert give("gold", annotator).startswith("error: Nothing was given: one of those documents has been deleted")


def test_a_job_gives_nothing_to_someone_who_has_become_a_viewer(corpus, give, annotator, monkeypatch):
    monkeypatch.setattr(assignments, "SENTENCES_AT_ONCE", 5)
    give("unaided", annotator)
    members.set_role(corpus, annotator, Role.VIEWER)
    run_waiting()
    assert (Job.objects.get().message, annotator.assignments.count()) == ("Nothing was given.", 0)


def test_handing_in_back_and_withdrawing_twice(document, layers, judge, annotator, client_of):
    theirs, ids = client_of(annotator), (document.pk, annotator.pk)
    align(layers[0], annotator, GOLD[:1])
    assert "already has “Ramu” in hand" in post(judge, "hand_back", *ids)
    assert post(theirs, "hand_in", document.pk).startswith("warning: You have handed in “Ramu”, with 1 of")
    assert "already handed in" in post(theirs, "hand_in", document.pk)
    assert post(judge, "hand_back", *ids) == "success: Handed “Ramu” back to annotator."
    post(judge, "withdraw", *ids)
    assert "already withdrawn" in post(judge, "withdraw", *ids)
    assert "Nothing was handed in" in post(theirs, "hand_in", document.pk)
    assert "Nothing was handed back" in post(judge, "hand_back", *ids)


def test_nothing_is_handed_back_to_someone_who_has_left(corpus, document, handed_in, judge, annotator):
    handed_in(GOLD, GOLD)
    members.remove_member(corpus, annotator)
    assert "no longer an annotator" in post(judge, "hand_back", document.pk, annotator.pk)
    assert annotator.layers.get().closed


def test_a_document_is_not_done_by_work_that_was_withdrawn(document, handed_in, judge, annotator, colleague):
    handed_in(GOLD, OMITTING)
    for user in (annotator, colleague):
        post(judge, "withdraw", document.pk, user.pk)
    document.refresh_from_db()
    assert document.status == "in_progress"


def test_an_old_mark_done_does_not_undo_a_review(document, gold, judge):
    post(judge, "set_status", document.pk, status="reviewed")
    assert "stays so" in post(judge, "set_status", document.pk, status="done", was="to_do")
    assert "was already marked reviewed" in post(judge, "set_status", document.pk, status="reviewed", was="reviewed")
    assert "is marked done" in post(judge, "set_status", document.pk, status="done", was="reviewed")


def test_an_old_members_page_changes_nothing(corpus, layers, owner, annotator, reviewer, client_of):
    def set_role(user, role, was):
        return post(client_of(owner), "set_role", corpus.pk, user=user.pk, role=role, was=was)

    assert "was given the role of reviewer after this page" in set_role(reviewer, Role.VIEWER, 0)
    assert "already has the role" in set_role(reviewer, Role.REVIEWER, Role.REVIEWER)
    assert "1 unfinished document was taken back" in post(client_of(owner), "remove", corpus.pk, annotator.pk)
    assert "already out" in post(client_of(owner), "remove", corpus.pk, annotator.pk)
    assert "was taken out of this corpus after" in set_role(annotator, Role.OWNER, Role.ANNOTATOR)
    assert dict(corpus.members.values_list("user__username", "role")) == {"owner": 4, "reviewer": 3, "colleague": 2}


def test_agreement_says_what_nobody_looked_at(corpus, layers, judge):
    for layer in layers:
        apply(layer, layer.owner, AcceptAbove(seen=seen(rows(layer)[-1:]), how="bulk"))
    assert "Both accepted 5 of them only in bulk" in judge.get(reverse("teams:agreement", args=[corpus.pk])).text


def test_every_team_page_tells_namesakes_apart(corpus, document, handed_in, judge, annotator, colleague):
    handed_in(GOLD, OMITTING)
    User.objects.filter(pk__in=[annotator.pk, colleague.pk]).update(first_name="Asha")
    pages = {
        "members": corpus,
        "assignments": corpus,
        "agreement": corpus,
        "document": document,
        "differences": document,
    }
    for name, of in pages.items():
        text = judge.get(reverse(f"teams:{name}", args=[of.pk])).text
        assert text.count("Asha") == text.count("Asha (annotator)") + text.count("Asha (colleague)") > 0, name
