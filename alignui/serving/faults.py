"""Telling a full disk from other faults."""

import errno
import sqlite3

DISK_FULL = (
    "The server’s disk is full, so this was not saved. Everything saved before is safe. "
    "Free some space on it, then try again."
)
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
