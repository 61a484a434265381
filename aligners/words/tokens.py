"""What word links join: the words of a sentence, and each of its punctuation marks."""

import regex

from aligners.text.words import WORD

# A number keeps its separators (1,500.25). Invisible characters between words are no tokens.
TOKEN = regex.compile(rf"\d+(?:[.,:]\d+)+(?![\p{{L}}\p{{M}}])|{WORD.pattern}|[^\s\p{{C}}]\p{{M}}*")


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


def token_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TOKEN.finditer(text)]


def is_word(token: str) -> bool:
    return WORD.search(token) is not None
