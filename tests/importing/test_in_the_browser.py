from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from alignui.corpora.exporting.archive import archive
from alignui.runs.jobs.running import run_waiting
from tests.factories import KANNADA, TELUGU

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def is_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_drop_preview_add_and_export(page, corpus):
    table = "".join(f"{TELUGU[0]} {n}\t{KANNADA[0]} {n}\n" for n in range(8)) + f"{TELUGU[1]}\t\n"
    page.goto(reverse("importing:add", args=[corpus.pk]))
    is_accessible(page)
    page.evaluate(DROP, {"pairs.tsv": table, "bad.tmx": "<tmx>"})
    expect(page.get_by_text("bad.tmx: Its XML is not well formed")).to_be_visible()
    is_accessible(page)
    page.get_by_text("Show more").click()
    expect(page.locator(".sides tbody tr")).to_have_count(9)
    page.get_by_label("Gold: accept them all").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Add to the corpus").click()

    page.goto(reverse("exporting:export", args=[corpus.pk]))
    expect(page.get_by_text("1 with no counterpart")).to_be_visible()
    page.get_by_text("Include more").click()
    is_accessible(page)
    page.get_by_label("Sentences with no counterpart").check()
    expect(page.get_by_text("9 links")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download gold TSV").click()
    assert download.value.suggested_filename == "Magazine.tsv"
    assert download.value.path().read_text("utf-8") == table


def test_an_archive_is_dropped_and_the_other_pages_are_accessible(page, corpus, document, gold, tmp_path):
    corpus.dictionary.create(source="నీరు", target="ನೀರು", verdict="uploaded")
    for url in (reverse("importing:revise", args=[document.pk]), reverse("importing:dictionary", args=[corpus.pk])):
        page.goto(url)
        is_accessible(page)
    page.goto(reverse("importing:archive"))
    is_accessible(page)
    (tmp_path / "a.zip").write_bytes(b"".join(archive(corpus).chunks))
    page.set_input_files("[name=files]", tmp_path / "a.zip")
    expect(page.get_by_text("Importing a.zip")).to_be_visible()
    run_waiting()
    expect(page.get_by_text("“Magazine” is now among your corpora")).to_be_visible()
