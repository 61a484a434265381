"""What a neural encoder made of each text, kept on disk without the text."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from platformdirs import user_cache_path

from aligners.methods.base import Progress


def cached(
    model: str, texts: Sequence[str], embed: Callable[[list[str]], list[bytes]], step: int, progress: Progress
) -> list[bytes]:
    folder = Path(os.environ.get("ALIGNUI_CACHE") or user_cache_path("alignui"))
    folder.mkdir(parents=True, exist_ok=True)
    keys = {text: hashlib.sha256(f"{model}\n{text}".encode(errors="replace")).digest() for text in texts}
    with closing(sqlite3.connect(folder / "vectors.sqlite3", timeout=60)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        found = {
            text: vector
            for text, key in keys.items()
            for (vector,) in cache.execute("SELECT vector FROM vectors WHERE key = ?", [key])
        }
        # Texts of like length need the least padding.
        new = sorted((text for text in keys if text not in found), key=len, reverse=True)
        for start in range(0, len(new), step):
            progress(start / len(new), "Reading with the neural model")
            batch = new[start : start + step]
            found |= zip(batch, embed(batch), strict=True)
            with cache:
                cache.executemany("REPLACE INTO vectors VALUES (?, ?)", [(keys[text], found[text]) for text in batch])
    return [found[text] for text in texts]
