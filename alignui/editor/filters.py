"""The links that may need a look."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from django.db.models import Q, QuerySet

from alignui.editor.models import Layer, Link, State
from alignui.editor.places import COLUMNS
from alignui.editor.rows import SIDES
from alignui.runs.opinions import Opinions, opinions_on

DISPUTED = "disputed"
FILTERS = {
    "doubtful": ("Doubtful", Q(doubtful=True)),
    DISPUTED: ("Methods disagree", Q()),
    "uneven": ("Not one to one", ~Q(source_count=1, target_count=1) & ~Q(state=State.NOT_TEXT)),
    "unaccepted": ("Not accepted", Q(state__in=(State.UNALIGNED, State.PROPOSED, State.PINNED))),
    "changed": ("Changed, not accepted", Q(state=State.PINNED)),
    "flagged": ("Flagged", Q(flagged=True)),
}


def filters_for(layer: Layer) -> dict[str, str]:
    hints = ("doubtful", DISPUTED)
    return {name: label for name, (label, _) in FILTERS.items() if layer.proposals or name not in hints}


def beyond(layer: Layer, lead: int, place: int, forward: bool) -> QuerySet[Link]:
    """The rows after or before a place, nearest first."""
    column = COLUMNS[lead]
    if forward:
        return layer.links.filter(**{f"{column}__gt": place}).order_by(column)
    return layer.links.filter(**{f"{column}__lt": place}).order_by(f"-{column}")


def matching(layer: Layer, name: str, links: QuerySet[Link], most: int) -> list[int]:
    """The keys of the first of these links that pass a filter."""
    if name != DISPUTED:
        return list(links.filter(FILTERS[name][1]).values_list("key", flat=True)[:most])
    return list(islice(_disputed_among(layer, links), most))


def _disputed_among(layer: Layer, links: QuerySet[Link]) -> Iterator[int]:
    if layer.proposals and (disputed := _disputed_keys(opinions_on(layer.document))):
        yield from (key for key in links.values_list("key", flat=True).iterator(500) if key in disputed)


@lru_cache(maxsize=8)
def _disputed_keys(opinions: Opinions) -> frozenset[int]:
    return frozenset(start * 2 + side for side in SIDES for start, _ in opinions.disputed[side])
