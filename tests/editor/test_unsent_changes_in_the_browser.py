"""Changes that wait in the browser, on the pages outside the editor, and once their document is gone."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from aligners.text.sentences import split_text
from alignui.corpora import trash
from alignui.corpora.importing.replacing import replace_side
from alignui.editor.layers import start_layer
from alignui.editor.showing import seen_of
from alignui.teams.models import Assignment
from tests.editor.helpers import rows, states
from tests.factories import KANNADA


def leave_waiting(page, user, layer):
    """An accept, exactly as the first releases stored it."""
    change = {"kind": "accept", "seen": [seen_of(rows(layer)[0])], "how": "singly"}
    change |= {"id": "1x2y", "client": "3z", "realign": True}
    name = f"alignui-change:{user.pk}:{layer.pk}:1790000000000:1x2y"
    page.evaluate("([name, change]) => localStorage.setItem(name, change)", [name, json.dumps(change)])


@pytest.fixture
def own_layer(document, annotator):
    Assignment.objects.create(document=document, user=annotator, independent=True)
    return start_layer(document, owner=annotator, proposals=False)


def hand_in(page):
    page.get_by_role("button", name="Hand in").click()
    page.locator("dialog[open]").get_by_role("button", name="Hand in").click()


def test_handing_in_from_my_work_waits_for_the_changes(page_of, annotator, own_layer):
    page = page_of(annotator)
    page.goto(reverse("teams:my_work"))
    leave_waiting(page, annotator, own_layer)
    page.route("**/changes/", lambda route: route.abort())
    hand_in(page)
    expect(page.locator("#unsent")).to_contain_text("Not saved: 1 change")
    own_layer.refresh_from_db()
    assert not own_layer.closed
    page.unroute_all(behavior="wait")
    with page.expect_navigation():
        hand_in(page)
    own_layer.refresh_from_db()
    assert (own_layer.closed, own_layer.accepted_count) == (True, 1)


def test_signing_out_saves_first(page, owner, layer):
    page.goto("/")
    leave_waiting(page, owner, layer)
    page.locator(".topbar summary").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    assert states(layer).startswith("accepted")


@pytest.mark.parametrize("opens", ["the editor", "another page"])
def test_what_an_earlier_release_left_waiting_is_sent(opens, page, owner, layer):
    page.goto("/")
    leave_waiting(page, owner, layer)
    page.goto(layer.get_absolute_url() if opens == "the editor" else "/")
    # A function, since polling a bare expression needs eval, which the content policy forbids.
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('alignui-change'))")
    assert states(layer).startswith("accepted proposed")


def test_a_replaced_version_says_so_leads_on_and_keeps_the_typed_text(editor):
    editor.press("e").page.keyboard.insert_text(" నా సవరణ")
    new, _ = replace_side(editor.layer.document, 1, split_text("\n".join(KANNADA[:-1]), "kn", presplit=True))
    notices = editor.page.locator("#notices")
    expect(notices).to_contain_text("has been replaced")
    editor.press("Enter")
    expect(notices).to_contain_text("నా సవరణ")
    editor.press("m")
    expect(editor.said).to_contain_text("has been replaced")
    expect(editor.saving).to_have_text("Cannot save: 1 change waiting")
    editor.click("Open it as it is now").page.wait_for_url(f"**{new.get_absolute_url()}*")
    expect(notices).to_contain_text("నా సవరణ")
    editor.page.once("dialog", lambda dialog: dialog.accept())
    editor.click("Discard them")
    expect(notices).to_be_empty()
    editor.visit(editor.layer.get_absolute_url())
    expect(notices).to_contain_text("This is the new version")


def test_a_deleted_document_says_so_and_saves_once_it_is_restored(editor, corpus):
    document = editor.layer.document
    editor.press("e").page.keyboard.insert_text(" నా సవరణ")
    trash.delete_documents(corpus, [document.pk])
    editor.press("Enter")
    expect(editor.page.locator("#notices")).to_contain_text("has been deleted")
    document.refresh_from_db()
    trash.restore(document)
    expect(editor.saving).to_have_text("Saved")
    assert editor.layer.sentences.filter(text__endswith="నా సవరణ").exists()


def test_an_alignment_that_was_handed_in_elsewhere_takes_no_more_keys(editor_of, annotator, own_layer):
    editor = editor_of(annotator, own_layer)
    type(own_layer).objects.filter(pk=own_layer.pk).update(closed=True)
    expect(editor.page.locator("#notices")).to_contain_text("handed in")
    editor.press("a")
    expect(editor.said).to_contain_text("handed in")
    expect(editor.page.locator(".link[data-state=accepted]")).to_have_count(0)
