"""When a side of a document is replaced, the decisions about passages whose text is unchanged come along."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from alignui.corpora.models import Document
from alignui.corpora.spans import Span
from alignui.editor.rows import SIDES, FullLink, key_of
from alignui.teams.adjudication import Adjudication, Choice, Item, compared_layers
from alignui.teams.comparing import DECIDED, Decision
from alignui.teams.given_up import taken_keys
from alignui.teams.models import Settlement
from alignui.teams.settlements import pack_links, unpack_links

Move = Callable[[int, int, Span], Span | None]


def carry_settlements(old: Document, new: Document, move: Move, **_: Any) -> None:
    owners = list(compared_layers(new).values_list("owner", flat=True))
    if not owners:
        return
    before = Adjudication(old, list(old.layers.filter(owner__in=owners).order_by("pk")))
    after = Adjudication(new)
    assert before.gold and after.gold
    gold, ids = before.gold.pk, [layer.pk for layer in before.layers]

    def moved(layer_id: int, links: Iterable[Decision]) -> frozenset:
        return frozenset(
            tuple(tuple(move(layer_id, side, span) for span in link.sides[side]) for side in SIDES) for link in links
        )

    now = {tuple(_spans(version) for version in item.passage.versions): item for item in after.items()}
    items, taken = before.items(), taken_keys(before.gold)
    sides = moved(gold, (link for was in items for link in _decided(was) if link.key in taken))
    keys = sorted(key_of(*each) for each in sides if all(map(all, each)))
    # Of no passage: it says which links came from versions, whether or not their decisions still hold.
    carried = [Settlement(gold=after.gold, key=-1, choice=Choice.AGREED, operation=0, links=keys)] if keys else []
    for was in items:
        item = any(was.passage.versions) and now.get(tuple(map(moved, ids, was.passage.versions)))
        if item and was.last and was.same_versions:
            holds = was.settled and moved(gold, _decided(was)) == _spans(_decided(item))
            settlement = copy(was.last)
            settlement.pk, settlement.gold, settlement.key, settlement.operation = None, after.gold, item.passage.key, 0
            settlement.versions_digest, settlement.links = item.passage.versions_digest, []
            settlement.gold_digest = item.gold_digest if holds else ""
            told = was.last.remarks_digest == was.passage.remarks_digest and _said(was) == _said(item)
            settlement.remarks_digest = item.passage.remarks_digest if told else ""
            settlement.replaced = pack_links(_moved_links(unpack_links(was.last.replaced), [gold, *ids], move))
            carried.append(settlement)
    Settlement.objects.bulk_create(carried, batch_size=500)


def _said(item: Item) -> list[tuple]:
    return [remark[1:] for remark in item.passage.remarks]


def _decided(item: Item) -> list[Decision]:
    return [link for link in item.gold if link.state in DECIDED]


def _spans(links: Iterable[Decision]) -> frozenset:
    return frozenset(link.sides for link in links)


def _moved_links(links: list[FullLink], layer_ids: list[int], move: Move) -> list[FullLink]:
    """All or none. They belong to no layer any more, so any layer that has the same sentence says where it went."""
    found = []
    for link in links:
        sides: list[list] = [[], []]
        for piece in (*link.source, *link.target):
            span = next(filter(None, (move(layer_id, piece.side, piece.span) for layer_id in layer_ids)), None)
            if not span or span[1] - span[0] != piece.end - piece.start:
                return []
            sides[piece.side].append(piece._replace(start=span[0], end=span[1]))
        found.append(link._replace(source=tuple(sides[0]), target=tuple(sides[1])))
    return found
