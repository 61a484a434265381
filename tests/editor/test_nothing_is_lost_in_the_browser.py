"""Fast keys, a server that is down, a login that has expired, and two people at once."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from alignui.editor import edits
from alignui.editor.operations import apply
from tests.conftest import PASSWORD
from tests.editor.helpers import picture, rows, seen, states


def test_two_hundred_quick_keys_all_land_once(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer)
    expect(editor.page.locator(".link").nth(60)).to_be_attached()
    editor.page.keyboard.type("aaama" * 40, delay=50)
    editor.settle()
    assert [(len(row.source), row.state) for row in rows(long_layer)[:161]] == [
        *[(1, "accepted"), (1, "accepted"), (1, "accepted"), (2, "accepted")] * 40,
        (1, "proposed"),
    ]
    assert long_layer.operations.count() == 200


def test_changes_wait_out_a_server_that_is_down_and_a_reload(editor):
    editor.page.route("**/changes/", lambda route: route.abort())
    editor.page.reload()  # so that the server is down before the very first key
    editor.page.wait_for_selector("body[data-ready]")
    editor.page.keyboard.type("ama")
    expect(editor.saving).to_have_text("Offline: 3 changes waiting")
    expect(editor.page.locator(".link[data-state=accepted]")).to_have_count(2)
    editor.page.on("dialog", lambda dialog: dialog.accept())
    editor.page.reload()
    expect(editor.saving).to_have_text("Offline: 3 changes waiting")
    assert not editor.layer.operations.exists()
    editor.page.unroute("**/changes/")
    expect(editor.saving).to_have_text("Saved")
    assert editor.picture() == "1:1 2,3:2,3 4:4 5:5 6:"
    assert states(editor.layer).startswith("accepted accepted proposed")


def test_a_change_whose_answer_is_lost_is_applied_once(editor):
    editor.page.route("**/changes/", lambda route: (route.fetch(), route.abort()))
    editor.page.keyboard.press("m")
    expect(editor.saving).to_contain_text("Offline")
    editor.page.unroute_all(behavior="wait")
    expect(editor.saving).to_have_text("Saved")
    assert editor.layer.operations.count() == 1
    expect(editor.page.locator("#notices")).to_be_empty()


def test_changes_wait_for_a_new_login(editor):
    Session.objects.all().delete()
    editor.page.keyboard.press("a")
    expect(editor.saving).to_have_text("Signed out: 1 change waiting")
    with editor.page.context.expect_page() as opened:
        editor.page.get_by_role("link", name="Sign in").click()
    opened.value.locator("[name=username]").fill("owner")
    opened.value.locator("[name=password]").fill(PASSWORD)
    opened.value.keyboard.press("Enter")
    expect(editor.saving).to_have_text("Saved")
    assert states(editor.layer).startswith("accepted")


def test_a_stale_tab_gets_a_conflict_fresh_rows_and_its_typing_back(editor, annotator):
    editor.press("e").page.keyboard.type(" mine")
    apply(editor.layer, annotator, edits.Correct(seen=seen(editor.layer, 0), side=0, start=0, text="theirs"))
    editor.press("Enter")
    expect(editor.page.locator("#notices")).to_contain_text("annotator changed that link")
    expect(editor.page.locator("#notices")).to_contain_text("mine")
    expect(editor.sentence(0, 1).locator(".words")).to_have_text("theirs")


def test_a_colleagues_change_appears_by_itself(editor, annotator):
    apply(editor.layer, annotator, edits.Merge(seen=seen(editor.layer, 3, 4)), realign=False)
    assert editor.picture() == "1:1 2:2 3:3 4,5:4,5 6:"
    expect(editor.page.locator(".changed")).to_have_count(1)


def test_a_key_typed_ahead_accepts_nothing_unseen(editor_of, owner, long_layer):
    editor = editor_of(owner, long_layer)
    editor.takes({"key": "n"}, {"key": "a"})
    expect(editor.focus).to_contain_text("1050")
    assert "accepted" not in states(editor.settle().layer)
    assert rows(editor.press("a").layer)[49].how == "picked"


def test_keys_follow_their_place_under_an_indic_layout_and_rest_while_composing(editor):
    def press(**event):
        return editor.takes(event)[0]

    assert not press(key="m", code="KeyM", isComposing=True)
    assert not press(key=" ", code="Space", shiftKey=True)
    assert not press(key="f", code="KeyF", ctrlKey=True)
    assert not press(key="ArrowLeft", code="ArrowLeft", altKey=True)
    assert press(key="ர", code="KeyM")
    assert press(key="a", code="KeyQ")  # a French keyboard
    editor.settle()
    assert picture(editor.layer).startswith("1,2:1,2 ")
    assert states(editor.layer).startswith("accepted proposed")
