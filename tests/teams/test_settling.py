"""A choice is a recorded decision, and holds only for as long as it is true."""

import pytest
from django.urls import reverse

from aligners.text.sentences import split_text
from alignui.corpora.importing.replacing import replace_side
from alignui.editor.edits import Redo, Unaccept, Undo
from alignui.editor.operations import apply
from alignui.teams import members, settling, status
from alignui.teams.adjudication import Adjudication
from tests.exporting.helpers import imported_copy
from tests.factories import GOLD, KANNADA
from tests.teams.helpers import OMITTING, align, gold_of, rows, seen, sides
from tests.teams.pages import differences, post

WRONG = [((0,), (1,)), ((1, 2), (0,))]
OWN = [GOLD[0], ((1,), ()), ((2,), (1,)), *GOLD[2:]]


@pytest.fixture
def card(document, handed_in, judge):
    """The one difference, once the agreed links are in."""
    handed_in(GOLD, OMITTING)
    assert post(judge, "take_agreed", document.pk) == "success: Links put in the gold: 4."
    (only,) = differences(judge, document)[1]
    return only


def status_of(document):
    document.refresh_from_db()
    return document.status


@pytest.mark.parametrize(("name", "expected"), [("annotator", GOLD), ("colleague", OMITTING)])
def test_settling_makes_the_gold_and_says_who_took_what(document, gold, judge, card, name, expected):
    assert "1 to go" in post(judge, "finish", document.pk)
    assert card.press(judge, document, name) == f"success: You took the version of {name}."
    assert "is marked reviewed" in post(judge, "finish", document.pk)
    assert gold_of(document) == sides(document, expected)
    assert {row.how for row in rows(gold)} == {"adjudication"}
    (settled,) = differences(judge, document, "settled")[1]
    assert settled.decision.startswith(f"reviewer took the version of {name}") and settled.versions[name].chosen


def test_an_earlier_acceptance_is_no_choice_and_is_not_lost(document, gold, handed_in, owner, judge):
    align(gold, owner, WRONG)
    handed_in(GOLD, OMITTING)
    post(judge, "take_agreed", document.pk)
    page = differences(judge, document)[0]
    assert gold_of(document) == sides(document, [GOLD[0], *GOLD[2:]])
    assert "In 1 passage, settling replaced" in page and "0 of 1 settled" in page
    (replaced,) = differences(judge, document, "replaced")[1]
    assert "Accepted by owner" in replaced.versions["In the gold before"].text
    replaced.press(judge, document, "In the gold before")
    assert gold_of(document) == sides(document, WRONG + GOLD[2:])
    assert [(row.how, row.accepted_by_id) for row in rows(gold)[:2]] == [("singly", owner.pk)] * 2
    assert len(differences(judge, document)[1]) == 1


def test_an_earlier_acceptance_of_one_version_is_no_choice_either(document, gold, handed_in, owner, judge):
    align(gold, owner, GOLD)
    handed_in(GOLD, OMITTING)
    assert "1 to go" in post(judge, "finish", document.pk)


def test_finishing_stops_to_show_what_it_replaced(document, gold, handed_in, owner, judge):
    align(gold, owner, WRONG)
    handed_in(GOLD, GOLD)
    post(judge, "finish", document.pk)
    assert status_of(document) == "done" and "settling replaced" in differences(judge, document)[0]
    assert "is marked reviewed" in post(judge, "finish", document.pk)


def test_a_decision_can_be_changed_undone_and_redone(document, gold, reviewer, judge, card):
    card.press(judge, document, "annotator")
    differences(judge, document, "settled")[1][0].press(judge, document, "colleague")
    post(judge, "finish", document.pk)
    assert gold_of(document) == sides(document, OMITTING)
    gold.document.refresh_from_db()
    apply(gold, reviewer, Undo())
    assert status_of(document) == "done"
    assert differences(judge, document, "settled")[1][0].versions["annotator"].chosen
    apply(gold, reviewer, Undo())
    assert [each.decision for each in differences(judge, document)[1]] == [""]
    apply(gold, reviewer, Redo())
    assert "Every difference is settled" in differences(judge, document)[0]


def test_neither_then_back_then_take_this(document, gold, reviewer, judge, card):
    align(gold, reviewer, OWN[1:3])
    assert card.press(judge, document, "colleague").startswith("success")
    assert gold_of(document) == sides(document, OMITTING)


def test_a_reviewers_own_answer_may_take_in_an_agreed_link(document, gold, reviewer, judge, card):
    own = [((0, 1, 2), (0, 1))]
    align(gold, reviewer, own)
    differences(judge, document)[1][-1].press(judge, document, "In the gold")
    assert "is marked reviewed" in post(judge, "finish", document.pk)
    assert gold_of(document) == sides(document, own + GOLD[2:])


@pytest.mark.parametrize("who", ["owner", "reviewer"])
def test_a_choice_made_a_moment_late_is_refused_aloud(document, judge, card, client_of, request, who):
    card.press(client_of(request.getfixturevalue(who)), document, "annotator")
    said = card.press(judge, document, "colleague")
    assert said.startswith(f"error: {'You' if who == 'reviewer' else who} took the version of annotator")
    assert gold_of(document) == sides(document, GOLD)


def test_someone_elses_unseen_work_in_the_gold_is_not_overwritten(document, gold, owner, judge, card):
    align(gold, owner, OWN[1:3])
    assert card.press(judge, document, "colleague").startswith("error: owner changed the gold there")
    assert gold_of(document) == sides(document, OWN)


def test_a_hand_back_reopens_only_what_was_changed(document, layers, colleague, judge, card):
    card.press(judge, document, "colleague")
    post(judge, "finish", document.pk)
    status.hand_back(document, colleague.pk)
    assert "once everybody has handed" in card.press(judge, document, "annotator")
    status.hand_in(document, colleague)
    assert "Every difference is settled" in differences(judge, document)[0]

    status.hand_back(document, colleague.pk)
    align(layers[1], colleague, OWN[1:3])
    status.hand_in(document, colleague)
    (reopened,) = differences(judge, document)[1]
    assert "Their versions have changed since" in reopened.decision
    assert "has changed since you saw it" in card.press(judge, document, "colleague")


def test_links_agreed_after_a_hand_back_replace_what_was_taken(document, layers, colleague, judge, card):
    card.press(judge, document, "colleague")
    status.hand_back(document, colleague.pk)
    align(layers[1], colleague, GOLD[1:2])
    status.hand_in(document, colleague)
    assert "is marked reviewed" in post(judge, "finish", document.pk)
    assert gold_of(document) == sides(document, GOLD)


def test_an_agreed_link_that_was_reopened_in_the_gold_is_not_put_back_unasked(document, gold, owner, judge, card):
    card.press(judge, document, "annotator")
    apply(gold, owner, Unaccept(seen=seen(rows(gold)[:1])))
    assert "1 to go" in post(judge, "finish", document.pk)
    (reopened,) = differences(judge, document)[1]
    assert "The gold has changed here since" in reopened.decision
    reopened.press(judge, document, "In the gold")
    assert "not gold: 1" in post(judge, "finish", document.pk)


def test_a_hand_back_in_the_middle_of_settling_stops_it(document, handed_in, annotator, reviewer):
    handed_in(GOLD, OMITTING)
    settler = settling.Settler(Adjudication(document), reviewer)
    status.hand_back(document, annotator.pk)
    with pytest.raises(settling.Conflict, match="handed back"):
        settler.take_agreed()
    assert not gold_of(document)


def test_one_finished_alignment_has_a_way_into_the_gold(corpus, document, layers, annotator, colleague, judge):
    align(layers[0], annotator, OMITTING)
    status.hand_in(document, annotator)
    members.remove_member(corpus, colleague)
    assert "Put it into the gold" in judge.get(f"/documents/{document.pk}/team/").text
    post(judge, "take_agreed", document.pk)
    assert "There is one alignment" in differences(judge, document)[0]
    assert gold_of(document) == sides(document, OMITTING)


def test_nobody_is_said_to_agree_on_nothing(document, handed_in, judge):
    handed_in([], [])
    assert post(judge, "take_agreed", document.pk) == ""
    assert "No link was accepted" in differences(judge, document)[0]


def test_a_document_cannot_be_marked_reviewed_past_its_settling(document, handed_in, judge):
    handed_in(GOLD, GOLD)
    assert "Settle it first" in post(judge, "set_status", document.pk, status="reviewed")
    assert status_of(document) == "done"


@pytest.mark.parametrize(("changed", "left"), [(0, 1), (1, 0)])
def test_a_decision_outlasts_a_revision_unless_its_text_changed(document, judge, card, changed, left):
    card.press(judge, document, "colleague")
    lines = [f"ಹೊಸ {line}" if number == changed else line for number, line in enumerate(KANNADA)]
    new, _ = replace_side(document, 1, split_text("\n".join(lines), "kn", presplit=True))
    settled = differences(judge, new, "settled")[1]
    assert [each.decision[:38] for each in settled] == ["reviewer took the version of colleague"] * left
    assert "not been taken" not in differences(judge, new)[0]


def test_decisions_hold_in_an_archive_that_the_second_annotator_imports(corpus, document, judge, card, colleague):
    """They keep their id, and the first gets a higher one."""
    card.press(judge, document, "annotator")
    items = Adjudication(imported_copy(corpus, colleague).documents.get()).items()
    assert len(items) == 5 and all(item.settled for item in items)


def test_decisions_travel_in_the_archive(corpus, document, gold, owner, outsider, judge, card, client_of):
    align(gold, owner, OWN[1:3])
    differences(judge, document)[1][0].press(judge, document, "colleague")
    copy = imported_copy(corpus, outsider).documents.get()
    (settled,) = differences(client_of(outsider), copy, "settled")[1]
    assert settled.decision.startswith("reviewer (imported) took the version of colleague (imported)")
    assert "Accepted by owner (imported)" in settled.versions["In the gold before"].text


def test_a_choice_on_a_replaced_document_leads_to_its_new_version(document, judge, card, client_of, outsider):
    new, _ = replace_side(document, 1, split_text("\n".join([*KANNADA, "ಮುಗಿಯಿತು."]), "kn", presplit=True))
    assert "has been revised, so what you pressed was not done" in card.press(judge, document, "annotator")
    assert len(differences(judge, new)[1]) == 1
    old_page = reverse("teams:differences", args=[document.pk])
    assert judge.get(old_page).url == reverse("teams:document", args=[new.pk])
    assert client_of(outsider).get(old_page).status_code == 404
