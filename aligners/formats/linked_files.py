"""Beads and ladders are only numbers, so each document is written with its two texts, a sentence to a line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from aligners.bitext import Link
from aligners.formats import write_files
from aligners.formats.base import Export, Pair, encoded, one_line
from aligners.formats.zips import safe_name


class Linked(NamedTuple):
    title: str
    sides: list[list[str]]
    links: Sequence[Link]


class UniqueNames:
    """Titles may repeat; the names by which files tell documents apart may not."""

    def __init__(self) -> None:
        self.taken: dict[str, int] = {}

    def __call__(self, wanted: str) -> str:
        name = wanted
        while name.casefold() in self.taken:
            self.taken[wanted.casefold()] += 1
            name = f"{wanted} ({self.taken[wanted.casefold()]})"
        self.taken[name.casefold()] = 1
        return name


def document_files(
    format_name: str, documents: Iterable[Linked], langs: tuple[str, str]
) -> Iterator[tuple[str, Iterator[bytes]]]:
    unique = UniqueNames()
    for title, sides, links in documents:
        name = unique(safe_name(title))
        if format_name == "ladder":
            sides, links = _in_link_order(sides, links)
        for lang, lines in zip(langs, sides, strict=True):
            yield f"{name}.{lang}", encoded(one_line(line) + "\n" for line in lines)
        pairs = (Pair("", "", name, link.bead, link.confidence) for link in links)
        for suffix, chunks in write_files(format_name, Export(pairs, langs)).items():
            yield name + suffix, chunks


def _in_link_order(sides: list[list[str]], links: Sequence[Link]) -> tuple[list[list[str]], list[Link]]:
    """A ladder can neither cross nor skip, so its texts hold only the linked sentences, in the order of the links."""
    source: list[str] = []
    target: list[str] = []
    renumbered = []
    for link in links:
        starts = len(source), len(target)
        source += [sides[0][number] for number in link.source]
        target += [sides[1][number] for number in link.target]
        renumbered.append(Link(tuple(range(starts[0], len(source))), tuple(range(starts[1], len(target)))))
    return [source, target], renumbered
