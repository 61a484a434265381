"""What becomes of a document's runs when its text is revised."""

import pytest

from aligners.formats.base import File
from aligners.text.sentences import split_text
from alignui.corpora.importing.replacing import Plan, replace_side, stamp_of
from alignui.editor.edits import Merge
from alignui.editor.operations import apply
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import scoreboard
from alignui.runs.aligning import align_documents
from alignui.runs.offering import offer_proposals
from alignui.runs.outside import add_outside
from alignui.teams.assignments import assign, describe
from tests.evaluation.helpers import predict
from tests.factories import GOLD, KANNADA
from tests.teams.helpers import OMITTING, accept_all, rows, seen, sides


@pytest.fixture
def revised(corpus, document, owner):
    """Its first two links were merged by hand, and its last sentence is replaced."""
    align_documents(corpus, [document], method="gale-church")
    gold = document.layers.get()
    assert [row.sides for row in rows(gold)] == sides(document, GOLD)
    apply(gold, owner, Merge(seen=seen(rows(gold)[:2])), realign=False)
    accept_all(gold, owner)
    lines = ["ಶೀರ್ಷಿಕೆ", *KANNADA[:-1], "ಕಥೆ ಮುಗಿಯಿತು."]
    new, _ = replace_side(document, 1, split_text("\n".join(lines), "kn", presplit=True))
    return new


def test_independent_alignments_start_from_its_links_and_not_from_the_gold(corpus, revised, owner, annotator):
    assert (
        describe(assign(corpus, [revised], [annotator], by=owner, independent=True)) == "Gave 1 document to annotator."
    )
    proposed = [row.sides for row in rows(annotator.layers.get()) if row.state == "proposed"]
    assert proposed == sides(revised, [(source, (target + 1,)) for source, (target,) in GOLD[:-1]])


def test_the_scores_still_name_its_method_but_do_not_score_what_is_left_of_it(corpus, revised):
    board = scoreboard(Scope(corpus))
    assert board.prefilled == [("Gale–Church", 1)] and not board.entries


def test_the_scores_still_name_a_method_that_was_proposed_later(corpus, document, owner):
    align_documents(corpus, [document], method="gale-church")
    offer_proposals(predict(document, OMITTING, "Other"), owner)
    accept_all(document.layers.get(), owner)
    for _ in range(2):
        document, _outcome = replace_side(document, 1, split_text("\n".join(KANNADA), "kn", presplit=True))
        board = scoreboard(Scope(corpus))
        assert board.offered_later == ["Other"] and not board.entries


def test_the_preview_names_uploaded_links_that_will_not_come_along(corpus, document):
    align_documents(corpus, [document], method="gale-church")
    stamp = stamp_of(document)
    add_outside(corpus, "Vecalign", [File("a.beads", b"[0]:[0]\n")])
    forecast = Plan(document, 1, split_text("\n".join(KANNADA), "kn", presplit=True)).forecast()
    assert forecast[1:] == ["Other aligners’ links that must be uploaded again: Vecalign."]
    assert stamp_of(document) != stamp  # so that an earlier preview is made again
