"""Write the concordance's index. Each link is alive in one segment at most, whatever jobs run or die."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from typing import Any

import numpy as np
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from aligners.ragged import find
from aligners.words.notation import Alignment, to_pharaoh
from alignui.corpora.models import Corpus
from alignui.editor.models import Layer
from alignui.editor.tables import batches
from alignui.words.models import Bucket, IndexedLink, Segment, WordModel
from alignui.words.reading import Item, fingerprint_of

MOST_LINKS = 10_000
SMALL = 500  # a segment with fewer living links is made again with the next change, so that they do not pile up


def unpacked(places: bytes | memoryview) -> np.ndarray:
    return np.frombuffer(places, "<i8")


def blobs(rows: QuerySet) -> list[Any]:
    """The rows of a `values_list`. Django would have PostgreSQL send bytes as hexadecimal, which is slower."""
    if connection.vendor != "postgresql":
        return list(rows)
    from psycopg import Cursor

    connection.ensure_connection()
    with Cursor(connection.connection) as cursor:
        return cursor.execute(*rows.query.sql_with_params(), binary=True).fetchall()


def living(corpus: Corpus) -> dict[int, np.ndarray]:
    """The places of each segment's links, with 0 for those struck out."""
    segments = Segment.objects.filter(corpus=corpus, ready=True).order_by("pk")
    return {pk: unpacked(places) for pk, places in blobs(segments.values_list("pk", "places"))}


def add_segment(
    corpus: Corpus, items: Sequence[Item], alignments: Sequence[Alignment], buckets: Iterable[tuple[int, bytes]]
) -> None:
    places = np.array([item.place for item in items], "<i8")
    segment = Segment.objects.create(corpus=corpus, places=places.tobytes())
    # In short transactions, for the sake of those who are editing. Nobody reads it before it is ready.
    for batch in batches(buckets, 200):
        Bucket.objects.bulk_create(Bucket(segment=segment, number=number, postings=data) for number, data in batch)
    links = [
        (item.place, item.place >> 32, fingerprint_of(item.link), to_pharaoh(alignment))
        for item, alignment in zip(items, alignments, strict=True)
    ]
    # bulk_create would hold the lock ten times as long.
    columns = "place, layer_id, fingerprint, word_links"
    statement = f"INSERT INTO {IndexedLink._meta.db_table} ({columns}) VALUES (%s, %s, %s, %s)"
    with transaction.atomic(), connection.cursor() as cursor:
        strike_out(corpus, places.tolist())
        layers = set(Layer.objects.filter(document__corpus=corpus).values_list("pk", flat=True))
        cursor.executemany(statement, [link for link in links if link[1] in layers])
        Segment.objects.filter(pk=segment.pk).update(ready=True)


@transaction.atomic
def strike_out(corpus: Corpus, places: Collection[int]) -> None:
    WordModel.objects.select_for_update().filter(corpus=corpus).values_list("pk").get()
    wanted = np.sort(np.fromiter(places, np.int64))
    for pk, held in living(corpus).items():
        if (struck := find(wanted, held) >= 0).any():
            Segment.objects.filter(pk=pk).update(places=np.where(struck, 0, held).astype("<i8").tobytes())
    for batch in batches(places):
        IndexedLink.objects.filter(place__in=batch).delete()


def untidy_places(corpus: Corpus) -> set[int]:
    """The living links of segments that are small or mostly struck out."""
    return {
        place
        for places in living(corpus).values()
        if np.count_nonzero(places) < max(SMALL, len(places) / 2)
        for place in places[places > 0].tolist()
    }


def sweep(corpus: Corpus) -> None:
    """Delete the segments that are all struck out, or of deleted layers, and any that a dead job left half made."""
    layers = np.array(Layer.objects.filter(document__corpus=corpus).values_list("pk", flat=True))
    empty = [pk for pk, places in living(corpus).items() if not np.isin(places >> 32, layers).any()]
    abandoned = Segment.objects.filter(corpus=corpus, ready=False, created_at__lt=timezone.now() - timedelta(hours=1))
    for pk in [*empty, *abandoned.values_list("pk", flat=True)]:
        Segment.objects.filter(pk=pk).delete()
