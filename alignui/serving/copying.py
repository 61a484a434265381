"""Copying every table from one kind of database to the other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models.functions import Cast

from aligners.errors import InputError
from aligners.methods.base import Progress

_AS_THEY_ARE = (
    models.IntegerField,
    models.CharField,
    models.TextField,
    models.ForeignKey,
    models.JSONField,
    models.BinaryField,
)


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """An SQLite file as a second database, with its tables brought up to this version. Gives its alias."""
    alias = str(file)
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    connections.settings[alias] = connections.configure_settings({DEFAULT_DB_ALIAS: described})[DEFAULT_DB_ALIAS]
    try:
        executor = MigrationExecutor(connections[alias])
        known = executor.loader.disk_migrations or {}
        replaced = {name for migration in known.values() for name in migration.replaces}
        if set(executor.loader.applied_migrations or ()) - set(known) - replaced:
            raise InputError("That backup was made by a newer alignui. Update alignui, then restore it.")
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy_tables(source: str, target: str, progress: Progress) -> None:
    """In one transaction, replace all that `target` holds."""
    tables = [
        each for each in apps.get_models(include_auto_created=True) if each._meta.managed and not each._meta.proxy
    ]
    total, done = sum(table._base_manager.using(source).count() for table in tables), count()

    def counted(rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        for row, number in zip(rows, done, strict=False):
            if number % 1000 == 0:
                progress(number / total, "Copying")
            yield row

    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [table._meta.db_table for table in tables]):
            cursor.execute(statement)
        for table in tables:
            fields = [field for field in table._meta.concrete_fields if not field.generated]
            _insert(database, table, fields, counted(_read(table, fields, source, database)))
        for statement in database.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    if database.vendor == "postgresql":
        # With FREEZE below, this is quick. Left to itself, PostgreSQL would rewrite every page while people edit.
        with database.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _read(table: type[models.Model], fields: Sequence[Any], source: str, database: Any) -> Iterator[Sequence[Any]]:
    # JSON travels as text: parsing it only to write it again would take most of the time.
    columns = [Cast(f.name, models.TextField()) if isinstance(f, models.JSONField) else f.attname for f in fields]
    converted = [(number, field) for number, field in enumerate(fields) if not isinstance(field, _AS_THEY_ARE)]
    has_blobs = any(isinstance(field, models.BinaryField) for field in fields)
    for row in table._base_manager.using(source).order_by().values_list(*columns).iterator(20 if has_blobs else 2000):
        values = list(row)
        for number, field in converted:
            values[number] = field.get_db_prep_save(values[number], database)
        yield values


def _insert(database: Any, table: type[models.Model], fields: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
    quote = database.ops.quote_name
    into = f"{quote(table._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", rows)
        else:
            with cursor.copy(f"COPY {into} FROM STDIN (FREEZE)") as copy:
                for row in rows:
                    copy.write_row(row)
