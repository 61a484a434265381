"""Speak of a layer by sentence numbers, as a test would like to."""

from aligners.bitext import Link
from alignui.corpora.spans import to_spans
from alignui.corpora.texts import read_texts
from alignui.editor.gold import all_links

SLIPPED = [
    ((0,), (0,), 0.99),
    ((1,), (1,), 0.6),
    ((2,), (2,), 0.4),
    ((3,), (3,), 0.9),
    ((4,), (4,), 0.9),
    ((5,), (), 0.5),
]


def span_links(document, beads):
    texts = read_texts(document)
    return [to_spans(Link(*bead), texts[0].sentences, texts[1].sentences) for bead in beads]


def picture(layer):
    """The rows in order, by the numbers that the page shows: "1:1 2,3:2 4:"."""
    return " ".join(":".join(",".join(piece.label for piece in side) for side in link[:2]) for link in all_links(layer))
