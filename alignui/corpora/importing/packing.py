"""A document that has been read, as bytes to keep until it is stored, and as rows to look at."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from sys import intern

from aligners.bitext import Link, Sentence, SplitText
from aligners.formats.documents import Document

# For each side: each sentence's number, its text, and whether it is a heading.
PreviewRow = list[list[tuple[int, str, bool]]]

_dumps = json.JSONEncoder(separators=(",", ":")).encode


def pack(document: Document) -> bytes:
    """A line of JSON for the sizes and the links, then each text and its split. Nothing large is copied twice."""
    parts: list[bytes] = []
    for text in filter(None, (document.source, document.target, document.pivot)):
        # In memory a text is much as UTF-16 has it, and for Indic scripts that is a third shorter than UTF-8.
        parts += [text.content.encode("utf-16-le"), _dumps([each[1:] for each in text.sentences]).encode()]
    head = _dumps([list(map(len, parts)), [link[:3] for link in document.links]])
    return b"".join([head.encode(), b"\n", *parts])


def unpack(title: str, packed: bytes | memoryview, *, offsets_only: bool = False) -> Document:
    """With `offsets_only` the sentences have no text of their own, which halves the memory that a long one takes."""
    start = bytes(packed).index(b"\n") + 1
    sizes, links = json.loads(bytes(packed[:start]))
    parts = [memoryview(packed)[low:high] for low, high in pairwise(accumulate(sizes, initial=start))]
    texts = []
    for encoded, split in zip(parts[::2], parts[1::2], strict=True):
        content = str(encoded, "utf-16-le")
        sentences = [
            Sentence("" if offsets_only else content[low:high], low, high, paragraph, intern(kind), tuple(markup))  # type: ignore[arg-type]
            for low, high, paragraph, kind, markup in json.loads(bytes(split))
        ]
        texts.append(SplitText(content, sentences))
    links = [Link(tuple(source), tuple(target), confidence) for source, target, confidence in links]
    return Document(title, texts[0], texts[1], links=links, pivot=texts[2] if len(texts) > 2 else None)


def preview_rows(document: Document, first: int, last: int) -> list[PreviewRow]:
    """Some of its links if it came with any, or else its sentences side by side."""
    sides = document.source, document.target

    def cell(text: SplitText, numbers: Sequence[int]) -> list[tuple[int, str, bool]]:
        found = [(n, text.sentences[n]) for n in numbers if n < len(text.sentences)]
        return [(n + 1, text.content[each.start : each.end], each.kind == "heading") for n, each in found]

    singles = [((n,), (n,)) for n in range(first, min(last, max(len(text.sentences) for text in sides)))]
    beads = [link.bead for link in document.links[first:last]] if document.links else singles
    return [list(map(cell, sides, bead)) for bead in beads]
