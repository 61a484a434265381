"""A first day, in Chromium, against `alignui serve` with its real workers."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from benchmarks.server import PASSWORD, Server
from tests.editor.driving import HAD_A_LOOK

ARTICLES = ROOT / "fixtures" / "samples" / "te-kn"
PATIENCE = 180_000


@pytest.fixture
def page(browser, tmp_path):
    with Server(tmp_path / "data") as server, browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.goto(re.search(r"/welcome/\S+", server.output)[0])
        page.locator("[name=username]").fill("owner")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_text("Telugu–Kannada sample")).to_be_visible(timeout=PATIENCE)
        yield page


def press(page, keys):
    for key in keys.split():
        page.wait_for_function(HAD_A_LOOK)
        page.keyboard.press(key)
        expect(page.locator("#saving")).to_have_attribute("data-state", "saved", timeout=PATIENCE)


def open_document(page, title):
    page.get_by_role("link", name=title).click(timeout=PATIENCE)
    page.wait_for_selector("body[data-ready]")
    return page.locator(".link")


def accept_every_row(page, rows):
    rows.first.locator(".words").first.click()
    press(page, "a " * rows.count())
    expect(page.locator(".link[data-state=accepted]")).to_have_count(rows.count())


def test_import_correct_export_compare_and_retrain(page):
    page.get_by_role("link", name="New corpus").click()
    page.get_by_label("Name").fill("Magazine")
    page.get_by_role("button", name="Create corpus").click()
    page.locator("[type=file]").set_input_files(sorted(ARTICLES.glob("[13]-*.[tk][en]")))
    expect(page.get_by_text("2 documents found")).to_be_visible(timeout=PATIENCE)
    page.get_by_role("button", name="Add and align").click()
    page.wait_for_url(re.compile(r"/corpora/\d+/$"))
    corpus = page.url

    rows = open_document(page, "1-monsoon")
    proposed = rows.count()
    press(page, "m")
    expect(rows.first.locator(".sentence")).to_have_count(4)
    press(page, "s Enter")
    expect(rows.first.locator(".sentence")).to_have_count(2)
    press(page, "Control+z Control+z")
    expect(rows).to_have_count(proposed)
    rows.first.locator(".words").first.click()
    press(page, "x")
    expect(rows).to_have_count(proposed + 1)
    for side in ("first", "last"):
        page.locator(f".side:{side}-child .label").get_by_text("1", exact=True).click()
    press(page, "Enter")
    expect(rows.first.locator(".sentence")).to_have_count(2)
    page.reload()
    page.wait_for_selector("body[data-ready]")
    expect(rows.first).to_have_attribute("data-state", "accepted")
    accept_every_row(page, rows)
    page.goto(corpus)
    accept_every_row(page, open_document(page, "3-library"))

    page.goto(corpus)
    page.get_by_role("link", name="Export").click()
    expect(page.get_by_text("no counterpart").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download gold TSV").click()
    lines = download.value.path().read_text("utf-8").splitlines()
    assert lines[0] == "తొలకరి వానలు\tಮುಂಗಾರಿನ ಮೊದಲ ಮಳೆ"
    assert len(lines) > 20
    assert all(line.count("\t") == 1 for line in lines)

    page.get_by_role("link", name="Scores").click()
    page.get_by_role("button", name="Compare methods").click()
    expect(page.locator("tr", has_text="Gale–Church")).to_contain_text(re.compile(r"0\.\d{3}"), timeout=PATIENCE)
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_label("The last retraining")).to_contain_text(re.compile(r"\d → \d"), timeout=PATIENCE)
