"""Many documents as one long pair of texts, so that numpy works on all of them at once."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from aligners.bitext import Bead, Bitext, Link
from aligners.search import band
from aligners.search.band import Band

WHOLE_GRID = 100_000  # a document with no more corners than this is searched everywhere


class Documents:
    """Sentences are numbered on from one document to the next, in `fixed`, `rejected` and every link."""

    def __init__(self, bitexts: Sequence[Bitext]) -> None:
        self.bitexts = bitexts
        self.langs = bitexts[0].langs if bitexts else ("", "")
        self.source = [sentence for bitext in bitexts for sentence in bitext.source]
        self.target = [sentence for bitext in bitexts for sentence in bitext.target]
        self.sizes = [(len(bitext.source), len(bitext.target)) for bitext in bitexts]
        self.source_starts = [0, *accumulate(rows for rows, _ in self.sizes)]
        self.target_starts = [0, *accumulate(columns for _, columns in self.sizes)]
        self.fixed = self.joined(bitext.fixed for bitext in bitexts)
        self.rejected = set(self.joined(bitext.rejected for bitext in bitexts))

    @cached_property
    def characters(self) -> tuple[np.ndarray, np.ndarray]:
        source, target = ([len(sentence.text) for sentence in side] for side in (self.source, self.target))
        return np.array(source, np.float32), np.array(target, np.float32)

    def fixed_in(self, part: slice) -> list[Bead]:
        return self.joined((bitext.fixed for bitext in self.bitexts[part]), part.start)

    def joined(self, beads: Iterable[Iterable[Bead]], first: int = 0) -> list[Bead]:
        """The beads of each document from the `first`, numbered on."""
        return numbered_on(beads, self.source_starts[first:], self.target_starts[first:])

    def split(self, links: Iterable[Link]) -> list[list[Link]]:
        """Each document's links, numbered from 0 again."""
        return by_document(links, self.source_starts, self.target_starts)

    def bands(self, guide: Iterable[Link], radius: int, whole_grid: int = WHOLE_GRID) -> list[Band]:
        """Short documents whole; long ones around the guiding links or, with none, around the diagonal."""
        return self.placed(
            band.whole(rows, columns)
            if rows * columns <= whole_grid
            else band.around([link.bead for link in links], rows, columns, radius)
            for (rows, columns), links in zip(self.sizes, self.split(guide), strict=True)
        )

    def placed(self, bands: Iterable[Band]) -> list[Band]:
        starts = zip(self.source_starts, self.target_starts, strict=True)
        return [each.shifted(*start) for each, start in zip(bands, starts, strict=False)]

    def spans(self) -> list[tuple[slice, slice]]:
        """Each document's source and target sentences."""
        both = zip(pairwise(self.source_starts), pairwise(self.target_starts), strict=True)
        return [(slice(*rows), slice(*columns)) for rows, columns in both]


def numbered_on(beads: Iterable[Iterable[Bead]], tops: Sequence[int], lefts: Sequence[int]) -> list[Bead]:
    """`tops` and `lefts` say where each document's sentences start."""
    return [
        (tuple(n + top for n in source), tuple(n + left for n in target))
        for own, top, left in zip(beads, tops, lefts, strict=False)
        for source, target in own
    ]


def by_document(links: Iterable[Link], tops: Sequence[int], lefts: Sequence[int]) -> list[list[Link]]:
    alignments: list[list[Link]] = [[] for _ in tops[1:]]
    for link in links:
        number = (bisect_right(tops, link.source[0]) if link.source else bisect_right(lefts, link.target[0])) - 1
        alignments[number].append(_renumbered(link, tops[number], lefts[number]))
    return alignments


def _renumbered(link: Link, top: int, left: int) -> Link:
    if not top and not left:
        return link
    bead = tuple([n - top for n in link.source]), tuple([n - left for n in link.target])
    return Link(*bead, link.confidence, link.reasons, tuple(_renumbered(each, top, left) for each in link.alternatives))
