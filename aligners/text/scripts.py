"""Whether a text is written as its language is: in the right script, and in Unicode."""

import re
from collections.abc import Sequence
from functools import cache

import regex

from aligners.bitext import Sentence
from aligners.errors import InputError
from aligners.text.boundaries import word_lists
from aligners.text.languages import LANGUAGES, get_language

_SAMPLE = 200
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_INDIC = re.compile("[\u0900-\u0dff]")
_LEGACY_SCRIPTS = {"Tamil": "Bamini, TSCII or TAB", "Telugu": "Anu or Shree-Lipi", "Kannada": "Nudi or Baraha"}
_LEGACY_FONTS = re.compile(
    r"bamini|baamini|kalaham|vanavil|(tab|tam|tsc|elcot|shree|lt-tm)[-_ ]|.*tsc$|nudi.*\bk\b|nudi akshar|brh "
    r"|priyaanka|anupama|kruti ?dev|devlys|ml-tt",
    re.IGNORECASE,
)
# Those fonts draw letters in the place of Latin-1's signs, and Bamini draws Tamil's dot in the semicolon's.
_LEGACY_SIGNS = re.compile("[\x80-\x9f¡-¬®-ÿŒœŠšŸŽžƒˆ˜†‡‰‹›™„‚]")
_BAMINI_WORD = re.compile(r";[A-Za-z]|[a-z][A-Z]|[A-Z]{2}[a-z]")
_MISREAD_UTF8 = re.compile("à[¤-·]")
_WAY_OUT = (
    "Its letters are stored as Latin signs, so it cannot be aligned or searched. Convert it to Unicode with a font "
    "converter, or save it as PDF on a computer that has the font and add the PDF, which is read from its pictures."
)


@cache
def _letters_of(scripts: tuple[str, ...]) -> regex.Pattern[str]:
    return regex.compile("[" + "".join(rf"\p{{Script={script}}}" for script in scripts) + "]+")


def _share(text: str, scripts: tuple[str, ...]) -> float:
    letters = "".join(_LETTERS.findall(text))
    return sum(map(len, _letters_of(scripts).findall(letters))) / len(letters) if letters else 0.0


def script_share(text: str, *langs: str) -> float:
    """The share of a text's letters that these languages' scripts have."""
    return _share(text, tuple(script for lang in langs for script in get_language(lang).scripts))


def sample_of(sentences: Sequence[Sentence]) -> str:
    """Enough to judge a text by, from all through it."""
    return " ".join(sentence.text[:300] for sentence in sentences[:: len(sentences) // _SAMPLE + 1])


def likeness(text: str, lang: str) -> float:
    """How much a text looks like a language: by its script and, within a script, by its commonest words."""
    common = set(word_lists(lang).get("common", "").split())
    words = text.lower().split()
    return script_share(text, lang) + min(0.5, 2 * sum(word in common for word in words) / max(len(words), 20))


def are_swapped(source: str, target: str, langs: tuple[str, str]) -> bool:
    gains = [
        likeness(target, langs[0]) - likeness(source, langs[0]),
        likeness(source, langs[1]) - likeness(target, langs[1]),
    ]
    return (
        sum(gains) > 0.3
        and min(gains) >= 0
        and min(script_share(target, langs[0]), script_share(source, langs[1])) > 0.3
    )


def wrong_script(text: str, lang: str) -> str:
    """A warning if the text is mostly not in its language's script."""
    if script_share(text, lang) >= 0.3 or not _LETTERS.search(text):
        return ""
    language = get_language(lang)
    found = max(sorted({each.script for each in LANGUAGES.values()}), key=lambda script: _share(text, (script,)))
    return f"The {language.name} side is mostly in {found.replace('_', ' ')} script, not {language.script} script."


def refuse_legacy_font(font: str, text: str) -> None:
    if font and _LEGACY_FONTS.match(font) and _LETTERS.search(text) and not _INDIC.search(text):
        raise InputError(f"“{text[:40]}” is typed in {font}, a font from before Unicode. {_WAY_OUT}")


def refuse_garbled(sentences: Sequence[Sentence], lang: str) -> None:
    """Refuse Indic text that is not stored as Indic letters, even if it is only one paragraph of many."""
    language = get_language(lang)
    if not _INDIC.match(language.own_name):
        return
    suspects = [sentence.text for sentence in sentences if not _INDIC.search(sentence.text)]
    # Short lines show little by themselves, so a text that has no Indic letters at all is also judged whole.
    for text in [*suspects, " ".join(suspects[:_SAMPLE])] if len(suspects) == len(sentences) else suspects:
        if len(_MISREAD_UTF8.findall(text)) > 3:
            raise InputError(
                f"“{text[:40]}” is {language.name} that a program opened in the wrong encoding and saved again. "
                "Go back to the original file, or open it as UTF-8."
            )
        if _looks_legacy(text):
            fonts = f", such as {_LEGACY_SCRIPTS[language.script]}" if language.script in _LEGACY_SCRIPTS else ""
            raise InputError(f"“{text[:40]}” seems to be typed in a font from before Unicode{fonts}. {_WAY_OUT}")
        if text.count("???") > 2 and text.count("?") > len(text) / 2:
            raise InputError(
                f"Its {language.name} letters were turned into question marks when it was saved. "
                "Save the original again as UTF-8; in Excel, as XLSX or “CSV UTF-8”."
            )


def _looks_legacy(text: str) -> bool:
    words = text.split()
    # Small letters with accents are in those fonts too, but also in French.
    signed = [
        signs for signs in map(_LEGACY_SIGNS.findall, words) if len(signs) > 1 and not all(map(str.islower, signs))
    ]
    if len(signed) >= max(2, 0.35 * len(words)) and len({sign for signs in signed for sign in signs}) > 5:
        return True
    odd = sum(bool(_BAMINI_WORD.search(word)) for word in words)
    return odd >= max(2, 0.2 * len(words)) and text.count(";") >= max(2, 0.2 * len(words)) and not set("=&") & set(text)
