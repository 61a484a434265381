"""A careful linguist, simulated: from the top, they take each document to its gold through the real operations.

They know the gold, and of the keys that make progress they press the fewest. Every key but A counts: those that
change sides, move to a sentence or a row, pick, search and confirm too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from aligners.bitext import Link
from alignui.corpora.documents import create_document
from alignui.corpora.spans import Span, to_spans
from alignui.editor import edits, gold
from alignui.editor.models import Layer, State
from alignui.editor.operations import apply
from alignui.editor.rows import SIDES, Row, Sides, as_spans
from alignui.editor.showing import rivals_of
from alignui.editor.tables import rows_of
from alignui.runs.aligning import align_documents
from benchmarks.editor_data import lined, new_corpus, owner
from benchmarks.harness import Figure
from benchmarks.sets import read_set

SETS = ("te-kn-news", "en-ta-verses")
BY_SEARCH = 5  # "/", a sentence number of up to three digits, Enter


class Move(NamedTuple):
    keys: int
    edit: edits.Edit
    side: int  # that the focus is left on


def figures() -> Iterator[Figure]:
    for name in SETS:
        for realign in (True, False):
            corpus, golds = new_corpus(name), {}
            for example in read_set(name):
                source, target = map(lined, (example.bitext.source, example.bitext.target), corpus.langs)
                document = create_document(corpus, "Document", source, target)
                golds[document] = {
                    to_spans(Link(*bead), source.sentences, target.sentences)[:2] for bead in example.gold
                }
            align_documents(corpus, list(golds))
            keys = wrong = differing = 0
            for document, wanted in golds.items():
                layer = document.layers.get()
                wrong += len(wanted - {row.sides for row in rows_of(layer.links.all())})
                keys += correct(layer, owner(), wanted, realign)
                differing += len(wanted ^ {link.sides for link in gold.accepted_links(layer)})
            links, label = sum(map(len, golds.values())), f"{name}, realignment {'on' if realign else 'off'}"
            if realign:
                yield Figure(f"{name}: gold links not proposed, per 100", 100 * wrong / links)
            yield Figure(f"{label}: keys per 100 links, besides accepting", 100 * keys / links, at_most=15)
            yield Figure(f"{label}: links that end up unlike the gold", differing, at_most=0)


def correct(layer: Layer, user: User, wanted: set[Sides], realign: bool) -> int:
    holder = {(side, span): link for link in wanted for side in SIDES for span in link[side]}
    keys, side = 0, 0
    rows = rows_of(layer.links.order_by("place"))
    focus = 0
    while open_rows := [at for at, row in enumerate(rows) if row.state != State.ACCEPTED]:
        here = open_rows[0]
        keys += abs(here - focus)
        if rows[here].sides in wanted:
            apply(layer, user, edits.Accept(seen=seen(rows[here])))
            rows[here], focus = rows[here]._replace(state=State.ACCEPTED.value), here + 1
            continue
        move = min(moves(rows, here, side, holder), key=lambda move: move.keys)
        operation = apply(layer, user, move.edit, realign=realign)
        assert operation and operation.key is not None
        keys, side = keys + move.keys, move.side
        rows = rows_of(layer.links.order_by("place"))
        focus = [row.key for row in rows].index(operation.key)
        following = next((at for at, row in enumerate(rows) if row.state != State.ACCEPTED), 0)
        focus += rows[focus].state == State.ACCEPTED and following > focus  # A moves on from a link that is accepted
    return keys


def seen(*rows: Row) -> tuple[edits.Seen, ...]:
    return tuple(edits.Seen(*row.sides, row.version) for row in rows)


def holders(rows: Sequence[Row], link: Sides) -> tuple[edits.Seen, ...]:
    return seen(*(row for row in rows if any(set(row.sides[side]) & set(link[side]) for side in SIDES)))


def moves(rows: Sequence[Row], here: int, side: int, holder: dict[tuple[int, Span], Sides]) -> Iterator[Move]:
    row = rows[here]
    links = {holder[each, span] for each in SIDES for span in row.sides[each]}
    for source, target, _ in rivals_of(row):
        if (link := (as_spans(source), as_spans(target))) in links:
            yield Move(1, edits.Relink(seen=holders(rows, link), source=link[0], target=link[1]), side)
    for following in rows[here + 1 : here + 2]:
        if len(links | {holder[each, span] for each in SIDES for span in following.sides[each]}) == 1:
            yield Move(1, edits.Merge(seen=seen(row, following)), side)
    if len(links) == 2 and not any(all(link) for link in links) and len(row.source + row.target) == 2:
        yield Move(1, edits.NoCounterpart(seen=seen(row), source=row.source, target=row.target), side)
    for each in SIDES:
        for within, span in enumerate(row.sides[each]):
            link = holder[each, span]
            # On an empty side, a key means the other side's first sentence.
            to_reach = within + (each != side and bool(row.sides[side] or within))
            picked = {"seen": holders(rows, link), "source": link[0], "target": link[1]}
            if len(link[0] + link[1]) == 1:
                yield Move(to_reach + 1, edits.NoCounterpart(**picked), each if to_reach else side)  # type: ignore[arg-type]
            else:
                keys, ends_on = picking(rows, here, link, each, span)
                yield Move(to_reach + keys, edits.Relink(**picked), ends_on)  # type: ignore[arg-type]


def picking(rows: Sequence[Row], here: int, link: Sides, side: int, first: Span) -> tuple[int, int]:
    """L picks the sentence in focus and goes to the other side. Arrows and Space pick the rest; Enter links."""
    keys, ends_on = 2, 1 - side
    for each in (1 - side, side):
        if not (rest := [span for span in link[each] if (each, span) != (side, first)]):
            continue
        keys += each == side
        order = [(at, span) for at, row in enumerate(rows) for span in row.sides[each]]
        cursor = sum(at < here for at, _ in order) - (0 if rows[here].sides[each] else 0.5)
        for span in rest:
            here, place = next((at, place) for place, (at, other) in enumerate(order) if other == span)
            # A side's only sentence needs no Space when Enter follows.
            space = link[each] != (span,) or len(link[side]) > 1
            keys += min(int(abs(place - cursor) + 0.5) + space, BY_SEARCH)
            cursor, ends_on = place, each
    return keys, ends_on
