"""Tab-separated pairs. What is written has no quoting and no escapes, so a line is always a row."""

from collections.abc import Iterator

from aligners.formats.base import Export, File, Pair, encoded, one_line
from aligners.formats.columns import pairs_in
from aligners.formats.delimited import rows_of


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    return pairs_in(rows_of(file.lines()), langs, notes)


def write(export: Export) -> Iterator[bytes]:
    rows = export.table(header=bool(export.columns))
    yield from encoded("\t".join([one_line(str(cell)) for cell in row]) + "\n" for row in rows)
