"""Stored documents in the form that methods take."""

import hashlib
from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest

from django.db.models import Sum

from aligners.bitext import Bitext, Link
from alignui.corpora.models import Corpus, Document, Side, Text
from alignui.corpora.spans import SpanLink, to_spans
from alignui.corpora.texts import read_many

_MARKS = 8


@dataclass(frozen=True)
class Source:
    """A document as it was first split, which owes nothing to its gold."""

    document: Document
    bitext: Bitext

    @property
    def size(self) -> int:
        return len(self.bitext.source) + len(self.bitext.target)

    @cached_property
    def fingerprint(self) -> list[str]:
        """A hash of all its letters, and the lowest few hashes of each side's sentences, which outlive a revision."""
        sides = [["".join(each.text.split()) for each in side] for side in (self.bitext.source, self.bitext.target)]
        lowest = [mark for side in sides for mark in nsmallest(_MARKS, set(map(_hash, side)))]
        return [_hash("".join(sides[0] + sides[1])), *lowest]

    def is_among(self, seen: Set[str]) -> bool:
        """Whether it is a copy or a revision of a text whose fingerprint is among these, in any corpus."""
        if not seen:
            return False
        whole, *marks = self.fingerprint
        return whole in seen or 2 * sum(mark in seen for mark in marks) > len(marks)

    def spans(self, links: Iterable[Link]) -> list[SpanLink]:
        return [to_spans(link, self.bitext.source, self.bitext.target) for link in links]


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def fingerprints(sources: Iterable[Source]) -> list[str]:
    return sorted({mark for source in sources for mark in source.fingerprint})


def read_sources(corpus: Corpus, documents: Sequence[Document]) -> list[Source]:
    texts = read_many([document.pk for document in documents])
    pivots = dict(Text.objects.filter(document__corpus=corpus, side=Side.PIVOT).values_list("document", "lang"))
    sources = []
    for document in documents:
        if sides := texts.get(document.pk):  # it may have been deleted while a job waited
            pivot = sides[Side.PIVOT].sentences if Side.PIVOT in sides else ()
            source, target = sides[Side.SOURCE].sentences, sides[Side.TARGET].sentences
            bitext = Bitext(source, target, corpus.langs, pivot=pivot, pivot_lang=pivots.get(document.pk, ""))
            sources.append(Source(document, bitext))
    return sources


def sizes(corpus: Corpus) -> dict[int, int]:
    """The sentences of each document, both sides together."""
    texts = Text.objects.filter(document__corpus=corpus, document__deleted_at=None, side__lt=Side.PIVOT)
    return dict(texts.values_list("document").annotate(Sum("sentence_count")))


def read_company(corpus: Corpus, besides: Collection[int], room: int) -> list[Source]:
    """Other documents for a method to learn from, the newest first, up to `room` sentences."""
    chosen = set()
    for document_id, size in sorted(sizes(corpus).items(), reverse=True):
        if document_id not in besides and size <= room:
            chosen.add(document_id)
            room -= size
    return read_sources(corpus, [each for each in corpus.live_documents().order_by("pk") if each.pk in chosen])
