"""Names: what people say of them, and the bilingual glossary."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from aligners.errors import InputError
from aligners.text.names.finder import name_key
from aligners.text.names.pairing import Entry, pair_names, write_glossary
from aligners.text.names.rules import NOT_A_NAME
from aligners.text.transliteration import loose_key
from aligners.words.tokens import is_word
from alignui.corpora.models import Corpus
from alignui.editor.rows import FullLink
from alignui.language.models import KIND_CHOICES, NamePair
from alignui.language.tools import check_language, finder_of

LONGEST = 100


class Highlight(NamedTuple):
    link: int
    side: int
    sentence: int  # where it starts in its text
    start: int  # in the sentence
    end: int
    kind: str
    partner: str


def marks_in(corpus: Corpus, links: Sequence[FullLink]) -> Iterator[Highlight]:
    """A guess that the other side does not bear out is wrong about half the time, so it is not marked."""
    finders = [finder_of(corpus, lang) for lang in corpus.langs]
    for link in links:
        for pair in pair_names((link.source_text, link.target_text), finders):
            if not all(pair) and not any(
                name and each.is_sure_of(name) for name, each in zip(pair, finders, strict=True)
            ):
                continue
            for side, pieces in enumerate((link.source, link.target)):
                name, partner, before = pair[side], pair[1 - side], 0
                for piece in pieces:
                    if name and before <= name.start < before + len(piece.text):
                        span = name.start - before, min(name.end - before, len(piece.text))
                        yield Highlight(link.key, side, piece.start, *span, name.kind, partner.text if partner else "")
                    before += len(piece.text) + 1


def _checked(name: str, kind: str) -> str:
    if kind and kind not in dict(KIND_CHOICES):
        raise InputError(f"“{kind[:20]}” is not a kind of name. Choose from: {', '.join(dict(KIND_CHOICES))}.")
    if not is_word(name) or len(name) > LONGEST or len(name_key(name)) > LONGEST or "\0" in name:
        raise InputError(f"A name has some letters, and at most {LONGEST} characters.")
    return " ".join(name.split())


def correct_name(corpus: Corpus, lang: str, name: str, kind: str) -> None:
    """Say what kind of name this is, wherever it occurs. No kind takes the correction back."""
    key = name_key(_checked(name, kind))
    with transaction.atomic():
        if not kind:
            corpus.name_corrections.filter(lang=check_language(corpus, lang), name=key).delete()
            return
        corpus.name_corrections.update_or_create(lang=check_language(corpus, lang), name=key, defaults={"kind": kind})
        side = corpus.langs.index(lang)
        near = corpus.name_pairs.filter(checked=False, search_key__contains=loose_key(name))
        same = [pair.pk for pair in near if name_key((pair.source, pair.target)[side]) == key]
        corpus.name_pairs.filter(pk__in=same).update(kind=kind)


def check_pair(corpus: Corpus, source: str, target: str, kind: str) -> NamePair:
    """Add or confirm an entry of the glossary, or with NOT_A_NAME keep a wrong one out of it for good."""
    source, target = _checked(source, kind or "?"), _checked(target, kind)
    with transaction.atomic():
        if kind != NOT_A_NAME:  # each may well be a name, though they are not the same one
            for lang, name in zip(corpus.langs, (source, target), strict=True):
                correct_name(corpus, lang, name, kind)
        said = {"kind": kind, "checked": True, "search_key": _search_key(source, target)}
        return corpus.name_pairs.update_or_create(source=source, target=target, defaults=said)[0]


def checked_pairs(corpus: Corpus) -> list[tuple[str, str]]:
    return list(glossary_of(corpus).filter(checked=True).values_list("source", "target"))


def glossary_of(corpus: Corpus, search: str = "", kind: str = "") -> QuerySet[NamePair]:
    """Commonest first. The entries that were turned down come only when their kind is asked for."""
    pairs = corpus.name_pairs.filter(Q(kind=kind) if kind in dict(KIND_CHOICES) else ~Q(kind=NOT_A_NAME))
    return pairs.filter(search_key__contains=loose_key(search[:LONGEST])).order_by("-links", "source", "target")


def export_glossary(corpus: Corpus, format_name: str) -> Iterator[bytes]:
    rows = glossary_of(corpus).values_list("source", "target", "kind", "links")
    return write_glossary([Entry(*row) for row in rows], corpus.langs, format_name)


def store_glossary(corpus: Corpus, entries: Sequence[Entry]) -> None:
    corpus.name_pairs.filter(checked=False).delete()
    corpus.name_pairs.update(links=0)
    pairs = [
        NamePair(corpus=corpus, search_key=_search_key(entry.source, entry.target), **entry._asdict())
        for entry in entries
        if max(len(entry.source), len(entry.target)) <= LONGEST
    ]
    unique = ["corpus", "source", "target"]
    NamePair.objects.bulk_create(pairs, 500, update_conflicts=True, update_fields=["links"], unique_fields=unique)


def _search_key(source: str, target: str) -> str:
    return f"{loose_key(source)} | {loose_key(target)}"
