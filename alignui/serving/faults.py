"""Telling a full disk, and a database that is away, from other faults."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError, connection

DISK_FULL = (
    "The server’s disk is full, so this was not saved. Everything saved before is safe. "
    "Free some space on it, then try again."
)
DATABASE_AWAY = (
    "The server cannot reach its database. Everything saved before is safe. "
    "Ask whoever looks after it to check that PostgreSQL is running, and that its disk is not full."
)
# A broken connection has no code; these are the classes of a failed one, and of a server that is stopping or starting.
_POSTGRES_AWAY = ("08", "57P")
_POSTGRES_DISK_FULL = "53100"
# SQLite reports a quota or a limit on file size as a failed write.
_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


def is_disk_full(error: BaseException | None) -> bool:
    while error:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            or getattr(error, "sqlite_errorcode", None) in _SQLITE_FULL
            or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def is_database_away(error: BaseException | None) -> bool:
    if connection.vendor != "postgresql" or not isinstance(error, OperationalError | InterfaceError):
        return False
    code = getattr(error.__cause__, "sqlstate", None)
    return not code or code.startswith(_POSTGRES_AWAY)
