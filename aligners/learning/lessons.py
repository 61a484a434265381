"""What the ranker's networks are trained on: candidates with verdicts, singly or as steps of paths."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from aligners.bitext import Bead, Example
from aligners.evidence.corpus import Corpus
from aligners.learning.network import Batch
from aligners.search.band import Band, longest_chain
from aligners.search.lattice import Lattice
from aligners.search.proposing import score_grid
from aligners.search.spans import SHAPES, Spans, is_proposable


class Gold:
    """What is known of a corpus's links. Nothing is known of sentences that the examples leave out."""

    def __init__(self, corpus: Corpus, examples: Sequence[Example]) -> None:
        self.corpus = corpus
        self.beads = corpus.numbered(example.gold for example in examples)
        self.wrong = corpus.numbered(example.wrong for example in examples)
        self.settled = corpus.sentences_in(self.beads)
        self.links: list[Bead] = sorted(filter(is_proposable, self.beads))
        self.path = [self.links[place] for place in longest_chain([target[0] for _, target in self.links])]

    def judges(self, spans: Spans) -> np.ndarray:
        """Which candidates are known to be right or wrong."""
        return spans.total(0, self.settled[0]) | spans.total(1, self.settled[1]) | spans.among(self.wrong)

    def steps(self, spans: Spans) -> np.ndarray:
        """1 for a step of the right path, 0 for a wrong one, and NaN where the candidates cannot tell."""
        wanted = Spans.from_beads(self.path)
        missed = self.corpus.sentences_in(wanted.take(~np.isin(wanted.keys, spans.keys)).beads())
        unknown = spans.total(0, missed[0]) | spans.total(1, missed[1]) | ~self.judges(spans)
        return np.where(unknown, np.nan, np.isin(spans.keys, wanted.keys))


class PathLesson(NamedTuple):
    bands: Sequence[Band]
    spans: Spans
    features: np.ndarray
    steps: np.ndarray


def path_batches(lessons: Sequence[PathLesson], rows: int, random: np.random.Generator) -> Iterator[Batch]:
    """Without end, a few bands at a time. The loss is that of a semi-Markov CRF: the right path against all paths."""
    pieces = [piece for lesson in lessons for piece in _pieces(lesson)]
    groups: list[list[PathLesson]] = [[]]
    for number in random.permutation(len(pieces)):
        if sum(piece.spans.number for piece in groups[-1]) > rows:
            groups.append([])
        groups[-1].append(pieces[number])
    batches = [_batch(group) for group in groups if group]
    del pieces, groups
    while batches:
        yield from (batches[number] for number in random.permutation(len(batches)))


def _pieces(lesson: PathLesson) -> Iterator[PathLesson]:
    first, end = lesson.spans.first, lesson.spans.end
    for band in lesson.bands:
        inside = np.flatnonzero(
            (first[0] >= band.top)
            & (end[0] < band.top + len(band.low))
            & (first[1] >= band.low[0])
            & (end[1] <= band.high[-1])
        )
        if np.isfinite(lesson.steps[inside]).any():
            yield PathLesson([band], lesson.spans.take(inside), lesson.features[inside], lesson.steps[inside])


def _batch(pieces: list[PathLesson]) -> Batch:
    bands, parts, top = [], [], 0
    for piece in pieces:
        (band,) = piece.bands
        bands.append(band.shifted(top - band.top, 0))
        parts.append(Spans(piece.spans.first + np.array([[top - band.top], [0]]), piece.spans.size))
        top += len(band.low)
    lattice, spans = Lattice(bands, SHAPES), Spans.joined(parts)
    corners = spans.corners(lattice)
    inside = corners >= 0
    places, steps = (spans.kinds[inside], corners[inside]), np.concatenate([piece.steps for piece in pieces])[inside]

    def slope(scores: np.ndarray) -> np.ndarray:
        return np.nan_to_num(lattice.posteriors(score_grid(lattice, places, scores))[places] - steps)

    return np.concatenate([piece.features for piece in pieces])[inside], slope
