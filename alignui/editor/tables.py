"""Read and insert rows and sentences in bulk, without making a model instance of each."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from aligners.text.words import match_key
from alignui.editor.models import Layer, Link, Sentence, State
from alignui.editor.prepared import prepared
from alignui.editor.rows import SIDES, FullLink, Piece, Point, Row

Item = TypeVar("Item")

BATCH = 900  # below every database's limit on the values in a query
COUNTS = ("link_count", "accepted_count", "doubtful_count", "flagged_count")
_LINK_COLUMNS = ("layer_id", *Row._fields, "key", "doubtful", "source_count", "target_count", "place", "target_place")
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


def counts_of(rows: Sequence[Row]) -> dict[str, int]:
    states = [row.state for row in rows]
    return {
        "link_count": len(rows) - states.count(State.NOT_TEXT),
        "accepted_count": states.count(State.ACCEPTED),
        "doubtful_count": sum(row.doubtful for row in rows),
        "flagged_count": sum(row.flagged for row in rows),
    }


def link_record(row: Row, place: int, target_place: int) -> tuple[Any, ...]:
    source, target, state, confidence, reasons, alternatives, *rest, words, version = row
    evidence = _json(reasons) if reasons else "[]", _json(alternatives) if alternatives else "[]"
    words_json = None if words is None else _json(words)
    derived = row.key, row.doubtful, len(source), len(target), place, target_place
    return _json(source), _json(target), state, confidence, *evidence, *rest, words_json, version, *derived


def sentence_record(piece: Piece, link_key: int) -> tuple[Any, ...]:
    key = search_key(piece.text)
    return *piece, link_key, None if key == piece.text else key


def search_key(text: str) -> str:
    return " ".join(match_key(text).split())


def insert_links(layer: Layer, records: Iterable[tuple[Any, ...]]) -> None:
    _insert(Link, _LINK_COLUMNS, layer, records)


def insert_sentences(layer: Layer, records: Iterable[tuple[Any, ...]]) -> None:
    _insert(Sentence, _SENTENCE_COLUMNS, layer, records)


def point_to_links(layer: Layer, keys: dict[Point, int]) -> None:
    statement = f"UPDATE {Sentence._meta.db_table} SET link_key = %s WHERE layer_id = %s AND side = %s AND start = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(key, layer.pk, *point) for point, key in keys.items()])


def _insert(model: type[Model], columns: Sequence[str], layer: Layer, records: Iterable[tuple[Any, ...]]) -> None:
    # bulk_create spends ten times as long on its instances as the database does on the rows.
    names = ", ".join(map(connection.ops.quote_name, columns))
    statement = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
    for batch in batches(records):
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.executemany(statement, [(layer.pk, *record) for record in batch])
