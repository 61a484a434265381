"""Find text in a layer, blind to case, to joiners and to composed or decomposed vowel signs."""

import unicodedata

import regex
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from alignui.editor.models import Layer, Sentence
from alignui.editor.tables import search_key

LONGEST_QUERY = 300
_JOINERS = "[\u200c\u200d]*"
_IN_WORD = r"[\p{L}\p{M}\p{N}]"


def containing(layer: Layer, query: str) -> QuerySet[Sentence]:
    wanted = search_key(query[:LONGEST_QUERY].replace("\0", ""))
    return layer.sentences.alias(searched=Coalesce("search_key", "text")).filter(searched__contains=wanted)


def pattern_of(query: str, *, whole_words: bool = False, exact_case: bool = False) -> regex.Pattern[str]:
    """Matches the query in text as it is stored."""
    letters = unicodedata.normalize("NFC", regex.sub(_JOINERS, "", query))
    parts = [r"\s+" if letter.isspace() else _either_form(letter) for letter in regex.findall(r"\s+|.", letters)]
    body = _JOINERS.join(parts) or regex.escape(query)
    if query.endswith(("\u200c", "\u200d")) and parts:
        body += _JOINERS
    if whole_words:
        body = f"(?<!{_IN_WORD}{_JOINERS}){body}(?!{_JOINERS}{_IN_WORD})"
    return regex.compile(body, 0 if exact_case else regex.IGNORECASE | regex.FULLCASE)


def _either_form(letter: str) -> str:
    apart = unicodedata.normalize("NFD", letter)
    forms = dict.fromkeys((letter, apart, unicodedata.normalize("NFC", apart[:2]) + apart[2:]))
    return f"(?:{'|'.join(map(regex.escape, forms))})"
