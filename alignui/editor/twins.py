"""Words that can be seen to match across a link: numbers, names and cognates."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from aligners.text.sounds import fine_key, sound_alike, sound_key
from aligners.text.transliteration import script_of
from aligners.text.words import match_key, word_spans
from alignui.editor.rows import Piece

Kind = Literal["number", "name", "cognate"]

LONGEST = 3_000  # characters a side; nobody checks a longer link word by word
_STEM = 3
_SISTERS = {"te", "kn"}


class Twin(NamedTuple):
    side: int
    sentence: int  # where it starts in the text
    start: int  # within the sentence
    end: int
    kind: Kind


class _Word(NamedTuple):
    place: tuple[int, int, int, int]
    key: str
    capital: bool


def twins_of(source: Sequence[Piece], target: Sequence[Piece]) -> list[Twin]:
    if not (source and target) or any(sum(len(each.text) for each in side) > LONGEST for side in (source, target)):
        return []
    scripts = {script_of(letter) for side in (source, target) for letter in side[0].text[:12]}
    fine = scripts >= _SISTERS
    by_stem = defaultdict(list)
    for word in _words(target, fine):
        by_stem[word.key[:_STEM]].append(word)
    found: dict[tuple[int, int, int, int], Kind] = {}
    for word in _words(source, fine):
        for other in by_stem.get(word.key[:_STEM], ()):
            if kind := _kinship(word, other):
                found[word.place] = found[other.place] = kind
    return [Twin(*place, kind) for place, kind in found.items()]


def _words(pieces: Sequence[Piece], fine: bool) -> list[_Word]:
    return [
        _Word((piece.side, piece.start, start, end), _key(piece.text[start:end], fine), piece.text[start].isupper())
        for piece in pieces
        for start, end in word_spans(piece.text)
    ]


@lru_cache(maxsize=50_000)
def _key(word: str, fine: bool) -> str:
    if word[0].isdecimal():  # 1998లో is the number 1998
        return "".join(str(int(digit)) for digit in word if digit.isdecimal())
    return (fine_key if fine else sound_key)(match_key(word))


def _kinship(one: _Word, other: _Word) -> Kind | None:
    if one.key[:1].isdecimal():
        return "number" if one.key == other.key else None
    if not sound_alike(one.key, other.key):
        return None
    if one.capital or other.capital:
        return "name"
    return "cognate" if min(len(one.key), len(other.key)) > _STEM else None
