"""Word links as text. Pharaoh has a line for each pair and counts from 0; NAACL has a line for each link, from 1."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import File, naming
from aligners.words.grid import Pair, WordLink
from aligners.words.tokens import tokens

_PHARAOH = re.compile(r"(\d{1,9})([-–s?p])(\d{1,9})(?:-([sp]))?", re.IGNORECASE)
_NAACL = re.compile(r"(\d{1,9}) (\d{1,9}) (\d{1,9})(?: ([sp]))?(?: [\d.]+)?", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,;]+")


class Alignment(NamedTuple):
    """One pair's word links. No link is both sure and possible."""

    sure: frozenset[WordLink] = frozenset()
    possible: frozenset[WordLink] = frozenset()

    @classmethod
    def of(cls, sure: Iterable[WordLink], possible: Iterable[WordLink] = ()) -> "Alignment":
        certain = frozenset(sure)
        return cls(certain, frozenset(possible) - certain)

    @property
    def links(self) -> frozenset[WordLink]:
        return self.sure | self.possible

    def check(self, source_length: int, target_length: int) -> None:
        for i, j in sorted(self.links):
            if not (0 <= i < source_length and 0 <= j < target_length):
                raise InputError(
                    f"The link {i}-{j} points outside a pair of {source_length} and {target_length} words. "
                    "Words count from 0, source first, and each punctuation mark is a word."
                )


def to_pharaoh(alignment: Alignment) -> str:
    return " ".join(f"{i}{'-' if (i, j) in alignment.sure else '?'}{j}" for i, j in sorted(alignment.links))


def from_pharaoh(line: str) -> Alignment:
    sure: list[WordLink] = []
    possible: list[WordLink] = []
    for item in _fields(line):
        if not (found := _PHARAOH.fullmatch(item)):
            raise InputError(f"“{item[:30]}” is not a word link. Write 0-1 for a sure link and 0?1 for a possible one.")
        (possible if (found[4] or found[2]) in "?pP" else sure).append((int(found[1]), int(found[3])))
    return Alignment.of(sure, possible)


def write_pharaoh(alignments: Iterable[Alignment]) -> Iterator[str]:
    return (to_pharaoh(alignment) + "\n" for alignment in alignments)


def write_naacl(alignments: Iterable[Alignment]) -> Iterator[str]:
    for number, alignment in enumerate(alignments, 1):
        for i, j in sorted(alignment.links):
            yield f"{number} {i + 1} {j + 1} {'S' if (i, j) in alignment.sure else 'P'}\n"


WRITERS: Mapping[str, Callable[[Iterable[Alignment]], Iterator[str]]] = {"pharaoh": write_pharaoh, "naacl": write_naacl}


def read_pairs(source: File, target: File, *, presplit: bool) -> list[Pair]:
    """The words of two line-parallel files."""
    sides = []
    for file in (source, target):
        with naming(file.name):
            if not file.data.strip():
                raise InputError("The file is empty.")
            sides.append([line.split() if presplit else tokens(line) for line in file.lines()])
    for longer, shorter in (sides, sides[::-1]):
        while len(longer) > len(shorter) and not longer[-1]:
            longer.pop()
    if len(sides[0]) != len(sides[1]):
        raise InputError(
            f"{source.name} has {len(sides[0]):,} lines and {target.name} has {len(sides[1]):,}. "
            "Each line must translate the same line of the other file: align the sentences first."
        )
    return list(zip(*sides, strict=True))


def read_links(lines: Sequence[str]) -> dict[int, Alignment]:
    """A file in either format, by the number of the pair (from 0). Nothing is known of a pair with no line or link."""
    first = next((fields for fields in map(_fields, lines) if fields), [""])
    naacl = first[0].isdecimal()
    found: dict[int, tuple[set[WordLink], set[WordLink]]] = {}
    for number, line in enumerate(lines):
        if _fields(line):
            with naming(f"Line {number + 1:,}"):
                pair, alignment = _from_naacl(line) if naacl else (number, from_pharaoh(line))
            sure, possible = found.setdefault(pair, (set(), set()))
            sure |= alignment.sure
            possible |= alignment.possible
    if not found:
        raise InputError("There are no word links in this file.")
    return {pair: Alignment.of(*links) for pair, links in sorted(found.items())}


def _from_naacl(line: str) -> tuple[int, Alignment]:
    found = _NAACL.fullmatch(" ".join(_fields(line)))
    if not found or not int(found[1]):
        raise InputError(f"“{line[:30]}” is not a NAACL link. Write the pair and the two words, from 1: “7 1 2 S”.")
    pair, i, j = (int(number) - 1 for number in found.group(1, 2, 3))
    links = [(i, j)] if min(i, j) >= 0 else []  # word 0 is NULL
    return pair, Alignment.of((), links) if found[4] in ("p", "P") else Alignment.of(links)


def _fields(line: str) -> list[str]:
    return [field for field in _SEPARATORS.split(line) if field]
