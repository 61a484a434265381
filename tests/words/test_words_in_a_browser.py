import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from alignui.editor.edits import Correct
from alignui.runs.jobs.running import run_waiting
from tests.words.helpers import edit, link_words, rows, words_at


def open_words(page, layer):
    page.goto(layer.document.get_absolute_url())
    expect(page.locator("body[data-ready] [data-command=words]")).to_be_visible()
    page.keyboard.press("w")
    expect(page.locator(".words-side button").first).to_be_focused()
    page.wait_for_timeout(400)  # a link that has only just appeared cannot be accepted
    return page.locator("#words")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def accessible(page):
    return [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_groups_by_mouse_and_keys_the_matrix_and_undo(page, layer, owner):
    link_words(layer, owner, 0, "1-0 2-3 4-2 7-1", accept=False)
    panel = open_words(page, layer)

    def word(text):
        return panel.get_by_role("button", name=text, exact=True)

    word("house").hover()
    expect(panel.locator(".lit")).to_have_text(["house", "வீட்டில்"])
    word("house").click()
    word("in").click()
    expect(panel.locator(".words-side [aria-pressed=true]")).to_have_text(["in", "house", "வீட்டில்"])
    press(page, "a")
    expect(panel.get_by_role("alert")).to_contain_text("Press Enter to link")
    assert accessible(page)
    press(page, "Enter", "ArrowLeft", "p")  # book is now possible
    press(page, "ArrowLeft", "ArrowLeft", "ArrowDown", "x", "m")  # பார்த்தார் is now unlinked
    expect(panel.locator("td[data-linked=possible]")).to_have_count(1)
    press(page, "Space")
    expect(panel.locator("td[data-linked=sure]")).to_have_count(4)
    assert accessible(page)

    press(page, "m", "a", "a")
    expect(panel.locator("#words-state")).to_have_text("Proposed")
    assert (words_at(layer, 0)["links"], words_at(layer, 0)["state"]) == ("0-0 1-0 4?2 5-1 7-1", "accepted")
    assert words_at(layer, 1)["state"] == "proposed", "a key pressed twice accepts nothing unseen"
    press(page, "Control+z")
    expect(panel.locator("#words-state")).to_have_text("Changed, not yet accepted")
    press(page, "Escape")
    expect(panel).to_be_hidden()


def test_broken_links_are_named_and_a_colleagues_change_is_not_overwritten(page, layer, owner, annotator):
    link_words(layer, owner, 0, "1-0 2-3")
    edit(layer, owner, Correct, 0, side=0, start=0, text="The tutor saw the book in the house.")
    panel = open_words(page, layer)
    expect(panel).to_contain_text("teacher – ஆசிரியர்")
    expect(page.locator("[data-words=broken]")).to_have_count(1)
    link_words(layer, annotator, 0, "4-2")
    press(page, "a")
    expect(panel.get_by_role("alert")).to_contain_text("annotator changed that link")
    assert (words_at(layer, 0)["links"], rows(layer)[0].flagged) == ("4-2", False)


def test_a_viewer_can_look_but_not_change(page_of, layer, viewer):
    page = page_of(viewer)
    panel = open_words(page, layer)
    press(page, "ArrowRight", "x", "a", "j")
    expect(panel).to_contain_text("bought")
    assert not layer.operations.exists()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_from_an_unindexed_corpus_to_hits_and_a_verdict(page_of, corpus, layer, owner, scheme):
    page = page_of(owner, color_scheme=scheme)
    page.goto(reverse("words:concordance", args=[corpus.pk]) + "?q=farmers")
    expect(page.locator("#jobs")).to_contain_text("Updating the words")
    run_waiting()
    expect(page.locator("mark").nth(1)).to_have_text("விவசாயி")
    assert accessible(page)

    page.get_by_role("link", name="Lexicon").click()
    entry = page.locator(".lexicon > table > tbody", has_text="விவசாயி").first
    for is_offline in (True, False, False):
        page.context.set_offline(is_offline)
        with page.expect_event(
            "requestfailed" if is_offline else "requestfinished", lambda sent: "examples" in sent.url
        ):
            entry.get_by_role("button", name="Examples").click()
        expect(entry.locator(".examples")).to_have_count(int(not is_offline))
    expect(entry.locator("mark").first).to_have_text("farmer")
    entry.get_by_role("button", name="Confirm").click()
    expect(entry.get_by_role("button", name="Confirmed")).to_be_focused()
    assert accessible(page) and corpus.dictionary.get().source == "farmer"

    page.get_by_role("link", name="Word links").click()
    assert accessible(page)
