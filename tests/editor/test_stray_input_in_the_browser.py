"""Input that was meant for a field, a dialog or a mode never changes a link."""

import pytest
from playwright.sync_api import expect

from alignui.editor.layers import start_layer
from tests.editor.helpers import span_links, states
from tests.factories import make_document


def kinds(editor):
    return list(editor.settle().layer.operations.order_by("number").values_list("kind", flat=True))


@pytest.mark.parametrize("gesture", ["drag", "click"])
def test_the_text_box_outlasts_a_slip_of_the_mouse(gesture, editor):
    field = editor.press("e").page.locator(".writing textarea")
    box, mouse = field.bounding_box(), editor.page.mouse
    if gesture == "drag":
        mouse.move(box["x"] + 60, box["y"] + 15)
        mouse.down()
        mouse.move(box["x"] - 6, box["y"] + 15, steps=3)
        mouse.up()
    else:
        mouse.click(box["x"] + box["width"] + 6, box["y"] + 15)
    editor.page.keyboard.type("mama")
    assert "mama" in field.input_value()
    assert kinds(editor) == []


@pytest.mark.parametrize(("keys", "made"), [("c", ["cut"]), ("m s", ["merge", "split"])])
def test_a_double_click_on_a_modes_button_accepts_nothing(keys, made, editor):
    editor.press(keys).page.locator("#mode .primary").dblclick(position={"x": 12, "y": 12})
    assert kinds(editor) == made


def test_a_double_click_is_one_command(editor):
    editor.page.locator("#commands [data-command=merge]").dblclick()
    assert kinds(editor) == ["merge"]


def test_an_enter_that_closes_something_is_not_heard_twice(editor):
    assert editor.press("c").takes({"key": "Enter"}, {"key": "Enter"})
    assert kinds(editor) == ["cut"]
    editor.press("a")
    assert states(editor.layer).startswith("accepted")


def test_a_key_that_is_held_down_does_not_confirm_what_it_opened(editor):
    editor.takes({"key": "c"}, {"key": "c", "repeat": True})
    expect(editor.page.locator("body")).to_have_attribute("data-mode", "cut")
    assert kinds(editor) == []


def test_typing_into_a_box_that_did_not_open_is_dropped(editor):
    editor.press("h").takes({"key": "E", "shiftKey": True}, *({"key": letter} for letter in "uma"))
    assert kinds(editor) == ["not_text"]


def test_cut_offers_no_place_inside_a_word(editor_of, owner, corpus):
    text = "He didn't re-read 3.14 లేదా 1998-లో,then—left."
    document = make_document(corpus, [text], ["ಒಂದು."])
    editor = editor_of(owner, start_layer(document, span_links(document, [((0,), (0,))]))).press("c")
    parts = editor.page.locator(".seam").evaluate_all("(seams) => seams.map((seam) => seam.previousSibling.data)")
    assert parts == ["He", "didn't", "re-read", "3.14", "లేదా", "1998-లో,", "then—"]


def test_a_text_that_is_too_long_stays_in_its_box(editor):
    editor.press("e").page.keyboard.insert_text(" అ" * 5000)
    editor.press("Enter")
    expect(editor.said).to_contain_text("A sentence can have 10,000 characters")
    expect(editor.page.locator(".writing textarea")).to_be_focused()
    assert kinds(editor) == []


def test_a_key_that_a_mode_does_not_take_says_so(editor):
    editor.press("c a")
    expect(editor.said).to_contain_text("Finish this with Enter first")
    assert not editor.layer.operations.exists()


def test_a_held_undo_in_the_words_panel_is_one_and_says_what_it_took_back(editor):
    expect(editor.press("a a w").page.locator(".words-side button").first).to_be_focused()
    editor.page.keyboard.down("Control")
    for _ in range(2):
        editor.page.keyboard.down("z")
    editor.page.keyboard.up("Control")
    expect(editor.page.locator("#words-problem")).to_have_text("Undid: accepted a link")
    editor.press("j").page.wait_for_timeout(300)
    assert editor.settle().layer.operations.filter(kind="undo").count() == 1
