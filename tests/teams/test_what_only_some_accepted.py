"""Passages in which some people, or all, have accepted nothing."""

import pytest

from aligners.text.sentences import split_text
from alignui.corpora.importing.replacing import replace_side
from alignui.editor.edits import AcceptAbove, Flag, Merge, Unaccept, Undo
from alignui.editor.operations import apply
from alignui.evaluation import audits
from alignui.evaluation.cards import Scope
from alignui.evaluation.verdicts import FOUND_WRONG, give_verdict
from alignui.teams import status
from tests.factories import GOLD, KANNADA
from tests.teams.helpers import align, gold_of, rows, seen, sides
from tests.teams.pages import differences, offers, post


def press(judge, document, label):
    ((_, group, buttons),) = offers(judge, document)
    return post(judge, "settle", document.pk, group=group, layer=buttons[label])


def accept_in_bulk(layer, user):
    apply(layer, user, AcceptAbove(seen=seen(rows(layer)[-1:]), how="bulk"))


@pytest.fixture
def in_bulk(layers):
    """Has a person accept the right links in bulk."""

    def accept(layer):
        align(layer, layer.owner, GOLD)
        apply(layer, layer.owner, Unaccept(seen=seen(rows(layer))))
        accept_in_bulk(layer, layer.owner)

    return accept


@pytest.fixture
def reopened(document, layers, handed_in, judge):
    """After settling, both are handed back, and take back their last two links."""
    handed_in(GOLD, GOLD)
    post(judge, "finish", document.pk)
    for layer in layers:
        status.hand_back(document, layer.owner_id)
        layer.refresh_from_db()
        apply(layer, layer.owner, Unaccept(seen=seen(rows(layer)[-2:])))
        apply(layer, layer.owner, Flag(seen=seen(rows(layer)[-1:]), comment="Not sure."))
        status.hand_in(document, layer.owner)


def test_a_settled_link_that_everybody_took_back_is_listed_again(document, reviewer, gold, reopened, judge):
    assert "2 to go" in post(judge, "finish", document.pk)
    first, second = differences(judge, document)[1]
    assert "Not sure." in second.versions["colleague"].text
    assert first.press(judge, document, "In the gold") == "success: You kept it in the gold."
    assert second.press(judge, document, "annotator") == "success: You took it out of the gold."
    assert gold_of(document) == sides(document, GOLD[:-1])
    page, cards = differences(judge, document)
    assert not cards and "not been taken" not in page and "replaced" not in page
    apply(gold, reviewer, Undo())
    assert len(differences(judge, document)[1]) == 1


@pytest.mark.parametrize(("label", "left"), [("Keep all 2", GOLD), ("Take them out of the gold", GOLD[:-2])])
def test_links_given_up_are_still_listed_after_a_revision(corpus, document, reopened, judge, label, left):
    replace_side(document, 1, split_text("\n".join(["ಶೀರ್ಷಿಕೆ", *KANNADA]), "kn", presplit=True))
    new = corpus.live_documents().get()
    press(judge, new, label)
    assert "is marked reviewed" in post(judge, "finish", new.pk)
    assert gold_of(new) == sides(new, [(source, tuple(n + 1 for n in target)) for source, target in left])


def test_links_accepted_in_the_gold_itself_are_not_given_up(document, gold, owner, handed_in, judge):
    align(gold, owner, GOLD[2:])
    handed_in(GOLD[:1], GOLD[:1])
    assert "is marked reviewed" in post(judge, "finish", document.pk)


def test_what_one_person_alone_accepted_is_taken_together_and_stays_unread(document, gold, layers, in_bulk, judge):
    in_bulk(layers[0])
    other = layers[1]
    apply(other, other.owner, Flag(seen=seen(rows(other)[:1])))
    for layer in layers:
        status.hand_in(document, layer.owner)
    assert "only annotator accepted anything" in offers(judge, document)[0][0]
    assert press(judge, document, "Take all 4") == "success: You settled 4 differences together."
    assert [row.how for row in rows(gold)] == ["", "bulk", "bulk", "bulk", "bulk"]
    (flagged,) = differences(judge, document)[1]
    flagged.press(judge, document, "annotator")
    assert rows(gold)[0].how == "picked"


def test_a_passage_that_the_other_changed_must_be_looked_at(document, layers, handed_in, judge):
    other = layers[1]
    apply(other, other.owner, Merge(seen=seen(rows(other)[:2])), realign=False)
    handed_in(GOLD, [])
    press(judge, document, "Leave the gold as it is there")
    assert len(differences(judge, document)[1]) == 2 and not gold_of(document)


def test_settling_together_is_refused_once_the_group_has_changed(document, handed_in, judge):
    handed_in(GOLD, [])
    ((_, group, buttons),) = offers(judge, document)
    differences(judge, document)[1][0].press(judge, document, "colleague")
    assert "nothing was done" in post(judge, "settle", document.pk, group=group, layer=buttons["Take all 5"])
    assert not gold_of(document)


def test_only_a_reviewers_own_choice_overrules_an_audit(corpus, document, owner, gold, layers, in_bulk, judge):
    give_verdict(audits.draw(Scope(corpus), 1, owner).items.get(), owner, False)
    for layer in layers:
        in_bulk(layer)
        status.hand_in(document, layer.owner)
    assert post(judge, "take_agreed", document.pk) == "success: Links put in the gold: 4."
    assert len(gold_of(document)) == 4

    audits.draw(Scope(corpus), 1, owner, bulk_only=True)
    give_verdict(corpus.audits.last().items.get(), owner, False)
    page, (card,) = differences(judge, document)
    assert f"Flagged in the gold {FOUND_WRONG}" in page
    card.press(judge, document, "annotator")
    assert len(gold_of(document)) == 4
