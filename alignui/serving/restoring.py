"""Putting a backup in place of the database."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, connection

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.serving import backups
from alignui.serving.copying import attached, copy_tables
from alignui.serving.database import bring_up_to_date

IN_USE = "The database is in use. Stop `alignui serve` and every `alignui worker`, then restore."
NOT_EMPTY = "This installation already has data. To replace it, add --replace: a copy of it is kept."


def restore(backup: Path, *, replace: bool = False, progress: Progress = quietly) -> Path | None:
    """Gives the file in which what was replaced is kept. Nothing changes unless the backup is sound."""
    _check_is_backup(backup)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder, "restored.sqlite3")
        copy.touch(mode=0o600)
        backups.copy_file(backup, copy)
        with attached(copy) as alias:
            if connection.vendor != "sqlite":
                return _into_postgres(alias, replace, progress)
        return _into_sqlite(copy, replace)


def _check_is_backup(file: Path) -> None:
    if file.is_dir():
        raise InputError(f"{file} is a folder. Name the backup in it that is to be restored.")
    if not file.is_file():
        raise InputError(f"There is no file {file}.")
    try:
        with closing(sqlite3.connect(file)) as database:
            database.execute("SELECT id FROM corpora_corpus LIMIT 1")
    except sqlite3.DatabaseError as error:
        raise InputError(f"{file} is not a whole backup made by alignui ({error}).") from None


def _into_sqlite(copy: Path, replace: bool) -> Path | None:
    """The old file is moved aside, not read, since its being damaged is a usual reason to restore."""
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    try:
        with closing(sqlite3.connect(live, timeout=2)) as database:
            database.execute("PRAGMA journal_mode=DELETE")  # refused while anybody else has it open
            has_tables = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'auth_user'").fetchone()
            has_data = bool(has_tables and database.execute("SELECT 1 FROM auth_user").fetchone())
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(IN_USE) from None
        has_data = True
    if has_data and not replace:
        raise InputError(NOT_EMPTY)
    kept = backups.new_path("before-restore") if has_data else None
    for suffix in ("", "-wal", "-shm"):
        if kept and Path(f"{live}{suffix}").exists():
            Path(f"{live}{suffix}").replace(f"{kept}{suffix}")
    copy.replace(live)
    return kept


def _into_postgres(alias: str, replace: bool, progress: Progress) -> Path | None:
    bring_up_to_date()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
            " AND backend_type = 'client backend'"
        )
        if cursor.fetchone():
            raise InputError(IN_USE)
    kept = None
    if User.objects.exists():
        if not replace:
            raise InputError(NOT_EMPTY)
        backups.back_up(kept := backups.new_path("before-restore"), progress)
    copy_tables(alias, DEFAULT_DB_ALIAS, progress)
    return kept
