import pytest
from playwright.sync_api import expect

from alignui.corpora.documents import create_corpus
from alignui.editor.layers import gold_layer
from tests.editor.helpers import all_links
from tests.factories import TELUGU, make_document

ADDRESS = "**/spellings/?*"
FIELDS = {"e": ".writing textarea", "Shift+E": ".writing textarea", "/": "#query", "r": "#find"}


def opened(editor, key="e"):
    field = editor.press(key).page.locator(FIELDS[key])
    field.fill("")
    return field


def offers(page):
    return page.locator(".spellings").get_by_role("option")


class SlowServer:
    """Holds back every request for spellings until it is told to answer."""

    def __init__(self, page):
        self.held = []
        page.route(ADDRESS, lambda route: route.continue_() if self.held is None else self.held.append(route))

    def answer(self):
        held, self.held = self.held, None
        for route in held:
            route.continue_()


@pytest.mark.parametrize("key", FIELDS)
def test_arrows_choose_and_an_early_tab_waits_in_every_field(editor, key):
    field, page = opened(editor, key), editor.page
    server = SlowServer(page)
    page.keyboard.type("telugu")
    page.keyboard.press("Tab")
    page.keyboard.type(" pustakam")
    page.keyboard.press("Tab")
    page.keyboard.type(", kala")
    expect(field).to_have_value("telugu pustakam, kala")
    server.answer()
    expect(field).to_have_value("తెలుగు పుస్తకం, kala")

    second = offers(page).nth(1).locator("span").inner_text()
    for each in ("ArrowRight", "ArrowDown", "ArrowLeft"):
        page.keyboard.press(each)
    expect(offers(page).nth(1)).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    expect(field).to_have_value(f"తెలుగు పుస్తకం, {second}")
    expect(field).to_be_focused()


def test_enter_after_an_early_tab_saves_the_spelling(editor):
    editor.press("e")
    server, keys = SlowServer(editor.page), editor.page.keyboard
    keys.type(" telugu")
    keys.press("Tab")
    keys.press("Enter")
    server.answer()
    expect(editor.page.locator(".corrected")).to_contain_text("తెలుగు")
    assert next(all_links(editor.settle().layer)).source_text == f"{TELUGU[0]} తెలుగు"


def test_a_late_answer_leaves_a_word_that_was_changed_meanwhile(editor):
    field, keys = opened(editor), editor.page.keyboard
    server = SlowServer(editor.page)
    keys.type("telugu")
    for key in ("Tab", "Backspace", "Backspace", "Space"):
        keys.press(key)
    keys.type("pustakam")
    keys.press("Tab")
    server.answer()
    expect(field).to_have_value("telu పుస్తకం")


def test_with_the_server_away_tab_says_so_and_stays(editor):
    field, page = opened(editor), editor.page
    page.route(ADDRESS, lambda route: route.abort())
    page.keyboard.type("telugu")
    page.keyboard.press("Tab")
    expect(page.locator(".writing .spellings")).to_contain_text("No spellings came from the server")
    expect(field).to_be_focused()
    page.unroute(ADDRESS)
    page.keyboard.press("Tab")
    expect(field).to_have_value("తెలుగు")
    page.keyboard.press("Control+z")
    expect(field).to_have_value("telugu")


def test_escape_closes_the_offers_and_frees_tab_and_a_click_takes_one(editor):
    field, page = opened(editor, "r"), editor.page
    page.keyboard.type("OCR")
    expect(offers(page).first).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.type("pustakam")
    offers(page).first.click()
    expect(page.locator("#replacement")).to_have_value("పుస్తకం")
    expect(page.locator("#replacement")).to_be_focused()
    expect(field).to_have_value("OCR")


def test_tab_is_left_alone_on_an_english_side(editor_of, owner):
    document = make_document(create_corpus(owner, "News", "en", "ta"), ["It rained."], ["மழை பெய்தது."])
    editor = editor_of(owner, gold_layer(document))
    opened(editor, "r").press_sequentially("rain")
    editor.page.keyboard.press("Tab")
    expect(editor.page.locator("#replacement")).to_be_focused()


def test_search_offers_both_scripts_in_turn_from_the_side_in_focus(editor):
    opened(editor.press("ArrowRight"), "/").press_sequentially("samudra")
    expect(offers(editor.page).nth(0)).to_contain_text("ಸಮುದ್ರ")
    expect(offers(editor.page).nth(1)).to_contain_text("సముద్ర")
