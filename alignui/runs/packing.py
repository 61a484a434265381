"""The stored form of a run's links. Scoring reads the links alone, so their explanations are kept apart."""

import json
import zlib
from collections.abc import Sequence
from typing import Any

from alignui.corpora.spans import SpanLink

Blob = bytes | memoryview


def to_blob(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 1)


def from_blob(blob: Blob) -> Any:
    return json.loads(zlib.decompress(blob))


def pack_links(links: Sequence[SpanLink]) -> bytes:
    return to_blob([link[:3] for link in links])


def pack_explanations(links: Sequence[SpanLink]) -> bytes:
    return to_blob([link[3:] for link in links])


def unpack_links(links: Blob, explanations: Blob | None = None) -> list[SpanLink]:
    if explanations is None:
        return [_link(*link) for link in from_blob(links)]
    return [_link(*link, *more) for link, more in zip(from_blob(links), from_blob(explanations), strict=True)]


def _link(source: Any, target: Any, confidence: float | None, reasons: Any = (), alternatives: Any = ()) -> SpanLink:
    rivals = tuple([_link(*rival) for rival in alternatives])
    return SpanLink(tuple(map(tuple, source)), tuple(map(tuple, target)), confidence, tuple(reasons), rivals)
