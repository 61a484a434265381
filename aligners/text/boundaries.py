"""Where the sentences of one paragraph end. Each language's word lists are in data/splitting."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import regex

from aligners.text.languages import DATA

STOPS = ".!?…।॥؟۔։።။។།᱾。！？"
CLOSERS = "\"'”’»›)]}」』）"
_UNSPACED_STOPS = frozenset("。！？।॥")
_LONE_QUOTES = frozenset("\"'’")
_OPENERS = "\"'“‘„«‹([{¿¡—–-「『"

# Stops, then whatever closes with them: quotation marks, a footnote such as [3], a verse number such as ॥ 12 ॥.
_ENDING = re.compile(
    rf"([{STOPS}][{STOPS}]*(?: \.(?!\w))*)((?:(?<=॥) ?\d+ ?॥)?(?:[{re.escape(CLOSERS)}]|\[\d+\]|[ \xa0\u202f][»”])*)"
    r"[\u200b-\u200f]*(?=(\s*)(\S{1,40}))"
)
_LETTERS = regex.compile(r"[\p{L}\p{M}\u200c\u200d]*")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\p{N}\u200c\u200d.]*")
_SYLLABLE = regex.compile(r"(?=[\u0900-\u0dff])\p{L}(?:\p{ccc=9}\p{L})*\p{M}*")
_ITEM_NUMBER = re.compile(r"\s*\(?(?:\d{1,3}(?:\.\d{1,3})*|[ivx]{1,4}|[IVX]{1,4}|[a-z])")


@cache
def word_lists(lang: str) -> dict[str, Any]:
    path = DATA / "splitting" / f"{lang.partition('-')[0]}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def _key(word: str) -> str:
    return word.replace("\u200c", "").replace("\u200d", "").lower()


class Boundaries:
    def __init__(self, lang: str, abbreviations: Iterable[str] = ()) -> None:
        def listed(name: str) -> frozenset[str]:
            # English titles turn up in every language's text.
            return frozenset(word_lists(lang).get(name, word_lists("en").get(name, "")).split())

        self.abbreviations = listed("abbreviations") | {"mr", "mrs", "ms", "dr", "prof"}
        self.abbreviations |= {_key(word).rstrip(".") for entry in abbreviations for word in entry.split()}
        self.before_numbers = listed("before_numbers")
        self.sometimes_final = listed("sometimes_final")
        self.openers = listed("openers")
        self.short_words = listed("short_words")
        self.quotatives = listed("quotatives")
        self.quotative_stems = tuple(word[:-1] for word in self.quotatives if word.endswith("*"))
        self.ordinals = bool(word_lists(lang).get("ordinals"))

    def ends(self, paragraph: str) -> Iterator[int]:
        """The offset after each sentence, the last included."""
        start = 0
        has_capitals = not paragraph.islower()
        for ending in _ENDING.finditer(paragraph):
            if self._is_end(paragraph, start, ending, has_capitals):
                start = ending.end()
                yield start
        yield len(paragraph)

    def _is_end(self, paragraph: str, start: int, ending: re.Match[str], has_capitals: bool) -> bool:
        stops, closers, gap, following = ending.groups()
        if following[0] in ",;:" or following[0] in STOPS or (not gap and following[0] in CLOSERS):
            return False
        next_word = _LETTERS.match(following.lstrip(_OPENERS))[0]
        if self._is_quotative(next_word):
            return False
        if following in _LONE_QUOTES:  # after a stray space: it closes, if nothing or only “he said” follows
            rest = paragraph[ending.end(4) : ending.end(4) + 60].lstrip()
            if not rest or self._is_quotative(_LETTERS.match(rest)[0]):
                return False
        if stops[-1] in _UNSPACED_STOPS:
            return True
        if has_capitals and next_word.islower() and next_word[0].islower():
            # Lower case goes on, but for a Latin word that opens a sentence in another script.
            before = paragraph[ending.start() - 1]
            if before < "\u0590" or stops != ".":
                return False
        if stops[-1] in ".…" and stops != ".":
            return bool(gap) and (bool(closers) or next_word[:1].isupper())
        # Some typists put the space before the stop instead of after it.
        word_end = ending.start() - (not gap and paragraph.endswith(" ", start, ending.start()))
        word = _LAST_WORD.match(paragraph, max(start, word_end - 40), word_end)[0]
        if not gap:
            return not closers and self._ends_without_space(word, next_word, following)
        if stops != "." or closers:
            return bool(next_word) or following[0] not in "—–-" or len(following) > 1 or not closers
        if ending.start() - start < 16 and _ITEM_NUMBER.fullmatch(paragraph, start, ending.start()):
            return False
        return self._full_stop_ends(word, next_word, following)

    def _is_quotative(self, word: str) -> bool:
        return word in self.quotatives or word.startswith(self.quotative_stems)

    def _full_stop_ends(self, word: str, next_word: str, following: str) -> bool:
        key = _key(word)
        last = key.rpartition(".")[2]
        if key in self.abbreviations or (key in self.before_numbers and following[0].isdigit()):
            return False
        if last.isdigit():
            return not (self.ordinals and len(key) <= 2) or next_word.lower() in self.openers
        is_letter = len(last) == 1 and last != last.upper()
        if key in self.sometimes_final or is_letter:
            is_initial = following.startswith(f"{next_word}.") and len(next_word) == 1
            return next_word.lower() in self.openers and not is_initial
        return not self._is_initial(last)

    def _is_initial(self, key: str) -> bool:
        if key in self.abbreviations:
            return True
        return len(key) < 7 and key not in self.short_words and _SYLLABLE.fullmatch(key) is not None

    def _ends_without_space(self, word: str, next_word: str, following: str) -> bool:
        """Typists leave out the space, but so do addresses, file names and strings of initials."""
        key = _key(word.rpartition(".")[2])
        if len(key) < 3 or not next_word or not following.startswith(next_word) or self._is_initial(key):
            return False
        if next_word[0].isupper():
            return word.islower() and next_word.istitle() and len(next_word) > 1 and next_word.lower() in self.openers
        in_caseless_script = key[-1] >= "\u0590" and next_word[0] >= "\u0590"
        return in_caseless_script and len(key) > 3 and next_word not in _DOT_COM


_DOT_COM = frozenset({"காம்", "கொம்", "కామ్", "కాం", "ಕಾಂ", "ಕಾಮ್", "कॉम", "കോം"})
