"""Django's SQLite backend, made safe for writing while a `QuerySet.iterator()` is open.

An unfinished query keeps its connection on the snapshot that it began with. Once anybody else has written, SQLite
refuses that connection every write, at once, with "database is locked". So before a write, the rows that open
iterators have yet to give are read into memory, which ends their queries.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base
from django.db.backends.utils import CursorWrapper

# Savepoints and the ends of transactions take no lock.
_WRITES = ("INSERT", "UPDATE", "DELETE", "REPLACE", "BEGIN IMMEDIATE")


class IteratorCursor(CursorWrapper):
    db: "DatabaseWrapper"
    _rest: Iterator[Any] | None = None

    def fetchmany(self, size: int) -> list[Any]:
        with self.db.wrap_database_errors:
            rows = self.cursor.fetchmany(size) if self._rest is None else list(islice(self._rest, size))
        if len(rows) < size:
            self.db.open_iterators.discard(self)
        return rows

    def read_the_rest(self) -> None:
        with self.db.wrap_database_errors:
            self._rest = iter(self.cursor.fetchall())

    def close(self) -> None:
        self.db.open_iterators.discard(self)
        self.cursor.close()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.open_iterators: WeakSet[IteratorCursor] = WeakSet()
        self.execute_wrappers.append(self._execute)

    def chunked_cursor(self) -> CursorWrapper:
        cursor = IteratorCursor(self.cursor(), self)
        self.open_iterators.add(cursor)
        return cursor

    def close(self) -> None:
        super().close()
        self.open_iterators.clear()

    def finish_iterators(self) -> None:
        while self.open_iterators:
            self.open_iterators.pop().read_the_rest()

    def _execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.open_iterators and sql.lstrip().upper().startswith(_WRITES):
            self.finish_iterators()
        return execute(sql, *rest)
