"""Stems: keys that the inflected forms of a word share. For the dictionary form, see aligners.morphology."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

import Stemmer

from aligners.morphology.grammar import LANGUAGES, sections
from aligners.text.transliteration import BLOCKS, romanise, to_script
from aligners.text.words import match_key, words

LONGEST_WORD = 60  # longer runs of letters are not words, and are left alone


@lru_cache(maxsize=400_000)
def stem(word: str, lang: str) -> str:
    """In a language that we have no rules for, the word's match key."""
    key = match_key(word)
    return _stemmer(lang)(key) if len(key) <= LONGEST_WORD else key


def ending(word: str, lang: str) -> str:
    """What the stem leaves of a word, in Latin letters."""
    whole, root = romanise(match_key(word)), romanise(stem(word, lang))
    return whole.removeprefix(root) if whole.startswith(root) else whole[len(root) - 1 :]


def stems(text: str, lang: str) -> list[str]:
    return [stem(word, lang) for word in words(text)]


@cache
def _stemmer(lang: str) -> Callable[[str], str]:
    if lang not in LANGUAGES:
        try:
            return Stemmer.Stemmer(lang, 0).stemWord
        except (KeyError, UnicodeError):
            return str
    shortest, *layers = ("|".join(row) for row in sections(lang)["stemming"])
    pattern = re.compile(f"({shortest})" + "".join(f"(?:{layer})?" for layer in layers))
    own_letters = re.compile(f"[{chr(BLOCKS[lang])}-{chr(BLOCKS[lang] + 0x7F)}]+")
    written = lru_cache(maxsize=100_000)(to_script)

    def strip(key: str) -> str:
        match = own_letters.fullmatch(key) and pattern.fullmatch(romanise(key))
        return written(match[1], lang) if match else key

    return strip
