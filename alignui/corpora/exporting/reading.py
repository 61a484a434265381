"""A layer's links with their text, read as they were at one moment while people go on editing."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q

from alignui.corpora.memory import in_bulk
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES

Line = tuple[int, int, str]  # a sentence's start, end and present text


class GoldLink(NamedTuple):
    source: list[Line]
    target: list[Line]
    state: str
    mark: str
    accepted_by_id: int | None
    how: str

    @property
    def texts(self) -> tuple[str, str]:
        return " ".join([line[2] for line in self.source]), " ".join([line[2] for line in self.target])


@contextmanager
def one_moment() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":  # Django's own transactions would take the write lock
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


@in_bulk()
def read_links(layer: Layer, which: Q) -> Iterator[GoldLink]:
    """In the source's order. Two plain scans are several times as quick as looking up each link's sentences."""
    held: tuple[dict[int, list[Line]], ...] = defaultdict(list), defaultdict(list)
    with one_moment():
        links = list(layer.links.filter(which).order_by("place").values_list("key", *GoldLink._fields[2:]))
        sentences = layer.sentences.order_by("side", "start").values_list("side", "link_key", "start", "end", "text")
        for side, key, start, end, text in sentences.iterator() if links else ():
            held[side][key].append((start, end, text))
    source, target = (held[side] for side in SIDES)
    return (GoldLink(source.pop(key, []), target.pop(key, []), *said) for key, *said in links)
