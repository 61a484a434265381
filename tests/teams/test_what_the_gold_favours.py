"""The scores name the method that pre-filled the gold only as far as it did."""

import pytest

from alignui.editor.edits import Accept, Unaccept
from alignui.editor.operations import apply
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import scoreboard
from alignui.runs.aligning import align_documents
from alignui.teams.assignments import assign
from alignui.teams.status import hand_in
from tests.factories import GOLD
from tests.teams.helpers import align, rows, seen
from tests.teams.pages import post


@pytest.mark.parametrize(
    ("proposals", "own_links", "share", "caption"),
    [(True, 0, 1, "The gold was made by"), (False, 1, 0.2, "Part of the gold was made by"), (False, 0, 0, "")],
)
def test_gold_settled_from_unaided_work_favours_no_method(
    corpus, document, owner, annotator, judge, proposals, own_links, share, caption
):
    align_documents(corpus, [document], method="gale-church")
    assign(corpus, [document], [annotator], by=owner, independent=True, proposals=proposals)
    align(annotator.layers.get(), annotator, GOLD)
    hand_in(document, annotator)
    post(judge, "take_agreed", document.pk)
    gold = document.layers.get(is_gold=True)
    for row in rows(gold)[:own_links]:
        for kind in (Unaccept, Accept):
            apply(gold, owner, kind(seen=seen([row])), realign=False)
    assert dict(scoreboard(Scope(corpus)).prefilled).get("Gale–Church", 0) == share
    table = judge.get(Scope(corpus).url("scores", download="ranking.tex")).text
    assert caption in table and ("favours" in table) == bool(caption)
