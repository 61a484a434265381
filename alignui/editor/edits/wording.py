"""Edits of the sentences themselves. The stored text never changes: a layer keeps its own reading of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import regex

from aligners.errors import InputError
from aligners.text.words import WORD
from alignui.corpora.texts import read_window
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Desk, Edit, Side
from alignui.editor.edits.regrouping import inherit, merged
from alignui.editor.models import State
from alignui.editor.rows import Piece, Row

_WRITTEN_WITHOUT_SPACES = r"[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]"
# Apostrophes, hyphens, the underscore, the middle dot, the word joiner, and Hebrew's geresh and maqaf.
_WITHIN_WORDS = r"['\u2019\u2018`\u00b4\-\u2010\u2011\u00ad_\u00b7\u2060\u05f3\u05f4\u05be][\u200c\u200d]?"
_WITHIN_NUMBERS = r"(?<=\p{N})[.,:/\u2013](?=\p{N})"
# What no cut may divide, such as “didn't”, “1998-ல்” or “3.14”. The page uses it too, so it must also be JavaScript.
WHOLE_WORD = regex.compile(
    rf"{_WRITTEN_WITHOUT_SPACES}|{WORD.pattern}(?:(?:{_WITHIN_WORDS}|{_WITHIN_NUMBERS}){WORD.pattern})*"
)


def reworded(piece: Piece, text: str) -> Piece:
    original = piece.text if piece.original is None else piece.original
    return piece._replace(text=text, original=None if text == original else original)


def checked(text: str) -> str:
    if not text.strip():
        raise InputError("A sentence cannot be left empty. To leave it out, mark it as not text.")
    return text.strip()


def _swap(row: Row, old: Sequence[Piece], new: Sequence[Piece]) -> Row:
    side = new[0].side
    spans = tuple(sorted(set(row.sides[side]) - {piece.span for piece in old} | {piece.span for piece in new}))
    row = row._replace(target=spans) if side else row._replace(source=spans)
    return row.touched()._replace(alternatives=())


@dataclass(frozen=True, kw_only=True)
class _OfSentence(Edit):
    takes_not_text = True

    side: Side
    start: int  # of the sentence


@dataclass(frozen=True, kw_only=True)
class Correct(_OfSentence):
    """Correct a sentence's text. The original is kept."""

    kind = "correct"

    text: str

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        old = desk.piece(rows[0], (self.side, self.start))
        new = reworded(old, checked(self.text))
        return (
            Change() if new == old else Change(rows, [rows[0].touched()], [old], [new], summary="Corrected a sentence")
        )


@dataclass(frozen=True, kw_only=True)
class Cut(_OfSentence):
    """Cut a sentence in two, after this many characters of its text."""

    kind = "cut"
    takes_not_text = False

    at: int

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        old = desk.piece(rows[0], (self.side, self.start))
        head, tail = old.text[: self.at].rstrip(), old.text[self.at :].lstrip()
        if not (head and tail):
            raise InputError("A cut must leave some text on each side of it.")
        in_word = any(word.start() < self.at < word.end() for word in WHOLE_WORD.finditer(old.text))
        if (in_word and not regex.match(_WRITTEN_WITHOUT_SPACES, tail)) or regex.match(r"\p{M}", old.text[self.at]):
            raise InputError("A sentence can be cut only between words.")
        original = old.text if old.original is None else old.original
        at = self.at if old.original is None else _place_in(original, old.text, self.at)
        first, second = original[:at].rstrip(), original[at:].lstrip()
        if not first or (not second and tables.pieces_at(desk.layer, [(old.side, old.end)])):
            raise InputError("That part was added by hand, and has no place of its own in the text. Cut elsewhere.")
        parts = [
            old._replace(end=old.start + len(first), text=first, original=None, label=f"{old.label}a"),
            old._replace(start=old.end - len(second), text=second, original=None, label=f"{old.label}b"),
        ]
        new = [reworded(part, text) for part, text in zip(parts, (head, tail), strict=True)]
        return Change(rows, [_swap(rows[0], [old], new)], [old], new, summary="Cut a sentence")


def _place_in(original: str, corrected: str, at: int) -> int:
    """The gap between the original's words that stands where `at` does in the corrected text."""
    # These two plain cases the page works out too, to show the cut without the server.
    head, tail = corrected[:at].rstrip(), corrected[at:].lstrip()
    if original.endswith(tail) and original[: -len(tail)][-1:].isspace():
        return len(original) - len(tail)
    if original.startswith(head) and not original[len(head) :][:1].strip():
        return len(head)
    old, new = (list(regex.finditer(r"[\w\p{M}\u200c\u200d]+|\S", text)) for text in (original, corrected))
    before = sum(word.start() < at for word in new)
    steps = SequenceMatcher(None, [word[0] for word in old], [word[0] for word in new], autojunk=False).get_opcodes()
    index = next(min(low + before - first, high) for _, low, high, first, last in steps if before <= last)
    return old[index].start() if index < len(old) else len(original)


@dataclass(frozen=True, kw_only=True)
class Join(_OfSentence):
    """Join a sentence to the next. If that is in another link, name it second in `seen`: the two links are merged."""

    kind = "join"
    takes = (1, 2)
    takes_not_text = False

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        first = desk.piece(rows[0], (self.side, self.start))
        later = desk.layer.sentences.filter(side=self.side, start__gt=self.start).order_by("start")
        second = next(iter(tables.pieces_of(later[:1])), None)
        if second is None or second.span not in rows[-1].sides[self.side]:
            raise InputError("A sentence can be joined only to the one that follows it in the text.")
        original = read_window(desk.layer.document_id, self.side, first.start, second.end)
        if not original or original != original.strip():  # one of the two was added by hand, and covers nothing
            start = first.start + len(original) - len(original.lstrip()) if original.strip() else first.start
            original = original.strip()
        else:
            start = first.start
        new = first._replace(start=start, end=start + len(original), text=original, original=None)
        if (first.original, second.original) != (None, None):
            new = reworded(new, f"{first.text} {second.text}")
        new = new._replace(label=_joined_label(first.label, second.label))
        row = rows[0] if len(rows) == 1 else inherit(rows, [merged(rows)])[0]
        return Change(
            rows, [_swap(row, [first, second], [new])], [first, second], [new], summary="Joined two sentences"
        )


def _joined_label(first: str, second: str) -> str:
    if first.endswith("a") and second == first[:-1] + "b":
        return first[:-1]
    return f"{first.split('–')[0]}–{second.split('–')[-1]}"


@dataclass(frozen=True, kw_only=True)
class AddLine(Edit):
    """Add a dropped line to one side of a link: after that side's sentences or, if it has none, where it would be.

    In that case `after` may say where: it is the start of the sentence that the line follows.
    """

    kind = "add_line"

    side: Side
    text: str
    after: int | None = None

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        previous = self._previous(desk, rows[0])
        if previous is None or tables.pieces_at(desk.layer, [(self.side, previous.end)]):
            raise InputError("There is no room for a line here. Add the words to the neighbouring sentence instead.")
        label = f"{previous.label}+"
        new = Piece(self.side, previous.end, previous.end, checked(self.text), "", label, previous.paragraph)
        row = _swap(rows[0], [], [new])
        if not rows[0].sides[self.side]:  # it had been accepted as having no counterpart
            row = row._replace(state=State.PINNED.value, how="", accepted_by_id=None, confidence=None, reasons=())
        return Change(rows, [row], [], [new], summary="Added a dropped line")

    def _previous(self, desk: Desk, row: Row) -> Piece | None:
        if not row.sides[self.side] and self.after is not None:
            return tables.pieces_at(desk.layer, [(self.side, self.after)]).get((self.side, self.after))
        if not row.sides[self.side]:
            column, size = ("place", "target_count") if self.side else ("target_place", "source_count")
            place = desk.layer.links.values_list(column, flat=True).get(key=row.key)
            earlier = desk.layer.links.filter(**{f"{column}__lt": place, f"{size}__gt": 0}).order_by(f"-{column}")
            if not (found := tables.rows_of(earlier[:1])):
                return None
            row = found[0]
        return desk.piece(row, (self.side, row.sides[self.side][-1][0]))
