import pytest

from aligners.errors import InputError
from alignui.corpora.spans import SpanLink
from alignui.editor import gold
from alignui.editor.layers import restore_layer, start_layer
from alignui.editor.models import How, State
from tests.editor.helpers import picture, reviewed_stretches, span_links
from tests.factories import GOLD, KANNADA, TELUGU


def test_proposals_are_counted_and_are_not_gold(layer):
    assert picture(layer) == "1:1 2:2 3:3 4:4 5:5 6:"
    assert (layer.link_count, layer.accepted_count, layer.doubtful_count) == (6, 0, 3)
    assert not list(gold.accepted_links(layer))
    assert gold.left_out([layer]) == (6, 0, 0)


def test_imported_links_are_gold(document, owner):
    layer = start_layer(document, span_links(document, GOLD), accepted_by=owner)
    second = list(gold.accepted_links(layer))[1]
    assert (second.source_text, second.target_text) == (f"{TELUGU[1]} {TELUGU[2]}", KANNADA[1])
    assert (second.how, second.accepted_by_id) == (How.IMPORT, owner.pk)
    assert reviewed_stretches(layer) == [span_links(document, GOLD)]


def test_what_links_leave_out_stands_side_by_side(document):
    layer = start_layer(document, span_links(document, [((3,), (2,))]))
    assert picture(layer) == "1:1 2:2 3: 4:3 5:4 6:5"
    assert layer.links.filter(state=State.UNALIGNED).count() == 5


def test_a_target_only_row_follows_the_target_sentence_before_it(document):
    beads = [((0,), (3,)), ((1, 2, 3), (0,)), ((), (1,)), ((4, 5), (2,)), ((), (4,))]
    assert picture(start_layer(document, span_links(document, beads))) == "1:4 :5 2,3,4:1 :2 5,6:3"


def test_links_may_cut_sentences_otherwise(document):
    assert picture(start_layer(document, [SpanLink(((0, 4),), ((0, 4),))])).startswith("1a:1a 1b:1b 2:2")


def test_overlapping_links_are_refused(document):
    with pytest.raises(InputError, match="overlap"):
        start_layer(document, span_links(document, [((0,), (0,)), ((0,), (1,))]))
    assert not document.layers.exists()


def test_a_layer_can_be_rebuilt_from_its_links(layer, owner):
    assert list(gold.all_links(restore_layer(layer.document, gold.all_links(layer), owner=owner))) == list(
        gold.all_links(layer)
    )
