"""PDFs that Chromium prints, read by the real Tesseract."""

import io
import shutil
from difflib import SequenceMatcher

import pypdfium2
import pytest

from aligners.errors import InputError
from aligners.formats.pages import paragraphs_of
from aligners.text.words import words
from tests.factories import KANNADA, TELUGU
from tests.formats.helpers import documents_in, read, texts

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


@pytest.fixture(scope="module")
def printed(browser):
    page = browser.new_page()

    def print_to_pdf(html):
        page.set_content(f"<body style='font: 18px/1.8 sans-serif; margin: 30px'>{html}")
        return page.pdf(width="150mm", height="100mm")

    yield print_to_pdf
    page.close()


def share_of_words(found, expected):
    return SequenceMatcher(None, words(" ".join(each.text for each in found)), words(" ".join(expected))).ratio()


def test_an_english_pdf_is_read_from_its_text_and_needs_no_tesseract(printed, monkeypatch):
    lines = [
        f"In the year {year} the river rose above the old stone bridge near Madurai." for year in range(1900, 1915)
    ]
    pdf = printed(f"<h1>Floods</h1><p>{' '.join(lines)}")
    monkeypatch.setenv("PATH", "")
    assert texts("a.pdf", pdf) == ["Floods", *lines]


def test_a_missing_tesseract_says_how_to_install_it(printed, monkeypatch):
    pdf = printed(TELUGU[0])
    for name in ("PATH", "PROGRAMFILES", "LOCALAPPDATA"):
        monkeypatch.setenv(name, "")
    with pytest.raises(InputError, match=r"apt install tesseract-ocr-tel.*Windows"):
        read("a.pdf", pdf, "te")


@needs_tesseract
def test_indic_pdfs_are_read_as_pictures_even_when_swapped(printed):
    (document,) = documents_in({"a.te.pdf": printed(" ".join(KANNADA)), "a.kn.pdf": printed(" ".join(TELUGU))})
    assert share_of_words(document.source.sentences, TELUGU) > 0.8
    assert share_of_words(document.target.sentences, KANNADA) > 0.8
    assert "swapped" in document.notes[0]


@needs_tesseract
def test_pictures_of_pages_make_one_text_in_the_order_of_their_numbers(printed):
    def picture(text):
        data = io.BytesIO()
        pypdfium2.PdfDocument(printed(text))[0].render(scale=3).to_pil().save(data, "PNG")
        return data.getvalue()

    pages = {"a.te.10.png": picture(" ".join(TELUGU[3:])), "a.te.9.png": picture(" ".join(TELUGU[:3]))}
    (document,) = documents_in(pages | {"a.kn.txt": " ".join(KANNADA)})
    assert share_of_words(document.source.sentences, TELUGU) > 0.8


def test_a_sentence_runs_on_past_page_numbers_and_running_heads():
    bodies = ["The river rose in the night and car-", "ried the old bridge away with it, and", "nobody saw it go."]
    pages = [f"Floods of 1924\n{body}\n- {number} -" for number, body in enumerate(bodies, 1)]
    assert [block.text for block in paragraphs_of(pages)] == [
        "The river rose in the night and carried the old bridge away with it, and nobody saw it go."
    ]


@needs_tesseract
def test_latin_words_in_an_indic_page_are_read_but_an_english_page_is_not_taken_for_one(printed):
    lines = [*TELUGU[:3], "అతను UNESCO లో Project Manager గా పని చేస్తాడు."]
    assert {"UNESCO", "Manager"} <= set(
        " ".join(each.text for each in read("a.pdf", printed(" ".join(lines)), "te")).split()
    )
    with pytest.raises(InputError, match="cannot be read as Telugu"):
        read("a.pdf", printed("The river rose above the old stone bridge, and nobody could cross it."), "te")
