"""Bring links into a layer from elsewhere: a new run's proposals, or links of another layer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from django.contrib.auth.models import User

from aligners.errors import InputError
from alignui.corpora.spans import SpanLink
from alignui.corpora.texts import read_window
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Desk, Edit, counted
from alignui.editor.edits.regrouping import left_behind
from alignui.editor.models import How, Layer, Operation, State
from alignui.editor.rows import SIDES, FullLink, Piece, Row, alone, as_spans

# A proposal that stays the same is rewritten only if its confidence moves by more than this.
NOTICEABLE = 0.1


@dataclass(frozen=True, kw_only=True)
class Offer(Edit):
    """New proposals, for the links that nobody has touched."""

    kind = "offer"
    takes = (0, 0)
    public = False

    links: Sequence[SpanLink]
    run_id: int

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        layer = desk.layer
        if not layer.proposals:
            return Change()
        unsaid = layer.links.filter(state__in=(State.UNALIGNED, State.PROPOSED))
        free = [row for row in tables.rows_of(unsaid) if row.free]
        holders = {(side, span): row for row in free for side in SIDES for span in row.sides[side]}
        refused = {(as_spans(one), as_spans(other)) for one, other in layer.rejections.values_list("source", "target")}
        made, replaced = [], {}
        for link in self.links:
            new = Row.proposal(link, self.run_id)
            old = [holders.get((side, span)) for side in SIDES for span in new.sides[side]]
            if old and all(old) and new.sides not in refused and not _much_the_same(old[0], new):
                made.append(new)
                replaced.update({row.key: row for row in old if row})
        before = list(replaced.values())
        return Change(
            before, [*made, *left_behind(before, made)], summary=f"Proposed {counted(len(made), 'link')} anew"
        )


def _much_the_same(old: Row | None, new: Row) -> bool:
    if old and old.left_over and not all(new.sides):  # the links round it left the method no other choice
        return True
    if old is None or (old.sides, old.state, old.doubtful) != (new.sides, new.state, new.doubtful):
        return False
    return abs((old.confidence or 0) - (new.confidence or 0)) <= NOTICEABLE


@dataclass(frozen=True, kw_only=True)
class Adopt(Edit):
    """Links of another layer of the same document, with their cuts and corrections."""

    kind = "adopt"
    takes = (0, 0)
    public = False

    links: Sequence[FullLink]
    how: How

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        links = [
            link
            if link.state == State.NOT_TEXT
            else link._replace(state=State.ACCEPTED.value, how=self.how.value, accepted_by_id=desk.user_id)
            for link in self.links
        ]
        return replace(adoption(desk.layer, links), summary=f"Accepted {counted(len(links), 'link')} {self.how.label}")


def adoption(layer: Layer, links: Sequence[FullLink], dropped: Collection[Piece] = ()) -> Change:
    """Put the links, as they are, in place of whatever holds their text. They come first in the change's `after`.

    `dropped` are lines that a person added, which go too unless the links have them.
    """
    wanted = sorted(piece for link in links for piece in (*link.source, *link.target))
    for one, other in pairwise(wanted):
        if one.side == other.side and (other.start < one.end or other.start == one.start):
            raise InputError(f"The links overlap at character {other.start:,}.")
    points = {piece.point for piece in wanted}
    current = tables.pieces_at(layer, points)
    new = [piece for piece in wanted if piece.point not in current or current[piece.point][:4] != piece[:4]]
    old = {each for piece in new for each in _overlapping(layer, piece)}
    old.update(piece for piece in dropped if piece.point not in points)
    before = tables.rows_holding(layer, [piece.point for piece in (*wanted, *old)])
    remnants = [part for piece in sorted(old) for part in _remnants(layer, piece, new)]
    made = [link.row()._replace(confidence=None) for link in links]
    kept = {row.sides for row in made}
    rejected = [row.sides for row in before if row.state == State.PROPOSED and row.sides not in kept and not old]
    after = [*made, *left_behind(before, [*made, *_alone(sorted(old))]), *_alone(remnants)]
    return Change(before, after, sorted(old), [*new, *remnants], rejected=rejected)


def _alone(pieces: Sequence[Piece]) -> list[Row]:
    return [Row(*alone(piece.side, piece.span)) for piece in pieces]


def _overlapping(layer: Layer, piece: Piece) -> list[Piece]:
    sentences = layer.sentences.filter(side=piece.side)
    first = sentences.filter(start__lte=piece.start).order_by("-start").values_list("start", flat=True).first()
    near = tables.pieces_of(sentences.filter(start__range=(first or 0, piece.end)))
    return [each for each in near if each.start == piece.start or (each.start < piece.end and piece.start < each.end)]


def _remnants(layer: Layer, piece: Piece, taken: Sequence[Piece]) -> list[Piece]:
    """The parts of a sentence that the adopted ones do not cover."""
    covering = [each for each in taken if each.side == piece.side and each.end > piece.start and each.start < piece.end]
    edges = [piece.start, *(edge for each in covering for edge in each.span), piece.end]
    parts = []
    for low, high in zip(edges[::2], edges[1::2], strict=True):
        text = read_window(layer.document_id, piece.side, low, high) if low < high else ""
        if text.strip():
            start = high - len(text.lstrip())
            label = piece.label + ("a" if start == piece.start else "b")
            end = start + len(text.strip())
            parts.append(piece._replace(start=start, end=end, text=text.strip(), original=None, label=label))
    return parts


def adopt(layer: Layer, user: User | None, links: Sequence[FullLink], how: How = How.ADJUDICATION) -> Operation | None:
    """Accept links read from another layer, in place of whatever held their text. One undo takes it back."""
    from alignui.editor.operations import apply  # which imports Offer from here

    return apply(layer, user, Adopt(links=list(links), how=How(how)))
