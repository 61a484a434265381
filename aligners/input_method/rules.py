"""The sounds that typed letters may stand for, by the table in data/rules.toml and by their capitals."""

import math
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

DATA = Path(__file__).with_name("data")
FAMILIES = {"ta": "ta", "te": "te-kn", "kn": "te-kn"}  # Telugu and Kannada have the same letters
NON_JOINER = "\u200c"

_VOWELS = "aāiīuūeēoō"
_CONSONANT = regex.compile(f"[^{_VOWELS}ṛṝṁḥ]")
_CAPITALS = {"a": "ā", "i": "ī", "u": "ū", "e": "ē", "o": "ō", "t": "ṭ", "d": "ḍṭ", "n": "ṇ", "l": "ḷḻ"}
_CAPITALS |= {"r": "ṟṛṝ", "s": "ṣś", "m": "ṁ", "h": "ḥ"}
_TAMIL_CAPITALS = _CAPITALS | {"s": "sṣś", "m": "m", "h": "hḥ"}
# Logarithms to base 10, as everywhere in this package.
DOUBLE_TYPED_ONCE, SINGLE_TYPED_TWICE = -1.6, -2.2
NEVER_LEFT_OUT = -8.0
FIRST_CAPITAL_IGNORED = -0.6  # it may only begin a name or a sentence
CAPITAL_LEFT_OUT = -0.4  # by someone who uses them elsewhere in the word


class Arc(NamedTuple):
    """One reading of the letters from some place up to `end`."""

    end: int
    sounds: str
    score: float


@cache
def _rules(family: str) -> list[tuple[regex.Pattern[str], dict[str, float]]]:
    tables = tomllib.loads((DATA / "rules.toml").read_text(encoding="utf-8"))
    rules = []
    for pattern, line in (tables["all"] | tables[family]).items():
        pairs = regex.findall(r"(\S+) (\S+)", line)
        rules.append(
            (regex.compile(pattern), {sounds.strip("-"): math.log10(float(chance)) for sounds, chance in pairs})
        )
    return rules


def lattice(typed: str, lang: str, start: int = 0, *, strict: bool = False) -> list[list[Arc]]:
    """The arcs from each place. Places count from `start`: letters before it are only context.

    If `strict`, the typist is taken to have left out no capital.
    """
    left_out = NEVER_LEFT_OUT if strict else CAPITAL_LEFT_OUT if has_inner_capital(typed) else 0
    arcs = []
    for place in range(start, len(typed)):
        scored = (
            Arc(end - start, sounds, score + _capitals_score(typed, lang, place, end, sounds, left_out))
            for (end, sounds), score in _readings(typed.lower(), place, lang).items()
        )
        arcs.append([arc for arc in scored if arc.score > -math.inf])
    return arcs


def has_inner_capital(typed: str) -> bool:
    return any(letter.isupper() and letter.lower() in _CAPITALS for letter in typed[1:])


def _readings(letters: str, place: int, lang: str) -> dict[tuple[int, str], float]:
    found: dict[tuple[int, str], float] = {}

    def add(end: int, sounds: str, score: float) -> None:
        found[end, sounds] = max(score, found.get((end, sounds), -math.inf))

    for pattern, readings in _rules(FAMILIES[lang]):
        if match := pattern.match(letters, place):
            for sounds, score in readings.items():
                add(match.end(), sounds, score)
                if _CONSONANT.fullmatch(sounds):
                    add(match.end(), sounds * 2, score + DOUBLE_TYPED_ONCE)
                    if letters.startswith(match[0], match.end()):
                        add(match.end() + len(match[0]), sounds, score + SINGLE_TYPED_TWICE)
    # Neither a vowel's own letter nor the break that keeps two consonants apart is typed.
    for (end, sounds), score in list(found.items()) if place else []:
        if sounds.startswith(tuple(_VOWELS)):
            add(end, ":" + sounds, score)
            sounds = ":" + sounds
        if lang != "ta" and letters[place - 1] not in "aiou":
            add(end, NON_JOINER + sounds, score)
    return found


def _capitals_score(typed: str, lang: str, start: int, end: int, sounds: str, left_out: float) -> float:
    """A capital asks for a retroflex letter or a long vowel."""
    score = 0.0
    for place in range(start, end):
        if marked := (_TAMIL_CAPITALS if lang == "ta" else _CAPITALS).get(typed[place].lower()):
            has_mark = any(sound in sounds for sound in marked)
            if typed[place].isupper() and not has_mark:
                score += -math.inf if place else FIRST_CAPITAL_IGNORED
            elif typed[place].islower() and end - start == 1 and typed[place] in "aiueotdnl" and marked[0] in sounds:
                score += left_out
    return score
