"""The table of file formats. Each has a module of the same name, imported only when it is used.

A module has any of:
    read_text(file, reading) -> str | Iterable[Block]    one side: plain text, or text whose structure is marked
    read_pairs(file, langs) -> Iterable[Pair]            both sides, already aligned
    write(export) -> Iterator[bytes]                     one file
    write_files(export) -> dict[str, Iterator[bytes]]    several, by suffix
"""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Literal, NamedTuple

from aligners.errors import InputError
from aligners.formats.base import Export

Holds = Literal["text", "pairs", "links"]  # one side; both sides; only the numbers of sentences in two other files


class Format(NamedTuple):
    name: str
    title: str
    holds: Holds
    suffixes: tuple[str, ...]  # the first is the one that is written
    written_for: str = ""  # who would want it; empty if it is only read

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__name__}.{self.name}")


FORMATS = {
    row.name: row
    for row in (
        Format("plain", "Plain text", "text", (".txt", ".text")),
        Format("snt", "Articles, one sentence a line", "text", (".snt",)),
        Format("tsv", "Gold TSV", "pairs", (".tsv", ".tab"), "For programs: one pair a line, with no quoting."),
        Format("moses", "Two line-parallel files", "pairs", (), "For training machine translation."),
        Format("beads", "Beads", "links", (".beads", ".gold"), "Sentence numbers, for scoring aligners."),
    )
}
WRITERS = {name: row for name, row in FORMATS.items() if row.written_for}
BY_SUFFIX = {suffix: row for row in FORMATS.values() for suffix in row.suffixes}


def format_of(name: str) -> Format:
    """By the end of the file's name. Any other ending, such as a language code, means plain text."""
    return BY_SUFFIX.get(f".{name.rpartition('.')[2].lower()}", FORMATS["plain"])


def write_files(format_name: str, export: Export) -> dict[str, Iterator[bytes]]:
    """The files to write, by suffix: {".tsv": …}, or {".te": …, ".kn": …} for two line-parallel files."""
    if format_name not in WRITERS:
        raise InputError(f"“{format_name}” is not a format that can be written. Choose from {', '.join(WRITERS)}.")
    row = WRITERS[format_name]
    if hasattr(row.module, "write_files"):
        return row.module.write_files(export)
    return {row.suffixes[0]: row.module.write(export)}
