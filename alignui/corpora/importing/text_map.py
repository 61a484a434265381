"""Which stretches of a text its revision still has, and where. White space counts for nothing."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from aligners.bitext import SplitText
from alignui.corpora.spans import Span


def without_spaces(text: str) -> str:
    return "".join(text.split())


class Spaceless:
    """A text without its white space. Its own offsets are called places, to tell them from those of the text."""

    def __init__(self, text: SplitText) -> None:
        self.text = text
        self.letters = without_spaces(text.content)
        self._offsets = array("I", (at for at, letter in enumerate(text.content) if not letter.isspace()))
        self.sentences = [self.places((each.start, each.end)) for each in text.sentences]
        self.edges = {edge for sentence in self.sentences for edge in sentence}

    def places(self, span: Span) -> Span:
        return bisect_left(self._offsets, span[0]), bisect_left(self._offsets, span[1])

    def span(self, places: Span) -> Span:
        return self._offsets[places[0]], self._offsets[places[1] - 1] + 1

    def has_space_before(self, place: int) -> bool:
        return not 0 < place < len(self._offsets) or self._offsets[place] > self._offsets[place - 1] + 1


class Block(NamedTuple):
    old: int
    new: int
    size: int


class TextMap:
    def __init__(self, old: SplitText, new: SplitText) -> None:
        self.old, self.new = Spaceless(old), Spaceless(new)
        self.blocks: list[Block] = []
        for block in sorted(_same_stretches(self.old, self.new)):
            last = self.blocks[-1] if self.blocks else None
            if last and (last.old + last.size, last.new + last.size) == block[:2]:
                self.blocks[-1] = last._replace(size=last.size + block.size)
            else:
                self.blocks.append(block)

    def places(self, span: Span) -> Span | None:
        """The new places of an old span that lies within unchanged sentences."""
        start, end = self.old.places(span)
        if start == end or not (number := bisect_right(self.blocks, start, key=lambda block: block.old)):
            return None
        old, new, size = self.blocks[number - 1]
        return (start - old + new, end - old + new) if end <= old + size else None


def _same_stretches(old: Spaceless, new: Spaceless) -> Iterator[Block]:
    """The beginning and the end that they share, however those are split, and the sentences that they share between."""
    sizes = len(old.letters), len(new.letters)
    shared = _shared_length(old.letters, new.letters)
    head = max((edge for edge in old.edges if edge <= shared and edge in new.edges), default=0)
    shared = _shared_length(old.letters[head:][::-1], new.letters[head:][::-1])
    tails = (sizes[0] - edge for edge in old.edges)
    tail = max((size for size in tails if size <= shared and sizes[1] - size in new.edges), default=0)
    yield from (block for block in (Block(0, 0, head), Block(sizes[0] - tail, sizes[1] - tail, tail)) if block.size)

    middles = [
        [(start, end) for start, end in text.sentences if start >= head and end <= size - tail]
        for text, size in zip((old, new), sizes, strict=True)
    ]
    before, after = (
        [text.letters[start:end] for start, end in middle] for text, middle in zip((old, new), middles, strict=True)
    )
    for was, now in _matches(before, after).items():
        yield Block(middles[0][was][0], middles[1][now][0], len(before[was]))


def _shared_length(first: str, second: str) -> int:
    return bisect_left(range(min(len(first), len(second))), True, key=lambda at: not second.startswith(first[: at + 1]))


def _matches(before: list[str], after: list[str]) -> dict[int, int]:
    """In order, so that a repeated sentence is matched with its own place; then those that moved."""
    blocks = SequenceMatcher(None, before, after).get_matching_blocks()
    matched = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    counts, numbers = (Counter(before), Counter(after)), {key: number for number, key in enumerate(after)}
    return matched | {was: numbers[key] for was, key in enumerate(before) if counts[0][key] == counts[1][key] == 1}
