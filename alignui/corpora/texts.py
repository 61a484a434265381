"""Store a text once; read it whole or a window at a time."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from aligners.bitext import Sentence, SplitText
from alignui.corpora.models import Document, Side, Text, TextChunk

CHUNK = 4096
_DOCUMENTS_A_QUERY = 500


def store_text(document: Document, side: Side, lang: str, text: SplitText) -> Text:
    split = json.dumps([sentence[1:] for sentence in text.sentences], separators=(",", ":"))
    stored = Text.objects.create(
        document=document,
        side=side,
        lang=lang,
        length=len(text.content),
        sentence_count=len(text.sentences),
        split=zlib.compress(split.encode(), 1),
    )
    TextChunk.objects.bulk_create(
        (
            TextChunk(text=stored, number=start // CHUNK, content=text.content[start : start + CHUNK])
            for start in range(0, len(text.content), CHUNK)
        ),
        batch_size=300,
    )
    return stored


def read_window(document_id: int, side: int, start: int, end: int) -> str:
    first = start // CHUNK
    chunks = TextChunk.objects.filter(text__document=document_id, text__side=side, number__range=(first, end // CHUNK))
    content = "".join(chunks.order_by("number").values_list("content", flat=True))
    return content[start - first * CHUNK : end - first * CHUNK]


def read_texts(document: Document) -> dict[int, SplitText]:
    """A document's texts by side."""
    return read_many([document.pk])[document.pk]


def read_many(document_ids: Sequence[int]) -> dict[int, dict[int, SplitText]]:
    """Texts by document and side, in a few queries however many there are."""
    found: dict[int, dict[int, SplitText]] = defaultdict(dict)
    for first in range(0, len(document_ids), _DOCUMENTS_A_QUERY):
        batch = document_ids[first : first + _DOCUMENTS_A_QUERY]
        parts = defaultdict(list)
        chunks = TextChunk.objects.filter(text__document__in=batch).order_by("text_id", "number")
        for text_id, content in chunks.values_list("text_id", "content"):
            parts[text_id].append(content)
        for text in Text.objects.filter(document__in=batch):
            found[text.document_id][text.side] = _assemble(parts[text.pk], text.split)
    return found


def _assemble(parts: Iterable[str], split: bytes | memoryview) -> SplitText:
    content = "".join(parts)
    sentences = [
        Sentence(content[start:end], start, end, paragraph, kind, tuple(markup))
        for start, end, paragraph, kind, markup in json.loads(zlib.decompress(split))
    ]
    return SplitText(content, sentences)
