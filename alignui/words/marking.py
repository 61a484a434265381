"""Find a phrase in one link, and mark it and its translation."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from aligners.errors import InputError
from aligners.words.tokens import is_word, token_spans, tokens
from alignui.words.postings import Stemmers, form_code
from alignui.words.reading import Shown
from alignui.words.stored import pair_of

LONGEST_PHRASE = 12


class Term(NamedTuple):
    offset: int  # from the phrase's first word, counting punctuation
    form: int
    stem: int


class Phrase(NamedTuple):
    terms: list[Term]
    side: int
    stemmers: Stemmers
    by_stem: bool

    @classmethod
    def of(cls, query: str, side: int, stemmers: Stemmers, by_stem: bool) -> "Phrase":
        words = [(place, token) for place, token in enumerate(tokens(query[:2000])) if is_word(token)]
        if not words:
            raise InputError("Type a word or a phrase. Punctuation alone cannot be searched for.")
        if len(words) > LONGEST_PHRASE:
            raise InputError(f"A phrase can have {LONGEST_PHRASE} words at most. Search for a part of it.")
        terms = [Term(place - words[0][0], form_code(word), stemmers[side].code(word)) for place, word in words]
        return cls(terms, side, stemmers, by_stem)


class Occurrence(NamedTuple):
    places: range
    partners: list[int]
    wording: str  # of the partners
    forms_given: int
    stems_given: int


def occurrences_in(shown: Shown, phrase: Phrase) -> list[Occurrence]:
    pair, side = pair_of(shown.link), phrase.side
    own, other = pair[side], pair[1 - side]
    codes = [phrase.stemmers[side].code(word) if phrase.by_stem else form_code(word) for word in own]
    links = [link for link in (shown.alignment.links if shown.alignment else ()) if is_word(other[link[1 - side]])]
    found, length = [], phrase.terms[-1].offset + 1
    wanted = [(term.offset, term.stem if phrase.by_stem else term.form) for term in phrase.terms]
    for start in range(len(own) - length + 1):
        if not all(codes[start + offset] == code for offset, code in wanted):
            continue
        groups = [[link[1 - side] for link in links if link[side] == start + offset] for offset, _ in wanted]
        # Summed as the index does it, so that the codes can be compared.
        sums = {
            sum(form_code(other[n]) for n in group): sum(phrase.stemmers[1 - side].code(other[n]) for n in group)
            for group in groups
        }
        partners = sorted({place for group in groups for place in group})
        wording = "".join(
            ("" if last is None else " " if place == last + 1 else " … ") + other[place]
            for last, place in pairwise([None, *partners])
            if place is not None
        )
        given = sum(sums) % 2**32, sum(sums.values()) % 2**32
        found.append(Occurrence(range(start, start + length), partners, wording, *given))
    return found


class Part(NamedTuple):
    text: str
    marked: bool


class Hit(NamedTuple):
    shown: Shown
    source: list[Part]
    target: list[Part]


def hit_in(shown: Shown, phrase: Phrase, rendering: int | None = None) -> Hit | None:
    """None if the link no longer has the phrase."""
    occurrences = [
        each
        for each in occurrences_in(shown, phrase)
        if rendering in (None, each.stems_given if phrase.by_stem else each.forms_given)
    ]
    if not occurrences:
        return None
    own = {place for each in occurrences for place in each.places}
    partners = {place for each in occurrences for place in each.partners}
    source, target = (partners, own) if phrase.side else (own, partners)
    return Hit(shown, _parts(shown.link.source_text, source), _parts(shown.link.target_text, target))


def _parts(text: str, marked: Collection[int]) -> list[Part]:
    spans, bounds = token_spans(text), [0]
    for place in sorted(marked):
        if place - 1 in marked:
            bounds[-1] = spans[place][1]
        else:
            bounds += spans[place]
    pieces = enumerate(pairwise([*bounds, len(text)]))
    return [Part(text[start:end], number % 2 == 1) for number, (start, end) in pieces if end > start]
