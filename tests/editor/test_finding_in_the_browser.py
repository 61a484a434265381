"""Getting to what needs a look, and reading it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from alignui.editor import edits
from alignui.editor.layers import start_layer
from alignui.editor.models import Bookmark
from alignui.editor.operations import apply
from tests.editor.helpers import numbered_document, rows, seen, span_links, states
from tests.factories import make_document


def test_moving_the_focus_needs_no_request(editor):
    editor.page.context.set_offline(True)
    editor.press("j j ArrowRight k")
    expect(editor.sentence(1, 2)).to_have_class(re.compile("here"))
    expect(editor.page.locator("#about")).to_contain_text("60% sure")


def test_next_doubtful_goes_far_and_round(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer).press("Shift+N")
    expect(editor.focus).to_contain_text("1300")
    editor.press("n")
    expect(editor.focus).to_contain_text("1050")


def test_a_filter_shows_each_match_between_its_neighbours(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer)
    editor.page.get_by_label("Show").select_option("Doubtful")
    expect(editor.page.locator(".link:not(.context)")).to_have_count(6)
    expect(editor.page.locator(".link.context")).to_have_count(11)
    expect(editor.page.locator(".gap").first).to_contain_text("47 other links")
    editor.press("a")
    expect(editor.focus).to_contain_text("1100")
    assert rows(long_layer)[49].how == "picked"


def test_the_page_holds_a_bounded_number_of_rows(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer)
    editor.page.wait_for_function(
        """() => {
            document.getElementById("scroller").scrollBy(0, 500);
            return !document.getElementById("ending").hidden;
        }"""
    )
    labels = [int(label) for label in editor.page.locator(".side:first-child .label").all_text_contents()]
    assert labels == list(range(101, 301))


def test_the_map_a_rows_address_and_the_bookmark(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer)
    editor.page.wait_for_function("""() => document.getElementById("map").width !== 300""")
    editor.page.locator("#map").click()
    expect(editor.focus).to_contain_text(re.compile("11[45]"))
    text, key = editor.focus.locator(".words").first.inner_text(), int(editor.focus.get_attribute("id")[5:])
    expect(editor.page).to_have_url(re.compile(f"at={key}$"))
    address = editor.page.url
    while not Bookmark.objects.filter(key=key).exists():
        editor.page.wait_for_timeout(200)
    editor.visit(long_layer.document.get_absolute_url())
    expect(editor.focus).to_contain_text(text)
    at = [row.key for row in rows(long_layer)].index(key)
    apply(long_layer, owner, edits.Merge(seen=seen(long_layer, at - 1, at)), realign=False)
    editor.visit(address)
    expect(editor.focus.locator(".sentence.here")).to_contain_text(text)


def test_a_long_unmatched_stretch_folds_away(editor_of, owner, corpus):
    document = numbered_document(corpus, 2, 62)
    beads = [((0,), (0,)), *[((), (n,)) for n in range(1, 61)], ((1,), (61,))]
    editor = editor_of(owner, start_layer(document, span_links(document, beads)))
    expect(editor.page.locator(".link")).to_have_count(6)
    editor.click("Accept the stretch")
    assert states(editor.layer).split() == ["proposed", *["accepted"] * 60, "proposed"]
    editor.click("56 more without a counterpart")
    expect(editor.page.locator(".gap")).to_contain_text("16 more")
    editor.press("Home m").page.locator(".gap").scroll_into_view_if_needed()
    editor.press("o")
    assert editor.picture().startswith("1:1,2 :3 :4")


def test_reading_aids_are_each_persons_own_and_are_remembered(editor):
    assert editor.page.evaluate("CSS.highlights.get('twins').size") == 2  # 1998, on each side
    expect(editor.page.locator(".aid")).to_have_count(0)
    editor.click("A line in Latin letters").click("Telugu in Kannada script").click("Larger text")
    expect(editor.sentence(0, 1).locator(".aid")).to_have_count(2)
    editor.page.reload()
    expect(editor.sentence(0, 1).locator(".aid")).to_contain_text(["rāmu 1998", "ರಾಮು 1998"])
    expect(editor.sentence(0, 1)).to_have_css("font-size", "19px")


def test_rows_can_follow_the_target(editor_of, owner, document):
    layer = start_layer(document, span_links(document, [((0,), (4,)), ((5,), (0,))]))
    editor = editor_of(owner, layer).press("Shift+V")
    expect(editor.page.locator(".side:last-child .label")).to_have_text(["1", "2", "3", "4", "5"])


def test_a_viewer_can_read_but_has_no_way_to_edit(editor_of, viewer, layer):
    editor = editor_of(viewer, layer).press("a m j")
    expect(editor.focus).to_contain_text("60%")
    expect(editor.page.get_by_role("button", name="Merge")).to_have_count(0)
    assert not layer.operations.exists()


@pytest.fixture
def adjacent(corpus):
    """The second to fifth links are doubtful."""
    document = numbered_document(corpus, 8, 8)
    return start_layer(document, span_links(document, [((n,), (n,), 0.5 if 0 < n < 5 else 0.9) for n in range(8)]))


@pytest.mark.parametrize(
    ("query", "keys"),
    [("", "n a " * 4), ("?show=doubtful", "a n " * 3 + "a"), ("", "End" + " Shift+N a" * 4), ("", "Shift+F a " * 4)],
)
def test_seeking_and_accepting_in_turn_skips_no_link(query, keys, editor_of, owner, adjacent):
    for at in range(1, 5):
        apply(adjacent, owner, edits.Flag(seen=seen(adjacent, at)))
    editor_of(owner, adjacent, query).press(keys)
    assert [row.how for row in rows(adjacent)] == ["", *["picked"] * 4, "", "", ""]


def test_seeking_again_passes_over_the_link(editor_of, owner, adjacent):
    editor = editor_of(owner, adjacent).press("n a n n")
    expect(editor.focus).to_contain_text("1004")
    editor.press("k n")
    expect(editor.focus).to_contain_text("1004")


def test_a_corrected_link_is_found_again(editor_of, owner, long_layer):
    apply(long_layer, owner, edits.Merge(seen=seen(long_layer, 249, 250)), realign=False)
    editor = editor_of(owner, long_layer).press("Shift+P")
    expect(editor.focus).to_contain_text("1250")
    editor.press("Shift+P")
    expect(editor.said).to_have_text("No other link is changed but not accepted.")


def test_hits_follow_every_change(editor, layer, owner, annotator):
    hits = editor.page.locator("#hits .choice")
    editor.press("/").page.keyboard.insert_text("అతను")
    expect(hits).to_have_count(2)
    editor.sentence(0, 1).locator(".words").click()
    editor.press("r").page.keyboard.insert_text("అతను")
    editor.page.get_by_label("Replace with").fill("ఆయన")
    expect(editor.page.locator("#replacements ins")).to_have_text(["ఆయన", "ఆయన"])
    editor.click("Replace in 2 sentences")
    expect(editor.page.locator("#hits")).to_have_text("Not found on either side.")
    editor.press("Control+z")
    expect(hits).to_have_count(2)
    hits.last.focus()
    apply(layer, annotator, edits.Correct(seen=seen(layer, 0), side=0, start=0, text="అతను వచ్చాడు."))
    expect(hits).to_have_count(3)
    expect(hits.last).to_be_focused()


def test_more_hits_stay_after_a_change(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer)
    hits = editor.page.locator("#hits .choice")
    editor.press("/").page.keyboard.insert_text("వాక్యం")
    editor.page.locator("#hits").get_by_role("button", name="More").click()
    expect(hits).to_have_count(40)
    apply(long_layer, owner, edits.Correct(seen=seen(long_layer, 0), side=0, start=0, text="మారింది."))
    expect(hits.last).to_contain_text("1041")
    expect(hits).to_have_count(40)


def test_enter_goes_to_the_very_number(editor, layer, owner):
    apply(layer, owner, edits.Join(seen=seen(layer, 2, 3), side=1, start=rows(layer)[2].target[0][0]), realign=False)
    editor.press("/").page.keyboard.type("3-4")
    editor.press("Enter")
    expect(editor.page.locator(".sentence.here > .label")).to_have_text("3–4")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_accessibility_violations(scheme, editor_of, owner, layer):
    editor = editor_of(owner, layer, color_scheme=scheme, reduced_motion="reduce")
    for keys in ("a m q", "s", "Escape l", "Escape e", "Escape /", "Escape ?", "Escape r"):
        results = Axe().run(editor.press(keys).page)
        assert not results.violations_count, results.generate_report()


def test_no_break_spaces_let_a_line_break_and_keep_their_offsets(editor_of, owner, corpus):
    text = "\u00a0".join(["ప్రకాశం", "జీవితంలో", "1998"] * 12) + "."
    editor = editor_of(owner, start_layer(make_document(corpus, [text], ["ಬೆಳಕು 1998."])))
    words = editor.sentence(0, "1").locator(".words")
    assert words.text_content() == text
    measured = words.evaluate(
        """(words) => {
            const live = (range) => {
                const made = new Range();
                made.setStart(range.startContainer, range.startOffset);
                made.setEnd(range.endContainer, range.endOffset);
                return String(made);
            };
            const linesOf = (node) => {
                const range = new Range();
                range.selectNode(node);
                return range.getClientRects().length;
            };
            const texts = [...words.childNodes].filter((node) => node.data);
            return [Math.max(...texts.map(linesOf)), [...CSS.highlights.get("twins")].map(live)];
        }"""
    )
    assert (measured[0], set(measured[1])) == (1, {"1998"})
