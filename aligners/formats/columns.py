"""Which rows and columns of a table are the pairs: below any title and header, beside any numbers and remarks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import Pair
from aligners.text.languages import get_language
from aligners.text.scripts import script_share, wrong_script

Row = Sequence[str]

_SAMPLE = 200
_TITLE_ROWS = 30
_SIDE_NAMES = ({"source", "src", "original", "l1"}, {"target", "tgt", "trg", "translation", "translated", "l2"})
_FILLERS = {"text", "sentence", "sentences", "segment", "segments", "word", "words", "language", "lang", "in", ""}
_DOCUMENT_NAMES = {"document", "doc", "document_id", "doc_id", "docid"}


class Layout(NamedTuple):
    source: int
    target: int
    document: int | None
    first_row: int


@lru_cache(maxsize=256)
def side_named(heading: str, langs: tuple[str, str]) -> int | None:
    """The side that a heading such as “Telugu”, “te-IN”, “kan_Knda” or “Source text” stands for."""
    words = set(re.split(r"[-\s_():./]+", heading.casefold())) - _FILLERS if len(heading) < 40 else set()
    for side, lang in enumerate(langs):
        labels = set(get_language(lang).labels)
        rest = words - labels - _SIDE_NAMES[0] - _SIDE_NAMES[1]
        if words & labels and (not rest or re.fullmatch(r"[a-z]{2,3}[-_]([A-Z]{2}|[A-Z][a-z]{3})", heading.strip())):
            return side
    return next((side for side, names in enumerate(_SIDE_NAMES) if words and words <= names), None)


def pairs_in(rows: Iterable[Row], langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    rows = iter(rows)
    sample: list[Row] = []
    last_gap = 0  # how many rows stand above the last empty one that comes before any pair
    for row in rows:
        if any(map(str.strip, row)):
            sample.append(row)
        elif not any(map(_is_full, sample)):
            last_gap = len(sample)
        if len(sample) == _SAMPLE:
            break
    if not sample:
        return
    layout = _by_header(sample, langs) or _by_content(sample, last_gap, langs, notes)
    header = sample[layout.first_row - 1] if layout.first_row else None
    width = max(layout.source, layout.target, layout.document or 0) + 1
    document = ""
    for row in chain(sample[layout.first_row :], rows):
        if row != header and any(map(str.strip, row)):  # files joined end to end repeat the header
            cells = row if len(row) >= width else [*row, *[""] * width]
            if layout.document is not None:
                document = cells[layout.document].strip() or document
            yield Pair(cells[layout.source], cells[layout.target], document)


def _by_header(sample: list[Row], langs: tuple[str, str]) -> Layout | None:
    for number, row in enumerate(sample[:_TITLE_ROWS]):
        sides = [side_named(cell, langs) for cell in row]
        if 0 in sides and 1 in sides:
            names = [cell.strip().casefold() for cell in row]
            document = next((column for column, name in enumerate(names) if name in _DOCUMENT_NAMES), None)
            return Layout(_best_named(row, sides, 0), _best_named(row, sides, 1), document, number + 1)
        if number and all(_is_sentence_pair(each) for each in sample[number - 1 : number + 1]):
            break  # the pairs have begun, and one of them may well be “Source” and “Target”
    return None


def _best_named(row: Row, sides: list[int | None], side: int) -> int:
    """Beside a column named for the language, one called “source” says where the text came from."""
    named = [column for column, found in enumerate(sides) if found == side]
    return min(named, key=lambda column: row[column].strip().casefold() in _SIDE_NAMES[side])


def _is_sentence_pair(row: Row) -> bool:
    return sum(len(cell.split()) > 3 for cell in row) >= 2


def _is_full(row: Row) -> bool:
    return sum(map(bool, row)) > 1


def _by_content(sample: list[Row], last_gap: int, langs: tuple[str, str], notes: list[str]) -> Layout:
    body = list(filter(_is_full, sample))
    columns = [" ".join(row[n] for row in body if n < len(row)) for n in range(max(map(len, body), default=0))]
    if len(columns) < 2:
        raise InputError("It has only one column. An alignment needs a column for each language.")
    source, target = _text_columns(columns, langs)
    first = next(n for n, row in enumerate(sample) if row is body[0])
    # A lone cell above the pairs is a title if it is set apart, or not in its column's script.
    while first > last_gap and _is_one_sided(sample[first - 1], (source, target), langs):
        first -= 1
    if len(body) > 1 and sample[first] is body[0] and _is_heading(body[:2], (source, target), langs):
        first += 1
    if first:
        taken = " / ".join(cell.strip() for row in sample[:first] for cell in row if cell.strip())
        notes.append(f"Taken for a title or header, and left out: “{taken[:200]}”.")
    if lone := [" ".join(row).strip() for row in takewhile(lambda row: not _is_full(row), sample[first:])]:
        notes.append(
            f"“{lone[0][:60]}” stands alone above the pairs, and is kept as a sentence with no counterpart. If it is a "
            "title, put an empty row or the two languages’ names under it."
        )
    return Layout(source, target, None, first)


def _text_columns(columns: list[str], langs: tuple[str, str]) -> tuple[int, int]:
    if len(columns) == 2:
        is_swapped = _fit(columns[::-1], langs) > _fit(columns, langs) + 0.5
        return (1, 0) if is_swapped else (0, 1)
    letters = [sum(map(str.isalpha, column)) * (script_share(column, langs[0], langs[1]) > 0.5) for column in columns]
    worded = [n for n, count in enumerate(letters) if count > 0.3 * max(letters)]
    # Identifiers and addresses have letters too, but few spaces.
    spaces = [column.count(" ") for column in columns]
    if len(worded) > 2:
        worded = [n for n in worded if spaces[n] > 0.3 * max(spaces[m] for m in worded)]
    if len(worded) != 2:
        names = " and ".join(f"“{get_language(lang).name}”" for lang in langs)
        raise InputError(f"It is not clear which two of its columns hold the text. Add a first row with {names}.")
    order = _text_columns([columns[n] for n in worded], langs)
    return worded[order[0]], worded[order[1]]


def _fit(texts: Sequence[str], langs: tuple[str, str]) -> float:
    return sum(script_share(text, lang) for text, lang in zip(texts, langs, strict=True))


def _is_one_sided(row: Row, columns: tuple[int, int], langs: tuple[str, str]) -> bool:
    if len(row) <= max(columns):
        return False
    cells = zip((row[n].strip() for n in columns), langs, strict=True)
    return any(cell and not wrong_script(cell, lang) for cell, lang in cells)


def _is_heading(rows: list[Row], columns: tuple[int, int], langs: tuple[str, str]) -> bool:
    """Short labels in the wrong script, above text in the right one."""
    if any(len(row) <= max(columns) for row in rows):
        return False
    first, second = ([row[n].strip() for n in columns] for row in rows)
    are_labels = first[0] != first[1] and all(len(cell.split()) <= 3 and cell[:1].isalpha() for cell in first)
    return are_labels and _fit(first, langs) < _fit(second, langs) - 0.7
