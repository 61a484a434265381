"""Two texts that belong together, as files give them and take them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from aligners.bitext import Bitext, Link, SplitText
from aligners.errors import InputError
from aligners.formats import format_of
from aligners.formats.base import File, Pair, Reading
from aligners.formats.texts import read_text
from aligners.text.sentences import line_numbers


@dataclass
class Document:
    title: str
    source: SplitText
    target: SplitText
    # What beads call each side's sentences: their lines, if the file has one on each, and else 0, 1, 2…
    numbers: Sequence[Sequence[int]] = ()
    links: list[Link] = field(default_factory=list)  # those that the file came with
    notes: list[str] = field(default_factory=list)  # what the reader did that the user should know
    pivot: SplitText | None = None

    def __post_init__(self) -> None:
        self.numbers = self.numbers or [range(len(side.sentences)) for side in (self.source, self.target)]

    def bitext(self, langs: tuple[str, str]) -> Bitext:
        return Bitext(self.source.sentences, self.target.sentences, langs)

    def flipped(self) -> "Document":
        links = [Link(link.target, link.source, link.confidence) for link in self.links]
        return replace(self, source=self.target, target=self.source, numbers=self.numbers[::-1], links=links)

    def pairs(self, links: Iterable[Link]) -> Iterator[Pair]:
        """Links with their text, numbered as in the files."""
        source, target = self.source.sentences, self.target.sentences
        for link in links:
            yield Pair(
                " ".join([source[n].text for n in link.source]),
                " ".join([target[n].text for n in link.target]),
                self.title,
                (tuple(self.numbers[0][n] for n in link.source), tuple(self.numbers[1][n] for n in link.target)),
                link.confidence,
            )

    def renumbered(self, links: Iterable[Link]) -> list[Link]:
        """Links that are numbered as in the files, by sentence instead. Blank lines and other articles drop out."""
        if all(side[-1] == len(side) - 1 for side in self.numbers if side):  # no line is skipped
            links = list(links)
            sizes = list(map(len, self.numbers))
            if all(max(link.source, default=0) < sizes[0] and max(link.target, default=0) < sizes[1] for link in links):
                return [link for link in links if link.source or link.target]
        source, target = ({number: n for n, number in enumerate(side)} for side in self.numbers)
        found = (
            Link(
                tuple(source[n] for n in link.source if n in source),
                tuple(target[n] for n in link.target if n in target),
                link.confidence,
            )
            for link in links
        )
        return [link for link in found if link.source or link.target]


def read_documents(title: str, files: Sequence[File], readings: Sequence[Reading]) -> list[Document]:
    """The document in a source file and a target file; of two .snt files, each article."""
    source, target = (read_text(file, reading) for file, reading in zip(files, readings, strict=True))
    if any(format_of(file.name).name != "snt" for file in files):
        numbers = [
            line_numbers(text) if reading.presplit and format_of(file.name).name == "plain" else range(len(text[1]))
            for text, file, reading in zip((source, target), files, readings, strict=True)
        ]
        return [Document(title, source, target, numbers)]
    sources, targets = list(_articles(source)), list(_articles(target))
    if len(sources) != len(targets):
        raise InputError(
            f"{files[0].name} has {len(sources)} articles and {files[1].name} has {len(targets)}. "
            "Both need the same articles in the same order, with a blank line between them."
        )
    return [
        Document(f"{title} {number}" if len(sources) > 1 else title, left[0], right[0], (left[1], right[1]))
        for number, (left, right) in enumerate(zip(sources, targets, strict=True), 1)
    ]


def _articles(text: SplitText) -> Iterator[tuple[SplitText, Sequence[int]]]:
    numbered = zip(text.sentences, line_numbers(text), strict=True)
    for _, group in groupby(numbered, key=lambda entry: entry[0].paragraph):
        sentences, lines = zip(*group, strict=True)
        offset = sentences[0].start
        moved = [each._replace(start=each.start - offset, end=each.end - offset, paragraph=0) for each in sentences]
        yield SplitText(text.content[offset : sentences[-1].end], moved), lines
