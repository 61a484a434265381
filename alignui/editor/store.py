"""Write a change. The caller holds the layer's lock, and has checked that the change still fits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from alignui.editor import places, tables
from alignui.editor.changes import Change
from alignui.editor.models import Layer, Rejection, State
from alignui.editor.rows import SIDES, Sides, Standing, key_of


def write(layer: Layer, change: Change) -> None:
    """The layer's counts are changed in the instance only, for the caller to save."""
    _swap_sentences(layer, change)
    _swap_links(layer, change)
    _restate(layer, change.new_standings)
    gained = Counter(tables.counts_of(change.after)) + _counts(change.new_standings)
    lost = Counter(tables.counts_of(change.before)) + _counts(change.old_standings)
    for name in tables.COUNTS:
        setattr(layer, name, getattr(layer, name) + gained[name] - lost[name])


def reject(layer: Layer, number: int, links: Sequence[Sides]) -> None:
    Rejection.objects.bulk_create(
        Rejection(layer=layer, operation=number, key=key_of(source, target), source=source, target=target)
        for source, target in links
    )


def forgive(layer: Layer, number: int, links: Sequence[Sides]) -> None:
    for batch in tables.batches(key_of(*link) for link in links):
        layer.rejections.filter(operation=number, key__in=batch).delete()


def _swap_sentences(layer: Layer, change: Change) -> None:
    for sentences in tables.sentences_at(layer, [piece.point for piece in change.old_pieces]):
        sentences.delete()
    were, are = ({point: row.key for row in rows for point in row.points()} for rows in (change.before, change.after))
    new = {piece.point: piece for piece in change.new_pieces}
    tables.insert_sentences(layer, [tables.sentence_record(piece, are[point]) for point, piece in new.items()])
    if moved := {point: key for point, key in are.items() if point not in new and were[point] != key}:
        tables.point_to_links(layer, moved)


def _swap_links(layer: Layer, change: Change) -> None:
    kept = {row.sides for row in change.before} & {row.sides for row in change.after}
    gone, made = ([row for row in rows if row.sides not in kept] for rows in (change.before, change.after))
    tables.restate_links(layer, [row for row in change.after if row.sides in kept])
    for keys in tables.batches(row.key for row in gone):
        layer.links.filter(key__in=keys).delete()
    tables.insert_links(layer, [tables.link_record(row, *map(partial(places.own_place, row), SIDES)) for row in made])
    for lead in SIDES:
        places.mend(layer, lead, {start for row in (*gone, *made) for start, _ in row.sides[1 - lead]})


def _restate(layer: Layer, standings: Sequence[Standing]) -> None:
    alike = defaultdict(list)
    for standing in standings:
        alike[standing[1:]].append(standing.key)
    for values, keys in alike.items():
        for batch in tables.batches(keys):
            layer.links.filter(key__in=batch).update(**dict(zip(Standing._fields[1:], values, strict=True)))


def _counts(standings: Sequence[Standing]) -> Counter[str]:
    states = Counter(standing.state for standing in standings)
    doubtful = sum(standing.doubtful for standing in standings)
    return Counter(accepted_count=states[State.ACCEPTED], changed_count=states[State.PINNED], doubtful_count=doubtful)
