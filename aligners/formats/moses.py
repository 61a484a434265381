"""Two files in which line n of one translates line n of the other."""

from collections.abc import Iterator

from aligners.formats.base import Export, encoded, one_line


def write_files(export: Export) -> dict[str, Iterator[bytes]]:
    return {f".{lang}": _side(export, side) for side, lang in enumerate(export.langs)}


def _side(export: Export, side: int) -> Iterator[bytes]:
    yield from encoded(one_line(pair.target if side else pair.source) + "\n" for pair in export.rows())
