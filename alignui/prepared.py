"""Queries that every edit makes, turned into SQL once. The ORM takes ten times as long over that as the database."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, QuerySet

Stored = TypeVar("Stored", bound=Model)

# It and the numbers after it take the places of the arguments: unlike any constant, yet small enough for any column.
_STAND_IN = 23_456
# A plan that is kept suits the usual layer. For a longer list of keys it may read the whole of one, even of a book.
_MOST_FOR_KEPT_PLAN = 5


def prepared(build: Callable[..., QuerySet], *, plain: bool = False) -> Callable[..., list[Any]]:
    """`build` makes a query of whole numbers and strings, which it may only pass on. Calling it gives the rows.

    `plain` says that every database gives its columns as they are wanted.
    """

    @lru_cache(maxsize=200)
    def compiled(kinds: tuple[type, ...]) -> tuple[str, list[tuple[Any, int | None]], dict]:
        places = {kind(_STAND_IN + place): place for place, kind in enumerate(kinds)}
        compiler = build(*places).query.get_compiler(DEFAULT_DB_ALIAS)
        statement, values = compiler.as_sql()
        converters = {} if plain else compiler.get_converters([column for column, *_ in compiler.select])
        return statement, [(value, places.get(value)) for value in values], converters

    def run(*given: int | str) -> list[Any]:
        statement, values, converters = compiled(tuple([str if isinstance(each, str) else int for each in given]))
        with _cursor(keep_plan=len(given) <= _MOST_FOR_KEPT_PLAN) as cursor:
            cursor.execute(statement, [value if place is None else given[place] for value, place in values])
            rows = list(map(list, cursor.fetchall()))
        for row in rows:
            for column, (steps, expression) in converters.items():
                for convert in steps:
                    row[column] = convert(row[column], expression, cursor.db)
        return rows

    return run


def by_primary_key(model: type[Stored]) -> Callable[..., list[Stored]]:
    """A prepared query for the instances with the keys given."""
    names = [field.attname for field in model._meta.concrete_fields]
    find = prepared(lambda *keys: model._default_manager.filter(pk__in=keys).values_list(*names))
    return lambda *keys: [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in find(*keys)] if keys else []


def execute(statement: str, records: Sequence[Sequence[Any]]) -> int:
    """Write with one statement for each record. Gives the number of rows written."""
    if not records:
        return 0
    with _cursor() as cursor:
        cursor.executemany(statement, records) if len(records) > 1 else cursor.execute(statement, records[0])
        return cursor.rowcount


def inserting(model: type[Model], columns: Sequence[str]) -> str:
    names = ", ".join(f'"{name}"' for name in columns)
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"


def insert(instance: Model) -> None:
    """Save a new instance, without signals."""
    fields = [field for field in instance._meta.concrete_fields if not field.primary_key]
    with _cursor() as cursor:
        values = [field.get_db_prep_save(field.pre_save(instance, True), cursor.db) for field in fields]
        cursor.execute(inserting(type(instance), [str(field.column) for field in fields]) + " RETURNING id", values)
        ((instance.pk,),) = cursor.fetchall()
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def _cursor(*, keep_plan: bool = True) -> CursorWrapper:
    cursor = connections[DEFAULT_DB_ALIAS].cursor()
    if keep_plan and cursor.db.vendor == "postgresql":
        # Django's own cursor writes the values into the statement, which PostgreSQL must then plan every time.
        cursor.cursor = cursor.db.Database.Cursor(cursor.db.connection)
    return cursor
