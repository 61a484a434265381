from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from alignui.runs.jobs.running import run_waiting


def press(page, name):
    """Press a button that starts a job, do the job, and wait for the page to show its outcome by itself."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()
    with page.expect_navigation():
        run_waiting()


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
