"""Find pairs of text in a document, whatever became of their spaces, joiners and sentence boundaries."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache

from aligners.bitext import Bitext, Sentence
from aligners.errors import InputError
from aligners.formats.base import Pair
from alignui.corpora.spans import Span, SpanLink

_HUNALIGN_JOINT = "~~~"
_OPENING = 12  # letters, by which a sentence is looked up


@cache
def _letters(character: str) -> str:
    ignored = character.isspace() or unicodedata.category(character) == "Cf"
    return "" if ignored else unicodedata.normalize("NFD", character)


class _Side:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.offsets: list[int] = []  # into the text, of each letter
        self.starts = [0]  # among the letters, of each sentence
        letters = []
        for sentence in sentences:
            for offset, each in enumerate(map(_letters, sentence.text), sentence.start):
                letters.append(each)
                self.offsets += [offset] * len(each)
            self.starts.append(len(self.offsets))
        self.letters = "".join(letters)
        self.taken = bytearray(len(self.letters))
        self.boundaries = set(self.starts)
        self.by_opening: dict[str, list[int]] = {}
        for start, end in zip(self.starts, self.starts[1:], strict=False):
            self.by_opening.setdefault(self.letters[start : min(start + _OPENING, end)], []).append(start)
        self.reached = 0

    def find(self, text: str) -> tuple[Span, ...] | None:
        wanted = "".join(map(_letters, text.replace(_HUNALIGN_JOINT, "")))
        spans: list[Span] = []
        while wanted:
            if not (found := self._whole(wanted) or self._first_sentence(wanted)):
                return None
            start, end = found
            self.taken[start:end] = b"\1" * (end - start)
            spans += self._spans(start, end)
            wanted, self.reached = wanted[end - start :], end
        return tuple(sorted(spans))

    def _whole(self, wanted: str) -> Span | None:
        """Of repeated text, an unused copy: whole sentences before parts of them, and the next before any other."""
        places = [start for start in self._openings(wanted) if self.letters.startswith(wanted, start)]
        places = [start for start in places if start + len(wanted) in self.boundaries]
        if not places:
            start = self.letters.find(wanted, self.reached)
            places = [start if start >= 0 else self.letters.find(wanted)]
        start = self._likeliest(places)
        return (start, start + len(wanted)) if start >= 0 else None

    def _first_sentence(self, wanted: str) -> Span | None:
        """For a side whose sentences do not stand together in the text."""
        ends = {start: self.starts[bisect_left(self.starts, start + 1)] for start in self._openings(wanted)}
        places = [start for start, end in ends.items() if wanted.startswith(self.letters[start:end])]
        return (start := self._likeliest(places), ends[start]) if places else None

    def _openings(self, wanted: str) -> list[int]:
        lengths = range(1, min(len(wanted), _OPENING) + 1)
        return [start for length in lengths for start in self.by_opening.get(wanted[:length], ())]

    def _likeliest(self, places: Sequence[int]) -> int:
        return min(places, key=lambda start: (start < 0 or self.taken[start], start < self.reached, start))

    def _spans(self, start: int, end: int) -> Iterable[Span]:
        for number in range(bisect_left(self.starts, start + 1) - 1, bisect_left(self.starts, end)):
            sentence, first, last = self.sentences[number], self.starts[number], self.starts[number + 1]
            yield (
                sentence.start if start <= first else self.offsets[start],
                sentence.end if end >= last else self.offsets[end - 1] + 1,
            )


def locate_pairs(pairs: Iterable[Pair], bitext: Bitext) -> list[SpanLink]:
    """A pair that cannot be found is refused: leaving it out would raise the aligner's precision."""
    sides = _Side(bitext.source), _Side(bitext.target)
    links = []
    for number, pair in enumerate(pairs, 1):
        found = []
        for name, side, text in zip(("source", "target"), sides, (pair.source, pair.target), strict=True):
            if (spans := side.find(text)) is None:
                raise InputError(
                    f"The {name} side of pair {number:,}, “{text[:40]}”, is not in the document as it was imported. "
                    "Run the aligner on the sentences downloaded from this page."
                )
            found.append(spans)
        if any(found):
            links.append(SpanLink(found[0], found[1]))
    return links
