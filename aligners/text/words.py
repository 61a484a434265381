"""Words, and the keys by which they are matched. Stored text is never normalised."""

import unicodedata

import regex

# Marks and joiners belong to the word: `re`'s \w would cut at every vowel sign.
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*")


def match_key(text: str) -> str:
    """Blind to case, to joiners and to composed or decomposed vowel signs."""
    return unicodedata.normalize("NFC", text.replace("\u200c", "").replace("\u200d", "")).casefold()


def words(text: str) -> list[str]:
    """The match keys of a text's words."""
    return WORD.findall(match_key(text))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word stands in the text as it is stored."""
    return [match.span() for match in WORD.finditer(text)]
