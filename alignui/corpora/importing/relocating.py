"""Where a layer's sentences stand in a revision of their text, with their cuts, joins, corrections and added lines."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from alignui.corpora.importing.text_map import TextMap, without_spaces
from alignui.corpora.spans import Span
from alignui.editor.layers import cut_text, piece_at
from alignui.editor.rows import Piece

_NEARBY = 5_000
_WITHIN_A_WORD = regex.compile(r"[\w\p{M}\u200c\u200d]{2}")


def relocate(pieces: Sequence[Piece], texts: TextMap) -> dict[Span, Piece]:
    """By its old span, each of one side's sorted pieces that the revision still has, as imported or as corrected."""
    found = _Search(pieces, texts).run()
    moved = {
        pieces[number].span: _at(pieces[number], texts.new.span(places), texts) for number, places in found.items()
    }
    return moved | _added_lines(pieces, moved, texts)


class _Gap(NamedTuple):
    start: int
    end: int
    shift: int  # by how much its neighbour has moved


class _Search:
    """Finds each piece's places in the new text, by the piece's number."""

    def __init__(self, pieces: Sequence[Piece], texts: TextMap) -> None:
        self.pieces, self.texts = pieces, texts
        self.old_places = [texts.old.places(piece.span) for piece in pieces]
        self.found: dict[int, Span] = {}
        self.taken = bytearray(len(texts.new.letters))

    def run(self) -> dict[int, Span]:
        for number, piece in enumerate(self.pieces):
            if places := self.texts.places(piece.span):
                self._take(number, places)
        for number in list(self.found):
            self._take_in_correction(number)
        # The rest lie in sentences that changed. Each is looked for beside a neighbour that has been found.
        for step in (1, -1):
            gap = None
            neighbour = None
            for number in range(len(self.pieces))[::step]:
                if number not in self.found:
                    gap = gap or self._gap(neighbour, step)
                    if places := self._within(gap, number):
                        self._take(number, places)
                if number in self.found:
                    neighbour, gap = number, None
        return self.found

    def _take(self, number: int, places: Span) -> None:
        self.found[number] = places
        self.taken[places[0] : places[1]] = b"\1" * (places[1] - places[0])

    def _take_in_correction(self, number: int) -> None:
        """Words that a person put before or after a sentence may now stand there in the text itself."""
        piece, (start, end) = self.pieces[number], self.found[number]
        text = without_spaces(piece.text)
        if piece.original and 0 <= (before := text.find(without_spaces(piece.original))) <= start:
            low, high = start - before, start - before + len(text)
            is_free = 1 not in self.taken[low:start] and 1 not in self.taken[end:high]
            if is_free and self.texts.new.letters[low:high] == text and self._is_whole(number, (low, high)):
                self._take(number, (low, high))

    def _gap(self, neighbour: int | None, step: int) -> _Gap:
        """The untaken text after the neighbour or, with a `step` of -1, before it."""
        size = len(self.taken)
        if step > 0:
            was, now = (0, 0) if neighbour is None else (self.old_places[neighbour][1], self.found[neighbour][1])
            return _Gap(now, self.taken.find(1, now) % (size + 1), now - was)  # -1, for none, becomes the end
        if neighbour is None:
            was, now = len(self.texts.old.letters), size
        else:
            was, now = self.old_places[neighbour][0], self.found[neighbour][0]
        return _Gap(self.taken.rfind(1, 0, now) + 1, now, now - was)

    def _within(self, gap: _Gap, number: int) -> Span | None:
        piece, letters = self.pieces[number], self.texts.new.letters
        expected = self.old_places[number][0] + gap.shift
        low = max(gap.start, expected - _NEARBY)
        high = min(gap.end, max(expected, low) + _NEARBY + len(piece.text) + len(piece.original or ""))
        for text in filter(None, (piece.text, piece.original)):
            whole = [
                each for each in _occurrences(without_spaces(text), letters, low, high) if self._is_whole(number, each)
            ]
            if whole:
                return min(whole, key=lambda places: abs(places[0] - expected))
        return None

    def _is_whole(self, number: int, places: Span) -> bool:
        """Words that have become part of a longer sentence are not the sentence that they were."""
        new = self.texts.new
        for edge, place in enumerate(places):
            if place in new.edges or self._meets_its_neighbour(number, edge, place):
                continue
            was_cut = self.old_places[number][edge] not in self.texts.old.edges
            if not was_cut or (not new.has_space_before(place) and _WITHIN_A_WORD.match(new.letters, place - 1)):
                return False
        return True

    def _meets_its_neighbour(self, number: int, edge: int, place: int) -> bool:
        """Then only the splitting has changed, as when a line break is lost."""
        letters = self.texts.new.letters
        for other in self.pieces[number + 1 : number + 3] if edge else self.pieces[max(number - 2, 0) : number][::-1]:
            for text in map(without_spaces, filter(None, (other.text, other.original))):
                if letters.startswith(text, place) if edge else letters.endswith(text, 0, place):
                    return True
            if other.end > other.start:
                break
        return False


def _occurrences(text: str, letters: str, low: int, high: int) -> Iterator[Span]:
    while (low := letters.find(text, low, high) + 1) > 0:
        yield low - 1, low - 1 + len(text)


def _at(piece: Piece, span: Span, texts: TextMap) -> Piece:
    new = piece_at(piece.side, texts.new.text, span)
    new = new._replace(label=_renumbered(piece, new.label, texts))
    # A correction stays while the new text has the fault that it mended.
    has_fault = piece.original is not None and without_spaces(piece.original) == without_spaces(new.text)
    return new._replace(text=piece.text, original=new.text) if has_fault and new.text != piece.text else new


def _renumbered(piece: Piece, label: str, texts: TextMap) -> str:
    """A piece that lies in the first split as it did keeps the letters that people's cuts gave it: 3ab becomes 4ab."""
    plain = piece_at(piece.side, texts.old.text, piece.span).label
    if piece.start == piece.end:
        return label
    shift = int(re.split(r"\D", label)[0]) - int(re.split(r"\D", plain)[0])

    def shifted(old: str) -> str:
        return re.sub(r"\d+", lambda number: str(int(number[0]) + shift), old)

    return shifted(piece.label) if shifted(plain) == label else label


def _added_lines(pieces: Sequence[Piece], moved: dict[Span, Piece], texts: TextMap) -> dict[Span, Piece]:
    """A line that a person added covers no text. It stands where another sentence ends, and no other starts."""
    lines = [number for number, piece in enumerate(pieces) if piece.start == piece.end and piece.span not in moved]
    if not lines:
        return {}
    labels = {piece.span: piece.label for piece in moved.values()}
    sentences = list(cut_text(pieces[0].side, texts.new.text, sorted(labels)))
    starts = {piece.start for piece in sentences}
    with_room = [piece for piece in sentences if piece.end not in starts]
    survivors = [number for number, piece in enumerate(pieces) if piece.span in moved]
    wanted = []
    for number in lines:
        rank = bisect_left(survivors, number)
        if rank and survivors[rank - 1] == number - 1:
            wanted.append((False, number, moved[pieces[number - 1].span].end))
        else:  # the sentence that it followed has changed, so it keeps to the one after it
            after = moved[pieces[survivors[rank]].span].start if rank < len(survivors) else len(texts.new.text.content)
            wanted.append((True, number, after))
    placed = {}
    for _, number, offset in sorted(wanted)[: len(with_room)]:
        line = pieces[number]
        previous = with_room.pop(max(bisect_left(with_room, offset + 1, key=lambda piece: piece.end) - 1, 0))
        label = f"{labels.get(previous.span, previous.label)}+"
        placed[line.span] = line._replace(
            start=previous.end, end=previous.end, label=label, paragraph=previous.paragraph
        )
    return placed
