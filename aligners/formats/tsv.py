"""Tab-separated pairs. What is written has no quoting and no escapes, so a line is always a row."""

from collections.abc import Iterator

from aligners.formats.base import Export, encoded, one_line


def write(export: Export) -> Iterator[bytes]:
    if export.columns:
        yield ("\t".join([*export.langs, *export.columns]) + "\n").encode()
    rows = ((pair.source, pair.target, *map(str, pair.details)) for pair in export.rows())
    yield from encoded("\t".join(map(one_line, row)) + "\n" for row in rows)
