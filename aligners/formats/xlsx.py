"""Excel workbooks. Every cell is written as text, never as a formula."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from tempfile import TemporaryFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment

from aligners.errors import InputError
from aligners.formats.base import Export, File, Pair
from aligners.formats.columns import Row, pairs_in
from aligners.formats.zips import opened

_MOST_ROWS = 1_048_576
_CELL_LENGTH = 32_767
_MOST_COLUMNS = 100
_CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff]")


def sheets_of(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    with opened(file.data, "Excel workbook"), warnings.catch_warnings(action="ignore"):
        try:
            book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
        except (KeyError, OSError, SyntaxError, TypeError, ValueError):
            raise InputError("This is not a readable Excel workbook. Save it again as .xlsx.") from None
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs declare them wrongly
            yield sheet.title, _rows(sheet)


def _rows(sheet: "openpyxl.worksheet._read_only.ReadOnlyWorksheet") -> Iterator[Row]:
    try:
        for row in sheet.iter_rows(values_only=True):
            yield [_text(value) for value in row[:_MOST_COLUMNS]]
    except (IndexError, SyntaxError, ValueError):
        raise InputError("The sheet is damaged. Open it in a spreadsheet program and save it again.") from None


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).replace("_x000D_", "")


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    sheets: dict[str, list[Pair]] = {}
    refusals: dict[str, InputError] = {}
    for title, rows in sheets_of(file):
        try:
            if pairs := list(pairs_in(rows, langs, notes)):
                sheets[title] = pairs
        except InputError as error:
            refusals[title] = error
    if refusals and not sheets:
        raise next(iter(refusals.values()))
    notes += [f"The sheet “{title}” was left out. {error}" for title, error in refusals.items()]
    for title, pairs in sheets.items():
        yield from (pair._replace(document=pair.document or title) for pair in pairs) if len(sheets) > 1 else pairs


def write(export: Export) -> Iterator[bytes]:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Pairs")
    sheet.freeze_panes = "A2"
    sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 70
    model = WriteOnlyCell(sheet)
    model.alignment, model.number_format = Alignment(wrap_text=True, vertical="top"), "@"

    def cell(value: object) -> WriteOnlyCell:
        if len(text := _CONTROLS.sub(" ", str(value))) > _CELL_LENGTH:
            raise InputError(f"“{text[:40]}…” is longer than a spreadsheet cell can be. Choose another format.")
        made = WriteOnlyCell(sheet, text)
        made.data_type, made._style = "s", model._style
        return made

    with TemporaryFile() as output:
        try:
            for number, row in enumerate(export.table()):
                if number == _MOST_ROWS:
                    raise InputError(f"A sheet holds {_MOST_ROWS:,} rows at most. Export fewer documents, or as TSV.")
                sheet.append([cell(value) for value in row])
        finally:
            book.save(output)  # this also removes the sheet's temporary file
        output.seek(0)
        yield from iter(partial(output.read, 1 << 16), b"")
