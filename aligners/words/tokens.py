"""What word links join: the words of a sentence, and each of its punctuation marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

import regex

from aligners.text.words import WORD, match_key

# A number keeps its separators (1,500.25). Invisible characters between words are no tokens.
TOKEN = regex.compile(rf"\d+(?:[.,:]\d+)+(?![\p{{L}}\p{{M}}])|{WORD.pattern}|[^\s\p{{C}}]\p{{M}}*")
_NOT_VISIBLE = regex.compile(r"[\s\p{C}]+")


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


def token_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TOKEN.finditer(text)]


def is_word(token: str) -> bool:
    return WORD.search(token) is not None


def squeezed(text: str) -> str:
    """The same for a text however it was cut into tokens."""
    return _NOT_VISIBLE.sub("", match_key(text))


def retokenised(theirs: Sequence[str], ours: Sequence[str]) -> list[range]:
    """For each token of one cutting of a text, the tokens of another that it overlaps."""
    ends = list(accumulate(len(squeezed(token)) for token in ours))
    bounds = accumulate((len(squeezed(token)) for token in theirs), initial=0)
    return [
        range(bisect_right(ends, start), min(bisect_left(ends, end) + 1, len(ours)) if end > start else 0)
        for start, end in pairwise(bounds)
    ]
