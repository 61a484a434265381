"""The order of the rows, by either side.

A link that has a sentence on the leading side stands where that sentence starts. One that has none stands after the
link that holds the sentence before it, on its own side. Both cases make one number: an anchor on the leading side,
and below it an offset on the other.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from alignui.editor.models import Layer, Link, Sentence
from alignui.editor.rows import SIDES, Row, point_of
from alignui.editor.tables import update
from alignui.prepared import prepared

ANCHOR = 1 << 31
COLUMNS = ("place", "target_place")
SIZES = ("source_count", "target_count")


@prepared
def stored_places(layer_id: int, *keys: int) -> QuerySet:
    """Each link's key, and its place by each side."""
    return Link.objects.filter(layer=layer_id, key__in=keys).values_list("key", *COLUMNS)


def own_place(row: Row, lead: int) -> int:
    """Complete for a row with a sentence on the leading side; any other row has yet to be given its anchor."""
    leading = row.sides[lead]
    return (leading[0][0] + 1) * ANCHOR if leading else row.sides[1 - lead][0][0] + 1


def places_of(rows: Sequence[Row]) -> list[list[int]]:
    """The places of all of a layer's rows, for each leading side."""
    found = []
    for lead in SIDES:
        places = [own_place(row, lead) for row in rows]
        anchor = 0
        for start, index in sorted((span[0], index) for index, row in enumerate(rows) for span in row.sides[1 - lead]):
            if rows[index].sides[lead]:
                anchor = places[index]
            elif start == rows[index].sides[1 - lead][0][0]:
                places[index] += anchor
        found.append(places)
    return found


def _reader(lead: int, forward: bool, most: int) -> Callable[..., list[Any]]:
    """Reads the other side's sentences beyond an offset: each one's start, link, place, and whether that is its own."""

    def build(layer_id: int, offset: int) -> QuerySet:
        link = Link.objects.filter(layer=layer_id, key=OuterRef("link_key"))
        beyond = Sentence.objects.filter(
            layer=layer_id, side=1 - lead, **{"start__gt" if forward else "start__lt": offset}
        )
        facts = Subquery(link.values(COLUMNS[lead])), Subquery(link.values(SIZES[lead]))
        return beyond.order_by("start" if forward else "-start").values_list("start", "link_key", *facts)[:most]

    return prepared(build)


_following = [_reader(lead, True, 32) for lead in SIDES]
_preceding = [_reader(lead, False, 1) for lead in SIDES]


def mend(layer: Layer, lead: int, offsets: Collection[int]) -> None:
    """Give their anchors to the rows at these offsets on the other side, and to the rows that hang on them."""
    waiting = sorted(offsets, reverse=True)
    moved: dict[int, int] = {}  # the new places, by key
    reached, anchor, unsettled = -1, 0, False
    while waiting or unsettled:
        if not unsettled:
            reached, anchor = waiting[-1] - 1, _anchor_before(layer, lead, waiting[-1], moved)
        if not (found := _following[lead](layer.pk, reached)):
            break
        for reached, key, place, led in found:
            unsettled = False
            while waiting and waiting[-1] <= reached:
                waiting.pop()
                unsettled = True
            if led:
                anchor = place
            elif point_of(key) != (1 - lead, reached):
                unsettled = True
            elif place - place % ANCHOR != anchor:
                moved[key] = anchor + place % ANCHOR
                unsettled = True
    moves = [(place, layer.pk, key) for key, place in moved.items()]
    update(Link, [COLUMNS[lead]], ("layer_id", "key"), moves)


def _anchor_before(layer: Layer, lead: int, offset: int, moved: Mapping[int, int]) -> int:
    while found := _preceding[lead](layer.pk, offset):
        offset, key, place, led = found[0]
        if led or point_of(key) == (1 - lead, offset):
            return moved.get(key, place) // ANCHOR * ANCHOR
    return 0
