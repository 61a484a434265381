"""The review queue, as a person works through it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from alignui.corpora.models import Document
from alignui.editor import edits
from alignui.editor.layers import start_layer
from alignui.editor.operations import apply
from tests.editor.driving import PRESS, Editor
from tests.editor.helpers import numbered_document, rows, seen, span_links, states
from tests.editor.outages import Server


def open_queue(page, layer, query=""):
    page.goto(f"/corpora/{layer.document.corpus_id}/review/{query}")
    expect(page.locator(".case").first).to_be_focused()
    return page.locator(".case > .row > .badge:first-child")


def expect_counts(page, *counts):
    expect(page.locator("#queues .count")).to_have_text([str(count) for count in counts])


def test_accepting_and_undoing(page, layer, owner):
    badges = open_queue(page, layer)
    expect(badges).to_have_text(["40% sure", "50% sure", "60% sure"])
    assert not Axe().run(page).violations_count
    before = rows(layer)
    page.keyboard.press("a")
    expect_counts(page, 2, 0, 0)
    expect(badges).to_have_text(["✓ Accepted", "50% sure", "60% sure"])
    assert rows(layer)[2].how == "picked"
    apply(layer, owner, edits.Accept(seen=seen(layer, 0)))  # in another tab, which the undo must leave alone
    page.evaluate(PRESS, [{"key": "a"}, *[{"key": "z", "ctrlKey": True}] * 3])
    expect(page.locator("#said")).to_contain_text("nothing here")
    expect(badges).to_have_text(["40% sure", "50% sure", "60% sure"])
    assert rows(layer)[1:] == before[1:] and rows(layer)[0].state == "accepted"
    page.keyboard.press("a")
    expect_counts(page, 2, 0, 0)
    page.locator(".case").first.get_by_role("button", name="Undo").click()
    expect_counts(page, 3, 0, 0)


def test_a_double_click_accepts_one_link(page, layer):
    open_queue(page, layer)
    page.get_by_role("button", name="Accept").first.dblclick(delay=150)
    page.keyboard.press("Control+z")
    expect(page.locator("#said")).to_contain_text("Undid")
    assert list(layer.operations.order_by("number").values_list("kind", flat=True)) == ["accept", "undo"]


def test_the_next_page_follows_on_and_undo_leads_back(page, corpus):
    document = numbered_document(corpus, 45, 45)
    layer = start_layer(document, span_links(document, [((n,), (n,), 0.5) for n in range(45)]))
    open_queue(page, layer)
    page.evaluate(PRESS, [{"key": key} for key in "a" * 20 + "n"])  # the page is turned before any is saved
    first = page.locator(".case:focus .passage:not(.context)")
    expect(first).to_contain_text("1021")
    expect_counts(page, 25, 0, 0)
    page.keyboard.press("Control+z")
    expect(first).to_contain_text("1020")
    expect_counts(page, 26, 0, 0)


def test_cards_follow_a_colleagues_work(page, layer, annotator):
    badges = open_queue(page, layer)
    apply(layer, annotator, edits.Accept(seen=seen(layer, 5)))
    apply(layer, annotator, edits.Merge(seen=seen(layer, 1, 2)), realign=False)
    expect(badges).to_have_text(["Changed, not yet accepted", "✓ Accepted by annotator", "Changed, not yet accepted"])
    expect_counts(page, 0, 1, 0)
    expect(page.locator(".case").first).to_be_focused()
    Document.objects.update(deleted_at=timezone.now())
    expect(page.locator(".case .outcome")).to_have_text(["This document is no longer here."] * 3)
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)


def test_a_link_that_changed_unseen_is_not_accepted(page, layer, annotator):
    page.route("**/cards/*", lambda route: route.fulfill(json={"stamp": ""}))
    open_queue(page, layer)
    apply(layer, annotator, edits.Merge(seen=seen(layer, 2, 3)), realign=False)
    page.keyboard.press("a")
    expect(page.locator(".case").first).to_contain_text("annotator changed that link")
    assert "accepted" not in states(layer)


def test_without_the_server_nothing_is_said_to_be_accepted(page, layer):
    badges, said = open_queue(page, layer), page.locator("#said")
    page.route("**/changes/", lambda route: route.abort(), times=1)
    page.keyboard.press("a")
    expect(page.locator(".case").first).to_contain_text("Not saved")
    expect(said).to_contain_text("A link was not accepted")
    page.context.set_offline(True)
    expect(said).to_contain_text("out of date")
    for key in "ae":
        page.keyboard.press(key)
        expect(said).to_contain_text("must wait")
        said.click()
    page.context.set_offline(False)
    expect(page.locator("body[data-away]")).to_have_count(0)
    page.get_by_role("button", name="Accept").first.click()
    expect(badges.first).to_have_text("✓ Accepted")
    assert layer.operations.count() == 1


def test_undos_that_a_hung_server_kept_waiting_never_happen(page, layer):
    server, said = Server(page.context), page.locator("#said")
    open_queue(page, layer)
    page.evaluate(PRESS, [{"key": "a"}] * 2)
    expect_counts(page, 1, 0, 0)
    server.go("hung")
    page.evaluate(PRESS, [{"key": "z", "ctrlKey": True}] * 2)
    expect(said).to_contain_text("must wait", timeout=15_000)
    server.come_back()
    expect(page.locator("body[data-away]")).to_have_count(0)
    page.keyboard.press("a")  # in turn, and so after any undo
    expect_counts(page, 0, 0, 0)
    assert not layer.operations.filter(kind="undo")


def test_back_from_a_correction_shows_the_queue_as_it_is(page, layer):
    badges = open_queue(page, layer)
    page.keyboard.press("j")
    page.keyboard.press("e")
    page.wait_for_selector("body[data-ready]")
    page.keyboard.press("c")
    page.keyboard.press("Enter")
    expect(page.locator("#doubts")).to_have_text("2 doubtful")
    page.go_back()
    expect_counts(page, 2, 1, 0)
    expect(badges.and_(page.locator(".case:focus *"))).to_have_text("60% sure")
    page.get_by_role("link", name="Changed, not accepted").click()
    expect(badges).to_have_text(["Changed, not yet accepted"])


def test_a_flag_is_cleared_where_it_stands(page, layer, owner):
    apply(layer, owner, edits.Flag(seen=seen(layer, 0), comment="<b>Ask</b>"))
    open_queue(page, layer, "?show=flagged")
    page.keyboard.press("f")
    expect_counts(page, 3, 0, 0)
    page.keyboard.press("Control+z")
    expect(page.locator(".comment")).to_contain_text("<b>Ask</b>")


def test_leaving_the_queue_for_one_document(page, layer):
    page.goto(f"/corpora/{layer.document.corpus_id}/review/next/")
    page.get_by_role("button", name="Stay in this document").click()
    expect(page.locator("#next")).to_contain_text("Next doubtful")
    expect(page.locator(".link[aria-selected]")).to_contain_text("40%")


@pytest.mark.parametrize("reload", [False, True])
def test_working_through_the_queue_in_the_editor(reload, page, layer):
    def press(key, then):
        page.wait_for_selector("body[data-ready]")
        page.keyboard.press(key)
        expect(page.locator(".link[aria-selected]")).to_contain_text(then)

    open_queue(page, layer)
    page.get_by_role("link", name="Work through them").click()
    expect(page.locator(".link[aria-selected]")).to_contain_text("40%")
    press("n", "50%")
    if reload:
        page.wait_for_selector("body[data-ready]")
        page.reload()
    press("Shift+N", "40%")
    press("n", "50%")
    press("n", "60%")
    page.wait_for_selector("body[data-ready]")
    page.keyboard.press("n")
    expect(page.locator("main")).to_contain_text("You have reached the end of the queue.")


def test_undo_along_the_queue_means_the_last_change_and_not_an_older_one_here(page, layer, owner):
    document = numbered_document(layer.document.corpus, 2, 2)
    other = start_layer(document, span_links(document, [((0,), (0,), 0.1), ((1,), (1,), 0.9)]))
    apply(layer, owner, edits.Accept(seen=seen(layer, 0)))
    editor = Editor(page, owner, other, "", "")
    editor.visit(f"/corpora/{document.corpus_id}/review/next/")
    editor.press("a")
    for key, then in (("n", "40%"), ("Control+z", "100")):
        page.keyboard.press(key)
        expect(editor.focus).to_contain_text(then)
    expect(editor.said).to_contain_text("Your last change was in this document")
    editor.press("Control+z")
    expect(editor.said).to_contain_text("Undid")
    assert (rows(other)[0].state, rows(layer)[0].state) == ("proposed", "accepted")
