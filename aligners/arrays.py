"""Named arrays: the one stored form of statistics and models, so that loading one never runs code."""

import io
import json
import zipfile
import zlib
from typing import Any

import numpy as np

from aligners.errors import InputError

Arrays = dict[str, np.ndarray]

MAX_UNPACKED_BYTES = 2_000_000_000


def pack(arrays: Arrays, *, compress: bool = True) -> bytes:
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack(data: bytes) -> Arrays:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("too large")
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
    except (ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError("This is not a model file that alignui wrote, or it is damaged.") from error


def from_json(value: Any) -> np.ndarray:
    """Carry words or settings among the arrays."""
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), dtype=np.uint8)


def to_json(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
