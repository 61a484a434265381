"""Find and replace, over a whole layer, as one operation."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from aligners.errors import InputError
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Conflict, Desk, Edit, Side, check_length, counted
from alignui.editor.edits.wording import reworded
from alignui.editor.models import Layer
from alignui.editor.rows import Piece, Row
from alignui.editor.searching import LONGEST_QUERY, containing, pattern_of

MOST_REPLACED = 20_000


@dataclass(frozen=True, kw_only=True)
class Replace(Edit):
    """Replace a text wherever it stands on one side. Links keep their states."""

    kind = "replace"
    takes = (0, 0)

    side: Side
    find: str
    replacement: str
    whole_words: bool = False
    sentences: int | None = None  # how many the preview showed; any other number is a conflict

    def pattern(self) -> regex.Pattern[str]:
        return pattern_of(self.find, whole_words=self.whole_words, exact_case=True)

    def replacements(self, layer: Layer) -> Iterator[tuple[Piece, Piece]]:
        """Each sentence that would change, before and after. That may be empty, and is then passed over."""
        if not self.find.strip() or max(len(self.find), len(self.replacement)) > LONGEST_QUERY:
            raise InputError(f"Type the text to find. It and its replacement can have {LONGEST_QUERY} characters each.")
        pattern = self.pattern()
        found = containing(layer, self.find).filter(side=self.side).order_by("start")
        for values in found.values_list(*Piece._fields).iterator():
            piece = Piece(*values)
            text = pattern.sub(lambda _: self.replacement, piece.text).strip()
            if text != piece.text:
                new = reworded(piece, text)
                check_length([piece], [new])  # here too, for the preview
                yield piece, new

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        old, new = [], []
        for before, after in self.replacements(desk.layer):
            if after.text:
                old.append(before)
                new.append(after)
            if len(old) > MOST_REPLACED:
                raise InputError(f"That would change more than {MOST_REPLACED:,} sentences. Find a longer text.")
        if self.sentences not in (None, len(old)):
            raise Conflict("The text has changed since the preview. Look at it again.")
        rows = sorted(tables.rows_holding(desk.layer, [piece.point for piece in old]), key=lambda row: row.key)
        summary = f"Replaced “{self.find}” with “{self.replacement}” in {counted(len(old), 'sentence')}"
        return Change(rows, rows, old, new, summary=summary)
