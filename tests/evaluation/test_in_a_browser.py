from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from alignui.editor.models import How
from alignui.runs.jobs.running import run_waiting
from tests.evaluation.helpers import diagonal, plain, review


def press(page, name):
    """Press a button that starts a job, do the job, and wait for the page to show its outcome by itself."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()
    with page.expect_navigation():
        run_waiting()
    # A job may start another, at whose end the page is drawn once more.
    expect(page.locator("#jobs:not([hx-trigger*=every])")).to_be_attached()
    page.wait_for_load_state()


def test_compare_retrain_and_follow_a_number_into_the_editor(page, corpus, stories):
    page.goto(f"/corpora/{corpus.pk}/scores/")
    press(page, "Compare methods")
    expect(page.get_by_role("rowheader", name="Bootstrap")).to_be_visible()
    press(page, "Retrain")
    expect(page.get_by_role("region", name="The last retraining")).to_contain_text("→")
    expect(page.get_by_role("rowheader", name="Ranker, version 1")).to_contain_text("out-of-fold")
    assert not Axe().run(page).response["violations"]

    page.locator("#ranking summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Table as LaTeX").click()
    assert "Gale--Church &" in download.value.path().read_text("utf-8")

    page.get_by_label("Measure").select_option("lax")
    expect(page.locator("#ranking")).to_contain_text("shares a sentence on each side")
    page.get_by_role("row", name="Gale–Church").get_by_role("link").first.click()
    page.get_by_role("link", name="All gold links").click()
    expect(page.locator(".case")).to_have_count(20)
    assert not Axe().run(page).response["violations"]
    with page.expect_navigation() as opened:
        page.get_by_role("link", name="Open in the editor").nth(3).click()
    assert opened.value.ok and "at=" in page.url


def test_an_audit_survives_a_double_click_and_can_be_corrected_and_cancelled(page, corpus, owner):
    review(plain(corpus), owner, diagonal(10), How.BULK)
    page.goto(f"/corpora/{corpus.pk}/scores/audit/")
    page.get_by_label("Only from the 10 accepted in bulk").check()
    page.get_by_role("button", name="Draw a sample").click()
    page.get_by_role("button", name="✓ Right").click()
    expect(page.get_by_text("2 of 10 accepted in bulk")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("button", name="✓ Right").hover()
    page.mouse.down(click_count=2)  # the second half of a double click, on a page that loaded in between
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Change to Wrong").click()
    expect(page.get_by_text("to be corrected")).to_be_visible()
    assert list(corpus.audits.get().items.exclude(is_right=None).values_list("is_right", flat=True)) == [False]
    assert not Axe().run(page).response["violations"]

    page.get_by_role("button", name="Cancel the audit…").click()
    page.get_by_role("dialog").get_by_role("button", name="Cancel the audit").click()
    expect(page.get_by_label("Only from the 9 accepted in bulk")).to_be_visible()
