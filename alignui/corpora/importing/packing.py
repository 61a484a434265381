"""A document that has been read, as bytes to keep until it is stored, and as rows to look at."""

import json
import zlib
from collections.abc import Iterator
from itertools import zip_longest

from aligners.bitext import Link, Sentence, SplitText
from aligners.formats.documents import Document

# For each side: each sentence's number, its text, and whether it is a heading.
PreviewRow = list[list[tuple[int, str, bool]]]


def pack(document: Document) -> bytes:
    texts = [text for text in (document.source, document.target, document.pivot) if text]
    splits = [[sentence[1:] for sentence in text.sentences] for text in texts]
    outline = json.dumps([splits, [link[:3] for link in document.links]], separators=(",", ":"))
    # No text holds a null character. Compressing the texts would take longer than reading them did.
    head = zlib.compress(outline.encode(), 1)
    return b"".join([head, *(b"\0" + text.content.encode() for text in texts)])


def unpack(title: str, packed: bytes | memoryview) -> Document:
    reader = zlib.decompressobj()
    splits, links = json.loads(reader.decompress(packed))
    texts = []
    for split, content in zip(splits, reader.unused_data.decode().split("\0")[1:], strict=True):
        sentences = [Sentence(content[row[0] : row[1]], *row[:4], tuple(row[4])) for row in split]
        texts.append(SplitText(content, sentences))
    links = [Link(tuple(source), tuple(target), confidence) for source, target, confidence in links]
    return Document(title, texts[0], texts[1], links=links, pivot=texts[2] if len(texts) > 2 else None)


def preview_rows(document: Document) -> Iterator[PreviewRow]:
    """Its links if it came with any, or else its sentences side by side."""
    sides = document.source.sentences, document.target.sentences
    singles = zip_longest(*([(number,) for number in range(len(side))] for side in sides), fillvalue=())
    for bead in (link.bead for link in document.links) if document.links else singles:
        yield [
            [(number + 1, side[number].text, side[number].kind == "heading") for number in numbers]
            for side, numbers in zip(sides, bead, strict=True)
        ]
