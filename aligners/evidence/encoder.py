"""Sentence vectors from a neural encoder. Each text is embedded once, and kept in a cache on disk."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly

LABSE = "sentence-transformers/LaBSE"
TEXTS_A_STEP = 32
PIECES_A_STEP = 256


def missing() -> str:
    if find_spec("sentence_transformers"):
        return ""
    return 'This needs the neural extra, a download of about 3 GB. In alignui’s folder, run: pip install ".[neural]"'


@lru_cache(maxsize=1)
def load(name: str) -> Any:
    """By hub name or folder. It goes to a GPU if there is one."""
    if advice := missing():
        raise InputError(advice)
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name).eval()
    except (OSError, ValueError) as error:
        raise InputError(
            f"The model “{name}” could not be loaded. Give the name of a sentence-transformers model on the hub, "
            "which needs the internet the first time, or a folder that holds one."
        ) from error


def embed_texts(name: str, texts: Sequence[str], progress: Progress = quietly) -> np.ndarray:
    """Vectors of length one. The model is loaded only if some text is not in the cache."""

    def embed(batch: list[str]) -> np.ndarray:
        return load(name).encode(batch, batch_size=8, normalize_embeddings=True, show_progress_bar=False)

    return _cached(_identity(name), texts, embed, TEXTS_A_STEP, progress)


def embed_pieces(name: str, pieces: Sequence[str], progress: Progress = quietly) -> np.ndarray:
    """Each of the model's word pieces as if it were a whole sentence."""

    def embed(batch: list[str]) -> np.ndarray:
        import torch

        model = load(name)
        first, last = model.tokenizer.cls_token_id, model.tokenizer.sep_token_id
        numbers = model.tokenizer.convert_tokens_to_ids(batch)
        ids = torch.tensor([[first, number, last] for number in numbers], device=model.device)
        with torch.inference_mode():
            return model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})["sentence_embedding"].cpu().numpy()

    return _cached(f"pieces of {_identity(name)}", pieces, embed, PIECES_A_STEP, progress)


def _identity(name: str) -> str:
    """A folder's model may be replaced by another."""
    folder = Path(name)
    if not folder.is_dir():
        return name
    return f"{folder.resolve()} {max((file.stat().st_mtime_ns for file in folder.iterdir()), default=0)}"


def _cached(
    model: str, texts: Sequence[str], embed: Callable[[list[str]], np.ndarray], step: int, progress: Progress
) -> np.ndarray:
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
            found |= {text: vector.tobytes() for text, vector in zip(batch, embed(batch).astype("<f2"), strict=True)}
            with cache:
                cache.executemany("REPLACE INTO vectors VALUES (?, ?)", [(keys[text], found[text]) for text in batch])
    return np.array([np.frombuffer(found[text], "<f2") for text in texts], dtype=np.float32)
