"""Each operation, by its key and by its visible control."""

import pytest
from playwright.sync_api import expect

from aligners.bitext import Link
from alignui.editor.gold import all_links
from alignui.editor.layers import start_layer
from tests.editor.helpers import rows, span_links, states
from tests.factories import GOLD, TELUGU

START = "1:1 2:2 3:3 4:4 5:5 6:"

# The keys; the row clicked and the controls pressed; the rows that result; the states of the first four.
OPERATIONS = {
    "accept": ("a Enter", 1, "Accept|Accept", START, "accepted accepted proposed proposed"),
    "accept above": ("j j Shift+A", 3, "Everything down to here", START, "accepted accepted accepted proposed"),
    "take back": ("a a k u", 2, None, START, "accepted proposed proposed proposed"),
    "merge": ("j m", 2, "Merge", "1:1 2,3:2,3 4:4 5:5 6:", "proposed pinned proposed proposed"),
    "merge up": ("j Shift+M", 2, "Merge with the row above", "1,2:1,2 3:3 4:4 5:5 6:", "pinned proposed"),
    "merge a stretch": ("j Shift+ArrowUp m", 1, "Select the next|Merge", "1,2:1,2 3:3 4:4 5:5 6:", "pinned"),
    "unlink": ("j s", 2, "Split", "1:1 :2 2: 3:3 4:4 5:5 6:", "proposed pinned pinned proposed"),
    "split": ("m s Enter", 1, "Merge|Split|Split", START, "pinned pinned proposed"),
    "push up": ("j j Alt+ArrowUp", 3, "Push the first", "1:1 2,3:2 :3 4:4 5:5 6:", "proposed pinned pinned proposed"),
    "push down": ("Alt+ArrowDown", 1, "Push the last", ":1 1,2:2 3:3 4:4 5:5 6:", "pinned pinned proposed"),
    "no counterpart": ("j x", 2, "No counterpart", "1:1 :2 2: 3:3 4:4 5:5 6:", "proposed unaligned accepted"),
    "neither side": ("j Shift+X", 2, "on either side", "1:1 :2 2: 3:3 4:4 5:5 6:", "proposed accepted accepted"),
    "not text": ("h", 1, "Not text", ":1 1: 2:2 3:3 4:4 5:5 6:", "unaligned not_text proposed"),
    "cut": ("c Enter", 1, "Cut in two|Cut", "1a,1b:1 2:2 3:3 4:4 5:5 6:", "pinned proposed"),
    "join": ("j Shift+C", 2, "Join to the next", "1:1 2–3:2,3 4:4 5:5 6:", "proposed pinned proposed"),
    "redo": ("m Control+z Control+Shift+z", 1, "Merge|Undo|Redo", "1,2:1,2 3:3 4:4 5:5 6:", "pinned proposed"),
}  # fmt: skip


def undo_everything(editor):
    while editor.layer.operations.filter(undone_by=None, reverses=None).exists():
        editor.press("Control+z")
    assert editor.picture() == START


@pytest.mark.parametrize("name", OPERATIONS)
def test_by_key_and_by_mouse(name, editor):
    keys, row, controls, picture, first_states = OPERATIONS[name]
    assert editor.press(keys).picture() == picture
    assert states(editor.layer).startswith(first_states)
    undo_everything(editor)
    editor.sentence(0, row).locator(".words").click()
    for control in (controls or "Accept|Undo").split("|"):
        editor.click(control)
    assert editor.picture() == picture
    assert not controls or states(editor.layer).startswith(first_states)


def test_the_gutter_accepts_and_takes_back(editor):
    toggle = editor.page.locator("[data-command=toggle]").nth(1)
    toggle.click()
    assert states(editor.settle().layer).startswith("proposed accepted")
    toggle.click()
    assert "accepted" not in states(editor.settle().layer)


def test_split_at_a_chosen_boundary(editor):
    editor.press("m s ArrowDown Enter")
    assert editor.picture() == "1,2:1 :2 3:3 4:4 5:5 6:"


def test_relink_by_keys_by_clicks_and_by_search(editor):
    assert editor.press("l j j Enter").picture() == ":1 1:3 2:2 3: 4:4 5:5 6:"
    expect(editor.sentence(1, 3).or_(editor.sentence(1, 2)).and_(editor.page.locator("[data-moved]"))).to_have_count(1)
    undo_everything(editor)
    editor.sentence(0, 2).locator(".label").click()
    editor.sentence(0, 3).click()
    editor.sentence(1, 2).click()
    assert editor.click("Link 2, 3 ↔ 2").picture() == "1:1 2,3:2 :3 4:4 5:5 6:"
    editor.sentence(0, 6).locator(".words").click()
    editor.press("l /").page.keyboard.type("ಬೆಂಗಳೂರಿನಲ್ಲಿ")
    editor.press("Enter")
    expect(editor.page.locator("#mode")).to_contain_text("Link 6 ↔ 5")
    assert editor.press("Enter").picture().endswith("4:4 5: 6:5")
    assert rows(editor.layer)[-1].state == "accepted"


def test_taking_a_ranked_alternative(editor_of, owner, document):
    rival = Link((1, 2), (1,), 0.4)
    beads = [((0,), (0,), 0.9), ((1,), (1,), 0.6, ("The lengths agree.",), (rival,)), ((2,), (), 0.5), *GOLD[2:]]
    editor = editor_of(owner, start_layer(document, span_links(document, beads))).press("n")
    expect(editor.page.locator("#about")).to_contain_text("The lengths agree.")
    expect(editor.page.locator("#about .choice")).to_contain_text("2, 3 ↔ 2")
    assert editor.press("1").picture() == "1:1 2,3:2 4:3 5:4 6:5"
    assert (rows(editor.layer)[1].state, rows(editor.layer)[1].how) == ("accepted", "picked")


def test_one_fix_mends_the_slipped_stretch_and_one_undo_takes_both_back(editor_of, owner, layer):
    editor = editor_of(owner, layer, switches="realign=1").press("j l ArrowLeft j Space ArrowRight k")
    top = editor.focus.bounding_box()["y"]
    assert editor.press("Enter").picture() == "1:1 2,3:2 4:3 5:4 6:5"
    assert editor.focus.bounding_box()["y"] == top
    expect(editor.page.locator(".changed")).to_have_count(3)
    assert editor.press("Control+z").picture() == START


def test_anchoring_two_points(editor_of, owner, layer):
    editor = editor_of(owner, layer, switches="realign=1").press("j j j p k Enter")
    assert editor.picture().endswith("4:3 5:4 6:5")
    assert "pinned" in states(layer)


def test_accepting_by_confidence_shows_the_count_first(editor):
    editor.press("b")
    expect(editor.page.locator("#sure tr", has_text="90%")).to_have_text("90% 3 0.2", use_inner_text=True)
    editor.page.get_by_label("90%").check()
    editor.click("Accept them")
    expect(editor.page.locator("#accepted")).to_have_text("3 / 6")
    assert [row.how for row in rows(editor.layer)] == ["bulk", "", "", "bulk", "bulk", ""]


def test_marks_and_flags(editor):
    editor.press("q q f").page.keyboard.type("<b>why?</b>")
    editor.press("Enter").click("Mistranslated")
    first = rows(editor.layer)[0]
    assert (first.mark, first.flagged, first.comment) == ("mistranslated", True, "<b>why?</b>")
    expect(editor.page.locator("#about .comment")).to_contain_text("<b>why?</b>")
    editor.press("f").click("Clear the flag")
    assert not rows(editor.layer)[0].flagged


def test_correcting_text_keeps_the_original_and_offers_spellings(editor):
    editor.press("e").page.keyboard.type(" sangeetham")
    expect(editor.page.locator(".writing .spellings button").first).to_contain_text("సంగీతం")
    editor.press("Tab Enter")
    sentence = next(all_links(editor.layer)).source[0]
    assert (sentence.text, sentence.original) == (f"{TELUGU[0]} సంగీతం", TELUGU[0])
    expect(editor.page.locator("#about")).to_contain_text(TELUGU[0])


def test_adding_a_dropped_line(editor):
    editor.press("End ArrowRight e").page.keyboard.insert_text("ಹೊಸ ಸಾಲು.")
    assert editor.press("Enter").picture().endswith("5:5 6:5+")
    assert list(all_links(editor.layer))[-1].target_text == "ಹೊಸ ಸಾಲು."


def test_find_and_replace_has_a_preview_and_one_undo(editor):
    editor.press("r").page.keyboard.insert_text("అతను")
    editor.page.get_by_label("Replace with").fill("ఆయన")
    expect(editor.page.locator("#replacements ins")).to_have_text(["ఆయన", "ఆయన"])
    editor.click("Replace in 2 sentences")
    expect(editor.page.locator(".corrected")).to_have_count(2)
    editor.press("Control+z")
    assert [link.source_text for link in all_links(editor.layer)] == TELUGU


def test_undo_survives_a_reload_and_the_history_says_who_did_what(editor):
    editor.press("m").page.reload()
    editor.page.wait_for_selector("body[data-ready]")
    assert editor.press("Control+z").picture() == START
    editor.press("y")
    expect(editor.page.locator("#entries li").last).to_contain_text("owner Merged 2 links Undone", use_inner_text=True)
