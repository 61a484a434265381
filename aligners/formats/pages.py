"""From printed pages to running text: no page numbers or running heads, and no line ends within a paragraph."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from aligners.errors import InputError
from aligners.formats import limits
from aligners.text.paragraphs import is_closed, runs_on
from aligners.text.sentences import Block

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(\d{1,4}|[ivx]{1,5})[-–—\]) ]*")
_DIGITS = re.compile(r"\d+")


def check_count(count: int) -> None:
    if count > limits.PAGES:
        raise InputError(f"It has {count:,} pages, and the limit is {limits.PAGES:,}. Divide it into parts.")


def paragraphs_of(pages: Sequence[str]) -> Iterator[Block]:
    paragraph: list[str] = []
    before, margin = "", 0
    for lines in _without_furniture([page.strip().split("\n") for page in pages]):
        widths = sorted(len(line.strip()) for line in lines)
        after_gap = False
        for line in map(str.strip, lines):
            if not line:
                after_gap = True
                continue
            if before and (not runs_on(before, line, margin) or (after_gap and is_closed(before))):
                yield Block("".join(paragraph))
                paragraph = []
            elif before.endswith("-") and before[-2:-1].isalpha() and line[0].islower():
                paragraph[-1] = before[:-1]
            elif before:
                paragraph.append(" ")
            paragraph.append(line)
            before, margin, after_gap = line, widths[len(widths) * 9 // 10], False
    yield Block("".join(paragraph))


def _without_furniture(pages: list[list[str]]) -> Iterator[list[str]]:
    def pattern(line: str) -> str:
        return _DIGITS.sub("", line).strip()

    edges = Counter(edge for lines in pages for edge in {pattern(lines[0]), pattern(lines[-1])})
    for lines in pages:
        for edge in (0, -1):
            line = lines[edge].strip() if lines else ""
            is_running_head = edges[pattern(line)] >= max(3, len(pages) / 3) and not is_closed(line)
            if lines and (_PAGE_NUMBER.fullmatch(line) or is_running_head):
                del lines[edge]
        yield "\n".join(lines).strip().split("\n")
