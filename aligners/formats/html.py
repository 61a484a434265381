"""Web pages: the text that a reader sees, with its headings, lists, captions and links."""

import re
from urllib.parse import unquote

from lxml import etree

from aligners.bitext import Kind
from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File, Reading
from aligners.text.sentences import Block

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("li", "dt", "dd"), "list"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
}
_BLOCKS = {
    *_KINDS,
    *("address", "article", "aside", "blockquote", "body", "center", "details", "div", "figure", "footer", "form"),
    *("header", "hr", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_UNSEEN = {"button", "head", "iframe", "nav", "noscript", "rt", "script", "select", "style", "svg", "template", "title"}
_FURNITURE = {"mw-editsection", "reference"}  # Wikipedia's [edit] and [1]
_SPACE = re.compile(r"[ \t\r\n\f]+")


class BlockBuilder:
    """Gathers running text and its links into blocks."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.length = 0
        self.links: list[tuple[int, str]] = []

    def add(self, text: str) -> None:
        if not self.pieces or self.pieces[-1].endswith((" ", "\n")):
            text = text.lstrip(" ")
        if text:
            self.pieces.append(text)
            self.length += len(text)

    def link(self, target: str) -> None:
        self.links.append((self.length, target))

    def end(self, kind: Kind) -> None:
        if self.pieces:
            self.blocks.append(Block("".join(self.pieces).rstrip(), kind, self.links))
        self.pieces, self.length, self.links = [], 0, []


def read_text(file: File, reading: Reading) -> list[Block]:
    return blocks_of(file.text())


def blocks_of(markup: str) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode() or b" ", parser)
    if any("depth" in entry.message for entry in parser.error_log):
        raise InputError(f"Its tags are nested more than {limits.XML_DEPTH} deep, which is the limit.")
    builder = BlockBuilder()
    if root is not None:
        mains = root.findall(".//main")
        _walk(mains[0] if len(mains) == 1 else root, "text", False, builder)
        builder.end("text")
    return builder.blocks


def _walk(element: etree._Element, outer: Kind, verbatim: bool, builder: BlockBuilder) -> None:
    tag = element.tag
    is_hidden = element.get("hidden") is not None or "display:none" in element.get("style", "").replace(" ", "")
    if tag in _UNSEEN or is_hidden or _FURNITURE.intersection(element.get("class", "").split()):
        return
    kind, verbatim = _KINDS.get(tag, outer), verbatim or tag == "pre"
    if tag in _BLOCKS:
        builder.end(outer)
    elif tag == "br":
        builder.add("\n")
    elif tag == "a" and (target := element.get("href", "").partition("#")[0]):
        builder.link(unquote(target).replace("\0", ""))
    builder.add(_spaced(element.text, verbatim))
    for child in element:
        _walk(child, kind, verbatim, builder)
        builder.add(_spaced(child.tail, verbatim))
    if tag in _BLOCKS:
        builder.end(kind)


def _spaced(text: str | None, verbatim: bool) -> str:
    return text or "" if verbatim else _SPACE.sub(" ", text or "")
