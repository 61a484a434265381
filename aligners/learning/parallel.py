"""Line-parallel text to fit on: tab-separated files with a header of language codes, and perhaps a `document`."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import File

Line = dict[str, str]  # by language


class Parallel(NamedTuple):
    langs: list[str]
    documents: list[list[Line]]

    @property
    def lines(self) -> list[Line]:
        return [line for document in self.documents for line in document]

    def half(self, which: int) -> "Parallel":
        """Long stretches go to each half in turn, so that the halves share their genres but few of their names."""
        stretch = max(len(self.documents) // 12, 1)
        return self._replace(documents=[each for n, each in enumerate(self.documents) if n // stretch % 2 == which])

    def thinned(self, lines: int | None) -> "Parallel":
        """Whole documents from all over the text, with about this many lines in all."""
        step = max(round(len(self.lines) / lines), 1) if lines else 1
        return self._replace(documents=self.documents[::step])


def read_parallel(paths: Iterable[Path]) -> list[Parallel]:
    return [_read(path) for path in paths]


def _read(path: Path) -> Parallel:
    header, *rows = [line.split("\t") for line in File.at(path).lines() if line.strip()] or [[]]
    header = [name.strip().lower() for name in header]
    langs = [name for name in header if name != "document"]
    if len(langs) < 2 or not rows or any(len(row) != len(header) for row in rows):
        raise InputError(f"{path} should have a row of language codes, then one text for each in every row, with tabs.")
    # Some public files have doubled quotation marks, left over from a spreadsheet.
    lines = [dict(zip(header, map(_unquoted, row), strict=True)) for row in rows]
    lines = [line for line in lines if all(line.values())]
    return Parallel(langs, [list(group) for _, group in groupby(lines, lambda line: line.pop("document", None))])


def _unquoted(text: str) -> str:
    while '""' in text:
        text = text.replace('""', '"')
    return text.strip()
