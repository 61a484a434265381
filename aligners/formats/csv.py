"""Comma-separated pairs, which spreadsheets open. An apostrophe keeps a cell from running as a formula."""

import codecs
import re
from collections.abc import Iterator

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


def _cell(value: object) -> str:
    text = one_line(str(value)).replace('"', '""')
    return f'"\'{text}"' if _FORMULA.match(text) else f'"{text}"'


def write(export: Export) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it Excel shows Indic text as rubbish
    yield from encoded(",".join(map(_cell, row)) + "\r\n" for row in export.table())
