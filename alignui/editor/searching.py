"""Find text in a layer, blind to case, to joiners and to composed or decomposed vowel signs."""

import unicodedata
from functools import cache

import regex
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from alignui.editor.models import Layer, Sentence
from alignui.editor.numbering import numbered
from alignui.editor.rows import Piece
from alignui.editor.tables import pieces_of, search_key

LONGEST_QUERY = 300
HITS_A_SIDE = 20
_AROUND = 45
_JOINERS = "[\u200c\u200d]*"
_IN_WORD = r"[\p{L}\p{M}\p{N}]"


def containing(layer: Layer, query: str) -> QuerySet[Sentence]:
    wanted = search_key(query[:LONGEST_QUERY].replace("\0", ""))
    return layer.sentences.alias(searched=Coalesce("search_key", "text")).filter(searched__contains=wanted)


def search_layer(layer: Layer, query: str, skip: int = 0) -> tuple[list[Piece], bool]:
    """A page of hits from each side, and whether there are more. A number also finds the sentences with that number."""
    if not search_key(query):
        return [], False
    hits, more = [] if skip else numbered(layer, query), False
    for side in (0, 1):
        found = pieces_of(containing(layer, query).filter(side=side).order_by("start")[skip : skip + HITS_A_SIDE + 1])
        hits += found[:HITS_A_SIDE]
        more = more or len(found) > HITS_A_SIDE
    return list(dict.fromkeys(hits)), more


def excerpt(text: str, pattern: regex.Pattern[str]) -> tuple[str, str, str]:
    """The first match, with whole words before and after it."""
    start, end = match.span() if (match := pattern.search(text)) else (0, 0)
    first = text.rfind(" ", 0, max(start - _AROUND, 0)) + 1
    last = space if (space := text.find(" ", end + _AROUND)) >= 0 else len(text)
    return "… " * (first > 0) + text[first:start], text[start:end], text[end:last] + " …" * (last < len(text))


def pattern_of(query: str, *, whole_words: bool = False, exact_case: bool = False) -> regex.Pattern[str]:
    """Matches the query in text as it is stored."""
    letters = unicodedata.normalize("NFC", regex.sub(_JOINERS, "", query))
    parts = [r"\s+" if letter.isspace() else _either_form(letter) for letter in regex.findall(r"\s+|.", letters)]
    body = _JOINERS.join(parts) or regex.escape(query)
    # Half of a vowel sign that is stored in two parts is no match, as it would be none in the composed sign.
    for first, second in _composed_pairs():
        if letters.startswith(second):
            body = f"(?<!{_either_form(first)}){body}"
        if letters.endswith(first):
            body += f"(?!{second})"
    if query.endswith(("\u200c", "\u200d")) and parts:
        body += _JOINERS
    if whole_words:
        body = f"(?<!{_IN_WORD}{_JOINERS}){body}(?!{_JOINERS}{_IN_WORD})"
    return regex.compile(body, 0 if exact_case else regex.IGNORECASE | regex.FULLCASE)


@cache
def _composed_pairs() -> list[tuple[str, str]]:
    """The two parts of each accented Latin letter and each two-part sign of the Indic scripts."""
    letters = [letter for letter in map(chr, range(0xC0, 0x1F00)) if unicodedata.is_normalized("NFC", letter)]
    codes = (unicodedata.decomposition(letter).split() for letter in letters)
    return [(chr(int(pair[0], 16)), chr(int(pair[1], 16))) for pair in codes if len(pair) == 2 and "<" not in pair[0]]


def _either_form(letter: str) -> str:
    apart = unicodedata.normalize("NFD", letter)
    forms = dict.fromkeys((letter, apart, unicodedata.normalize("NFC", apart[:2]) + apart[2:]))
    return f"(?:{'|'.join(map(regex.escape, forms))})"
