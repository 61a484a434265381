"""The part of the source × target grid that a search looks at.

A corner (i, j) stands after i source sentences and j target sentences. A path goes from corner to corner.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.bitext import Bead


class Band(NamedTuple):
    """Row `top + r` holds the corners `low[r]` to `high[r]`. Paths run from the first corner to the last."""

    low: np.ndarray
    high: np.ndarray
    top: int = 0

    def shifted(self, rows: int, columns: int) -> "Band":
        """The same band, for a document that follows others whose sentences are numbered on."""
        return Band(self.low + columns, self.high + columns, self.top + rows)

    def cut(self, corners: Iterable[tuple[int, int]]) -> list["Band"]:
        """At corners that the path is known to pass, with rows counted from the top. Short pieces are searched side
        by side, in far fewer steps than one long band."""
        pieces = []
        for (top, left), (bottom, right) in pairwise([(0, self.low[0]), *corners, (len(self.low) - 1, self.high[-1])]):
            low, high = (edge[top : bottom + 1].clip(left, right) for edge in (self.low, self.high))
            pieces.append(Band(low, high, self.top + top))
        return pieces

    def widened(self, radius: int) -> "Band":
        """Between the same first and last corners."""
        rows, left, right = np.arange(len(self.low)), self.low[0], self.high[-1]
        low, high = self.low.take(rows - radius, mode="clip"), self.high.take(rows + radius, mode="clip")
        return Band(
            np.minimum(low, self.low - radius).clip(min=left),
            np.maximum(high, self.high + radius).clip(max=right),
            self.top,
        )


def whole(rows: int, columns: int) -> Band:
    return Band(np.zeros(rows + 1, dtype=np.int64), np.full(rows + 1, columns))


def diagonal(rows: int, columns: int, radius: int) -> Band:
    return through([], rows, columns, radius)


def through(corners: Iterable[tuple[int, int]] | np.ndarray, rows: int, columns: int, radius: int) -> Band:
    """Within `radius` rows or columns of the straight lines that join these corners, which never go back."""
    inner = np.array(corners if isinstance(corners, np.ndarray) else list(corners), dtype=np.int64).reshape(-1, 2)
    i, j = np.vstack([(0, 0), np.minimum(inner, (rows, columns)), (rows, columns)]).T
    steps = np.arange(rows + columns + 1)
    line_rows = np.interp(steps, i + j, i).round().astype(np.int64)
    line_columns = steps - line_rows
    each = np.arange(rows + 1)
    first = line_columns[np.searchsorted(line_rows, np.maximum(each - radius, 0))]
    last = line_columns[np.searchsorted(line_rows, each + radius, side="right") - 1]
    low = np.minimum(first, line_columns[np.searchsorted(line_rows, each)] - radius)
    high = np.maximum(last, line_columns[np.searchsorted(line_rows, each, side="right") - 1] + radius)
    return Band(np.maximum(low, 0), np.minimum(high, columns))


def around(beads: Iterable[Bead], rows: int, columns: int, radius: int) -> Band:
    """Around an earlier path, or around anchors. Links that cross the main run of them are passed over."""
    links = sorted(bead for bead in beads if bead[0] and bead[1])
    corners = []
    for place in longest_chain([target[0] for _, target in links]):
        source, target = links[place]
        corners += [(source[0], target[0]), (source[-1] + 1, target[-1] + 1)]
    return through(np.maximum.accumulate(np.array(corners).reshape(-1, 2)), rows, columns, radius)


def longest_chain(values: Iterable[int]) -> list[int]:
    """The places of a longest strictly rising subsequence."""
    tails: list[int] = []
    tail_places: list[int] = []
    before = []
    for place, value in enumerate(values):
        length = bisect_left(tails, value)
        before.append(tail_places[length - 1] if length else -1)
        tails[length : length + 1] = [value]
        tail_places[length : length + 1] = [place]
    chain = tail_places[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return chain[::-1]
