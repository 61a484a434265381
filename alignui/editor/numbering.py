"""Find sentences by the numbers that the page shows: 42, 42a after a cut, 42+ for an added line, 42–43 after a join."""

import regex
from django.db.models import Q

from alignui.editor.models import Layer
from alignui.editor.rows import Piece
from alignui.editor.tables import pieces_of

Number = tuple[int, str]  # with the letters and plus signs after it

_NUMBER = r"(\d{1,9})([a-z+]*)"
_LABEL = regex.compile(rf"{_NUMBER}(?:\s*[\p{{Pd}}−]\s*{_NUMBER})?")


def _ends(label: str) -> tuple[Number, Number] | None:
    """The first and the last number. Any dash will do, and digits of any script."""
    if not (match := _LABEL.fullmatch(label.lower())):
        return None
    first = int(match[1]), match[2]
    return first, (int(match[3]), match[4]) if match[3] else first


def _holds(ends: tuple[Number, Number], wanted: Number) -> bool:
    number, part = wanted
    inside = ends[0][0] < number < ends[1][0]
    return inside or any(end[0] == number and end[1].startswith(part) for end in ends)


def numbered(layer: Layer, query: str) -> list[Piece]:
    """The very number first, then the cuts and joins that hold it. Where nothing was joined, 3–4 finds 3 and 4."""
    if not (wanted := _ends(query)) or wanted[0][0] > wanted[1][0]:
        return []
    near = Q(label__contains="–") | Q(label__startswith=wanted[0][0]) | Q(label__startswith=wanted[1][0])
    labels = layer.sentences.filter(near).values_list("label", flat=True)
    known = {label: ends for label in labels if (ends := _ends(label))}
    for enough in (all, any):
        if found := [label for label, ends in known.items() if enough(_holds(ends, each) for each in wanted)]:
            pieces = pieces_of(layer.sentences.filter(label__in=found))
            return sorted(pieces, key=lambda piece: (known[piece.label] != wanted, piece.point))
    return []
