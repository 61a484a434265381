"""The cards of a review queue: each is a link between its neighbours."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, QuerySet

from alignui.editor.models import Layer, Link, Sentence
from alignui.editor.queues import Entry
from alignui.editor.rows import SIDES, Row
from alignui.editor.showing import seen_of
from alignui.editor.windows import spot_at, with_neighbours


class Passage(NamedTuple):
    row: Row
    sides: list[list[Sentence]]

    @property
    def seen(self) -> str:
        return json.dumps(seen_of(self.row))


class Case(NamedTuple):
    entry: Entry
    layer: Layer
    before: Passage | None
    link: Passage
    after: Passage | None


def cases_of(visible: QuerySet[Layer], entries: Sequence[Entry]) -> list[Case]:
    """The links as they are now, in a fixed number of queries unless some are gone. Other layers are left out."""
    layers = visible.select_related("document").in_bulk({entry.layer_id for entry in entries})
    if not (entries := [entry for entry in entries if entry.layer_id in layers]):
        return []
    trios = _trios({(entry.layer_id, entry.key) for entry in entries})
    # A link that was merged or split away is followed to the row that holds its first character.
    gone = [entry for entry in entries if (entry.layer_id, entry.key) not in trios]
    heirs = {entry: spot_at(layers[entry.layer_id], 0, entry.key).key for entry in gone}
    trios |= _trios({(entry.layer_id, key) for entry, key in heirs.items()})
    links = _links_at({(pk, key) for (pk, _), keys in trios.items() for key in keys if key is not None})
    stored = ((layer_id, Row.stored(values)) for layer_id, *values in links.values_list("layer_id", *Row._fields))
    rows = {(layer_id, row.key): row for layer_id, row in stored}
    places = (
        Q(layer=layer_id, side=side, start__in=[start for start, _ in row.sides[side]])
        for (layer_id, _), row in rows.items()
        for side in SIDES
    )
    sentences = {(each.layer_id, each.side, each.start): each for each in Sentence.objects.filter(_any_of(places))}

    def passage(layer_id: int, key: int | None) -> Passage | None:
        if key is None or (row := rows.get((layer_id, key))) is None:
            return None
        found = [[sentences.get((layer_id, side, start)) for start, _ in row.sides[side]] for side in SIDES]
        return Passage(row, [[each for each in side if each] for side in found])

    cases = []
    for entry in entries:
        keys = trios.get((entry.layer_id, heirs.get(entry, entry.key)), (None, None, None))
        before, link, after = (passage(entry.layer_id, key) for key in keys)
        if link:
            cases.append(Case(entry, layers[entry.layer_id], before, link, after))
    return cases


def _links_at(names: Collection[tuple[int, int]]) -> QuerySet[Link]:
    return Link.objects.filter(_any_of(Q(layer=layer_id, key=key) for layer_id, key in names))


def _trios(names: Collection[tuple[int, int]]) -> dict[tuple[int, int], tuple[int | None, ...]]:
    """By layer and key, the keys of the row before, the link and the row after."""
    return {(pk, key): (before, key, after) for pk, before, key, after in with_neighbours(_links_at(names))}


def _any_of(conditions: Iterable[Q]) -> Q:
    return reduce(or_, conditions, Q(pk__in=()))
