import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from aligners.errors import InputError
from alignui.corpora.models import Role
from alignui.editor.edits import Flag
from alignui.editor.operations import apply
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.running import run_waiting
from alignui.teams import assignments, members, status, work
from tests.factories import GOLD, make_document
from tests.teams.helpers import accept_all, align, rows, seen


def status_of(document):
    document.refresh_from_db(fields=["status"])
    return document.status


def test_a_document_moves_from_to_do_to_reviewed(corpus, document, gold, annotator, reviewer, client_of):
    mark, my_work = reverse("teams:set_status", args=[document.pk]), reverse("teams:my_work")
    form = {"document": document.pk, "people": annotator.pk, "way": "gold"}
    client_of(reviewer).post(reverse("teams:assign", args=[corpus.pk]), form)
    assert "Ramu" in client_of(annotator).get(my_work).text
    assert status_of(document) == "to_do"

    def count_shown_to(user):
        return re.findall(r'My work <span class="badge info">(\d+)', client_of(user).get("/").text)

    assert (count_shown_to(annotator), count_shown_to(reviewer)) == (["1"], [])

    accept_all(gold, annotator)
    assert status_of(document) == "in_progress"
    assert client_of(annotator).post(mark, {"status": "reviewed"}).status_code == 403
    assert client_of(annotator).post(mark, {"status": "done"}).url == my_work
    assert "Ramu" not in client_of(annotator).get(my_work).text
    assert (count_shown_to(annotator), count_shown_to(reviewer)) == ([], ["1"])
    assert "Ramu" in client_of(reviewer).get(my_work, {"show": "review"}).text
    client_of(reviewer).post(mark, {"status": "reviewed"})
    assert status_of(document) == "reviewed"

    apply(gold, reviewer, Flag(seen=seen(rows(gold)[:1])))
    assert status_of(document) == "reviewed"
    apply(gold, annotator, Flag(seen=seen(rows(gold)[1:2])))
    assert status_of(document) == "done"


def test_marking_done_says_what_is_not_gold(document, gold, annotator, client_of):
    response = client_of(annotator).post(
        reverse("teams:set_status", args=[document.pk]), {"status": "done"}, follow=True
    )
    assert "not gold: 5" in response.text
    assert response.redirect_chain == [(document.corpus.get_absolute_url(), 302)]


def test_a_viewer_cannot_be_given_work(corpus, document, owner, viewer):
    with pytest.raises(InputError, match="role of annotator"):
        assignments.assign(corpus, [document], [viewer], by=owner)


@pytest.mark.parametrize(("proposals", "state"), [(True, "proposed"), (False, "unaligned")])
def test_independent_work_starts_from_nobody_elses_decisions(corpus, document, owner, annotator, proposals, state):
    align_documents(corpus, [document], method="gale-church")
    accept_all(document.layers.get(), owner)
    assignments.assign(corpus, [document], [annotator], by=owner, independent=True, proposals=proposals)
    assert {row.state for row in rows(annotator.layers.get())} == {state}


def test_much_independent_work_is_prepared_by_a_job(corpus, document, owner, annotator, monkeypatch):
    monkeypatch.setattr(assignments, "SENTENCES_AT_ONCE", 5)
    assert assignments.assign(corpus, [document], [annotator], by=owner, independent=True)
    run_waiting()
    assert work.work_of(annotator).get().layer_id == annotator.layers.get().pk


def test_a_document_is_done_when_all_have_handed_in(document, layers, annotator, colleague):
    status.hand_in(document, annotator)
    assert [work.work_of(user).get().status for user in (annotator, colleague)] == ["done", "to_do"]
    with pytest.raises(InputError, match="hand it in first"):
        status.set_status(document, "done")
    status.hand_in(document, colleague)
    assert status_of(document) == "done"
    status.hand_back(document, annotator.pk)
    assert status_of(document) == "in_progress"


def test_withdrawn_work_comes_back(corpus, document, layers, owner, annotator):
    align(layers[0], annotator, GOLD[:2])
    members.remove_member(corpus, annotator)
    assert not work.work_of(annotator)
    members.set_role(corpus, annotator, Role.ANNOTATOR)
    assignments.assign(corpus, [document], [annotator], by=owner, independent=True)
    assert (work.work_of(annotator).get().accepted, annotator.layers.get().closed) == (2, False)


def test_a_corpus_keeps_an_owner(corpus, owner, reviewer, client_of):
    leave = reverse("teams:remove", args=[corpus.pk, owner.pk])
    assert "needs an owner" in client_of(owner).post(leave, follow=True).text
    with pytest.raises(InputError):
        members.set_role(corpus, owner, Role.VIEWER)
    client_of(owner).post(reverse("teams:set_role", args=[corpus.pk]), {"user": reviewer.pk, "role": Role.OWNER})
    client_of(owner).post(leave)
    assert corpus.members.get().user == reviewer


def test_lists_make_a_fixed_number_of_queries(corpus, layers, owner, annotator, client_of):
    client = client_of(owner)
    urls = [reverse(name, args=[corpus.pk]) for name in ("teams:members", "teams:assignments")]

    def queries():
        assignments.assign(corpus, [make_document(corpus)], [owner, annotator], by=owner, independent=True)
        with CaptureQueriesContext(connection) as made:
            assert all(client.get(url).status_code == 200 for url in [*urls, "/my-work/", "/people/"])
        return len(made)

    assert queries() == queries()
