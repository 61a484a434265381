"""Keeping a large import or export quick and small."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def in_bulk() -> Iterator[None]:
    """For work that makes millions of tuples and no cycles: looking for cycles would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def forget_large_values() -> None:
    """SQLite keeps a copy of the last values that each statement wrote for as long as the connection lasts."""
    if not connection.in_atomic_block:
        connection.close()
