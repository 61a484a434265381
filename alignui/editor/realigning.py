"""Align again the proposals round a correction, so that one fix mends a whole slipped stretch."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from aligners.bitext import Bead, Bitext, Sentence
from aligners.running import align_corpus
from alignui.corpora.spans import to_spans
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Reach
from alignui.editor.edits.regrouping import as_left_over, singles
from alignui.editor.layers import deal
from alignui.editor.models import Layer, Rejection, State
from alignui.editor.places import stored_places
from alignui.editor.rows import SIDES, Point, Row, Sides, Spans, as_spans
from alignui.prepared import prepared
from alignui.runs.resources import resources_for_excerpt

# Rows above and below. People work downwards, so that is where a slip has yet to be met.
REACH = {"none": (0, 30), "near": (8, 24), "far": (1500, 1500)}
# Without proposals, sentences that are left over gather below, and must not fill the window.
MOST_DEALT = 400
# This many links in a row that come out as before show where a slip has ended.
IN_STEP = 2


def realigned(layer: Layer, change: Change, reach: Reach) -> Change:
    """The change, with the free links round it aligned anew. Nothing is written."""
    above, below = REACH[reach]
    if reach != "far":
        if not layer.proposals:
            above, below = 0, below + _surplus(layer, change)
        elif {row.sides for row in change.before} == {row.sides for row in change.after}:
            return change  # the person agreed with the machine, which has learnt nothing
    stored = list(_windows(layer, change.before, above, below))
    windows = [_as_changed(window, change) for window in stored]
    rows = {row.key: row for window in windows for row in window}.values()
    free = [row for row in rows if row.free]
    groups = _either_side(_sentences(free), change.after[0]) if reach == "far" else [_sentences(free)]
    # A proposal that comes out the same is left untouched.
    settled = {row.sides for row in free if row.state == State.PROPOSED or not layer.proposals}
    if layer.proposals:
        fixed = [row for row in rows if not row.free and row.state != State.NOT_TEXT and reach != "far"]
        proposed = list(_keep_left_over(_propose(layer, groups, fixed, settled, change.rejected), free))
        settled |= {row.sides for row in proposed if row.left_over} & {row.sides for row in free if row.left_over}
    else:
        proposed = [row for group in (groups if reach == "far" else _by_window(windows)) for row in deal(*group)]

    kept = settled & {row.sides for row in proposed}
    replaced = [row for row in free if row.sides not in kept]
    made = [row for row in proposed if row.sides not in kept]
    if layer.proposals and reach != "far":
        shaken = {key for window in stored for key in _shaken(window, change, kept)}
        causes = [row for row in replaced if row.key in shaken or row.state == State.UNALIGNED]
        replaced, made = _bound_up_with(causes, replaced, made)
    own, gone = {row.key for row in change.after}, {row.key for row in replaced}
    return replace(
        change,
        before=[*change.before, *(row for row in replaced if row.key not in own)],
        after=[*(row for row in change.after if row.key not in gone), *made],
    )


def _keep_left_over(proposed: Iterable[Row], free: Sequence[Row]) -> Iterator[Row]:
    """A left-over sentence that finds no new partner stays left over.

    The links round it leave the method no other choice, so its confidence would be near 1 whatever the sentence says.
    """
    left_over = {point for row in free if row.left_over for point in row.points()}
    for row in proposed:
        if all(row.sides) or left_over.isdisjoint(row.points()):
            yield row
        else:
            yield from map(as_left_over, singles(row.sides))


def _by_window(windows: Sequence[Sequence[Row]]) -> Iterator[Sides]:
    taken: set[int] = set()
    for window in windows:
        yield _sentences([row for row in window if row.free and row.key not in taken])
        taken.update(row.key for row in window)


def _shaken(window: Sequence[Row], change: Change, kept: Collection[Sides]) -> Iterator[int]:
    """The rows that a slip reaches from the edit, either way, before old and new proposals fall back into step.

    Beyond that the old ones stand: they were made in sight of the whole document, and may have been read already.
    """
    edited = {row.key for row in change.before}
    for rows in (window, window[::-1]):
        in_step = IN_STEP
        for row in rows:
            if row.key in edited:
                in_step = 0
            elif row.sides in kept:
                in_step += all(row.sides)
            elif in_step < IN_STEP:
                in_step = 0
                yield row.key


def _bound_up_with(causes: Sequence[Row], old: Sequence[Row], new: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The old and new rows that must change with these, because they share sentences."""
    points: set[Point] = set()
    reached = causes
    while more := {point for row in reached for point in row.points()} - points:
        points |= more
        reached = [row for row in (*old, *new) if more.intersection(row.points())]
    return [row for row in old if next(row.points()) in points], [row for row in new if next(row.points()) in points]


def _surplus(layer: Layer, change: Change) -> int:
    place = layer.links.filter(key=change.before[0].key).values("place")[:1]
    sizes = layer.links.filter(place__gt=place).order_by("place").values_list("source_count", "target_count")
    pairs = lone = 0
    for both in sizes[:MOST_DEALT]:
        pairs, lone = pairs + all(both), lone + (not all(both))
        if pairs == REACH["none"][1]:
            break
    return lone


def _windows(layer: Layer, seeds: Sequence[Row], above: int, below: int) -> Iterator[list[Row]]:
    """Round each edited link, the rows as far as the nearest that a person has touched, that one included."""
    keys = {row.key for row in seeds}
    passed: set[int] = set()
    for place, key in sorted((place, key) for key, place, _ in stored_places(layer.pk, *keys)):
        if key in passed:
            continue
        up = tables.rows_from(layer, place - 1, above, downwards=False) if above else []
        down = tables.rows_from(layer, place, below + len(keys), downwards=True)
        onward = list(_until_fixed(down, keys))
        # Another edited link needs a window of its own only if it is near this one's end.
        passed.update(row.key for row in onward[: len(keys) + below // 2])
        yield [*reversed(list(_until_fixed(up, keys))), *onward]


def _until_fixed(rows: Sequence[Row], edited: Collection[int]) -> Iterator[Row]:
    for row in rows:
        yield row
        if not (row.free or row.key in edited or row.state == State.NOT_TEXT):
            return


def _as_changed(window: Sequence[Row], change: Change) -> list[Row]:
    gone = {row.key for row in change.before}
    points = {point for row in window if row.key in gone for point in row.points()}
    return [row for row in window if row.key not in gone] + [row for row in change.after if points & set(row.points())]


def _sentences(rows: Sequence[Row]) -> Sides:
    source, target = (tuple(sorted(span for row in rows for span in row.sides[side])) for side in SIDES)
    return source, target


def _either_side(sentences: Sides, anchor: Row) -> list[Sides]:
    def part(side: int, before: bool) -> Spans:
        return tuple(span for span in sentences[side] if (span < anchor.sides[side][0]) == before)

    return [(part(0, before), part(1, before)) for before in (True, False)]


def _propose(
    layer: Layer, groups: Sequence[Sides], fixed: Sequence[Row], settled: Collection[Sides], rejected: Sequence[Sides]
) -> Iterator[Row]:
    if not (groups := [group for group in groups if any(group)]):
        return
    wholes = [_sentences([Row(*group), *fixed]) for group in groups]
    points = [point for whole in wholes for point in Row(*whole).points()]
    pieces = tables.pieces_at(layer, points)
    refused = {*rejected, *rejected_at(layer, [start * 2 + side for side, start in points])}
    corpus, bitexts = layer.document.corpus, []
    for whole in wholes:
        source, target = (
            [
                Sentence(piece.text, piece.start, piece.end, piece.paragraph, piece.kind)
                for piece in (pieces[side, start] for start, _ in whole[side])
            ]
            for side in SIDES
        )
        given, never = _beads(whole, [row.sides for row in fixed]), _beads(whole, refused)
        known = _beads(whole, settled)
        bitexts.append(Bitext(source, target, corpus.langs, given, set(never) - set(given), explained_already=known))
    result = align_corpus(bitexts, resources=resources_for_excerpt(corpus), explain=True)
    for bitext, links in zip(bitexts, result.alignments, strict=True):
        for link in links:
            if link.bead not in bitext.fixed:
                row = Row.proposal(to_spans(link, bitext.source, bitext.target))
                yield from map(as_left_over, singles(row.sides)) if row.sides in refused else [row]


def _beads(whole: Sides, links: Collection[Sides]) -> list[Bead]:
    """Those of the links that lie wholly among these sentences, by number."""
    source, target = ({span: number for number, span in enumerate(spans)} for spans in whole)
    inside = [link for link in links if source.keys() >= set(link[0]) and target.keys() >= set(link[1])]
    return [(tuple(source[span] for span in link[0]), tuple(target[span] for span in link[1])) for link in inside]


@prepared
def _rejections(layer_id: int, *keys: int) -> QuerySet:
    return Rejection.objects.filter(layer=layer_id, key__in=keys).values_list("source", "target")


def rejected_at(layer: Layer, keys: Sequence[int]) -> Iterator[Sides]:
    for batch in tables.batches(keys):
        for source, target in _rejections(layer.pk, *batch):
            yield as_spans(source), as_spans(target)
