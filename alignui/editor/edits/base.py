"""What every edit is: a typed request that, given the links which the person saw, plans a change."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, NamedTuple

from django.contrib.auth.models import User

from aligners.errors import InputError
from aligners.formats.limits import SENTENCE_LENGTH
from alignui.accounts.names import name_of
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.models import Layer, State
from alignui.editor.rows import Piece, Point, Row, Spans, as_spans, key_of

Side = Literal[0, 1]
Reach = Literal["none", "near", "far"]

EDITS: dict[str, type["Edit"]] = {}
MOST_SEEN = 500


class Conflict(InputError):
    """The links are no longer as the person saw them."""


class Seen(NamedTuple):
    """A link as the person saw it. With its version, a change of its text or its state is noticed too."""

    source: Spans
    target: Spans
    version: int | None = None


@dataclass(frozen=True)
class Desk:
    """What an edit has to work with."""

    layer: Layer
    user: User | None
    client: str = ""

    @property
    def user_id(self) -> int | None:
        return self.user.pk if self.user else None

    def check(self, seen: Sequence[Seen]) -> list[Row]:
        """The links that the person saw, provided that they are still so."""
        if not all(link.source or link.target for link in seen):
            raise InputError("A link needs a sentence on at least one side.")
        keys = [key_of(link.source, link.target) for link in seen]
        if len(set(keys)) < len(keys):
            raise InputError("The same link is named twice.")
        rows = tables.rows_by_key(self.layer, keys)
        for key, link in zip(keys, seen, strict=True):
            row = rows.get(key)
            same = row and row.sides == (as_spans(link.source), as_spans(link.target))
            if not (row and same and (link.version in (None, row.version) or self._made_here(row))):
                holders = tables.rows_holding(self.layer, Row(link.source, link.target).points())
                raise Conflict(f"{self.who_changed(holders)} changed that link before your change arrived.")
        return [rows[key] for key in keys]

    def who_changed(self, rows: Iterable[Row]) -> str:
        latest = self.layer.operations.filter(number__in={row.version for row in rows}).order_by("number").last()
        if latest is None:
            return "Someone"
        if latest.user is None or latest.kind == "offer":
            return "A new run"
        if latest.user != self.user:
            return name_of(latest.user)
        return "Your earlier change" if latest.client == self.client else "You, in another tab,"

    def piece(self, row: Row, point: Point) -> Piece:
        if point not in set(row.points()):
            raise InputError(f"No sentence of that link starts at character {point[1]:,}.")
        return tables.pieces_at(self.layer, [point])[point]

    def _made_here(self, row: Row) -> bool:
        """A tab may send its next change before it has heard back about the last."""
        return bool(self.client) and self.layer.operations.filter(number=row.version, client=self.client).exists()


@dataclass(frozen=True, kw_only=True)
class Edit:
    """Subclass it with a `kind`, and the pages, the API, the history and undo all know the new edit."""

    kind: ClassVar[str]
    takes: ClassVar[tuple[int, int]] = (1, 1)  # the fewest and the most links in `seen`
    reach: ClassVar[Reach] = "none"  # how far round it the proposals are realigned
    takes_not_text: ClassVar[bool] = False
    public: ClassVar[bool] = True  # whether the page and the API may send it

    seen: tuple[Seen, ...] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            EDITS[cls.kind] = cls

    def planned(self, desk: Desk) -> Change:
        fewest, most = self.takes
        if not fewest <= len(self.seen) <= most:
            wanted = str(most) if fewest == most else f"{fewest} to {most}"
            raise InputError(f"“{self.kind}” takes {wanted} links in “seen”, not {len(self.seen)}.")
        rows = desk.check(self.seen)
        if not self.takes_not_text and any(row.state == State.NOT_TEXT for row in rows):
            raise InputError("That line is marked as not text. Take the mark back first.")
        return self.plan(desk, rows)

    def fingerprint(self) -> str:
        """Defaults are left out, so that it outlives the addition of a field."""
        given = {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}
        return hashlib.sha256(json.dumps([self.kind, given], sort_keys=True).encode()).hexdigest()

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        """Reads the layer and writes nothing. `rows` are the links in `seen`, in that order."""
        raise NotImplementedError


def check_length(old: Sequence[Piece], new: Iterable[Piece]) -> None:
    """No sentence may grow past the length that can be imported. One that is longer already may still be mended."""
    for piece in (piece for piece in new if len(piece.text) > SENTENCE_LENGTH):
        sources = (
            each for each in old if each.side == piece.side and each.start <= piece.end and piece.start <= each.end
        )
        if all(len(each.text) < len(piece.text) for each in sources):
            raise InputError(
                f"A sentence can have {SENTENCE_LENGTH:,} characters, and sentence {piece.label} would have "
                f"{len(piece.text):,}."
            )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}s" if count != 1 else f"a {noun}"
