"""Which rows a page shows. It holds a window on the layer, in which gaps stand for rows that are left out."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from alignui.editor.filters import beyond, matching
from alignui.editor.models import Layer, Link
from alignui.editor.places import COLUMNS
from alignui.editor.rows import point_of
from alignui.prepared import prepared

PAGE = 40
MOST_ROWS = 600  # that a page may say it holds; it keeps to a third of that
FIRST_SCREEN = (8, 22)  # rows above and below the focus; the page asks for more once it is drawn
ROWS_A_MATCH = 3
SHORTEST_FOLD = 12
FOLD_MARGIN = 2  # rows left in view at each end of a folded stretch
END = 2**62

_WORTH_SEEING = Q(source_count__gt=0, target_count__gt=0) | Q(flagged=True) | Q(doubtful=True)


@dataclass(frozen=True)
class View:
    """How a person has chosen to see the layer."""

    lead: int = 0
    filter: str = ""
    latin: bool = False
    script: int | None = None  # the side that is also shown in the other side's script


class Spot(NamedTuple):
    key: int
    place: int


class Gap(NamedTuple):
    count: int  # type: ignore[assignment]
    folded: bool = False  # a long unmatched stretch, as against rows that a filter hides


class Window(NamedTuple):
    items: list[Spot | Gap]
    at_start: bool = False
    at_end: bool = False
    focus: int | None = None


def spots(links: QuerySet[Link], lead: int) -> list[Spot]:
    return [Spot(*values) for values in links.values_list("key", COLUMNS[lead])]


def _versions_between(column: str, layer_id: int, low: int, high: int) -> QuerySet:
    links = Link.objects.filter(layer=layer_id, **{f"{column}__range": (low, high)})
    return links.order_by(column).values_list("key", column, "version")[:MOST_ROWS]


versions_between = [prepared(partial(_versions_between, column)) for column in COLUMNS]


def spot_at(layer: Layer, lead: int, key: int) -> Spot:
    """The row that holds a character now. A link's key names one, so its address outlives every edit."""
    side, offset = point_of(key)
    sentences = layer.sentences.filter(side=side).order_by("start").values_list("link_key", flat=True)
    holder = list(sentences.filter(start__lte=offset).reverse()[:1]) or list(sentences[:1])
    found = spots(layer.links.filter(key__in=holder), lead)
    return (found or spots(beyond(layer, lead, -1, True)[:1], lead))[0]


def next_match(layer: Layer, lead: int, name: str, place: int, forward: bool = True) -> Spot | None:
    """The next row that passes a filter, going round at the end."""
    for start in (place, -1 if forward else END):
        if keys := matching(layer, name, beyond(layer, lead, start, forward), 1):
            return spots(layer.links.filter(key=keys[0]), lead)[0]
    return None


def around(layer: Layer, view: View, focus: Spot) -> Window:
    above, below = (
        extend(layer, view, focus.place, forward, size=size, beside_match=True)
        for forward, size in zip((False, True), FIRST_SCREEN, strict=True)
    )
    return Window([*above.items, focus, *below.items], above.at_start, below.at_end, focus.key)


def extend(
    layer: Layer, view: View, place: int, forward: bool, *, size: int = PAGE, beside_match: bool = False
) -> Window:
    """The rows after or before a place."""
    if view.filter:
        items, ended = _filtered(layer, view, place, forward, size // ROWS_A_MATCH, beside_match)
    else:
        items, ended = _folded(layer, view.lead, place, forward, size)
    return Window(items, at_end=ended) if forward else Window(items[::-1], at_start=ended)


def unfold(layer: Layer, lead: int, after: int, before: int, folded: bool) -> Window:
    """A gap's first rows, and what remains of it."""
    hidden = beyond(layer, lead, after, True).filter(**{f"{COLUMNS[lead]}__lt": before})
    shown = spots(hidden[:PAGE], lead)
    rest = hidden.count() - len(shown)
    return Window([*shown, Gap(rest, folded)] if rest > 0 else [*shown])


def _count_between(layer: Layer, lead: int, one: int, other: int) -> int:
    return layer.links.filter(**{f"{COLUMNS[lead]}__range": (min(one, other) + 1, max(one, other) - 1)}).count()


def _folded(layer: Layer, lead: int, place: int, forward: bool, size: int) -> tuple[list[Spot | Gap], bool]:
    items: list[Spot | Gap] = []
    while len(items) < size:
        wanted = size - len(items) + SHORTEST_FOLD
        links = beyond(layer, lead, place, forward)
        found = list(links.annotate(worth=_WORTH_SEEING).values_list("key", COLUMNS[lead], "worth")[:wanted])
        lone = "".join("-" if worth_seeing else "x" for *_, worth_seeing in found)
        start = lone.find("x" * SHORTEST_FOLD)
        if start < 0:
            ended = len(found) < wanted
            return items + [Spot(*row[:2]) for row in (found if ended else found[:-SHORTEST_FOLD])], ended
        head = [Spot(*row[:2]) for row in found[: start + FOLD_MARGIN]]
        next_seen = spots(beyond(layer, lead, head[-1].place, forward).filter(_WORTH_SEEING)[:1], lead)
        stop = next_seen[0].place if next_seen else END if forward else -1
        tail = spots(beyond(layer, lead, stop, not forward)[:FOLD_MARGIN], lead)[::-1]
        items += [*head, Gap(_count_between(layer, lead, head[-1].place, tail[0].place), True), *tail]
        place = tail[-1].place
    return items, False


def _filtered(
    layer: Layer, view: View, place: int, forward: bool, most: int, beside_match: bool
) -> tuple[list[Spot | Gap], bool]:
    """The rows that pass, each between its neighbours."""
    lead, links = view.lead, beyond(layer, view.lead, place, forward)
    keys = matching(layer, view.filter, links, most)
    wanted = {
        key for trio in with_neighbours(layer.links.filter(key__in=keys), lead) for key in trio[1:] if key is not None
    }
    if beside_match:
        wanted.update(links.values_list("key", flat=True)[:1])
    items: list[Spot | Gap] = []
    found = sorted(spots(layer.links.filter(key__in=wanted), lead), key=lambda spot: spot.place)
    for spot in found if forward else found[::-1]:
        if spot.place > place if forward else spot.place < place:
            hidden = _count_between(layer, lead, place, spot.place)
            items += [Gap(hidden), spot] if hidden else [spot]
            place = spot.place
    return items, len(keys) < most


def with_neighbours(links: QuerySet[Link], lead: int = 0) -> list[tuple[int, int | None, int, int | None]]:
    """Each link's layer, and the keys of the row before it, itself and the row after it."""
    column = COLUMNS[lead]

    def neighbour(lookup: str, order: str) -> Subquery:
        others = Link.objects.filter(layer=OuterRef("layer"), **{f"{column}__{lookup}": OuterRef(column)})
        return Subquery(others.order_by(order).values("key")[:1])

    links = links.annotate(previous=neighbour("lt", f"-{column}"), following=neighbour("gt", column))
    return list(links.values_list("layer_id", "previous", "key", "following"))
