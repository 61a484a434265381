"""From running text to the tokens that are translated, and back."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import regex

from aligners.morphology.analysis import readings
from aligners.text.words import match_key
from aligners.words.tokens import tokens

_CONTRACTIONS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "would", "'s": ""}
_IRREGULAR = {"ca": "can", "wo": "will", "sha": "shall"}
_CONTRACTED = regex.compile(r"\b(\p{L}+?)(n['’]t|['’](?:re|ve|ll|m|d|s))\b", regex.IGNORECASE)


def tokenise(text: str, lang: str) -> list[str]:
    """English contractions are spelt out, and ’s, which has no word of its own elsewhere, is left out."""

    def spell_out(match: regex.Match[str]) -> str:
        word, short = match[1], match[2].lower().replace("’", "'")
        return f"{_IRREGULAR.get(word.lower(), word)} {_CONTRACTIONS.get(short, '')}"

    return tokens(_CONTRACTED.sub(spell_out, text) if lang == "en" else text)


def _tamil_sandhi(words: Sequence[str]) -> list[str]:
    """A word that was learnt before க, ச, த or ப keeps that doubled consonant only if the same one follows it now."""

    def is_stranded(word: str, following: str) -> bool:
        doubled = word.endswith(("க்", "ச்", "த்", "ப்")) and following[:1] != word[-2]
        return doubled and (best := readings(word, "ta")[0]).labels[-1:] == ("Link",) and best.score > 2

    return [word[:-2] if is_stranded(word, following) else word for word, following in pairwise([*words, ""])]


def usual_case(sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each word as it is usually written inside a sentence: “the”, but “London”."""
    inside = Counter(word for sentence in sentences for word in sentence[1:])
    usual = {match_key(word): word for word, _ in reversed(inside.most_common())}
    forms = {word: usual.get(key := match_key(word), key) for word in set(chain.from_iterable(sentences))}
    return [[forms[word] for word in sentence] for sentence in sentences]


def detokenise(words: Sequence[str], lang: str = "") -> str:
    words = _tamil_sandhi(words) if lang == "ta" else words
    text = regex.sub(r"""(["']) (?!s )([^"']*?) \1""", r"\1\2\1", " ".join(words))
    text = regex.sub(r" (?=[.,;:!?%\p{Pe}\p{Pf}])|(?<=[$₹£\p{Ps}\p{Pi}]) | (?=[-/'] )|(?<= [-/']) ", "", text)
    return text[:1].upper() + text[1:]
