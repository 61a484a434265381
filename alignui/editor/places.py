"""The order of the rows, by either side.

A link that has a sentence on the leading side stands where that sentence starts. One that has none stands after the
link that holds the sentence before it, on its own side. Both cases make one number: an anchor on the leading side,
and below it an offset on the other.
"""

from collections.abc import Sequence

from alignui.editor.rows import SIDES, Row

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
            else:
                anchor = places[index] - places[index] % ANCHOR
        found.append(places)
    return found
