"""The table of file formats. Each has a module of the same name, imported only when it is used.

A module has any of:
    read_text(file, reading) -> str | Iterable[Block]    one side: plain text, or text whose structure is marked
    read_pairs(file, langs, notes) -> Iterable[Pair]     both sides, already aligned
    read_links(file) -> list[Link]                       links between the lines of two other files
    write(export) -> Iterator[bytes]                     one file
    write_files(export) -> dict[str, Iterator[bytes]]    several, by suffix
"""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Literal, NamedTuple

from aligners.errors import InputError
from aligners.formats.base import Export, File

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
        Format("markdown", "Markdown", "text", (".md", ".markdown")),
        Format("html", "HTML", "text", (".html", ".htm", ".xhtml")),
        Format("wikitext", "Wikitext", "text", (".wiki", ".wikitext", ".mediawiki")),
        Format("docx", "Word", "text", (".docx",)),
        Format("subtitles", "Subtitles", "text", (".srt", ".vtt")),
        Format("pdf", "PDF", "text", (".pdf",)),
        Format("image", "Page image", "text", (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")),
        Format("xces", "InterText or XCES", "text", (".xml", ".xces")),
        Format("tsv", "Gold TSV", "pairs", (".tsv", ".tab"), "For programs: one pair a line, with no quoting."),
        Format("xlsx", "Excel workbook", "pairs", (".xlsx",), "For reading in Excel, LibreOffice or Google Sheets."),
        Format("moses", "Two line-parallel files", "pairs", (), "For training machine translation."),
        Format("tmx", "TMX", "pairs", (".tmx",), "A translation memory, for OmegaT, Trados or memoQ."),
        Format("xliff", "XLIFF", "pairs", (".xliff", ".xlf", ".sdlxliff", ".mqxliff"), "For localisation tools."),
        Format("jsonl", "JSON Lines", "pairs", (".jsonl", ".ndjson", ".json"), "For scripts: one object a pair."),
        Format("csv", "CSV", "pairs", (".csv",), "For programs that want commas and quoting."),
        Format("beads", "Beads", "links", (".beads", ".gold"), "Sentence numbers, for scoring aligners."),
        Format("ladder", "hunalign ladder", "links", (".ladder",), "Sentence numbers, as hunalign writes them."),
    )
}
WRITERS = {name: row for name, row in FORMATS.items() if row.written_for}
BY_SUFFIX = {suffix: row for row in FORMATS.values() for suffix in row.suffixes}
# Formats that are not read, and what to save them as.
UNREAD = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".epub"), "a Word file (.docx) or plain text"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "an Excel workbook (.xlsx)"),
    **dict.fromkeys((".rar", ".7z", ".gz", ".tar", ".zip"), "separate files, or one ZIP with no archive inside it"),
    ".heic": "JPEG",
}


def suffix_of(name: str) -> str:
    return f".{name.rpartition('.')[2].lower()}" if "." in name else ""


def format_of(name: str) -> Format:
    """By the end of the file's name. Any other ending, such as a language code, means plain text."""
    return BY_SUFFIX.get(suffix_of(name), FORMATS["plain"])


def identify(file: File) -> Format:
    """By the name and, since many formats call themselves .xml, by the first element."""
    if (suffix := suffix_of(file.name)) in UNREAD:
        raise InputError(f"alignui does not read {suffix} files here. Save it as {UNREAD[suffix]}.")
    row = format_of(file.name)
    if row.name == "xces":
        from aligners.formats.xmltools import root_name

        root = root_name(file.data)
        if root in ("cesAlign", "linkGrp"):
            return row._replace(holds="links")
        return FORMATS[root] if root in ("tmx", "xliff", "html") else row
    return row


def write_files(format_name: str, export: Export) -> dict[str, Iterator[bytes]]:
    """The files to write, by suffix: {".tsv": …}, or {".te": …, ".kn": …} for two line-parallel files."""
    if format_name not in WRITERS:
        raise InputError(f"“{format_name}” is not a format that can be written. Choose from {', '.join(WRITERS)}.")
    row = WRITERS[format_name]
    if hasattr(row.module, "write_files"):
        return row.module.write_files(export)
    return {row.suffixes[0]: row.module.write(export)}
