"""Every key shows its effect or says at once that it must wait, and nothing runs later by surprise."""

import pytest
from playwright.sync_api import expect

from alignui.editor import edits
from alignui.editor.gold import all_links
from alignui.editor.operations import apply
from tests.editor.helpers import picture, seen, states
from tests.editor.outages import SKIPPING, Server

PRESS_EVERY_KEY = """async () => {
    const folder = document.querySelector("script[src*='editor/main']").src;
    const { commands, run, leave } = await import(new URL("commands.js", folder));
    const [silent, said] = [[], document.getElementById("said")];
    for (const { name, section } of commands.values()) {
        if (section === "Move" || ["close-search", "accept-here"].includes(name)) continue; // already so
        await new Promise((resolve) => setTimeout(resolve, 20));
        said.replaceChildren();
        const before = document.body.outerHTML;
        run(name);
        await new Promise((resolve) => setTimeout(resolve, 20));
        if (document.body.outerHTML === before && !said.textContent) silent.push(name);
        document.querySelector("dialog[open]")?.close();
        leave();
    }
    return silent;
}"""


@pytest.fixture
def server(editor):
    return Server(editor.page.context)


def stop(editor, server):
    server.go("stopped")
    expect(editor.saving).to_contain_text("Offline")


def come_back(editor, server):
    server.come_back()
    expect(editor.saving).to_have_text("Saved")
    editor.settle()


def test_no_command_is_silent(editor, server):
    stop(editor, server)
    assert editor.page.evaluate(PRESS_EVERY_KEY) == []


def test_undo_takes_back_what_is_waiting_and_never_saved_work_later(editor, server):
    editor.press("a a")
    stop(editor, server)
    editor.press("m Control+z")
    expect(editor.page.locator(".link")).to_have_count(6)
    editor.press("Control+z Control+z Control+z")
    expect(editor.said).to_have_text("That must wait until the server is back.")
    come_back(editor, server)
    assert editor.picture() == "1:1 2:2 3:3 4:4 5:5 6:"
    assert states(editor.layer).startswith("accepted accepted proposed")


@pytest.mark.parametrize("key", ["Control+z", "b", "y", "w", "v", "Shift+V"])
def test_what_a_hung_server_kept_waiting_never_happens(key, editor, server):
    editor.press("a")
    server.go("hung")
    editor.page.keyboard.press(key)
    expect(editor.saving).to_contain_text("No answer")
    expect(editor.page.locator("body[data-waiting]")).to_have_count(0)
    if key == "w":
        expect(editor.page.locator("#words-problem")).to_contain_text("must wait")
        editor.page.keyboard.press("Escape")
    come_back(editor, server)
    expect(editor.page.locator("dialog[open]")).to_have_count(0)
    expect(editor.page.locator("#filter")).to_have_value("")
    expect(editor.page.locator("[data-command=lead]")).to_have_attribute("aria-pressed", "false")
    assert editor.layer.operations.count() == 1


def test_a_wait_is_shown_and_can_be_stopped(editor, server):
    server.go("hung")
    editor.page.route("**/pulse/", lambda route: route.continue_())  # slow, but not gone
    editor.page.keyboard.press("y")
    expect(editor.said).to_contain_text("Waiting for the server")
    editor.page.keyboard.press("Escape")
    expect(editor.said).to_have_text("Stopped waiting.")
    server.come_back()
    editor.press("a")
    expect(editor.page.locator("dialog[open]")).to_have_count(0)
    assert states(editor.layer).startswith("accepted")


def test_an_added_line_and_a_cut_of_corrected_text_are_shown_and_can_be_accepted(editor, server):
    stop(editor, server)
    editor.press("Shift+E").page.keyboard.insert_text("కొత్త వాక్యం.")
    editor.press("Enter")
    expect(editor.sentence(0, "1+")).to_contain_text("కొత్త వాక్యం.")
    editor.press("a e").page.keyboard.insert_text(" అవును")
    editor.press("Enter c Enter")
    expect(editor.sentence(0, "2b")).to_contain_text("అవును")
    editor.press("a")
    come_back(editor, server)
    assert editor.picture().startswith("1,1+:1 2a,2b:2 ")
    assert states(editor.layer).startswith("accepted accepted proposed")
    expect(editor.page.locator("#notices")).to_be_empty()


def test_accepting_down_to_here_takes_in_rows_that_are_changed_but_not_saved(editor, server):
    stop(editor, server)
    editor.press("q j a k u j Shift+A")
    come_back(editor, server)
    assert states(editor.layer).startswith("accepted accepted accepted proposed")


def test_a_second_tab_counts_the_firsts_changes_and_sends_them(editor, server):
    second = editor.page.context.new_page()
    second.goto(editor.layer.get_absolute_url())
    second.wait_for_selector("body[data-ready]")
    stop(editor, server)
    editor.press("m a")
    expect(second.locator("#saving")).to_have_text("Offline: 2 changes waiting")
    expect(second.locator("#notices")).to_contain_text("another tab")
    editor.page.close()
    server.come_back()
    expect(second.locator(".link[data-state=accepted] .sentence")).to_have_count(4)
    assert picture(editor.layer).startswith("1,2:1,2 ")


def test_a_refused_text_is_shown_until_it_is_dismissed(editor, server, annotator):
    stop(editor, server)
    editor.press("e").page.keyboard.insert_text(" <b>నాది</b>")
    editor.press("Enter")
    apply(editor.layer, annotator, edits.Correct(seen=seen(editor.layer, 0), side=0, start=0, text="వారిది"))
    come_back(editor, server)
    editor.visit(editor.layer.get_absolute_url())
    expect(editor.page.locator("#notices")).to_contain_text("<b>నాది</b>")
    editor.click("Dismiss").visit(editor.layer.get_absolute_url())
    expect(editor.page.locator("#notices")).to_be_empty()
    assert next(all_links(editor.layer)).source_text == "వారిది"


def test_the_words_panel_keeps_what_was_accepted_and_does_not_run_on_later(editor, server):
    expect(editor.press("w").page.locator(".words-side button").first).to_be_focused()
    stop(editor, server)
    editor.page.wait_for_timeout(400)  # words that have only just appeared cannot be accepted
    editor.press("a")
    expect(editor.page.locator("#words-state")).to_have_text("Accepted")
    editor.press("j j Control+z")
    expect(editor.page.locator("#words-problem")).to_contain_text("must wait")
    come_back(editor, server)
    expect(editor.focus).to_have_id("link-0")
    assert [operation.kind for operation in editor.layer.operations.all()] == ["words"]


def test_the_editor_is_not_left_for_a_page_that_cannot_come(editor, server):
    stop(editor, server)
    for control in ("Mark done", "Export"):
        editor.click(control)
        expect(editor.said).to_contain_text("must wait")
        editor.page.evaluate("document.getElementById('said').replaceChildren()")
    editor.layer.document.refresh_from_db()
    assert editor.layer.document.status != "done"


def test_a_refusal_does_not_stay_for_the_next_key(editor, server):
    stop(editor, server)
    editor.page.evaluate(SKIPPING)
    assert editor.page.evaluate(
        """() => ["y", "a"].map((key) => {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            skip(1200);
            return document.getElementById("said").textContent;
        })"""
    ) == ["That must wait until the server is back.", ""]
