"""Sentence numbers in a search, and what the preview of a replacement says."""

import unicodedata

import pytest

from aligners.formats.limits import SENTENCE_LENGTH
from alignui.editor import edits
from alignui.editor.gold import all_links
from alignui.editor.layers import start_layer
from alignui.editor.numbering import numbered
from alignui.editor.operations import apply
from tests.editor.helpers import numbered_document, picture, rows, seen
from tests.factories import make_document


def test_sentences_are_found_by_the_numbers_that_they_show(corpus, owner):
    layer = start_layer(numbered_document(corpus, 22, 1))

    def change(kind, *at, **fields):
        start = {} if kind is edits.AddLine else {"start": rows(layer)[at[0]].source[0][0]}
        apply(layer, owner, kind(seen=seen(layer, *at), side=0, **start, **fields), realign=False)

    change(edits.Cut, 1, at=4)
    change(edits.Join, 2, 3)
    change(edits.Join, 3, 4)
    change(edits.Join, 3, 4)
    change(edits.AddLine, 4, text="కొత్తది.")
    assert picture(layer).startswith("1:1 2a,2b: 3–4: 5–7: 8,8+: 9:")
    expected = {
        "2": "2a 2b", "2a": "2a", "2B": "2b", "2c": "", "౨": "2a 2b", "02": "2a 2b",
        "3–4": "3–4", "3-4": "3–4", "3 — 4": "3–4", "4": "3–4", "6": "5–7", "5-6": "5–7",
        "8": "8 8+", "8+": "8+", "9-10": "9 10", "10-9": "", "1": "1 1", "23": "", "9" * 30: "",
    }  # fmt: skip
    assert {query: " ".join(piece.label for piece in numbered(layer, query)) for query in expected} == expected


def preview(client, layer, find, replacement=""):
    return client.get(f"/layers/{layer.pk}/replace/", {"side": 0, "find": find, "replacement": replacement}).text


def test_the_preview_shows_every_match_and_says_what_is_passed_over(client_of, corpus, owner):
    layer = start_layer(make_document(corpus, ["పుట ఒకటి పుట రెండు", "పుట"], ["ಒಂದು"]))
    text = preview(client_of(owner), layer, "పుట")
    assert text.count("<del>") == 2 and "1 sentence would be left empty" in text and "Replace in 1 sentence<" in text
    apply(layer, owner, edits.Replace(side=0, find="పుట", replacement="", sentences=1))
    assert [link.source_text for link in all_links(layer)] == ["ఒకటి  రెండు", "పుట"]


def test_the_preview_refuses_to_make_a_sentence_too_long(client_of, corpus, owner):
    layer = start_layer(make_document(corpus, ["అ " * (SENTENCE_LENGTH // 3)], ["ಒಂದು"]))
    text = preview(client_of(owner), layer, "అ", "అది")
    assert "sentence 1 would have 13,331" in text and "Replace in" not in text


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "find", "replacement", "result"),
    [("ಕೆಲಸ ಕೊಡು ಕೇಳು", "ಕೆ", "ಗೆ", "ಗೆಲಸ ಕೊಡು ಕೇಳು"), ("கால் கொடு", "ா", "ி", "கில் கொடு"), ("le café", "e", "a", "la café")],
)
def test_half_of_a_two_part_sign_is_never_replaced(form, text, find, replacement, result, corpus, owner):
    layer = start_layer(make_document(corpus, ["ఒకటి"], [unicodedata.normalize(form, text)]))
    apply(layer, owner, edits.Replace(side=1, find=find, replacement=replacement))
    assert unicodedata.normalize("NFC", next(all_links(layer)).target_text) == result
