"""Read and insert rows and sentences in bulk, without making a model instance of each."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Count, Model, QuerySet

from aligners.text.words import match_key
from alignui.editor.models import Layer, Link, Sentence, State
from alignui.editor.rows import SIDES, FullLink, Piece, Point, Row
from alignui.prepared import execute, inserting, prepared

Item = TypeVar("Item")

BATCH = 900  # below every database's limit on the values in a query
COUNTS = ("link_count", "accepted_count", "doubtful_count", "changed_count", "flagged_count")
_LINK_COLUMNS = ("layer_id", *Row._fields, "doubtful", "key", "source_count", "target_count", "place", "target_place")
_SAID = (*Row._fields[2:], "doubtful")  # what can change while a link keeps its sentences
_SENTENCE_COLUMNS = ("layer_id", *Piece._fields, "link_key", "search_key")
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def batches(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def rows_of(links: QuerySet[Link]) -> list[Row]:
    return [Row.stored(values) for values in links.values_list(*Row._fields)]


def pieces_of(sentences: QuerySet[Sentence]) -> list[Piece]:
    return [Piece(*values) for values in sentences.values_list(*Piece._fields)]


@prepared
def _rows(layer_id: int, *keys: int) -> QuerySet:
    return Link.objects.filter(layer=layer_id, key__in=keys).values_list(*Row._fields)


@prepared
def _pieces(layer_id: int, side: int, *starts: int) -> QuerySet:
    return Sentence.objects.filter(layer=layer_id, side=side, start__in=starts).values_list(*Piece._fields, "link_key")


def rows_by_key(layer: Layer, keys: Iterable[int]) -> dict[int, Row]:
    rows = (Row.stored(values) for batch in batches(keys) for values in _rows(layer.pk, *batch))
    return {row.key: row for row in rows}


@lru_cache(maxsize=50)
def _run_of(most: int, downwards: bool) -> Callable[..., list[Any]]:
    def build(layer_id: int, place: int) -> QuerySet:
        links = Link.objects.filter(layer=layer_id, **{"place__gte" if downwards else "place__lte": place})
        return links.order_by("place" if downwards else "-place").values_list(*Row._fields)[:most]

    return prepared(build)


def rows_from(layer: Layer, place: int, most: int, *, downwards: bool) -> list[Row]:
    """In the source's order, or against it."""
    return [Row.stored(values) for values in _run_of(most, downwards)(layer.pk, place)]


def _by_side(points: Iterable[Point]) -> Iterator[tuple[int, list[int]]]:
    wanted = set(points)
    for side in SIDES:
        for starts in batches(sorted(start for each, start in wanted if each == side)):
            yield side, starts


def sentences_at(layer: Layer, points: Iterable[Point]) -> Iterator[QuerySet[Sentence]]:
    return (layer.sentences.filter(side=side, start__in=starts) for side, starts in _by_side(points))


def pieces_at(layer: Layer, points: Iterable[Point]) -> dict[Point, Piece]:
    found = (Piece(*values[:-1]) for side, starts in _by_side(points) for values in _pieces(layer.pk, side, *starts))
    return {(piece.side, piece.start): piece for piece in found}


def rows_holding(layer: Layer, points: Iterable[Point]) -> list[Row]:
    """The links that hold the sentences which start at these points."""
    keys = {values[-1] for side, starts in _by_side(points) for values in _pieces(layer.pk, side, *starts)}
    return list(rows_by_key(layer, keys).values())


def with_sentences(layer: Layer, links: QuerySet[Link]) -> Iterator[FullLink]:
    for batch in batches(links.values_list(*FullLink._fields).iterator(BATCH)):
        pieces = pieces_at(layer, [(side, span[0]) for link in batch for side in SIDES for span in link[side]])
        for source, target, *said in batch:
            try:
                sides = tuple([pieces[0, span[0]] for span in source]), tuple([pieces[1, span[0]] for span in target])
            except KeyError:  # someone joined its sentences while we were reading
                yield from with_sentences(layer, links.filter(source=source, target=target))
            else:
                yield FullLink(*sides, *said)


def full_links(layer: Layer, keys: Iterable[int]) -> list[FullLink]:
    """In the order of their keys, less any that are gone."""
    rows = [row for _, row in sorted(rows_by_key(layer, keys).items())]
    pieces = pieces_at(layer, [point for row in rows for point in row.points()])
    return [row.with_pieces(pieces) for row in rows if all(point in pieces for point in row.points())]


def counts_of(rows: Sequence[Row]) -> dict[str, int]:
    states = [row.state for row in rows]
    return {
        "link_count": len(rows) - states.count(State.NOT_TEXT),
        "accepted_count": states.count(State.ACCEPTED),
        "doubtful_count": sum(row.doubtful for row in rows),
        "changed_count": states.count(State.PINNED),
        "flagged_count": sum(row.flagged for row in rows),
    }


def recount_changed(layers: QuerySet[Layer]) -> None:
    """For layers from an archive, which may be older than this count."""
    changed = Link.objects.filter(layer__in=layers, state=State.PINNED).values_list("layer").annotate(Count("pk"))
    update(Layer, ("changed_count",), ("id",), [(count, layer_id) for layer_id, count in changed])


def link_record(row: Row, place: int, target_place: int) -> tuple[Any, ...]:
    source, target = row.sides
    return _json(source), _json(target), *_said(row), row.key, len(source), len(target), place, target_place


def _said(row: Row) -> tuple[Any, ...]:
    _, _, state, confidence, reasons, alternatives, *rest, words, version = row
    evidence = _json(reasons) if reasons else "[]", _json(alternatives) if alternatives else "[]"
    return state, confidence, *evidence, *rest, None if words is None else _json(words), version, row.doubtful


def sentence_record(piece: Piece, link_key: int) -> tuple[Any, ...]:
    key = search_key(piece.text)
    return *piece, link_key, None if key == piece.text else key


def search_key(text: str) -> str:
    return " ".join(match_key(text).split())


def insert_links(layer: Layer, records: Iterable[tuple[Any, ...]]) -> None:
    _insert(Link, _LINK_COLUMNS, layer, records)


def insert_sentences(layer: Layer, records: Iterable[tuple[Any, ...]]) -> None:
    _insert(Sentence, _SENTENCE_COLUMNS, layer, records)


def restate_links(layer: Layer, rows: Sequence[Row]) -> None:
    """Store what is now said of links whose sentences are as they were."""
    update(Link, _SAID, ("layer_id", "key"), [(*_said(row), layer.pk, row.key) for row in rows])


def point_to_links(layer: Layer, keys: dict[Point, int]) -> None:
    records = [(key, layer.pk, *point) for point, key in keys.items()]
    update(Sentence, ("link_key",), ("layer_id", "side", "start"), records)


def update(
    model: type[Model], columns: Sequence[str], named_by: Sequence[str], records: Sequence[Any], only_if: str = "TRUE"
) -> int:
    """Each record has the values of `columns`, then those that name its row. Gives the number of rows changed."""
    changes, conditions = ([f'"{name}" = %s' for name in names] for names in (columns, named_by))
    where = " AND ".join([*conditions, only_if])
    return execute(f"UPDATE {model._meta.db_table} SET {', '.join(changes)} WHERE {where}", records)


def _insert(model: type[Model], columns: Sequence[str], layer: Layer, records: Iterable[tuple[Any, ...]]) -> None:
    # bulk_create spends ten times as long on its instances as the database does on the rows.
    statement = inserting(model, columns)
    for batch in batches(records):
        with transaction.atomic(savepoint=False):
            execute(statement, [(layer.pk, *record) for record in batch])
