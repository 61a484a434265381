"""Split again the part of a document that nobody has worked on. It is one operation, which can be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.contrib.auth.models import User
from django.db.models import TextChoices
from django.template.defaultfilters import pluralize

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from aligners.text.boundaries import Boundaries
from aligners.text.paragraphs import lines_of
from alignui.corpora.exporting.reading import one_moment
from alignui.corpora.importing.models import Replacement
from alignui.corpora.importing.proposing import propose
from alignui.corpora.models import Document
from alignui.corpora.spans import Span
from alignui.corpora.texts import read_texts
from alignui.editor import operations, tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Conflict, Desk, Edit, check_length
from alignui.editor.edits.wording import Cut, Join
from alignui.editor.gold import all_links, rejected_proposals
from alignui.editor.layers import cut_text
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES, Piece, Row
from alignui.runs.jobs.models import Job

GONE = "The document has been replaced or deleted meanwhile."


class Breaks(TextChoices):
    BOTH = "both", "At full stops and line breaks"
    STOPS = "stops", "At full stops and blank lines: other line breaks mean nothing"
    LINES = "lines", "At line breaks only"


@dataclass(frozen=True, kw_only=True)
class Resplit(Edit):
    kind = "split_again"
    takes = (0, 0)
    public = False

    change: Change

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        current = tables.rows_by_key(desk.layer, [row.key for row in self.change.before])
        if any(current.get(row.key) != row for row in self.change.before):
            raise Conflict("Someone worked on those sentences meanwhile, so nothing was changed.")
        return self.change


def live_document(document_id: int) -> Document:
    if not (document := Document.objects.filter(pk=document_id, deleted_at=None).first()):
        raise InputError(GONE)
    return document


def gold_layer_of(document: Document) -> Layer:
    if not (layer := document.layers.filter(is_gold=True).first()):
        raise InputError(f"“{document}” is not aligned yet. Try again when it is.")
    return layer


def split_again_job(job: Job, progress: Progress, document: int, breaks: str) -> str:
    return split_again(live_document(document), job.user, Breaks(breaks), progress)


def split_again(document: Document, user: User | None, breaks: Breaks, progress: Progress = quietly) -> str:
    """With the corpus's present abbreviations. Says what it did."""
    corpus, layer, texts = document.corpus, gold_layer_of(document), read_texts(document)
    with one_moment():
        rows = tables.rows_by_key(layer, layer.links.values_list("key", flat=True))
        links = list(all_links(layer))
        untouched = split_by_machine(layer, texts)
    free = {
        link.key: link
        for link in links
        if rows[link.key].free
        and all(each.original is None and (each.side, each.span) in untouched for each in link.source + link.target)
    }
    old = {piece for link in free.values() for piece in link.source + link.target}
    everything = sorted(piece for link in links for piece in link.source + link.target)
    new: set[Piece] = set()
    for (side, is_free), run in groupby(everything, key=lambda piece: (piece.side, piece in old)):
        if is_free:
            boundaries = None if breaks == Breaks.LINES else Boundaries(corpus.langs[side], corpus.abbreviations)
            new.update(_pieces(list(run), texts[side], boundaries, breaks))
    if new == old:
        return "Splitting again changed nothing."
    new = _labelled(new, old, texts)
    check_length(sorted(old - new), sorted(new - old))
    kept = [link for link in links if link.key not in free]
    rejected = [(link.source, link.target) for link in rejected_proposals([layer])[layer.pk]]
    left_over = {point for key in free if rows[key].left_over for point in rows[key].points()}
    proposals = propose(corpus, kept, list(new), left_over, rejected, progress)
    were, are = len(old - new), len(new - old)
    summary = f"Split the unreviewed part again: {were:,} sentence{pluralize(were)} became {are:,}"
    change = Change([rows[key] for key in free], proposals, sorted(old - new), sorted(new - old), summary=summary)
    operations.apply(layer, user, Resplit(change=change), realign=False)
    return f"{summary}."


def first_split(texts: dict[int, SplitText]) -> set[tuple[int, Span]]:
    return {(side, (each.start, each.end)) for side in SIDES for each in texts[side].sentences}


def split_by_machine(layer: Layer, texts: dict[int, SplitText]) -> set[tuple[int, Span]]:
    """A sentence that a person cut or joined stays theirs, even where its link has become a proposal again."""
    spans = first_split(texts)
    for inherited in Replacement.objects.filter(new=layer.document_id).values_list("split_again", flat=True):
        spans.update((side, (start, end)) for side, start, end in inherited)
    log = layer.operations.filter(kind__in=(Resplit.kind, Cut.kind, Join.kind), undone_by=None).order_by("number")
    for kind, change in log.values_list("kind", "change"):
        made = {(piece.side, piece.span) for piece in Change.unpack(change).new_pieces}
        (spans.update if kind == Resplit.kind else spans.difference_update)(made)
    return spans


def _pieces(run: Sequence[Piece], text: SplitText, boundaries: Boundaries | None, breaks: Breaks) -> Iterator[Piece]:
    """The sentences of a stretch of free ones. One that comes out the same is the very same piece."""
    known, offset = {piece.span: piece for piece in run}, run[0].start
    stretch = text.content[offset : run[-1].end]
    lines = lines_of(stretch)
    groups = [list(group) for _, group in groupby(lines, key=lambda line: line.paragraph)]
    for group in groups if breaks == Breaks.STOPS else [[line] for line in lines]:
        passage, start = stretch[group[0].start : group[-1].end], 0
        for end in boundaries.ends(passage) if boundaries else [len(passage)]:
            if sentence := passage[start:end].lstrip():
                span: Span = offset + group[0].start + end - len(sentence), offset + group[0].start + end
                yield known.get(span) or Piece(run[0].side, *span, sentence)
            start = end


def _labelled(new: set[Piece], old: set[Piece], texts: dict[int, SplitText]) -> set[Piece]:
    """New sentences take their numbers and paragraphs from the first split."""
    labelled = new & old
    for side in SIDES:
        spans = {piece.span for piece in new - old if piece.side == side}
        labelled.update(piece for piece in cut_text(side, texts[side], sorted(spans)) if piece.span in spans)
    return labelled
