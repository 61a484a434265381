"""Comma-separated pairs, which spreadsheets open. An apostrophe keeps a cell from running as a formula."""

import codecs
import re
from collections.abc import Iterable, Iterator

from aligners.formats.base import Export, File, Pair, encoded, one_line
from aligners.formats.columns import pairs_in
from aligners.formats.delimited import rows_of

# Apostrophes that are already there get one more, so that reading can always take one away.
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    for pair in pairs_in(rows_of(file.lines()), langs, notes):
        yield Pair(_unguarded(pair.source), _unguarded(pair.target), _unguarded(pair.document))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _guarded(value: object) -> str:
    text = one_line(str(value))
    return f"'{text}" if _FORMULA.match(text) else text


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def spreadsheet_line(row: Iterable[object]) -> str:
    """A tab-separated row of a list that people open in a spreadsheet, which would take a leading quote for its own."""
    return "\t".join(_quoted(cell) if cell[:1] == '"' else cell for cell in map(_guarded, row)) + "\n"


def write(export: Export) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it Excel shows Indic text as rubbish
    yield from encoded(",".join([_quoted(_guarded(cell)) for cell in row]) + "\r\n" for row in export.table())
