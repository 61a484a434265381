"""What the line breaks of plain text mean: a new paragraph, a new sentence or only the right margin."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aligners.bitext import Kind
from aligners.text.boundaries import CLOSERS, STOPS

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_LIST_ITEM = re.compile(r"(?:[-*•●▪]|\(?\d{1,3}[.)]|\([a-z]{1,3}\))\s")
_WIDEST_MARGIN = 135
_NARROWEST_MARGIN = 30


class Passage(NamedTuple):
    """A stretch of text that no sentence runs out of."""

    start: int
    end: int
    paragraph: int
    kind: Kind = "text"


def lines_of(content: str) -> list[Passage]:
    """The lines that are not blank. Blank ones part the paragraphs."""
    lines: list[Passage] = []
    paragraph = 0
    for line in _LINE.finditer(content):
        if lines and content.count("\n", lines[-1].end, line.start()) > 1:
            paragraph += 1
        lines.append(Passage(line.start(), line.end(), paragraph))
    return lines


def is_closed(line: str) -> bool:
    return line.rstrip(CLOSERS + " \u200b\u200c\u200d").endswith((*STOPS, ":", ":-"))


def runs_on(line: str, next_line: str, margin: int) -> bool:
    """Whether the margin broke a line: the next word would not have fitted, give or take a proportional font."""
    needed = len(line) + 1 + len(next_line.split(maxsplit=1)[0])
    if is_closed(line):
        return needed > 0.9 * margin and not _LIST_ITEM.match(next_line)
    return needed > 0.7 * margin or next_line[0].islower()


def passages_of(content: str) -> list[Passage]:
    """Lines, with those that a right margin broke put together again."""
    lines = lines_of(content)
    margin = _margin(content, lines)
    return list(_unwrapped(content, lines, margin)) if margin else lines


def _margin(content: str, lines: list[Passage]) -> int:
    """The width at which the text is hard-wrapped, or 0."""
    inner = [line for line, after in pairwise(lines) if line.paragraph == after.paragraph]
    if not inner:
        return 0
    widths = sorted(line.end - line.start for line in lines)
    margin = widths[len(widths) * 19 // 20]
    if not _NARROWEST_MARGIN <= margin <= _WIDEST_MARGIN:
        return 0
    full = [line for line in inner if line.end - line.start >= 0.7 * margin]
    broken = sum(not is_closed(content[line.start : line.end]) for line in full)
    # Headlines, verse and word lists have no stops at all, and no lines to put together.
    has_sentences = any(is_closed(content[line.start : line.end]) for line in lines)
    # Short sentences often end at the margin by chance, but then nearly every line is full.
    needed = 0.2 if len(full) > max(4, 0.85 * len(inner)) else 0.5
    return margin if has_sentences and len(full) >= 0.4 * len(inner) and broken > needed * len(full) else 0


def _unwrapped(content: str, lines: list[Passage], margin: int) -> Iterator[Passage]:
    start, paragraph = lines[0].start, 0
    for line, after in pairwise(lines):
        text, next_text = content[line.start : line.end], content[after.start : after.end]
        if line.paragraph != after.paragraph or not runs_on(text, next_text, margin):
            yield Passage(start, line.end, paragraph)
            start, paragraph = after.start, paragraph + 1
    yield Passage(start, lines[-1].end, paragraph)
