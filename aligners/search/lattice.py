"""The banded lattice that every in-order method searches: the best path, and the posterior of each bead.

The caller gives `scores[k, c]`, the log weight of the bead of shape k that ends at corner c. With (a, b) for
`shapes[k]`, that bead joins the source sentences `rows[c] - a` to `rows[c] - 1` and the target sentences
`columns[c] - b` to `columns[c] - 1`. Scores of beads that begin outside the band are ignored; -inf forbids a bead.

Corners are kept in order of their distance from the start of their band, so that one numpy step advances a whole
anti-diagonal of every band at once. Time and memory grow with the number of corners.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np

from aligners.bitext import Bead, Link
from aligners.ragged import offsets, owners, ranges
from aligners.search.band import Band

Shape = tuple[int, int]
Join = Callable[[np.ndarray], np.ndarray]

FORBIDDEN = -1e30
LAST_RESORT = -1e5  # a sentence can always go unlinked, so there is always a path
PULL = 10.0  # a fixed link draws the path to it, but cannot drag it far: it may be a moved sentence


class Lattice:
    def __init__(self, bands: Band | Sequence[Band], shapes: Sequence[Shape]) -> None:
        """Several bands are searched side by side, each from its own first corner to its last."""
        bands = [bands] if isinstance(bands, Band) else bands
        self.shapes = list(shapes)
        self.gaps = [self.shapes.index((1, 0)), self.shapes.index((0, 1))]
        heights = np.array([len(band.low) for band in bands])
        low, high = np.concatenate([band.low for band in bands]), np.concatenate([band.high for band in bands])
        band_lines, widths = offsets(heights), high - low + 1
        line_starts, line = offsets(widths), owners(widths)
        depth = ranges(np.zeros_like(heights), heights)[line]
        band = owners(heights)[line]
        columns = ranges(low, widths)
        level = depth + columns - low[band_lines[:-1]][band]
        order = np.argsort(level, kind="stable")
        self.size = len(order)
        place = np.full(self.size + 1, self.size, dtype=np.int32)  # the spare place stands for "outside the band"
        place[order] = np.arange(self.size)
        line, depth = line[order], depth[order]
        self.band, self.columns = band[order], columns[order]
        self.rows = depth + np.array([each.top for each in bands])[self.band]
        self.firsts, self.lasts = place[line_starts[band_lines[:-1]]], place[line_starts[band_lines[1:]] - 1]
        self.levels = list(pairwise(offsets(np.bincount(level)).tolist()))
        self.before = np.empty((len(shapes), self.size), dtype=np.int32)
        for height in {a for a, _ in shapes}:
            above = np.maximum(line - height, 0)
            along, width, start = self.columns - low[above], widths[above] * (depth >= height), line_starts[above]
            for k, (a, b) in enumerate(shapes):
                if a == height:
                    self.before[k] = place[np.where((along >= b) & (along - b < width), start + along - b, self.size)]

    @property
    def possible(self) -> np.ndarray:
        """Which beads begin inside the band."""
        return self.before < self.size

    def sums(self, source_values: np.ndarray, target_values: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each shape in turn, the totals of a value (such as length) over both sides of its beads."""
        source, target = (np.concatenate([[0], np.cumsum(values)]) for values in (source_values, target_values))
        for a, b in self.shapes:
            yield (
                source[self.rows] - source[np.maximum(self.rows - a, 0)],
                target[self.columns] - target[np.maximum(self.columns - b, 0)],
            )

    def best(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The shape numbers and end corners of the beads on the best path, in order, band after band."""
        scores = self._bounded(scores)
        reach = self._sweep(scores, self.before, self.firsts, self.levels[1:], _greatest)
        choice = (reach[self.before] + scores).argmax(axis=0)
        previous = self.before[choice, np.arange(self.size)]
        path = []
        for first, corner in zip(self.firsts[::-1].tolist(), self.lasts[::-1].tolist(), strict=True):
            while corner != first:
                path.append(corner)
                corner = previous.item(corner)
        corners = np.array(path[::-1], dtype=np.int64)
        return choice[corners], corners

    def posteriors(self, scores: np.ndarray) -> np.ndarray:
        """For each bead, the share of the weight of all paths that goes through it."""
        scores = self._bounded(scores)
        forward = self._sweep(scores, self.before, self.firsts, self.levels[1:], _log_sum)
        after = np.full((len(self.shapes), self.size + 1), self.size, dtype=np.int32)
        leaving = np.zeros(after.shape, dtype=scores.dtype)
        for k, before in enumerate(self.before):
            after[k, before], leaving[k, before] = np.arange(self.size), scores[k]
        # A band's last corner leads to itself, or the sweep would wipe it out while longer bands go on.
        after[0, self.lasts], leaving[0, self.lasts] = self.lasts, 0
        backward = self._sweep(leaving, after, self.lasts, self.levels[::-1], _log_sum)
        rest = backward[:-1] - forward[self.lasts][self.band]
        result = np.empty(scores.shape, dtype=np.float32)
        for k, before in enumerate(self.before):
            result[k] = np.clip(forward[before] + scores[k] + rest, -80, 0)
        return np.exp(result, out=result)

    def links(self, scores: np.ndarray, fixed: Sequence[Bead] = (), rejected: Collection[Bead] = ()) -> list[Link]:
        """The best path, each link with its posterior as confidence. Fixed beads come back as they are."""
        scores = self.constrained(scores, fixed, rejected)
        posteriors = self.posteriors(scores)
        # A sentence can be skipped at any corner of its row or column.
        unlinked = np.bincount(self.rows, posteriors[self.gaps[0]]), np.bincount(self.columns, posteriors[self.gaps[1]])
        kinds, corners = self.best(scores)
        waiting = [{number: bead for bead in fixed for number in bead[side]} for side in (0, 1)]
        links, placed = [], set()
        steps = (kinds, self.rows[corners], self.columns[corners], posteriors[kinds, corners])
        for k, i, j, posterior in zip(*(each.tolist() for each in steps), strict=True):
            a, b = self.shapes[k]
            bead = waiting[0].get(i - 1) if a else waiting[1].get(j - 1)
            if bead is None:
                confidence = posterior if a and b else unlinked[0][i] if a else unlinked[1][j]
                links.append(Link(tuple(range(i - a, i)), tuple(range(j - b, j)), min(float(confidence), 1.0)))
            elif bead not in placed and (a or not bead[0]):
                placed.add(bead)
                links.append(Link(*bead, 1.0))
        return links

    def constrained(self, scores: np.ndarray, fixed: Sequence[Bead], rejected: Collection[Bead]) -> np.ndarray:
        """The scores, with fixed sentences passed over for nothing and rejected beads forbidden."""
        if not fixed and not rejected:
            return scores
        scores = scores.copy()
        # Indexed by corner, so that entry i is about sentence i - 1.
        holders = np.zeros(self.rows.max() + 1, dtype=np.int64), np.zeros(self.columns.max() + 1, dtype=np.int64)
        for side, holder in enumerate(holders):
            held = [(at + 1, n) for n, bead in enumerate(fixed, 1) for at in bead[side] if at + 1 < len(holder)]
            holder[[at for at, _ in held]] = [n for _, n in held]
        for k, (source, target) in enumerate(self.sums(holders[0][1:], holders[1][1:])):
            scores[k, source + target > 0] = 0 if k in self.gaps else FORBIDDEN
        if (1, 1) in self.shapes:
            holder = holders[0][self.rows]
            scores[self.shapes.index((1, 1)), (holder > 0) & (holder == holders[1][self.columns])] = PULL
        stride = 1 << 32
        for k, (a, b) in enumerate(self.shapes):
            ends = [
                (source[-1] + 1 if a else 0) * stride + (target[-1] + 1 if b else 0)
                for source, target in rejected
                if (len(source), len(target)) == (a, b) and _is_run(source) and _is_run(target)
            ]
            if ends:
                scores[k, np.isin(self.rows * (a > 0) * stride + self.columns * (b > 0), ends)] = FORBIDDEN
        return scores

    def _bounded(self, scores: np.ndarray) -> np.ndarray:
        bounded = np.fmax(scores, np.float32(FORBIDDEN))
        bounded[self.gaps] = np.maximum(bounded[self.gaps], LAST_RESORT)
        return np.minimum(bounded, -LAST_RESORT, out=bounded)

    def _sweep(
        self, scores: np.ndarray, sources: np.ndarray, origins: np.ndarray, levels: list[tuple[int, int]], join: Join
    ) -> np.ndarray:
        reach = np.full(self.size + 1, FORBIDDEN)
        reach[origins] = 0
        for start, end in levels:
            ways = reach.take(sources[:, start:end])
            ways += scores[:, start:end]
            reach[start:end] = join(ways)
        return reach


def _greatest(ways: np.ndarray) -> np.ndarray:
    return np.maximum.reduce(ways)


def _log_sum(ways: np.ndarray) -> np.ndarray:
    if ways.size < 400:  # fewer calls, but slower for each number
        return np.logaddexp.reduce(ways)
    top = np.maximum.reduce(ways)
    ways -= top
    return top + np.log(np.add.reduce(np.exp(np.maximum(ways, -80).astype(np.float32))))


def _is_run(numbers: tuple[int, ...]) -> bool:
    return not numbers or numbers[-1] - numbers[0] == len(numbers) - 1
