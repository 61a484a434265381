"""Words as strings of sounds, and the words of one corpus, which are offered before others."""

import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from heapq import nlargest
from operator import itemgetter

from aligners.input_method.rules import NON_JOINER, Arc
from aligners.text.transliteration import BLOCKS, romanise, to_script

SHARE = 0.3  # of the words that people type, which their corpus has already
SMOOTHING = 20_000  # words, so that those of a tiny corpus do not seem very common
MOST_PREFIXES = 200
MOST_COMPLETED = 500


def sounds_of(word: str) -> str:
    """Unlike a match key, this keeps a non-joiner inside the word, where it shows."""
    return romanise(unicodedata.normalize("NFC", word.replace("\u200d", "").rstrip(NON_JOINER)))


def is_well_formed(sounds: str, lang: str) -> bool:
    """Whether the script has a way to write these sounds."""
    word = to_script(sounds, lang)
    return is_word(word, lang) and sounds_of(word) == sounds


def is_word(word: str, lang: str) -> bool:
    """Whether it is all in this script's letters, and no sign stands without a letter to bear it."""
    return bool(_word_pattern(lang).fullmatch(unicodedata.normalize("NFC", word)))


@cache
def _word_pattern(lang: str) -> re.Pattern[str]:
    vowel, consonant, sign, virama, mark = (
        f"[{chr(BLOCKS[lang] + first)}-{chr(BLOCKS[lang] + last)}]"
        for first, last in ((0x05, 0x14), (0x15, 0x39), (0x3E, 0x4C), (0x4D, 0x4D), (0x02, 0x03))
    )
    return re.compile(f"(?:{consonant}{virama}[\u200c\u200d]?|(?:{vowel}|{consonant}{sign}?){mark}?|ஃ)+")


def key_of(sounds: str) -> str:
    return sounds.replace(NON_JOINER, "")


class CorpusWords:
    def __init__(self, counts: Mapping[str, int], lang: str) -> None:
        """Words in another script, and those that cannot be right, are left out."""
        self.counts: Counter[str] = Counter()
        self.spellings: dict[str, str] = {}  # the commonest for each key
        for word in sorted((word for word in counts if is_word(word, lang)), key=counts.__getitem__):
            key = key_of(sounds_of(word))
            self.counts[key] += counts[word]
            self.spellings[key] = word
        self.keys = sorted(self.counts)
        self.total = self.counts.total()

    def log_probability(self, key: str) -> float:
        return math.log10(SHARE * self.counts[key] / (self.total + SMOOTHING))

    def prefixes(self, before: str, arcs: list[list[Arc]]) -> dict[str, float]:
        """The readings of all the letters that begin a word of the corpus, with their scores."""
        reached: list[dict[str, float]] = [{key_of(before): 0.0}, *({} for _ in arcs)]
        for place, leaving in enumerate(arcs):
            for prefix, score in nlargest(MOST_PREFIXES, reached[place].items(), key=itemgetter(1)):
                for arc in leaving:
                    longer, there = prefix + arc.sounds, reached[arc.end]
                    if next(self.starting_with(longer), None):
                        there[longer] = max(score + arc.score, there.get(longer, -math.inf))
        return reached[-1]

    def starting_with(self, prefix: str) -> Iterator[str]:
        first = bisect_left(self.keys, prefix)
        for place in range(first, min(first + MOST_COMPLETED, len(self.keys))):
            if not self.keys[place].startswith(prefix):
                return
            yield self.keys[place]
