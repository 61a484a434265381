"""MediaWiki's markup: the running text with its headings, lists, captions and link targets."""

import re

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from aligners.bitext import Kind
from aligners.formats.base import File, Reading
from aligners.formats.html import BlockBuilder
from aligners.text.sentences import Block

_PICTURE = re.compile(r".+:.+\.(jpe?g|png|gif|svg|tiff?|webp|ogg|ogv|webm|pdf)$", re.IGNORECASE)
_PICTURE_OPTION = re.compile(
    r"\w+=.*|\d*x?\d+ ?px|thumb(nail)?|frame(d|less)?|border|left|right|cent(er|re)|none|upright.*"
    r"|miniatura(deimagen)?|derecha|izquierda|centro"
)
# Categories, and the same article in other languages.
_NOT_SHOWN = re.compile(r"(category|categoría|catégorie|kategorie|பகுப்பு|వర్గం|ವರ್ಗ|श्रेणी|(?-i:[a-z]{2,3})):", re.I)
_UNSEEN_TAGS = {"ref", "references", "math", "gallery", "timeline", "syntaxhighlight", "score", "imagemap"}
_SWITCHES = re.compile(r"__[A-Z]+__|'{2,5}")
_BREAKS = re.compile(r"(\n\s*\n|\n)")


def read_text(file: File, reading: Reading) -> list[Block]:
    page = _Page(reading.presplit)
    page.read(mwparserfromhell.parse(file.text(), skip_style_tags=True))
    page.end()
    return page.builder.blocks


class _Page:
    def __init__(self, keeps_lines: bool, kind: Kind = "text") -> None:
        self.builder = BlockBuilder()
        self.keeps_lines = keeps_lines
        self.kind = kind
        self.captions: list[Block] = []  # wait for the end of the paragraph that they stand in

    def end(self) -> None:
        self.builder.end(self.kind)
        self.builder.blocks += self.captions
        self.kind, self.captions = "text", []

    def read(self, code: Wikicode) -> None:
        for node in code.nodes:
            if isinstance(node, nodes.Text):
                self._text(node.value)
            elif isinstance(node, nodes.Wikilink):
                self._link(node)
            elif isinstance(node, nodes.Heading):
                self._block(node.title, "heading")
            elif isinstance(node, nodes.Tag):
                self._tag(node)
            elif isinstance(node, nodes.HTMLEntity):
                self.builder.add(node.normalize().encode(errors="replace").decode())
            elif isinstance(node, nodes.ExternalLink):
                self.builder.link(str(node.url))
                self.read(node.title or (Wikicode([]) if node.brackets else node.url))

    def _block(self, code: Wikicode, kind: Kind) -> None:
        self.end()
        self.kind = kind
        self.read(code)
        self.end()

    def _text(self, text: str) -> None:
        for piece in _BREAKS.split(_SWITCHES.sub("", text)):
            if not piece.startswith("\n"):
                self.builder.add(piece)
            elif piece != "\n" or self.kind == "list" or not self.builder.pieces:
                self.end()
            else:
                self.builder.add("\n" if self.keeps_lines else " ")

    def _tag(self, tag: nodes.Tag) -> None:
        name = str(tag.tag).lower()
        if name in ("li", "dt", "dd") and not tag.contents:
            self.end()
            self.kind = "list"
        elif name == "br":
            self.builder.add("\n")
        elif name in ("td", "th", "p", "li", "blockquote"):
            self._block(tag.contents, "list" if name == "li" else "text")
        elif name not in _UNSEEN_TAGS and tag.contents:
            self.read(tag.contents)

    def _link(self, link: nodes.Wikilink) -> None:
        title = str(link.title).strip()
        if _PICTURE.match(title):
            self._caption(link, title)
        elif link.text or not _NOT_SHOWN.match(title):
            if target := title.lstrip(":").partition("#")[0].replace("_", " ").strip():
                self.builder.link(target[0].upper() + target[1:])
            self.read(link.text or link.title)

    def _caption(self, link: nodes.Wikilink, title: str) -> None:
        parts: list[list[nodes.Node]] = [[]]
        for node in link.text.nodes if link.text else ():
            first, *others = map(nodes.Text, node.value.split("|")) if isinstance(node, nodes.Text) else [node]
            parts[-1].append(first)
            parts += [[other] for other in others]
        texts = [code for code in map(Wikicode, parts) if not _PICTURE_OPTION.fullmatch(str(code).strip())]
        if texts:
            caption = _Page(False, "caption")
            caption.builder.link(title.partition(":")[2].replace("_", " "))  # the same picture in every language
            caption.read(texts[-1])
            caption.end()
            self.captions += caption.builder.blocks
