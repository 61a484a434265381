"""Speak of a layer by sentence numbers, as a test would like to."""

from itertools import groupby

from aligners.bitext import Link
from alignui.corpora.spans import to_spans
from alignui.corpora.texts import read_texts
from alignui.editor.edits import Seen
from alignui.editor.gold import accepted_spans, all_links
from alignui.editor.tables import rows_of
from tests.factories import make_document

SLIPPED = [((n,), (n,), confidence) for n, confidence in enumerate((0.99, 0.6, 0.4, 0.9, 0.95))] + [((5,), (), 0.5)]


def span_links(document, beads):
    texts = read_texts(document)
    return [to_spans(Link(*bead), texts[0].sentences, texts[1].sentences) for bead in beads]


def picture(layer):
    """The rows in order, by the numbers that the page shows: "1:1 2,3:2 4:"."""
    return " ".join(":".join(",".join(piece.label for piece in side) for side in link[:2]) for link in all_links(layer))


def rows(layer):
    return rows_of(layer.links.order_by("place"))


def states(layer):
    return " ".join(row.state for row in rows(layer))


def seen(layer, *positions):
    current = rows(layer)
    return tuple(Seen(*current[position].sides, current[position].version) for position in positions)


def spans(layer, side, *labels):
    return tuple(layer.sentences.filter(side=side, label__in=map(str, labels)).values_list("start", "end"))


def numbered_document(corpus, sources, targets):
    source = [f"ఇది {number + 1001} వ వాక్యం." for number in range(sources)]
    return make_document(corpus, source, [f"ಇದು {number + 1001} ನೇ ವಾಕ್ಯ." for number in range(targets)], "Numbers")


def reviewed_stretches(layer):
    reviewed = [each for each in accepted_spans([layer])[layer.pk] if each.stretch is not None]
    return [[each.link for each in group] for _, group in groupby(reviewed, key=lambda each: each.stretch)]
