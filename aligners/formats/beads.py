"""One link a line, as sentence numbers from 0 with an optional confidence: `[0, 1]:[2]:0.97`."""

import re
from collections.abc import Iterator

from aligners.bitext import Link
from aligners.errors import InputError
from aligners.formats.base import Export, File, encoded

_NUMBERS = r"\[\s*((?:\d{1,9}(?:[,\s]+\d{1,9})*)?)[,\s]*\]"
_BEAD = re.compile(rf"{_NUMBERS}\s*:\s*{_NUMBERS}(?:\s*:\s*(-?\d*[.,]?\d+(?:[eE][-+]?\d+)?))?")


def read_links(file: File) -> list[Link]:
    links = []
    for number, line in enumerate(map(str.strip, file.lines()), 1):
        if not line or line.startswith("#"):
            continue
        if not (bead := _BEAD.fullmatch(line)):
            raise InputError(f"Line {number}, “{line[:40]}”, is not a bead such as [0, 1]:[2].")
        source, target = (tuple(sorted(set(map(int, side.replace(",", " ").split())))) for side in bead.groups()[:2])
        if source or target:
            links.append(Link(source, target, float(bead[3].replace(",", ".")) if bead[3] else None))
    return links


def write(export: Export) -> Iterator[bytes]:
    yield from encoded(
        f"{list(pair.bead[0])}:{list(pair.bead[1])}{'' if pair.confidence is None else f':{pair.confidence:.2f}'}\n"
        for pair in export.pairs
    )
