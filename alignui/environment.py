"""What the settings read from outside: the data folder, the secret key, the database and the public address."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs

from aligners.errors import InputError

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def data_folder() -> Path:
    folder = Path(os.environ.get("ALIGNUI_DATA") or platformdirs.user_data_dir("alignui", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if given := os.environ.get("ALIGNUI_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    if not file.exists() or not file.stat().st_size:
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return file.read_text(encoding="ascii").strip()


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "")
    if url.startswith(("postgres://", "postgresql://")):
        described = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
        # PostgreSQL keeps the plan of a `prepared` query from its second use.
        return {**described, "OPTIONS": {"prepare_threshold": 1, **described.get("OPTIONS", {})}}
    if url and not url.startswith("sqlite:///"):
        raise InputError("DATABASE_URL must look like postgres://user:password@host/name. For SQLite, leave it unset.")
    file = Path(url.removeprefix("sqlite:///")) if url else folder / "alignui.sqlite3"
    if not file.exists():
        file.touch(mode=0o600)  # the folder may be one that others can read
    return {
        "ENGINE": "alignui.sqlite",
        "NAME": str(file),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL: a change that was acknowledged survives a power cut too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864",
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }


def public_address() -> SplitResult | None:
    if not (url := os.environ.get("ALIGNUI_URL", "").strip().rstrip("/")):
        return None
    address = urlsplit(url)
    if address.scheme not in ("http", "https") or not address.hostname or address.path:
        raise InputError(f"ALIGNUI_URL must look like https://align.example.org, with no path, not “{url}”.")
    return address
