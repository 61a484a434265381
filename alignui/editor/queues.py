"""The review queues of a corpus, and their order.

Links leave a queue while someone works through it, so a person's place in it is a position in the order, never a count.
"""

import re
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum, Value
from django.db.models.functions import Coalesce

from alignui.editor.filters import FILTERS
from alignui.editor.models import Layer, Link

QUEUES = ("doubtful", "changed", "flagged")
_ENTRY = re.compile(r"(-?\d\.\d{1,30}|\d(?:\.\d{1,30})?e-\d{1,3})_(\d{1,18})_(-?\d{1,19})_(\d{1,10})", re.ASCII)


class Entry(NamedTuple):
    """A link in a queue. The first three items are its position."""

    rank: float
    layer_id: int
    place: int
    key: int

    def __str__(self) -> str:
        return "_".join(map(repr, self))

    @classmethod
    def parse(cls, text: str) -> "Entry | None":
        if not (match := _ENTRY.fullmatch(text)) or abs(int(match[3])) >= 2**63:
            return None
        return cls(float(match[1]), int(match[2]), int(match[3]), int(match[4]))

    def just_before(self) -> "Entry":
        return self._replace(place=self.place - 1)


class Queue:
    """Doubtful links come least sure first, and the others as they stand in their documents."""

    def __init__(self, layers: QuerySet[Layer], name: str) -> None:
        self.name = name
        rank = Coalesce("confidence", -1.0) if name == "doubtful" else Value(0.0)
        having = layers.filter(**{f"{name}_count__gt": 0}).values("pk")
        links = Link.objects.filter(FILTERS[name][1], layer__in=having).annotate(rank=rank)
        self._links = links.order_by(*Entry._fields[:3])

    def after(self, entry: Entry | None, most: int) -> list[Entry]:
        return _entries(self._links.filter(_beyond(entry, "gt")) if entry else self._links, most)

    def before(self, entry: Entry, most: int) -> list[Entry]:
        return _entries(self._links.filter(_beyond(entry, "lt")).reverse(), most)[::-1]

    def count_outside(self, first: Entry, last: Entry) -> dict[str, int]:
        earlier, later = _beyond(first, "lt"), _beyond(last, "gt")
        return self._links.aggregate(earlier=Count("place", filter=earlier), later=Count("place", filter=later))


def totals(layers: QuerySet[Layer]) -> tuple[dict[str, int], str]:
    """The length of each queue, and a stamp that differs after any change to the layers."""
    counts = {name: Sum(f"{name}_count", default=0) for name in QUEUES}
    found = layers.aggregate(**counts, revisions=Sum("revision"), ids=Sum("pk"))
    return {name: found[name] for name in QUEUES}, f"{found['revisions']}-{found['ids']}"


def _entries(links: QuerySet, most: int) -> list[Entry]:
    return [Entry(*values) for values in links.values_list(*Entry._fields)[:most]]


def _beyond(entry: Entry, lookup: str) -> Q:
    in_layer = Q(layer=entry.layer_id, **{f"place__{lookup}": entry.place})
    same_rank = Q(rank=entry.rank) & (Q(**{f"layer__{lookup}": entry.layer_id}) | in_layer)
    return Q(**{f"rank__{lookup}": entry.rank}) | same_rank
