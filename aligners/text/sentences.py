"""From a text to its sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from aligners.bitext import Kind, Sentence, SplitText
from aligners.text.boundaries import Boundaries
from aligners.text.languages import get_language
from aligners.text.paragraphs import Passage, lines_of, passages_of


class Block(NamedTuple):
    """A paragraph, heading, list item or caption of a file that marks them. A line break in it ends a sentence."""

    text: str
    kind: Kind = "text"
    links: Sequence[tuple[int, str]] = ()  # each hyperlink's offset in `text`, and its target


def split_text(content: str, lang: str, *, presplit: bool = False, abbreviations: Iterable[str] = ()) -> SplitText:
    """Split plain text: running, hard-wrapped or a sentence a line.

    With `presplit` each line that is not blank is one sentence; `line_numbers` says which. The content comes back
    with plain line ends, and with spaces where the right margin broke a line.
    """
    boundaries = Boundaries(get_language(lang).code, abbreviations)
    content = content.replace("\r\n", "\n").replace("\r", "\n")
    if presplit:
        return SplitText(content, list(_sentences(content, lines_of(content), None)))
    passages = passages_of(content)
    content = _without_margin_breaks(content, passages)
    sentences = list(_sentences(content, passages, boundaries))
    if passages and passages[-1].paragraph == 0 and len(sentences) > 1.3 * len(passages):
        # No blank lines, and lines of several sentences: each line is a paragraph.
        starts = [passage.start for passage in passages]
        sentences = [Sentence(text, start, end, bisect_right(starts, start) - 1) for text, start, end, *_ in sentences]
    return SplitText(content, sentences)


def split_blocks(
    blocks: Iterable[Block], lang: str, *, presplit: bool = False, abbreviations: Iterable[str] = ()
) -> SplitText:
    boundaries = Boundaries(get_language(lang).code, abbreviations)
    texts: list[str] = []
    passages: list[Passage] = []
    links: list[tuple[int, str]] = []
    offset = 0
    for block in blocks:
        if lines := lines_of(block.text):
            passages += [Passage(offset + line.start, offset + line.end, len(texts), block.kind) for line in lines]
            links += [(offset + position, target) for position, target in block.links]
            texts.append(block.text)
            offset += len(block.text) + 2
    content = "\n\n".join(texts)
    sentences = list(_sentences(content, passages, None if presplit else boundaries))
    ends = [sentence.end for sentence in sentences]
    targets: dict[int, list[str]] = {}
    for position, target in links:
        targets.setdefault(min(bisect_right(ends, position), len(ends) - 1), []).append(target)
    for number, markup in targets.items():
        sentences[number] = sentences[number]._replace(markup=tuple(markup))
    return SplitText(content, sentences)


def line_numbers(text: SplitText) -> list[int]:
    """The line on which each sentence starts, from 0."""
    numbers, line, seen = [], 0, 0
    for sentence in text.sentences:
        line += text.content.count("\n", seen, sentence.start)
        seen = sentence.start
        numbers.append(line)
    return numbers


def _without_margin_breaks(content: str, passages: Sequence[Passage]) -> str:
    pieces, done = [], 0
    for start, end, *_ in passages:
        if content.find("\n", start, end) >= 0:
            pieces += [content[done:start], content[start:end].replace("\n", " ")]
            done = end
    return "".join([*pieces, content[done:]])


def _sentences(content: str, passages: Iterable[Passage], boundaries: Boundaries | None) -> Iterator[Sentence]:
    for offset, passage_end, paragraph, kind in passages:
        passage = content[offset:passage_end]
        start = 0
        for end in boundaries.ends(passage) if boundaries else [len(passage)]:
            if text := passage[start:end].lstrip():
                yield Sentence(text, offset + end - len(text), offset + end, paragraph, kind)
            start = end
