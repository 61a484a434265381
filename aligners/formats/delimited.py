"""Rows of text parted by tabs, commas, semicolons or bars, quoted or not."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from aligners.errors import InputError

_SEPARATORS = ("\t", " ||| ", ";", "|", ",")
_SAMPLE = 300
_FENCE = re.compile(r"```\w*")
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')


def rows_of(lines: list[str]) -> Iterator[Sequence[str]]:
    lines = ["" if _FENCE.fullmatch(line) else line for line in lines]  # copied from a chat or a README
    if told := re.fullmatch(r'"?sep=(.)"?', lines[0]):  # Excel's own hint
        separator, lines[0] = told[1], ""
    else:
        sample = list(islice(filter(str.strip, lines), _SAMPLE))
        separator = max(_SEPARATORS, key=lambda each: _regularity(sample, each))
    if len(separator) > 1 or (separator == "\t" and not _is_quoted(lines)):
        return (line.split(separator) for line in lines)
    return _quoted_rows(lines, separator)


def _reader(lines: Sequence[str], separator: str, strict: bool = False) -> Any:
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=separator != "\t", strict=strict)


def _regularity(sample: list[str], separator: str) -> float:
    """The share of rows that have the usual number of cells. Text has commas, but seldom tabs or bars."""
    try:
        is_plain = separator in _SEPARATORS[:2]
        rows = [line.split(separator) for line in sample] if is_plain else list(_reader(sample, separator))
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if is_plain and 2 * widths.total() > len(rows):
        return 2
    return max(widths.values(), default=0) / max(len(rows), 1)


def _is_quoted(lines: list[str]) -> bool:
    """Whether a spreadsheet wrote this TSV, with quoting. In any other, a quotation mark is just text."""
    if not any('"' in line for line in lines):
        return False
    try:
        rows = [row for row in _reader(lines, "\t", strict=True) if row]
    except csv.Error:
        return False
    cells = [cell for line in lines for cell in line.split("\t") if cell]
    quoted = [cell for cell in cells if _QUOTED_CELL.fullmatch(cell)]
    if any("\n" in cell or "\t" in cell for row in rows for cell in row):  # unless every line is a whole row
        return len({line.count("\t") for line in lines if line}) > 1 and len(set(map(len, rows))) <= 2
    if len(quoted) != sum('"' in cell for cell in cells):
        return False
    if any('""' in cell[1:-1] for cell in quoted) or len(quoted) == len(cells) > 4:
        return True
    return len(quoted) > 1 and quoted == [cell for cell in cells if "," in cell]  # Excel quotes commas even here


def _quoted_rows(lines: list[str], separator: str) -> Iterator[Sequence[str]]:
    try:
        widths = Counter(len(row) for row in _reader(lines[:_SAMPLE], separator) if len(row) > 1)
    except csv.Error:
        widths = Counter()
    usual = max(widths, key=lambda width: (widths[width], -width), default=1)
    reader = _reader(lines, separator, strict=True)
    line, has_begun = 1, False
    try:
        for row in reader:
            has_begun = has_begun or len(row) == usual
            if has_begun and any(map(str.strip, row[usual:])):
                raise InputError(
                    f"Line {line:,} has {len(row)} cells where the others have {usual}. "
                    f"Put double quotes round any text that holds “{separator}”, or save the table as XLSX."
                )
            yield row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"A double quote in the row on line {line:,} is not closed or not doubled. Save the table as XLSX or TSV."
        ) from None
