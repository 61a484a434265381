"""The text behind a few links, for showing them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.urls import reverse

from alignui.corpora.spans import Span
from alignui.corpora.texts import read_window
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES, Piece, key_of
from alignui.editor.tables import pieces_at

Sides = Sequence[Sequence[Span]]


class Shown(NamedTuple):
    source: list[Piece]
    target: list[Piece]
    tone: str = ""  # right, wrong, sampled or context
    confidence: float | None = None


class Passages:
    """Sentences as the layer has them or, where it has since cut or joined them, as they were imported."""

    def __init__(self, layer: Layer, links: Iterable[Sides]) -> None:
        self.layer = layer
        self.pieces = pieces_at(layer, {(side, span[0]) for link in links for side in SIDES for span in link[side]})

    def show(self, link: Sides, tone: str = "", confidence: float | None = None) -> Shown:
        source, target = ([self._piece(side, *span) for span in link[side]] for side in SIDES)
        return Shown(source, target, tone, confidence)

    def _piece(self, side: int, start: int, end: int) -> Piece:
        piece = self.pieces.get((side, start))
        if piece and piece.end == end:
            return piece
        return Piece(side, start, end, read_window(self.layer.document_id, side, start, end))


def editor_url(layer_id: int, link: Sides) -> str:
    return reverse("editor:layer", args=[layer_id], query={"at": key_of(link[0], link[1]), "picked": 1})
