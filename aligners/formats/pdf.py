"""PDF. Only alphabetic scripts have a text layer worth trusting; other pages are read as pictures."""

import re
import threading
from collections.abc import Iterator

import pypdfium2
from PIL.Image import Image

from aligners.errors import InputError
from aligners.formats.base import File, Reading
from aligners.formats.ocr import recognise
from aligners.formats.pages import check_count, paragraphs_of
from aligners.text.languages import get_language
from aligners.text.sentences import Block

# Indic text layers are in fonts from before Unicode, or give vowel signs in the order that they are drawn.
_TRUSTED_SCRIPTS = {"Latin", "Cyrillic", "Greek", "Armenian", "Georgian", "Han", "Hangul"}
_DOTS_A_POINT = 300 / 72
_LONGEST_SIDE = 5000
_HYPHEN_MARK = re.compile("[\x02\ufffe](\r\n)?")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]")
_PDFIUM = threading.Lock()  # it is not safe in two threads at once


def read_text(file: File, reading: Reading) -> Iterator[Block]:
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(file.data) as document:
                return paragraphs_of(_pages(document, reading))
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise InputError("It is protected by a password. Print it to a new PDF without one.") from None
            raise InputError("This is not a readable PDF: it is damaged, or of another kind.") from None


def _pages(document: pypdfium2.PdfDocument, reading: Reading) -> list[str]:
    check_count(len(document))
    is_trusted = get_language(reading.lang).script in _TRUSTED_SCRIPTS
    texts = [_text_layer(page) if is_trusted else "" for page in document]
    pictured = [number for number, text in enumerate(texts) if not is_trusted or _is_scan(document[number], text)]
    if pictured:
        pictures = (_picture(document[number]) for number in pictured)
        for number, text in zip(pictured, recognise(pictures, len(pictured), reading), strict=True):
            texts[number] = text
    return texts


def _text_layer(page: pypdfium2.PdfPage) -> str:
    return _CONTROLS.sub("", _HYPHEN_MARK.sub("-\n", page.get_textpage().get_text_range()))


def _is_scan(page: pypdfium2.PdfPage, text: str) -> bool:
    return not any(map(str.isalpha, text)) and next(page.get_objects(), None) is not None


def _picture(page: pypdfium2.PdfPage) -> Image:
    scale = min(_DOTS_A_POINT, _LONGEST_SIDE / max(page.get_size()))
    return page.render(scale=scale, grayscale=True).to_pil()
