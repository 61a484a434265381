"""The order of the rows, by either side.

A link that has a sentence on the leading side stands where that sentence starts. One that has none stands after the
link that holds the sentence before it, on its own side. Both cases make one number: an anchor on the leading side,
and below it an offset on the other.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import F

from alignui.editor.models import Layer
from alignui.editor.rows import SIDES, Row, point_of
from alignui.editor.tables import BATCH, batches

ANCHOR = 1 << 31
COLUMNS = ("place", "target_place")
SIZES = ("source_count", "target_count")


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
        for _, index in sorted((span[0], index) for index, row in enumerate(rows) for span in row.sides[1 - lead]):
            if rows[index].sides[lead]:
                anchor = places[index]
            elif places[index] < ANCHOR:
                places[index] += anchor
        found.append(places)
    return found


def mend(layer: Layer, lead: int, offsets: Collection[int]) -> None:
    """Give their anchors to the rows at these offsets on the other side, and to the rows that hang on them."""
    column, side = COLUMNS[lead], 1 - lead
    sentences = layer.sentences.filter(side=side).values_list("start", "link_key")
    waiting = sorted(offsets, reverse=True)
    moves: dict[int, list[int]] = defaultdict(list)
    size = min(len(waiting) + 8, BATCH)
    reached, anchor, unsettled = -1, 0, False
    while waiting or unsettled:
        if not unsettled:
            reached, anchor = waiting[-1] - 1, _anchor_before(layer, lead, waiting[-1], moves)
        found = list(sentences.filter(start__gt=reached).order_by("start")[: BATCH if unsettled else size])
        if not found:
            break
        links = layer.links.filter(key__in={key for _, key in found}).values_list("key", column, SIZES[lead])
        standing = {key: (place, led) for key, place, led in links}
        for reached, key in found:
            place, led = standing[key]
            unsettled = False
            while waiting and waiting[-1] <= reached:
                waiting.pop()
                unsettled = True
            if led:
                anchor = place
            elif point_of(key) != (side, reached):
                unsettled = True
            elif place - place % ANCHOR != anchor:
                moves[anchor].append(key)
                unsettled = True
    for anchor, keys in moves.items():
        for batch in batches(keys):
            layer.links.filter(key__in=batch).update(**{column: F(column) % ANCHOR + anchor})


def _anchor_before(layer: Layer, lead: int, offset: int, moves: dict[int, list[int]]) -> int:
    earlier = layer.sentences.filter(side=1 - lead).order_by("-start").values_list("start", "link_key")
    while previous := earlier.filter(start__lt=offset).first():
        offset, key = previous
        place, led = layer.links.values_list(COLUMNS[lead], SIZES[lead]).get(key=key)
        if led or point_of(key) == (1 - lead, offset):
            return next((anchor for anchor, keys in moves.items() if key in keys), place - place % ANCHOR)
    return 0
