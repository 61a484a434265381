"""Sentences that look like OCR damage: they hold a word whose letters a language model of letters finds unlikely."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import regex

from aligners.text.stems import LONGEST_WORD
from aligners.text.words import match_key
from aligners.translation.language_model import LanguageModel

ORDER = 4
FOLDS = 4
FEWEST_WORDS = 1500  # distinct ones; with fewer, every new word is a surprise
MOST_WORDS = 100_000
TRUSTED = 3  # a word that occurs this often was not made by chance
SURPRISING = 2.3  # how many powers of ten less likely two neighbouring letters are where they stand than anywhere
IMPOSSIBLE = 20.0

# Unlike a word, this may begin with a mark, and keeps the symbols that OCR puts between letters.
_RUN = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d\ufffd]+(?:[|^~`\\{}<>@#$%*=_¦¬]+[\p{L}\p{M}]+)*")
_INDIC = r"[\u0900-\u0d7f]"
_SIGN = r"[\p{InSC=Vowel_Dependent}\p{InSC=Virama}\p{InSC=Pure_Killer}]"
# Kannada writes the English “a” of “and” as ಆ್ಯ.
_STRAY_SIGN = rf"^\p{{M}}|(?:{_SIGN}|\p{{InSC=Vowel_Independent}}|\d)(?!್ಯ){_SIGN}"
_FAULTS = {
    "has a character that could not be read": regex.compile("\ufffd"),
    "has a vowel sign with no consonant": regex.compile(_STRAY_SIGN),
    "has a digit or symbol among its letters": regex.compile(rf"(?<={_INDIC})(?<!\d)(?:\d+(?!\d)|[^\w]+){_INDIC}"),
    "mixes scripts": regex.compile(rf"(?<={_INDIC})(?<!\d)[a-z]|\p{{Telugu}}\p{{Kannada}}|\p{{Kannada}}\p{{Telugu}}"),
}


class Suspect(NamedTuple):
    sentence: int
    start: int
    end: int
    reason: str
    surprise: float


def suspects(sentences: Sequence[str], known: Mapping[str, int] | None = None) -> list[Suspect]:
    """The worst word of each doubtful sentence, worst first. `known` counts the words of other text."""
    counts = Counter(key for sentence in sentences for key in _RUN.findall(match_key(sentence)))
    faults = {key: reason for key in counts for reason, fault in reversed(_FAULTS.items()) if fault.search(key)}
    doubted = {key for key, count in counts.items() if count + (known or {}).get(key, 0) < TRUSTED}
    counts.update(known or {})
    verdicts = {
        key: (surprise, "has an unlikely run of letters")
        for key, surprise in _surprises(counts, doubted).items()
        if surprise >= SURPRISING
    } | {key: (IMPOSSIBLE, reason) for key, reason in faults.items()}
    found = []
    for number, sentence in enumerate(sentences):
        if not verdicts.keys().isdisjoint(_RUN.findall(match_key(sentence))):
            runs = [(verdicts.get(match_key(run[0]), (0.0, "")), run.span()) for run in _RUN.finditer(sentence)]
            (surprise, reason), (start, end) = max(runs)
            found.append(Suspect(number, start, end, reason, surprise))
    return sorted(found, key=lambda suspect: -suspect.surprise)


def _surprises(counts: Counter[str], doubted: set[str]) -> dict[str, float]:
    """Each word is judged by a model that has not seen it, or it would vouch for itself."""
    words = [word for word, _ in counts.most_common(MOST_WORDS) if len(word) <= LONGEST_WORD]
    if len(words) < FEWEST_WORDS:
        return {}
    # Numbers, and words quoted from another script, are not spelt like the language.
    block = Counter(ord(word[0]) >> 7 for word in words).most_common(1)[0][0]
    native = (word for word in doubted if ord(word[0]) >> 7 == block and word[0].isalpha())
    folds = {word: zlib.crc32(word.encode()) % FOLDS for word in native}
    surprises: dict[str, float] = {}
    for fold in set(folds.values()):
        judged, others = [word for word in folds if folds[word] == fold], [w for w in words if folds.get(w) != fold]
        # A letter that is rare anywhere, as in a loan word, is no sign of damage; one that is out of place is.
        alone, in_place = (LanguageModel.train(others, order).score(judged) for order in (1, ORDER))
        misfit = alone.ids - in_place.ids
        together = misfit + np.append(misfit[1:], 0)
        together[alone.starts[1:] - 1] = 0  # the end of one word and the start of the next
        surprises.update(zip(judged, np.maximum.reduceat(together, alone.starts[:-1]).tolist(), strict=True))
    return surprises
