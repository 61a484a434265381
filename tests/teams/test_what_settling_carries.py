"""Beside the links: how closely they were looked at, flags and comments, corrections and marks."""

import pytest

from alignui.editor.edits import AcceptAbove, AddLine, Correct, Cut, Flag, MarkQuality, NotText, Unaccept
from alignui.editor.gold import accepted_links, accepted_spans
from alignui.editor.models import Link
from alignui.editor.operations import apply
from alignui.teams import status
from tests.factories import GOLD, TELUGU
from tests.teams.helpers import OMITTING, align, gold_of, rows, seen, sides
from tests.teams.pages import differences, post

CORRECTED = "సరిదిద్దిన వాక్యం."


def edit(layer, user, kind, row=0, **more):
    apply(layer, user, kind(seen=seen([rows(layer)[row]]), **more), realign=False)


def accept(layer, beads, how):
    align(layer, layer.owner, beads, "picked" if how == "picked" else "singly")
    if how == "bulk":
        Link.objects.filter(layer=layer).update(how="", state="pinned", accepted_by=None)
        edit(layer, layer.owner, AcceptAbove, -1, how="bulk")


def scored(gold):
    return [each.stretch is not None for each in accepted_spans([gold])[gold.pk] if each.how != "bulk"].count(True)


@pytest.mark.parametrize(
    ("first", "second", "how", "count"),
    [("bulk", "bulk", "bulk", 0), ("bulk", "picked", "picked", 0), ("bulk", "singly", "adjudication", 4)],
)
def test_links_count_as_read_only_if_someone_read_them(
    document, gold, layers, handed_in, judge, first, second, how, count
):
    accept(layers[0], GOLD, first)
    accept(layers[1], GOLD, second)
    handed_in([], [])
    post(judge, "take_agreed", document.pk)
    edit(gold, None, Unaccept)
    differences(judge, document)[1][0].press(judge, document, "In the gold")
    assert "is marked reviewed" in post(judge, "finish", document.pk)
    assert ({row.how for row in rows(gold)[1:]}, scored(gold)) == ({how}, count)


def test_a_difference_among_bulk_links_counts_as_picked_out(document, gold, layers, handed_in, judge):
    accept(layers[0], GOLD, "bulk")
    accept(layers[1], [*GOLD[:2], ((3, 4, 5), (2, 3, 4))], "bulk")
    handed_in([], [])
    differences(judge, document)[1][0].press(judge, document, "annotator")
    post(judge, "finish", document.pk)
    assert ([row.how for row in rows(gold)], scored(gold)) == (["bulk"] * 2 + ["picked"] * 3, 0)


def test_handing_in_does_not_make_the_golds_picked_links_reviewed(gold, handed_in, owner):
    align(gold, owner, GOLD[:1], "picked")
    handed_in(GOLD, GOLD)
    assert scored(gold) == 0


def test_a_bulk_link_that_is_read_after_a_hand_back_counts_as_read(document, gold, layers, handed_in, annotator, judge):
    for layer in layers:
        accept(layer, GOLD, "bulk")
    handed_in([], [])
    post(judge, "finish", document.pk)
    status.hand_back(document, annotator.pk)
    align(layers[0], annotator, GOLD[:1])
    status.hand_in(document, annotator)
    post(judge, "finish", document.pk)
    assert [row.how for row in rows(gold)] == ["adjudication"] + ["bulk"] * 4


def test_everybodys_flags_and_comments_are_carried(document, gold, layers, handed_in, owner, reviewer, judge):
    edit(gold, owner, Flag, 1, flagged=False, comment="in the gold")
    for layer, beads in zip(layers, (GOLD[:-1], OMITTING[:-1]), strict=True):
        align(layer, layer.owner, beads)
        for row, comment in ((0, "agreed"), (1, "differs"), (-1, "unaccepted")):
            edit(layer, layer.owner, Flag, row, flagged=layer is layers[1], comment=comment)
    handed_in([], [])
    assert "Flags and comments put in the gold: 4" in post(judge, "take_agreed", document.pk)
    differences(judge, document)[1][0].press(judge, document, "annotator")
    assert [(row.flagged, row.comment) for row in rows(gold) if row.comment] == [
        (True, "annotator: agreed\ncolleague: agreed"),
        (True, "in the gold\nannotator: differs\ncolleague: differs"),
        (True, "annotator: unaccepted\ncolleague: unaccepted"),
    ]

    edit(gold, reviewer, Flag, 1, flagged=False)
    differences(judge, document, "settled")[1][0].press(judge, document, "colleague")
    post(judge, "finish", document.pk)
    assert not any(row.flagged or row.comment for row in rows(gold)[1:3])


def test_corrections_and_marks_of_not_text_are_differences_too(document, layers, handed_in, annotator, judge):
    align(layers[0], annotator, GOLD)
    last = rows(layers[0])[-1]
    edit(layers[0], annotator, Correct, side=0, start=0, text=CORRECTED)
    edit(layers[0], annotator, NotText, -1, source=last.source, target=last.target)
    handed_in([], GOLD)
    page, cards = differences(judge, document)
    assert page.count("They made the same links") == 1
    for card in cards:
        card.press(judge, document, "annotator")
    post(judge, "finish", document.pk)
    assert gold_of(document) == sides(document, GOLD[:-1])
    assert next(accepted_links(document.layers.get(is_gold=True))).source_text == CORRECTED


def test_a_change_of_mind_takes_a_versions_wording_out_again(document, gold, layers, handed_in, annotator, judge):
    align(layers[0], annotator, GOLD)
    edit(layers[0], annotator, Correct, side=0, start=0, text=CORRECTED)
    edit(layers[0], annotator, AddLine, side=1, text="ಸೇರಿಸಿದ ಸಾಲು.")
    edit(layers[0], annotator, MarkQuality, mark="loose")
    handed_in([], GOLD)
    for show, name in (("", "annotator"), ("settled", "colleague")):
        differences(judge, document, show)[1][0].press(judge, document, name)
    assert "replaced" not in differences(judge, document)[0]
    assert not gold.sentences.exclude(original=None) and not rows(gold)[0].mark


def test_the_golds_own_corrections_and_marks_stay(document, gold, handed_in, owner, judge):
    edit(gold, owner, Correct, side=0, start=0, text=CORRECTED)
    edit(gold, owner, MarkQuality, mark="mistranslated")
    handed_in(GOLD, GOLD)
    assert "is marked reviewed" in post(judge, "finish", document.pk)
    first = next(accepted_links(gold))
    assert (first.source_text, first.mark) == (CORRECTED, "mistranslated")

    edit(gold, owner, Correct, side=0, start=0, text=f"{CORRECTED}.")
    assert not differences(judge, document)[1]


def test_a_correction_that_cannot_stay_is_shown(document, gold, layers, handed_in, owner, annotator, judge):
    edit(gold, owner, Correct, side=0, start=0, text=CORRECTED)
    align(layers[0], annotator, GOLD)
    edit(layers[0], annotator, Cut, side=0, start=0, at=TELUGU[0].index(" "))
    handed_in([], GOLD)
    post(judge, "take_agreed", document.pk)
    assert CORRECTED in differences(judge, document, "replaced")[1][0].versions["In the gold before"].text


def test_a_partial_version_leaves_the_rest_unaccepted(document, handed_in, judge):
    handed_in(OMITTING[:2], [GOLD[0], ((1, 2, 3), (1,))])
    for show, name in (("", "colleague"), ("settled", "annotator")):
        differences(judge, document, show)[1][0].press(judge, document, name)
    post(judge, "finish", document.pk)
    assert gold_of(document) == sides(document, OMITTING[:2])
