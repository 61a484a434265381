"""What becomes of one layer's work when a side of its document is replaced. Nothing here writes."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from aligners.methods.base import Progress
from alignui.corpora.importing.proposing import propose
from alignui.corpora.importing.relocating import relocate
from alignui.corpora.importing.text_map import TextMap
from alignui.corpora.models import Corpus
from alignui.corpora.spans import Span
from alignui.editor import tables
from alignui.editor.edits.regrouping import inherit
from alignui.editor.layers import cut_text, left_out_rows
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES, Point, Row, Sides, Spans, as_spans
from alignui.words.carrying import carry


class CarriedLayer:
    """A link is kept if the new text has all of its sentences. Otherwise it is opened, and they are loose."""

    def __init__(self, layer: Layer, side: int, texts: TextMap) -> None:
        self.layer, self.side, self.texts = layer, side, texts
        self.rows = tables.rows_of(layer.links.order_by("place"))
        self.old_pieces = {piece.point: piece for piece in tables.pieces_of(layer.sentences.order_by("side", "start"))}
        self._rejections = list(layer.rejections.order_by("pk").values_list("source", "target"))

    def relocate(self) -> None:
        """Apart from the reading, so that no snapshot of the database is held meanwhile."""
        side, new = self.side, self.texts.new.text
        self.moved = relocate([piece for piece in self.old_pieces.values() if piece.side == side], self.texts)
        # Sentences on which nobody worked give way to the new text's own split.
        old_split, new_split = (
            {each[1:3] for each in text.text.sentences} for text in (self.texts.old, self.texts.new)
        )
        for row in self.rows:
            if row.free or not self._survives(row):
                for span in old_split.intersection(row.sides[side]):
                    if (piece := self.moved.get(span)) and piece.original is None and piece.span not in new_split:
                        del self.moved[span]
        self.pieces = {piece.point: piece for piece in self.old_pieces.values() if piece.side != side}
        self.pieces |= {piece.point: piece for piece in self.moved.values()}
        everything = cut_text(side, new, sorted(piece.span for piece in self.moved.values()))
        self.new_pieces = [piece for piece in everything if piece.point not in self.pieces]
        self.pieces |= {piece.point: piece for piece in self.new_pieces}
        self.kept = [row for row in self.rows if self._survives(row)]
        self.opened = [row for row in self.rows if not self._survives(row)]
        self._survivors = sorted(self.moved)

    @property
    def is_changed(self) -> bool:
        return bool(self.opened or self.new_pieces)

    def move(self, side: int, span: Span) -> Span | None:
        """Where a span of the old layer lies in the new one, unless its text changed."""
        if side != self.side:
            return span
        if span in self.moved:
            return self.moved[span].span
        places = self.texts.places(span)
        return places and self.texts.new.span(places)

    def rejections(self) -> list[Sides]:
        return [sides for sides in map(self._moved_sides, self._rejections) if sides]

    def new_rows(self, corpus: Corpus, progress: Progress) -> list[Row]:
        """Only the gold gets new proposals: a person's own layer was handed in, and no method adds to it."""
        if self.is_changed and self.layer.is_gold:
            rows = [self._moved_row(row) for row in self.kept if not row.free]
            held = {point for row in rows for point in row.points()}
            loose = [piece for point, piece in self.pieces.items() if point not in held]
            if loose:
                fixed = [row.with_pieces(self.pieces) for row in rows]
                rows += propose(corpus, fixed, loose, self._left_over(), self.rejections(), progress)
        else:
            rows = [self._moved_row(row) for row in self.kept]
            rows += [row for row in map(self._remains, self.opened) if any(row.sides)]
            rows += left_out_rows(rows, {self.side: self.texts.new.text})
        return inherit(list(self._remarks()), rows)

    def _left_over(self) -> set[Point]:
        """The new sentences, and those that have lost their partner, now or earlier."""
        bereft = [*self.opened, *(row for row in self.kept if row.left_over)]
        points = {point for row in bereft for point in self._remains(row).points()}
        return points | {piece.point for piece in self.new_pieces}

    def _survives(self, row: Row) -> bool:
        return all(span in self.moved for span in row.sides[self.side])

    def _moved_sides(self, sides: Iterable[Spans]) -> Sides | None:
        moved = [[self.move(side, span) for span in as_spans(spans)] for side, spans in enumerate(sides)]
        source, target = (tuple(sorted(filter(None, spans))) for spans in moved)
        return (source, target) if all(moved[0] + moved[1]) else None

    def _remains(self, row: Row) -> Row:
        """A new row of those of its sentences that are still there."""
        spans = tuple(sorted(self.moved[span].span for span in row.sides[self.side] if span in self.moved))
        return Row(row.source, spans) if self.side else Row(spans, row.target)

    def _moved_row(self, row: Row) -> Row:
        source, target = self._remains(row).sides
        rivals = [(*sides, rival[2]) for rival in row.alternatives if (sides := self._moved_sides(rival[:2]))]
        # Its run and its history stay with the old version.
        new = row._replace(source=source, target=target, alternatives=rivals, run_id=None, version=0)
        if not row.words:
            return new
        # Word links count characters, spaces too, so they are carried as through a correction.
        before, after = row.with_pieces(self.old_pieces), new.with_pieces(self.pieces)
        if (before.source_text, before.target_text) == (after.source_text, after.target_text):
            return new
        was = tuple(self.moved[piece.span]._replace(text=piece.text) for piece in before[:2][self.side])
        before = before._replace(target=was) if self.side else before._replace(source=was)
        (carried,) = carry([before], [after._replace(words=None)])
        return new._replace(words=carried.words, flagged=carried.flagged)

    def _remarks(self) -> Iterator[Row]:
        """The flags and comments of opened links, each on a sentence that is there to take it."""
        for row in self.opened:
            if row.flagged or row.comment:
                side, start = self.heir(row)
                sides = [(self.pieces[side, start].span,) if each == side else () for each in SIDES]
                yield Row(sides[0], sides[1], flagged=row.flagged, comment=row.comment)

    def heir(self, row: Row) -> Point:
        """One of its own sentences; failing that, what follows the nearest unchanged sentence before it."""
        if point := next(self._remains(row).points(), None):
            return point
        rank = bisect_left(self._survivors, row.sides[self.side][0])
        previous = self.moved[self._survivors[rank - 1]] if rank else None
        following = bisect_left(self.new_pieces, previous.end if previous else 0, key=lambda piece: piece.start)
        if following < len(self.new_pieces):
            return self.new_pieces[following].point
        return (previous or self.moved[self._survivors[0]]).point
