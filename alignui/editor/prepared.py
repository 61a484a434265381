"""Queries that every edit makes, turned into SQL once. The ORM takes ten times as long over that as the database."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

# It and the numbers after it take the places of the arguments: unlike any constant, yet small enough for any column.
_STAND_IN = 23_456


def prepared(build: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """`build` makes a `values_list` query of whole numbers, which it may only pass on. Calling it gives the rows."""

    @lru_cache(maxsize=200)
    def compiled(count: int) -> tuple[str, list[tuple[Any, int | None]], dict]:
        places = {_STAND_IN + place: place for place in range(count)}
        compiler = build(*places).query.get_compiler(DEFAULT_DB_ALIAS)
        statement, values = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return statement, [(value, places.get(value)) for value in values], converters

    def run(*numbers: int) -> list[Any]:
        statement, values, converters = compiled(len(numbers))
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(statement, [value if place is None else numbers[place] for value, place in values])
            rows = list(map(list, cursor.fetchall()))
        for row in rows:
            for column, (steps, expression) in converters.items():
                for convert in steps:
                    row[column] = convert(row[column], expression, connection)
        return rows

    return run
