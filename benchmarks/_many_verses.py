"""Fill a scratch installation with a million indexed sentences. Prints the corpus and the seconds spent indexing.

Ten thousand verses are really aligned and indexed. Their rows are then copied, which gives the tables that indexing
every copy would, in a tenth of the time. Each word is thus as common as in the verses, which is the slow case.
"""

import os
import sys
import time
from pathlib import Path
from typing import Any

from alignui.cli.stored import setup_django
from benchmarks.words import verses

DOCUMENTS, LINKS_EACH, COPIES = 20, 500, 50


def index_verses() -> tuple[Any, float]:
    from django.contrib.auth.models import User

    from aligners.text.sentences import split_text
    from alignui.corpora.documents import create_corpus, create_document
    from alignui.corpora.spans import SpanLink
    from alignui.editor.layers import start_layer
    from alignui.runs.jobs.running import run_waiting
    from alignui.words.upkeep import update_index

    run_waiting()
    owner = User.objects.get(username="owner")
    corpus, sides = create_corpus(owner, "Verses", "en", "ta"), [lines * 2 for lines in verses()]
    for first in range(0, DOCUMENTS * LINKS_EACH, LINKS_EACH):
        texts = [
            split_text("\n".join(lines[first : first + LINKS_EACH]), lang, presplit=True)
            for lines, lang in zip(sides, corpus.langs, strict=True)
        ]
        pairs = zip(texts[0].sentences, texts[1].sentences, strict=True)
        links = [SpanLink(((one.start, one.end),), ((other.start, other.end),)) for one, other in pairs]
        start_layer(create_document(corpus, f"From verse {first + 1}", *texts), links, accepted_by=owner)
    began = time.perf_counter()
    update_index(corpus, owner)
    run_waiting()
    return corpus, time.perf_counter() - began


def copy(rows: Any, **changed: str) -> None:
    """Insert the rows again, with SQL for the columns that change. Without one for `id`, they get new ids."""
    from django.db import connection

    fields = [field for field in rows.model._meta.concrete_fields if field.column != "id" or "id" in changed]
    names = [connection.ops.quote_name(field.column) for field in fields]
    values = [changed.get(field.column, name) for field, name in zip(fields, names, strict=True)]
    query, parameters = rows.query.sql_with_params()
    statement = f"INSERT INTO {rows.model._meta.db_table} ({', '.join(names)}) SELECT {', '.join(values)}"
    with connection.cursor() as cursor:
        cursor.execute(f"{statement} FROM ({query}) AS original", parameters)


def multiply(corpus: Any) -> None:
    from alignui.corpora.models import Document
    from alignui.editor.models import Layer, Link, Sentence
    from alignui.words import segments
    from alignui.words.models import Bucket, IndexedLayer, IndexedLink, Segment, WordModel

    layers = list(Layer.objects.filter(document__corpus=corpus).values_list("pk", flat=True))
    originals = segments.living(corpus)
    for shift in range(1_000, 1_000 * COPIES, 1_000):
        layer_id = f"layer_id + {shift}"
        copy(Document.objects.filter(layers__in=layers), id=f"id + {shift}")
        copy(Layer.objects.filter(pk__in=layers), id=f"id + {shift}", document_id=f"document_id + {shift}")
        for model in (Link, Sentence, IndexedLayer):
            copy(model.objects.filter(layer__in=layers), layer_id=layer_id)
        copy(IndexedLink.objects.filter(layer__in=layers), layer_id=layer_id, place=f"place + {shift << 32}")
        for original, places in originals.items():
            segment = Segment.objects.create(corpus=corpus, ready=True, places=(places + (shift << 32)).tobytes())
            copy(Bucket.objects.filter(segment=original), segment_id=str(segment.pk))
    WordModel.objects.filter(corpus=corpus).update(link_count=DOCUMENTS * LINKS_EACH * COPIES)


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)  # never anybody's real database
    setup_django(Path(sys.argv[1]))
    verses_corpus, seconds = index_verses()
    multiply(verses_corpus)
    print(verses_corpus.pk, seconds)
