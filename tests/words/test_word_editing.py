from contextlib import suppress

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from aligners.errors import InputError
from aligners.words.notation import from_pharaoh
from alignui.editor import operations
from alignui.editor.edits import Conflict, Correct, Cut, Flag, Join, Merge, NoCounterpart, Push, Redo, Seen, Split, Undo
from alignui.editor.gold import all_links
from alignui.editor.layers import start_layer
from alignui.runs.jobs.models import Job
from alignui.words.edits import LinkWords
from alignui.words.reading import broken_links
from alignui.words.stored import pair_of, said_of
from tests.words.helpers import edit, link_words, make_layer, rows, words_at
from tests.words.texts import CONTENT_LINKS

LINKS = "1-0 2-3 4?2 7-1"


def test_links_are_proposed_before_anything_is_learnt(layer):
    words = words_at(layer, 0)
    assert (words["state"], words["target"][1]) == ("proposed", "வீட்டில்")
    assert from_pharaoh(words["links"]).sure >= CONTENT_LINKS


def test_a_change_is_logged_undone_and_redone(layer, owner):
    assert link_words(layer, owner, 0, LINKS, accept=False).summary == "Changed the word links of a link"
    assert (words_at(layer, 0)["links"], words_at(layer, 0)["state"]) == (LINKS, "changed")
    edit(layer, owner, Undo)
    assert words_at(layer, 0)["state"] == "proposed"
    edit(layer, owner, Redo)
    assert words_at(layer, 0)["links"] == LINKS


def test_linking_words_pins_a_proposed_link(corpus, owner):
    layer = make_layer(corpus, ["Ramu came."], ["ராமு வந்தார்."])
    link_words(layer, owner, 0, "0-0")
    assert rows(layer)[0].state == "pinned"


def test_links_outside_the_sentence_and_stale_views_are_refused(layer, owner, annotator):
    with pytest.raises(InputError, match="0-9 points outside"):
        link_words(layer, owner, 0, "0-9")
    row = rows(layer)[0]
    link_words(layer, annotator, 0, LINKS)
    with pytest.raises(Conflict, match="annotator"):
        operations.apply(layer, owner, LinkWords(seen=(Seen(row.source, row.target, row.version),), links="0-0"))


def test_word_links_outlive_a_merge_and_a_split(layer, owner):
    link_words(layer, owner, 0, "1-0")
    link_words(layer, owner, 1, LINKS)
    edit(layer, owner, Merge, 0, 1)
    assert (words_at(layer, 0)["links"], words_at(layer, 0)["state"]) == ("1-0 10-5 11-8 13?7 16-6", "accepted")
    edit(layer, owner, Split, 0, source=1, target=1)
    assert [words_at(layer, n)["links"] for n in (0, 1)] == ["1-0", LINKS]
    assert not any(row.flagged for row in rows(layer))


def test_a_merge_with_unseen_words_is_no_longer_gold_and_the_gap_is_filled(layer, owner):
    link_words(layer, owner, 0, LINKS)
    edit(layer, owner, Merge, 0, 1)
    words = words_at(layer, 0)
    assert words["state"] == "partial"
    assert from_pharaoh(words["links"]).sure > from_pharaoh(LINKS).sure


def test_a_correction_flags_only_the_links_that_it_breaks(corpus, layer, owner):
    link_words(layer, owner, 0, LINKS)
    edit(layer, owner, Correct, 0, side=0, start=0, text="Today the tutor saw the book in the house.")
    words = words_at(layer, 0)
    assert words["broken"] == (("teacher", "ஆசிரியர்"),)
    assert from_pharaoh(words["links"]).links >= {(3, 3), (5, 2), (8, 1)}
    assert rows(layer)[0].flagged and broken_links(corpus.documents.get().layers.all()).count() == 1
    link_words(layer, owner, 0, "2-0")
    assert not rows(layer)[0].flagged and not broken_links(corpus.documents.get().layers.all())
    for _ in range(2):
        edit(layer, owner, Undo)
    assert (words_at(layer, 0)["links"], words_at(layer, 0)["state"], rows(layer)[0].flagged) == (LINKS, "accepted", 0)


def test_a_persons_own_flag_stays_when_the_words_are_mended(layer, owner):
    link_words(layer, owner, 0, LINKS)
    edit(layer, owner, Flag, 0)
    edit(layer, owner, Correct, 0, side=0, start=0, text="The tutor saw the book in the house.")
    link_words(layer, owner, 0, LINKS)
    assert rows(layer)[0].flagged


def test_a_blind_layer_is_hidden_and_gets_no_proposals(layer, annotator, viewer, outsider, client_of):
    blind = start_layer(layer.document, owner=annotator, proposals=False)
    link_words(layer, annotator, 0, LINKS)
    address = reverse("words:link", args=[blind.pk, 0])
    assert client_of(annotator).get(address).json()["links"] == ""
    assert [client_of(user).get(address).status_code for user in (viewer, outsider)] == [404, 404]
    assert client_of(viewer).get(reverse("words:link", args=[layer.pk, 0])).json()["can_edit"] is False


def test_ten_corrections_start_the_learning(layer, owner):
    for number in range(10):
        assert not Job.objects.filter(title="Updating the words")
        link_words(layer, owner, number, LINKS)
    assert Job.objects.filter(title="Updating the words").count() == 1


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 9), st.integers(0, 1)), max_size=6))
def test_no_sentence_edit_changes_or_loses_a_word_link_silently(corpus, owner, steps):
    layer = make_layer(corpus, *([f"{side}{n}x {side}{n}y" for n in range(4)] for side in "st"))
    for number in range(4):
        link_words(layer, owner, number, "0-1 1-0")
    for kind, number, side in steps:
        number %= len(rows(layer))
        other, start = (number + 1) % len(rows(layer)), (rows(layer)[number][side] or [(0, 0)])[0][0]
        kind, numbers, fields = [
            (Merge, [number, other], {}),
            (Split, [number], {"source": 1, "target": side}),
            (NoCounterpart, [number], {"source": rows(layer)[number].source[:1]}),
            (Cut, [number], {"side": side, "start": start, "at": 4}),
            (Join, [number], {"side": side, "start": start}),
            (Correct, [number], {"side": side, "start": start, "text": f"new s{number}y"}),
            (Push, [number, other], {"side": side, "which": "last"}),
        ][kind]
        with suppress(InputError):
            edit(layer, owner, kind, *numbers, **fields)
    found = []
    for link in all_links(layer):
        if said := said_of(link):
            source, target = pair_of(link)
            found += [*said.broken, *((source[i], target[j]) for i, j in said.alignment.links)]
            assert link.flagged or not said.broken
    assert sorted(found) == [(f"s{n}{one}", f"t{n}{other}") for n in range(4) for one, other in ("xy", "yx")]
