"""JSON Lines: an object a pair, with a key for each language."""

import json
from collections.abc import Iterator

from aligners.errors import InputError
from aligners.formats.base import Export, File, Pair, encoded
from aligners.formats.columns import side_named

_dumps = json.JSONEncoder(ensure_ascii=False).encode


def _entries(file: File) -> Iterator[tuple[str, object]]:
    """Each line's value, or each item of one list, with where it stands."""
    lines, number = file.lines(), 0
    try:
        if next(filter(str.strip, lines), "").lstrip().startswith("["):
            yield from ((f"Item {place}", item) for place, item in enumerate(json.loads("\n".join(lines)), 1))
        else:
            for number, line in enumerate(lines, 1):
                if line.strip() and not line.startswith(("#", "//", "```")):
                    yield f"Line {number}", json.loads(line.rstrip(" ,"))
    except (ValueError, RecursionError) as error:
        line_number = number or getattr(error, "lineno", 1)
        raise InputError(f"Line {line_number} is not valid JSON. Each line must hold one whole object.") from None


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    for place, entry in _entries(file):
        if not isinstance(entry, dict):
            raise InputError(f"{place} is not a JSON object.")
        texts = entry["translation"] if isinstance(entry.get("translation"), dict) else entry
        if langs[0] not in texts or langs[1] not in texts:
            texts = {langs[side]: text for key, text in texts.items() if (side := side_named(key, langs)) is not None}
        source, target = (texts.get(lang) or "" for lang in langs)
        if not texts or not isinstance(source, str) or not isinstance(target, str):
            raise InputError(f"{place} has no text under “{langs[0]}” and “{langs[1]}”.")
        yield Pair(_whole(source), _whole(target), _whole(str(entry.get("document") or "")))


def _whole(text: str) -> str:
    """JSON can spell what no text holds: a null character, or half of a surrogate pair."""
    return text.encode(errors="replace").decode().replace("\0", " ")


def write(export: Export) -> Iterator[bytes]:
    source, target = export.langs
    lines = (_dumps({source: pair.source, target: pair.target, **export.details_of(pair)}) for pair in export.rows())
    # Some readers take these three for line ends.
    yield from encoded(
        line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085") + "\n"
        for line in lines
    )
