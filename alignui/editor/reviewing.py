"""The review queue: a corpus's doubtful or flagged links, least sure first."""

import json
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from alignui.corpora.access import Person
from alignui.corpora.models import Corpus
from alignui.editor.access import layers_of
from alignui.editor.filters import FILTERS
from alignui.editor.models import Layer, Link, Sentence
from alignui.editor.rows import SIDES, Row
from alignui.editor.showing import seen_of
from alignui.editor.windows import with_neighbours

QUEUES = ("doubtful", "flagged")


class Passage(NamedTuple):
    row: Row
    sides: list[list[Sentence]]

    @property
    def seen(self) -> str:
        return json.dumps(seen_of(self.row))


class Case(NamedTuple):
    layer: Layer
    before: Passage | None
    link: Passage
    after: Passage | None


def waiting(user: Person, corpus: Corpus, name: str = "doubtful") -> QuerySet[Link]:
    layers = layers_of(user).filter(document__corpus=corpus, is_gold=True, **{f"{name}_count__gt": 0})
    links = Link.objects.filter(FILTERS[name][1], layer__in=layers.values("pk"))
    return links.order_by(F("confidence").asc(nulls_last=True), "layer_id", "place")


def cases_of(link_ids: Sequence[int]) -> list[Case]:
    """Links between their neighbours, in a fixed number of queries."""
    chosen = Link.objects.filter(pk__in=link_ids)
    if not (trios := with_neighbours(chosen)):
        return []
    layers = Layer.objects.select_related("document").in_bulk({trio[0] for trio in trios})
    links = Link.objects.filter(reduce(or_, (Q(layer=pk, key__in=set(keys) - {None}) for pk, *keys in trios)))
    rows, ids = {}, {}
    for pk, layer_id, *values in links.values_list("pk", "layer_id", *Row._fields):
        row = Row.stored(values)
        rows[layer_id, row.key], ids[layer_id, row.key] = row, pk
    places = (
        Q(layer=layer_id, side=side, start__in=[start for start, _ in row.sides[side]])
        for (layer_id, _), row in rows.items()
        for side in SIDES
    )
    sentences = {(each.layer_id, each.side, each.start): each for each in Sentence.objects.filter(reduce(or_, places))}

    def passage(layer_id: int, key: int | None) -> Passage | None:
        if key is None or (row := rows.get((layer_id, key))) is None:
            return None
        found = [[sentences.get((layer_id, side, start)) for start, _ in row.sides[side]] for side in SIDES]
        return Passage(row, [[each for each in side if each] for side in found])

    cases = {
        ids[pk, key]: Case(layers[pk], passage(pk, before), link, passage(pk, after))
        for pk, before, key, after in trios
        if (link := passage(pk, key))
    }
    return [cases[pk] for pk in link_ids if pk in cases]
