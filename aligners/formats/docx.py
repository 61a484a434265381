"""Word files, as they read with every tracked change accepted: body, tables, text boxes and then notes."""

import re
from collections.abc import Iterator

from aligners.bitext import Kind
from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File, Pair, Reading
from aligners.formats.columns import pairs_in
from aligners.formats.xmltools import Element, elements, local_name
from aligners.formats.zips import opened
from aligners.text.scripts import refuse_legacy_font
from aligners.text.sentences import Block

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties, deleted text, and the copy of a text box that is kept for old programs.
_PASSED_OVER = {"pPr", "rPr", "del", "moveFrom", "Fallback", "txbxContent", "rt"}
_STYLE_KINDS: dict[str, Kind] = {"heading": "heading", "title": "heading", "subtitle": "heading", "caption": "caption"}


class _Package:
    def __init__(self, file: File) -> None:
        with opened(file.data, "Word file") as archive:
            names = archive.namelist()
            if sum(archive.getinfo(name).file_size for name in names if name.endswith(".xml")) > limits.WORD_XML_BYTES:
                most = limits.WORD_XML_BYTES // limits.MEGABYTE
                raise InputError(f"Its text and formatting unpack to over {most} MB, the limit. Divide it into parts.")

            def part(pattern: str) -> list[Element]:
                found = [name for name in names if re.fullmatch(rf"word/{pattern}\.xml", name)]
                return [root for name in found for root in elements(archive.read(name), "body", "styles", pattern)]

            self.body = part(r"document\d*")
            self.notes = part("footnotes") + part("endnotes")
            self.styles = {_value(each, name="styleId"): each for root in part("styles") for each in root}
        if not self.body:
            raise InputError("This is not a readable Word file. Open it in Word and save it again as .docx.")

    def blocks(self, root: Element) -> Iterator[Block]:
        carried = ""
        for paragraph in root.iter("{*}p"):
            if any(local_name(outer) in ("Fallback", "del", "moveFrom") for outer in paragraph.iterancestors()):
                continue
            style = self.styles.get(_value(paragraph.find("{*}pPr/{*}pStyle")))
            text = carried + "".join(self._pieces(paragraph, _font(style)))
            # A paragraph whose mark was deleted runs on into the next.
            carried = text if paragraph.find("{*}pPr/{*}rPr/{*}del") is not None else ""
            if not carried:
                yield Block(text.strip(), _kind(paragraph, style))
        yield Block(carried.strip())

    def _pieces(self, element: Element, font: str) -> Iterator[str]:
        for child in element:
            name = local_name(child)
            if name == "t":
                refuse_legacy_font(font, child.text or "")
                yield child.text or ""
            elif name in _CHARACTERS:
                yield " " if _value(child, name="type") in ("page", "column") else _CHARACTERS[name]
            elif name == "r":
                hidden = child.find("{*}rPr/{*}vanish")
                if hidden is None or _value(hidden) in ("0", "false"):
                    yield from self._pieces(child, _font(child) or font)
            elif name not in _PASSED_OVER:
                yield from self._pieces(child, font)


def _value(element: Element | None, name: str = "val") -> str:
    return "" if element is None else element.get(f"{str(element.tag).partition('}')[0]}}}{name}", "")


def _font(owner: Element | None) -> str:
    return "" if owner is None else _value(owner.find("{*}rPr/{*}rFonts"), "ascii")


def _kind(paragraph: Element, style: Element | None) -> Kind:
    # A style's id is translated with Word itself, but its name is always English.
    name = "" if style is None else _value(style.find("{*}name")).lower().partition(" ")[0]
    is_item = name == "list" or paragraph.find("{*}pPr/{*}numPr") is not None
    return _STYLE_KINDS.get(name, "list" if is_item else "text")


def read_text(file: File, reading: Reading) -> list[Block]:
    package = _Package(file)
    return [block for root in package.body + package.notes for block in package.blocks(root)]


def read_pairs(file: File, langs: tuple[str, str], notes: list[str]) -> Iterator[Pair]:
    """A translation laid out as a table, with a column for each language."""
    package = _Package(file)
    rows = (
        [" ".join(block.text for block in package.blocks(cell)).strip() for cell in row.findall("{*}tc")]
        for row in package.body[0].iter("{*}tr")
    )
    return pairs_in(rows, langs, notes)
