"""Reading page images with Tesseract."""

import io
import os
import re
import shutil
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import regex
from PIL.Image import Image

from aligners.errors import InputError
from aligners.formats.base import IllegibleError, Reading
from aligners.text.languages import get_language
from aligners.text.transliteration import BLOCKS

_AT_ONCE = min(4, os.cpu_count() or 1)
_SECONDS_A_PAGE = 600
_LEAST_CONFIDENCE = 60
_WITH_ENGLISH = "+eng"  # Indic pages have Latin names and abbreviations, which would come out as digits
_LATIN_CONFIDENCE = 40  # at most, there: a page of English is not a page of the language that was asked for
_OWN_NAMES = {"zh": "chi_sim", "ku": "kmr", "tl": "fil", "tcy": "kan", "kfa": "kan", "mni": "ben"}
# Tesseract puts a non-joiner after a word's last consonant, where it joins nothing.
_LAST_JOINER = re.compile(r"\u200c+(?![\u0600-\u0dff])")
# In Telugu and Kannada it often takes the anusvara for a zero, which looks the same.
_ZERO_IN_A_WORD = re.compile("(?<=[\u0c05-\u0c4c\u0c85-\u0ccc])[\u0c66\u0ce6]")
_LATIN = re.compile("[A-Za-z]")
_SPECK = regex.compile(r"[\s\p{M}\u200c]*")  # a vowel sign with no letter


def _program(lang: str) -> tuple[str, str]:
    """Where Tesseract is and what it calls the language, or how to install what is missing."""
    language = get_language(lang.partition("-")[0])
    model = _OWN_NAMES.get(lang) or next(iter(language.other_codes), "hin")
    # Its Windows installer leaves it off the PATH.
    folders = [
        Path(os.environ[name], "Tesseract-OCR") for name in ("PROGRAMFILES", "LOCALAPPDATA") if name in os.environ
    ]
    program = shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(map(str, folders)))
    models = subprocess.run([program, "--list-langs"], capture_output=True, text=True).stdout.split() if program else []
    if program and model in models:
        return program, model + _WITH_ENGLISH * (lang in BLOCKS and "eng" in models)
    lacking = f"Tesseract’s {language.name} data is" if program else "the program Tesseract is"
    raise InputError(
        f"Its pages have to be read as pictures, and {lacking} not installed where alignui runs. "
        f"On Debian or Ubuntu: sudo apt install tesseract-ocr-{model.replace('_', '-')}. "
        "On macOS: brew install tesseract-lang. "
        f"On Windows: run the Tesseract installer and tick {language.name} under additional language data."
    )


class _Page(NamedTuple):
    text: str
    confidences: list[float]  # of each word, from 0 to 100


def recognise(pictures: Iterable[Image], count: int, reading: Reading) -> list[str]:
    """The text of each page. Tesseract reads any script as the one it is told, so its confidence is checked."""
    texts: list[str] = []
    confidences: list[float] = []
    for page in _read_pages(pictures, count, reading):
        texts.append(page.text)
        confidences += page.confidences
        if confidences and (len(texts) == count or len(confidences) > 1000) and fmean(confidences) < _LEAST_CONFIDENCE:
            raise IllegibleError(
                f"Its pages cannot be read as {get_language(reading.lang).name}. "
                "They may be in another language, turned on their side, or too blurred."
            )
    return texts


def _read_pages(pictures: Iterable[Image], count: int, reading: Reading) -> Iterator[_Page]:
    """Only a few pictures are in memory at a time."""
    program, model = _program(reading.lang)
    waiting: deque[Future[_Page]] = deque()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for number, picture in enumerate(pictures):
            reading.progress((number - len(waiting)) / count, f"Reading page {number + 1} of {count}")
            data = io.BytesIO()
            picture.save(data, "PPM")
            waiting.append(pool.submit(_read_page, program, model, data.getvalue()))
            if len(waiting) == _AT_ONCE:
                yield waiting.popleft().result()
        yield from (page.result() for page in waiting)


def _read_page(program: str, model: str, picture: bytes) -> _Page:
    try:
        done = subprocess.run(
            [program, "stdin", "stdout", "-l", model, "-c", "tessedit_create_tsv=1"],
            input=picture,
            capture_output=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # pages side by side are quicker than threads within one
            timeout=_SECONDS_A_PAGE,
        )
    except subprocess.TimeoutExpired:
        raise InputError("Tesseract took more than ten minutes over one page. Scan it again, more cleanly.") from None
    if done.returncode:
        raise InputError(f"Tesseract could not read a page: {done.stderr.decode(errors='replace').strip()[-200:]}")
    rows = [line.rstrip("\r").split("\t") for line in done.stdout.decode(errors="replace").split("\n")]
    # The columns are level, page, block, paragraph, line, …, confidence and text.
    words = [row for row in rows if row[0] == "5" and not _SPECK.fullmatch(row[-1])]
    paragraphs = (
        "\n".join(" ".join(word[-1] for word in line) for _, line in groupby(paragraph, key=lambda word: word[4]))
        for _, paragraph in groupby(words, key=lambda word: word[2:4])
    )
    text = _ZERO_IN_A_WORD.sub(lambda zero: "\u0c02" if zero[0] == "\u0c66" else "\u0c82", "\n\n".join(paragraphs))
    most_for_latin = _LATIN_CONFIDENCE if model.endswith(_WITH_ENGLISH) else 100
    confidences = [min(float(word[-2]), most_for_latin if _LATIN.search(word[-1]) else 100) for word in words]
    return _Page(_LAST_JOINER.sub("", text), confidences)
