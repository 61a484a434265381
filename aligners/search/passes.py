"""One pass of an in-order method over all its documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from aligners.bitext import Link
from aligners.search import band
from aligners.search.band import Band
from aligners.search.documents import WHOLE_GRID, Documents
from aligners.search.lattice import Lattice, Shape

Scorer = Callable[[Lattice], np.ndarray]

BATCH_CORNERS = 300_000
NARROWEST = 40  # sentences either way
WIDE_CORNERS = 4_000_000  # about 1 GB


def in_order(documents: Documents, shapes: Iterable[Shape], score: Scorer, bands: Sequence[Band]) -> list[Link]:
    """The best path through each document's band, with posteriors as confidences."""
    shapes, links = list(shapes), []
    for part in batches(bands):
        lattice = Lattice(bands[part], shapes)
        links += lattice.links(score(lattice), documents.fixed_in(part), documents.rejected)
    return links


def unguided(documents: Documents, shapes: Iterable[Shape], score: Scorer) -> list[Band]:
    """Bands for a first pass. A long document's lies around the best path near its diagonal."""
    shapes, bands = list(shapes), documents.bands([], 0)
    for number, (rows, columns) in enumerate(documents.sizes):
        if rows * columns > WHOLE_GRID:
            around = band.through(_rough_path(documents, number, shapes, score), rows, columns, 10)
            bands[number] = around.shifted(documents.source_starts[number], documents.target_starts[number])
    return bands


def _rough_path(documents: Documents, number: int, shapes: list[Shape], score: Scorer) -> np.ndarray:
    """The search widens, as far as memory allows, for as long as the path strays towards its edge."""
    rows, columns = documents.sizes[number]
    top, left = documents.source_starts[number], documents.target_starts[number]
    fixed = documents.fixed_in(slice(number, number + 1))
    widest, radius = max(WIDE_CORNERS // (2 * max(rows, columns)), 20), NARROWEST + abs(rows - columns)
    while True:
        radius = radius if 2 * radius < widest else widest
        lattice = Lattice(band.diagonal(rows, columns, radius).shifted(top, left), shapes)
        _, corners = lattice.best(lattice.constrained(score(lattice), fixed, documents.rejected))
        path = np.column_stack([lattice.rows[corners] - top, lattice.columns[corners] - left])
        strayed = np.abs(path[:, 0] * columns - path[:, 1] * rows).max(initial=0) / max(rows, columns)
        if radius == widest or 2 * strayed < radius:
            return path
        radius *= 4


def batches(bands: Sequence[Band]) -> Iterator[slice]:
    """Runs of bands that are small enough to search side by side."""
    first, corners = 0, 0
    for number, each in enumerate(bands, 1):
        corners += int((each.high - each.low).sum()) + len(each.low)
        if corners >= BATCH_CORNERS or number == len(bands):
            yield slice(first, number)
            first, corners = number, 0


def surest(links: Iterable[Link], at_least: float, share: float = 0.2) -> list[Link]:
    """The two-sided links that are this sure; if they are too few to learn from, the surest `share` of them all."""
    ranked = sorted((link for link in links if link.source and link.target), key=lambda link: -(link.confidence or 0))
    return ranked[: max(sum((link.confidence or 0) >= at_least for link in ranked), int(share * len(ranked)))]
