"""Sound keys: a word's consonants in one alphabet, so that names, loan words and cognates match across scripts.

Voicing and aspiration are folded, because Tamil writes neither. Each function takes a match key, or many of them
with a space between each two, which is much faster than one at a time.
"""

import re
import unicodedata
from collections.abc import Callable

from anyascii import anyascii

# The Indic blocks from Devanagari to Malayalam share one layout, 0x80 apart.
_INDIC = range(0x0900, 0x0D80)
_FIRST_CONSONANT = 0x15
_CONSONANTS = "kkkknssssnttttnttttnnppppnyrrlllvsssh"
_OTHER_SOUNDS = {0x01: "n", 0x02: "n", 0x0B: "r", 0x43: "r", 0x44: "r", 0x58: "k", 0x59: "k", 0x5A: "k", 0x5B: "s"}
_OTHER_SOUNDS |= {0x5C: "t", 0x5D: "t", 0x5E: "p"}
_CHILLUS = dict(zip("ൺൻർൽൾൿ", "nnrllk", strict=True))

_SPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in [("t(?=io)|t?ch|c(?=[eiy])|d?g(?=e)", "s"), ("(?<=[iu])gh|(?<=[aeo])w(?![aeiou])", "")]
]
_LATIN = str.maketrans(dict(zip("bcdfgjmqwz", "pktpksnkvs", strict=True)) | {"x": "ks"} | dict.fromkeys("aeiouyh"))
_DOUBLED = re.compile(r"([a-z])(?=\1)")


class _Letters(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __init__(self, spell: Callable[[str], str]) -> None:
        self.spell = spell

    def __missing__(self, point: int) -> str:
        self[point] = self.spell(chr(point))
        return self[point]


def _romanised(letter: str) -> str:
    if letter.isdecimal():
        return str(unicodedata.decimal(letter))
    if letter == " " or ord(letter) in _INDIC:
        return letter
    return "".join(filter(str.isalnum, anyascii(letter).lower()))


def _consonant(letter: str) -> str:
    if ord(letter) not in _INDIC:
        return letter.translate(_LATIN)
    place = ord(letter) % 0x80
    if 0 <= place - _FIRST_CONSONANT < len(_CONSONANTS):
        return _CONSONANTS[place - _FIRST_CONSONANT].strip("yh")
    return _CHILLUS.get(letter) or _OTHER_SOUNDS.get(place, "")


def _syllable_part(letter: str) -> str:
    if ord(letter) not in _INDIC or letter.isdecimal():
        return _romanised(letter)
    # Each letter is read as its Kannada twin, which has every sound; length and aspiration are dropped.
    place = ord(letter) % 0x80
    twin = {0x29: 0x28, 0x34: 0x33}.get(place, place)
    sound = _CHILLUS.get(letter) or {0x02: "n", 0x3E: ""}.get(twin, _romanised_twin(twin))
    return sound[:1]


def _romanised_twin(place: int) -> str:
    return "".join(filter(str.isalpha, anyascii(chr(0x0C80 + place)).lower()))


_ROMAN, _SKELETON, _SYLLABLES = _Letters(_romanised), _Letters(_consonant), _Letters(_syllable_part)


def sound_key(word: str) -> str:
    """“london”, “லண்டன்” and “లండన్” all give “lntn”. Digits of any script become 0 to 9."""
    spelt = word.translate(_ROMAN)
    for spelling, sound in _SPELLINGS:
        spelt = spelling.sub(sound, spelt)
    return _DOUBLED.sub("", spelt.translate(_SKELETON))


def fine_key(word: str) -> str:
    """Keeps voicing and every vowel but “a”: for scripts as close as Telugu and Kannada, or two Latin ones."""
    return _DOUBLED.sub("", word.translate(_SYLLABLES).replace("a", ""))


def sound_keys(words: list[str]) -> list[str]:
    return sound_key(" ".join(words)).split(" ") if words else []


def sound_alike(first: str, second: str) -> bool:
    """Whether two sound keys agree but for an ending, such as a case suffix."""
    shorter, longer = sorted((first, second), key=len)
    return len(shorter) >= 3 and longer.startswith(shorter if len(shorter) < 5 else shorter[:-1])
