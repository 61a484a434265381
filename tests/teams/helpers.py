from alignui.corpora.spans import SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor.edits import Accept, Relink, Seen
from alignui.editor.gold import accepted_links
from alignui.editor.operations import apply
from alignui.editor.tables import rows_holding, rows_of
from tests.factories import GOLD

# Takes the third Telugu sentence for an omission, where the gold merges it with the second.
OMITTING = [GOLD[0], ((1,), (1,)), ((2,), ()), *GOLD[2:]]


def seen(rows):
    return tuple(Seen(*row.sides) for row in rows)


def rows(layer):
    return rows_of(layer.links.order_by("place"))


def span_links(document, beads):
    texts = read_texts(document)
    spans = [[(each.start, each.end) for each in texts[side].sentences] for side in (0, 1)]
    return [SpanLink(*(tuple(spans[side][number] for number in bead[side]) for side in (0, 1))) for bead in beads]


def align(layer, user, beads, how="singly"):
    """Make and accept these links, given as sentence numbers."""
    for source, target, *_ in span_links(layer.document, beads):
        holders = rows_holding(layer, [(0, start) for start, _ in source] + [(1, start) for start, _ in target])
        apply(layer, user, Relink(seen=seen(holders), source=source, target=target, how=how), realign=False)


def accept_all(layer, user):
    apply(layer, user, Accept(seen=seen(rows(layer))))


def gold_of(document):
    return [link.sides for link in accepted_links(document.layers.get(is_gold=True))]


def sides(document, beads):
    return [link[:2] for link in span_links(document, beads)]
