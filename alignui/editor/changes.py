"""What an operation does to a layer, in a form that can be logged and reversed."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from alignui.editor.models import How
from alignui.editor.rows import Piece, Row, Sides, Standing, as_spans


@dataclass(frozen=True)
class Change:
    before: Sequence[Row] = ()
    after: Sequence[Row] = ()  # the link that the operation is about comes first
    old_pieces: Sequence[Piece] = ()  # only the sentences that were cut, joined or corrected
    new_pieces: Sequence[Piece] = ()
    old_standings: Sequence[Standing] = ()  # links accepted many at a time
    new_standings: Sequence[Standing] = ()
    rejected: Sequence[Sides] = ()
    summary: str = ""

    def __bool__(self) -> bool:
        return bool(self.before or self.after or self.new_standings)

    @property
    def key(self) -> int | None:
        """Of the link that it is about. Accepting by confidence is about no one link."""
        if self.after:
            return self.after[0].key
        read = [each.key for each in (*self.old_standings[-1:], *self.new_standings[-1:]) if each.how == How.READ]
        return read[0] if read else None

    def numbered(self, number: int) -> "Change":
        return replace(
            self,
            after=[row._replace(version=number) for row in self.after],
            new_standings=[Standing(*standing[:-1], number) for standing in self.new_standings],
        )

    def reversed(self) -> "Change":
        return Change(self.after, self.before, self.new_pieces, self.old_pieces, self.new_standings, self.old_standings)

    def pack(self) -> bytes:
        parts = [getattr(self, field.name) for field in fields(self)]
        return zlib.compress(json.dumps(parts, ensure_ascii=False, separators=(",", ":")).encode(), 1)

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "Change":
        before, after, old, new, were, are, rejected, summary = json.loads(zlib.decompress(packed))
        return cls(
            [Row.stored(row) for row in before],
            [Row.stored(row) for row in after],
            [Piece(*piece) for piece in old],
            [Piece(*piece) for piece in new],
            [Standing(*standing) for standing in were],
            [Standing(*standing) for standing in are],
            [(as_spans(source), as_spans(target)) for source, target in rejected],
            summary,
        )
