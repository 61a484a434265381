"""What readers and writers take and give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aligners.bitext import Bead
from aligners.errors import InputError
from aligners.formats import limits
from aligners.methods.base import Progress, quietly

# Tabs, and whatever any program takes for a line break.
_BREAK = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]+")


class IllegibleError(InputError):
    """Pictures of pages that do not read as the language they are said to be in."""


class File(NamedTuple):
    name: str  # with its folders, parted by /
    data: bytes

    @classmethod
    def at(cls, path: Path | str) -> "File":
        return cls(Path(path).as_posix(), Path(path).read_bytes())

    def encoding(self) -> str:
        import chardet

        found = chardet.detect(self.data, max_bytes=len(self.data) + 1, encoding_era=chardet.EncodingEra.MODERN_WEB)
        if not found["encoding"]:
            raise InputError("This is a binary file, not text. Save it as plain text (UTF-8) or as a Word file.")
        return found["encoding"].lower()

    def text(self) -> str:
        """The file's characters, with plain line ends."""
        try:
            content = self.data.decode(self.encoding())
        except UnicodeDecodeError as error:
            raise InputError(
                f"The text is damaged at byte {error.start:,}, or typed in a font from before Unicode. "
                "Save it again as UTF-8, after converting any such font."
            ) from None
        if max(content.count("\n"), content.count("\r")) > limits.LINES:
            raise InputError(f"It has more than {limits.LINES:,} lines, which is the limit. Divide it into parts.")
        if "\0" in content:
            raise InputError("This file holds binary data among its text. Save it again as plain text (UTF-8).")
        return content.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")

    def lines(self) -> list[str]:
        return self.text().removesuffix("\n").split("\n")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Say which file a complaint is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


@dataclass(frozen=True, slots=True)
class Reading:
    """How to read one side."""

    lang: str
    presplit: bool = False
    abbreviations: Sequence[str] = ()
    progress: Progress = quietly


class Pair(NamedTuple):
    """A link with its text. Either side may be empty."""

    source: str
    target: str
    document: str = ""
    bead: Bead = ((), ())
    confidence: float | None = None
    details: Sequence[object] = ()  # a value for each of the export's `columns`


@dataclass(frozen=True, slots=True)
class Export:
    pairs: Iterable[Pair]  # gone through once
    langs: tuple[str, str]
    one_sided: bool = False  # whether formats that hold text also write sentences with no counterpart
    columns: Sequence[str] = ()  # what the pairs' details are

    def rows(self) -> Iterator[Pair]:
        return (pair for pair in self.pairs if self.one_sided or (pair.source and pair.target))

    def table(self, *, header: bool = True) -> Iterator[Sequence[object]]:
        if header:
            yield *self.langs, *self.columns
        yield from ((pair.source, pair.target, *pair.details) for pair in self.rows())

    def details_of(self, pair: Pair) -> dict[str, object]:
        """For formats that name the document whether or not it is among the columns."""
        return {"document": pair.document, **dict(zip(self.columns, pair.details, strict=False))}


def one_line(text: str) -> str:
    return _BREAK.sub(" ", text)


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    """UTF-8, in chunks large enough to stream quickly."""
    pieces = iter(pieces)
    while batch := list(islice(pieces, 500)):
        yield "".join(batch).encode()
