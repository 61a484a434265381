"""Making backups. A backup is one SQLite file, whichever database it was made from."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.serving.copying import attached, copy_tables
from alignui.serving.database import is_behind

KEPT = {"daily": 7, "before-migration": 3}
SPARE_BYTES = 100 * 2**20  # a backup must not take the room that editing needs


def new_path(kind: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True, mode=0o700)
    return folder / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def back_up(path: Path, progress: Progress = quietly) -> None:
    """The database as it was at one moment, while people go on editing. The file appears whole or not at all."""
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.unfinished")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        if connection.vendor == "sqlite":
            copy_file(Path(connection.settings_dict["NAME"]), unfinished)
        else:
            _copy_from_postgres(unfinished, progress)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def copy_file(source: Path, target: Path) -> None:
    """Copy an SQLite database, even one in use, and check the copy."""
    needed = source.stat().st_size + SPARE_BYTES
    if shutil.disk_usage(target.parent).free < needed:
        raise InputError(f"The disk of {target.parent} is too full for a copy: free {needed >> 20:,} MB on it.")
    try:
        with closing(sqlite3.connect(source, timeout=60)) as reader, closing(sqlite3.connect(target)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
            (verdict,) = writer.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        raise InputError(f"{source} could not be copied: {error}.") from error
    if verdict != "ok":
        raise InputError(f"{source} is damaged. Restore an earlier backup.")


def _copy_from_postgres(target: Path, progress: Progress) -> None:
    if is_behind():
        raise InputError("This database is from an older alignui. Back it up with that version, or with pg_dump.")
    with attached(target) as alias, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        copy_tables(DEFAULT_DB_ALIAS, alias, progress)


def back_up_in_rotation(kind: str) -> None:
    """The oldest go only once the new one is safe."""
    path = new_path(kind)
    for abandoned in path.parent.glob(f"{kind}-*.unfinished*"):
        abandoned.unlink()
    back_up(path)
    for old in sorted(path.parent.glob(f"{kind}-*.sqlite3"))[: -KEPT[kind]]:
        old.unlink()


def before_migrating(plan: list | None = None, using: str = DEFAULT_DB_ALIAS, **_: Any) -> None:
    if plan and using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and has_tables():
        back_up_in_rotation("before-migration")


def has_tables() -> bool:
    return "auth_user" in connection.introspection.table_names()
