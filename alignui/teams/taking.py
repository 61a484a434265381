"""What taking versions of some passages does to the gold's links."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from alignui.editor import tables
from alignui.editor.adopting import adoption
from alignui.editor.changes import Change
from alignui.editor.models import How, Layer, State
from alignui.editor.rows import SIDES, FullLink, Piece, Point, Row, Sides
from alignui.teams.adjudication import Choice, Item
from alignui.teams.comparing import DECIDED, care


class Step(NamedTuple):
    item: Item
    links: Sequence[FullLink] | None  # what the gold is to have there; None leaves its links as they are
    choice: str | None = None  # None if the last decision stands, and the gold only gets new flags and comments
    author_id: int | None = None
    looked_at: bool = False  # by the reviewer, but only because it was picked out for being a difference


def plan(gold: Layer, steps: Sequence[Step], user_id: int, names: Sequence[str], wording: Collection[str]) -> Change:
    """`wording` has the corrections that earlier decisions brought; `names` are those of the layers' owners."""
    rows = tables.rows_by_key(gold, {link.key for step in steps for link in step.item.gold})
    pieces = tables.pieces_at(gold, [point for row in rows.values() for point in row.points()])
    taken: list[FullLink] = []
    dropped: set[Piece] = set()
    emptied: set[int] = set()
    for step in steps:
        if step.links is not None:
            theirs = _from_versions(step.item, wording)
            present = _present(step.item, rows)
            for link in step.links:
                earlier = present.get(link.sides)
                link = _with_own_work(link, earlier, pieces, theirs)
                taken.append(link if step.choice == Choice.GOLD else _accepted(link, step, earlier, user_id))
            emptied.update(link.key for link in step.item.gold if link.state in DECIDED)
            here = [pieces[point] for link in step.item.gold for point in rows[link.key].points()]
            dropped.update(piece for piece in here if piece.start == piece.end and piece.text in theirs)
    change = adoption(gold, taken, dropped)
    # What is left of a link that made way is nobody's work.
    leftovers = [row._replace(state=State.UNALIGNED.value) for row in change.after[len(taken) :]]
    gone = {row.key for row in change.before}
    others = [row for row in rows.values() if row.key not in gone]
    after = [
        *change.after[: len(taken)],
        *leftovers,
        *(Row(*row.sides) if row.key in emptied else row for row in others),
    ]
    before = [*change.before, *others]
    after = _with_remarks(after, [*_remarks_in(before), *_new_remarks(steps, names)])
    return replace(change, before=before, after=_looked_at_since(after, steps))


def _present(item: Item, rows: Mapping[int, Row]) -> dict[Sides, Row]:
    """The gold's links by their sides, also as people have them who cut the sentences otherwise."""
    by_extent = {link.extent: rows[link.key] for link in item.gold}
    links = chain(item.gold, *item.passage.versions)
    return {link.sides: by_extent[link.extent] for link in links if link.extent in by_extent}


def _from_versions(item: Item, brought: Collection[str]) -> set[str]:
    """The corrections and marks that are not the gold's own, even if their author has since taken them back."""
    earlier = {text for link in item.gold for _, text in link.corrections if text in brought}
    return item.passage.wording | earlier | set(item.last.wording if item.last else ())


def _with_own_work(link: FullLink, present: Row | None, pieces: Mapping[Point, Piece], theirs: set[str]) -> FullLink:
    """A correction or a mark that was made in the gold itself stays, unless the version has one of its own there."""

    def corrected(piece: Piece) -> Piece:
        own = pieces.get(piece.point)
        stays = own and own.span == piece.span and own.original is not None and own.text not in theirs
        return own if own and stays and piece.original is None else piece

    source, target = (tuple(map(corrected, link[:2][side])) for side in SIDES)
    mark = link.mark or (present.mark if present and present.mark not in theirs else "")
    words = link.words if (source, target) == link[:2] else None  # word links count characters
    return link._replace(source=source, target=target, mark=mark, words=words, flagged=False, comment="")


def _accepted(link: FullLink, step: Step, earlier: Row | None, user_id: int) -> FullLink:
    """Whoever had looked at the same link as closely in the gold keeps the credit."""
    if link.state == State.NOT_TEXT:
        return link
    how = max(step.item.passage.how, How.PICKED if step.looked_at else How.BULK, key=care).value
    if earlier and care(earlier.how) >= care(how):
        return link._replace(how=earlier.how, accepted_by_id=earlier.accepted_by_id)
    return link._replace(how=how, accepted_by_id=user_id)


def _looked_at_since(rows: Sequence[Row], steps: Sequence[Step]) -> list[Row]:
    """After a hand-back, someone may have read a link that had been taken as accepted in bulk."""
    standing = [step.item for step in steps if step.choice is None and step.item.holds_a_version]
    hows = {link.key: item.passage.how.value for item in standing for link in item.gold}
    return [row._replace(how=hows[row.key]) if 0 < care(row.how) < care(hows.get(row.key, "")) else row for row in rows]


def _remarks_in(rows: Iterable[Row]) -> list[tuple[Point, bool, str]]:
    return [(next(row.points()), row.flagged, row.comment) for row in rows if row.flagged or row.comment]


def _new_remarks(steps: Sequence[Step], names: Sequence[str]) -> list[tuple[Point, bool, str]]:
    return [
        (remark.point, remark.flagged, remark.comment and f"{names[remark.person]}: {remark.comment}")
        for step in steps
        for remark in step.item.new_remarks
    ]


def _with_remarks(rows: Sequence[Row], remarks: Iterable[tuple[Point, bool, str]]) -> list[Row]:
    """Each goes to the link that holds its place in the text."""
    rows = list(rows)
    holders = sorted((point, number) for number, row in enumerate(rows) for point in row.points())
    for point, flagged, comment in remarks:
        number = holders[max(bisect_right(holders, point, key=lambda holder: holder[0]) - 1, 0)][1]
        row = rows[number]
        is_said = f"\n{comment}\n" in f"\n{row.comment}\n"
        said = row.comment if is_said else "\n".join(filter(None, (row.comment, comment)))
        rows[number] = row._replace(flagged=row.flagged or flagged, comment=said)
    return rows
