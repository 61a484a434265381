"""A corpus archive: a ZIP with a JSON Lines file for each table that has rows of the corpus.

The tables are found from the models, so whatever an app hangs on a corpus is carried along.
"""

import base64
import json
from collections.abc import Iterator
from datetime import date
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from django.apps import apps
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from aligners.errors import InputError
from aligners.formats.base import encoded
from aligners.formats.zips import safe_name, zipped
from aligners.version import VERSION
from alignui.corpora.exporting.gold import Download
from alignui.corpora.exporting.reading import one_moment
from alignui.corpora.models import Corpus
from alignui.editor.access import hidden_documents

FORMAT = "alignui corpus archive"
FORMAT_VERSION = 2  # goes up whenever a carried table changes in a way that defaults cannot make up for
MANIFEST = "archive.json"

_NOT_CARRIED = (
    *("accounts.", "api.", "corpora.Member"),  # ways in, which belong to an installation
    *("importing.Upload", "jobs."),  # work in progress
    *("evaluation.GoldCard", "evaluation.RunCard", "words."),  # indexes, full of ids, that are made again when needed
)


class Table(NamedTuple):
    model: type[models.Model]
    to_corpus: str  # the lookup from a row to its corpus

    @property
    def file_name(self) -> str:
        return f"{self.model._meta.label}.jsonl"

    @property
    def fields(self) -> list[models.Field]:
        return list(self.model._meta.concrete_fields)


def tables() -> list[Table]:
    """Each after those that it refers to."""
    carried = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.label.startswith(_NOT_CARRIED)
    ]
    references = {model: [field for field in model._meta.concrete_fields if field.is_relation] for model in carried}
    order = TopologicalSorter({model: [each.related_model for each in fields] for model, fields in references.items()})
    paths: dict[Any, str] = {Corpus: "pk"}
    for model in order.static_order():
        for field in references.get(model, ()):  # type: ignore[arg-type]
            if field.related_model in paths and not field.null:
                paths.setdefault(model, f"{field.name}__{paths[field.related_model]}")
    return [Table(model, path) for model, path in paths.items()]


def refuse_while_aligning_blind(corpus: Corpus, user: User) -> None:
    if corpus.documents.filter(pk__in=hidden_documents(user)).exists():
        raise InputError("The archive holds everybody’s independent alignments. Hand yours in first.")


def archive(corpus: Corpus) -> Download:
    return Download(f"{safe_name(corpus.name)} archive {timezone.now():%Y-%m-%d}.zip", zipped(_files(corpus)))


def _files(corpus: Corpus) -> Iterator[tuple[str, Iterator[bytes]]]:
    people: set[int] = set()
    with one_moment():
        for table in tables():
            yield table.file_name, _lines(table, corpus, people)
        names = {
            pk: name for pk, *name in User.objects.filter(pk__in=people).values_list("pk", "username", "first_name")
        }
    manifest = {"format": FORMAT, "version": FORMAT_VERSION, "alignui": VERSION, "people": names}
    yield MANIFEST, encoded([json.dumps(manifest, ensure_ascii=False, indent=1)])


def _plain(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else str(value)


def _lines(table: Table, corpus: Corpus, people: set[int]) -> Iterator[bytes]:
    """The names of the columns, and then a row on each line."""
    dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain).encode
    names = [field.attname for field in table.fields]
    of_people = [place for place, field in enumerate(table.fields) if field.related_model is User]
    has_blobs = any(isinstance(field, models.BinaryField) for field in table.fields)
    rows = table.model._base_manager.filter(**{table.to_corpus: corpus.pk}).order_by("pk").values_list(*names)

    def lines() -> Iterator[str]:
        yield dumps(names) + "\n"
        for row in rows.iterator(20 if has_blobs else 2000):
            people.update(row[place] for place in of_people if row[place])
            yield dumps(row) + "\n"

    return map(str.encode, lines()) if has_blobs else encoded(lines())
