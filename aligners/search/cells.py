"""The beads that evidence is asked about: every shape, ending at each of some corners."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from aligners.ragged import owners, ranges
from aligners.search.band import Band
from aligners.search.lattice import Lattice, Shape


class Cells(NamedTuple):
    """Corners as a lattice has them, for searches that need no path."""

    rows: np.ndarray
    columns: np.ndarray
    shapes: Sequence[Shape] = ((1, 1),)


Corners = Cells | Lattice


def pairs_in(bands: Sequence[Band]) -> Cells:
    """Every pair of one source and one target sentence in the bands, row by row."""
    rows = np.concatenate([each.top + np.arange(1, len(each.low)) for each in bands])
    low = np.concatenate([np.maximum(each.low[1:], each.low[0] + 1) for each in bands])
    widths = np.maximum(np.concatenate([each.high[1:] for each in bands]) - low + 1, 0)
    return Cells(rows[owners(widths)], ranges(low, widths))


def flipped(corners: Corners) -> Cells:
    """With source and target changing places."""
    return Cells(corners.columns, corners.rows, [(b, a) for a, b in corners.shapes])


def runs(values: np.ndarray, size: int) -> np.ndarray:
    """Entry n is the sum of the `size` values before the nth."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]), np.float32)
    for back in range(min(size, len(values))):
        sums[back + 1 :] += values[: len(values) - back]
    return sums


def totals(corners: Corners, source: np.ndarray, target: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each shape in turn, the sums of a value over the two sides of its beads."""
    for a, b in corners.shapes:
        yield runs(source, a).take(corners.rows), runs(target, b).take(corners.columns)
