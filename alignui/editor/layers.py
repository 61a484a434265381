"""Start a layer: from a run's links, from links that are already accepted, or from nothing."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import zip_longest
from operator import attrgetter, eq
from string import ascii_lowercase
from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone

from aligners.bitext import SplitText
from aligners.errors import InputError
from alignui.corpora.models import Document
from alignui.corpora.spans import Span, SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor import store, tables
from alignui.editor.models import How, Layer, State
from alignui.editor.places import places_of
from alignui.editor.rows import SIDES, FullLink, Piece, Point, Row, Sides

if TYPE_CHECKING:
    from alignui.runs.models import Run

_START = attrgetter("start")


def start_layer(
    document: Document,
    links: Sequence[SpanLink] = (),
    *,
    run: "Run | None" = None,
    owner: User | None = None,
    accepted_by: User | None = None,
    how: How = How.IMPORT,
    proposals: bool = True,
    texts: Mapping[int, SplitText] | None = None,
) -> Layer:
    """The gold layer, or `owner`'s own. The links are proposals, unless `accepted_by` is given.

    Whatever they leave out is unaligned. `texts` saves reading the document's texts again.
    """
    rows = [Row.proposal(link, run.pk if run else None) for link in links if link.source or link.target]
    if accepted_by:
        rows = [row._replace(state=State.ACCEPTED.value, how=str(how), accepted_by_id=accepted_by.pk) for row in rows]
    layer = Layer(document=document, is_gold=owner is None, owner=owner, started_from=run, proposals=proposals)
    return _fill(layer, rows, {}, texts or read_texts(document))


def restore_layer(
    document: Document, links: Iterable[FullLink], *, run: "Run | None" = None, owner: User | None = None
) -> Layer:
    """Start a layer from links as `gold.all_links` gives them, with their states, marks and corrected text."""
    rows, pieces = [], {}
    for link in links:
        rows.append(link.row())
        pieces.update({piece.point: piece for piece in (*link.source, *link.target)})
    layer = Layer(document=document, is_gold=owner is None, owner=owner, started_from=run)
    return _fill(layer, rows, pieces, read_texts(document))


def continue_layer(
    old: Layer,
    document: Document,
    rows: list[Row],
    pieces: Mapping[Point, Piece],
    rejected: Iterable[Sides],
    texts: Mapping[int, SplitText],
) -> Layer:
    """A layer's successor in a new version of its document. Its revision goes on, as that tells that work has begun."""
    same = {name: getattr(old, name) for name in ("is_gold", "owner", "proposals", "closed", "revision")}
    layer = _fill(Layer(document=document, **same), rows, pieces, texts)
    store.reject(layer, 0, list(rejected))  # by no operation, so that no undo takes them back
    return layer


def gold_layer(document: Document) -> Layer:
    """The document's gold layer, started from nothing if it has none."""
    try:
        return document.layers.filter(is_gold=True).first() or start_layer(document)
    except IntegrityError:  # a job started it just now
        return document.layers.get(is_gold=True)


def deal(source: Iterable[Span], target: Iterable[Span]) -> Iterator[Row]:
    """Sentences of which nothing is known stand side by side, in order."""
    for pair in zip_longest(source, target):
        yield Row((pair[0],) if pair[0] else (), (pair[1],) if pair[1] else ())


def _fill(layer: Layer, rows: list[Row], given: Mapping[Point, Piece], texts: Mapping[int, SplitText]) -> Layer:
    """The sentences are cut as they are stored: all at once, they would be a second copy of a long text."""
    rows += left_out_rows(rows, texts)
    links = (tables.link_record(*each) for each in zip(rows, *places_of(rows), strict=True))
    sentences = (record for side in SIDES for record in _sentence_records(side, texts[side], rows, given))
    for name, count in tables.counts_of(rows).items():
        setattr(layer, name, count)
    if len(rows) > tables.BATCH:
        _store_unseen(layer, links, sentences)
    else:
        records = list(links), list(sentences)
        with transaction.atomic():
            _store(layer, *records)
    return layer


def left_out_rows(rows: Sequence[Row], texts: Mapping[int, SplitText]) -> list[Row]:
    """Rows for the text that these do not hold. Links that overlap are refused here, before anything is stored."""
    gaps: dict[int, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
    for side in texts.keys() & SIDES:
        spans, first_split = sorted(span for row in rows for span in row.sides[side]), texts[side].sentences
        if len(spans) == len(first_split) and all(map(eq, spans, (each[1:3] for each in first_split))):
            continue
        holders, before = {span: index for index, row in enumerate(rows) for span in row.sides[side]}, -1
        for piece in cut_text(side, texts[side], spans):
            if piece.span not in holders:
                gaps[before][side].append(piece.span)
            elif all(rows[holders[piece.span]].sides):
                before = holders[piece.span]
    return [row for gap in gaps.values() for row in deal(*gap)]


def _sentence_records(side: int, text: SplitText, rows: Sequence[Row], given: Mapping[Point, Piece]) -> Iterator[tuple]:
    keys = {span: row.key for row in rows for span in row.sides[side]}
    for piece in cut_text(side, text, sorted(keys)):
        known = given.get(piece.point)
        if known and known.text != piece.text:
            piece = piece._replace(text=known.text, original=piece.text)
        yield tables.sentence_record(
            piece._replace(label=known.label) if known and known.label else piece, keys[piece.span]
        )


def _store(layer: Layer, links: Iterable[tuple], sentences: Iterable[tuple]) -> None:
    layer.save()
    tables.insert_links(layer, links)
    tables.insert_sentences(layer, sentences)


def _store_unseen(layer: Layer, links: Iterable[tuple], sentences: Iterable[tuple]) -> None:
    """A batch at a time, so that other people's edits get in between. Until whole, it is not gold and nobody's."""
    whose = layer.is_gold, layer.owner
    layer.is_gold, layer.owner = False, None
    _store(layer, links, sentences)
    layer.is_gold, layer.owner = whose
    layer.save(update_fields=["is_gold", "owner"])


def purge_unfinished() -> None:
    """What a crash left of layers that were being stored."""
    for layer in Layer.objects.filter(is_gold=False, owner=None, changed_at__lt=timezone.now() - timedelta(hours=1)):
        layer.delete()


def piece_at(side: int, text: SplitText, span: Span, part: int = 1) -> Piece:
    """Numbered by the first split, as the editor would: 3, 3–4 if joined, 3+ if added, and 3a, 3b for its parts.

    `part` counts from 0, and matters only for a piece that starts within a sentence.
    """
    start, end = span
    last = max(bisect_left(text.sentences, end, key=_START), 1)
    number = max(bisect_right(text.sentences, start, key=_START), 1) if end > start else last
    first = text.sentences[number - 1]
    if start == end:
        label = f"{number}+"
    elif last > number:
        label = f"{number}{_letters(part) * (start > first.start)}–{last}{'a' * (end < text.sentences[last - 1].end)}"
    else:
        label = str(number) if span == first[1:3] else f"{number}{_letters(part if start > first.start else 0)}"
    return Piece(side, start, end, text.content[start:end], None, label, first.paragraph, first.kind)


def _letters(part: int) -> str:
    return (_letters(part // 26 - 1) if part >= 26 else "") + ascii_lowercase[part % 26]


def cut_text(side: int, text: SplitText, spans: Sequence[Span]) -> Iterator[Piece]:
    """A sentence for each of the sorted spans, and the text's first split for whatever they leave out."""
    starts = [sentence.start for sentence in text.sentences]
    cuts: Counter[int] = Counter()  # by the number of the sentence

    def piece(start: int, end: int) -> Piece:
        number = max(bisect_right(starts, start), 1)
        first = text.sentences[number - 1]
        if (first.start, first.end) == (start, end):
            return Piece(side, start, end, text.content[start:end], None, str(number), first.paragraph, first.kind)
        cuts[number] += first.start < start < end
        return piece_at(side, text, (start, end), cuts[number])

    def left_out(start: int, end: int) -> Iterator[Piece]:
        for sentence in text.sentences[max(bisect_right(starts, start) - 1, 0) : bisect_right(starts, end)]:
            low, high = max(start, sentence.start), min(end, sentence.end)
            part = text.content[low:high]
            if part.strip():
                yield piece(high - len(part.lstrip()), low + len(part.rstrip()))

    reached, last_start = 0, -1
    for start, end in spans:
        if not reached <= start <= end <= len(text.content) or start == last_start:
            raise InputError(f"The links overlap, or lie outside the text, at character {start:,}.")
        if text.content[reached:start].strip():
            yield from left_out(reached, start)
        yield piece(start, end)
        reached, last_start = end, start
    yield from left_out(reached, len(text.content))
