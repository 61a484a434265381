"""The page holds only some of a long document's rows. A key must not act on others than those which it seems to."""

import pytest
from playwright.sync_api import expect

from alignui.editor import edits
from alignui.editor.operations import apply
from tests.editor.helpers import rows, seen
from tests.editor.outages import Server


@pytest.fixture
def halfway(editor_of, owner, long_layer):
    """Someone began at row 101, has accepted 150 rows from there, and stands three further on."""
    apply(long_layer, owner, edits.Accept(seen=seen(long_layer, *range(100, 250))))
    editor = editor_of(owner, long_layer, f"?at={rows(long_layer)[252].key}")
    expect(editor.page.locator(".link").first).to_have_attribute("data-state", "accepted")
    return editor


def accepted(layer):
    return [at for at, row in enumerate(rows(layer)) if row.state == "accepted"]


def test_accepting_down_to_here_asks_about_links_above_the_page(halfway):
    halfway.press("Shift+A")
    expect(halfway.page.locator("#above")).to_contain_text("That is 103 links")
    assert len(accepted(halfway.layer)) == 150
    halfway.click("Yes, I have read them")
    expect(halfway.said).to_have_text("Accepted 103 links as read")


def test_without_the_server_links_above_the_page_are_left_alone(halfway):
    server = Server(halfway.page.context)
    server.go("stopped")
    expect(halfway.saving).to_contain_text("Offline")
    halfway.press("Shift+A")
    expect(halfway.said).to_contain_text("Any further up must wait")
    server.come_back()
    expect(halfway.saving).to_have_text("Saved")
    assert accepted(halfway.layer) == list(range(100, 253))


def test_a_selection_outlasts_scrolling_and_saving(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer).press("Shift+ArrowDown q")
    editor.page.wait_for_function(
        """() => {
            document.getElementById("scroller").scrollBy(0, 500);
            return !document.getElementById("ending").hidden;
        }"""
    )
    expect(editor.focus).to_have_count(2)
    editor.sentence(0, "299").locator(".words").click(modifiers=["Shift"])
    editor.press("a")
    assert accepted(long_layer) == list(range(299))
