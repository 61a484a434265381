"""Ma 2006: translated words weighted by tf-idf, in fragments cut at anchors as by Li, Sun and Xue 2010."""

import numpy as np

from aligners.bitext import Link
from aligners.evidence.length_models import mean_ratio
from aligners.evidence.self_taught import dictionary_for
from aligners.evidence.shared_words import MAX_REPEATS, overlap
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.methods.parameters import STEMS
from aligners.search.band import Band
from aligners.search.cells import totals
from aligners.search.documents import Documents
from aligners.search.landmarks import landmarks
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order

SHAPES = ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3), (4, 1), (1, 4))
FRAGMENT = 40  # the fewest source sentences between two cuts
SLACK = 2  # an anchor may be part of a longer link


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Preparing the dictionary")
    terms, dictionary = dictionary_for(documents, request.resources, stems=settings["stems"])
    lengths = documents.characters[0] * mean_ratio(documents.characters), documents.characters[1]
    # A word matched k times is worth lg(k × idtf): the first match lg(idtf), and each further one the difference.
    idtf = max(len(terms.target.ids), 1) / np.maximum(terms.flipped.counts, 1)
    weights = np.diff(np.log10(np.arange(1, MAX_REPEATS + 1)[:, None] * idtf), axis=0, prepend=0).astype(np.float32)

    def score(lattice: Lattice) -> np.ndarray:
        scores = overlap(lattice, terms, dictionary, weights)
        for row, (a, b), sizes in zip(scores, SHAPES, totals(lattice, *lengths), strict=True):
            if a and b:
                likeness = (np.minimum(*sizes) + 1) / (np.maximum(*sizes) + 1)
                row += settings["credit"]
                row *= settings["penalty"] ** (a + b - 2) * likeness ** settings["length"]
        return scores

    request.progress(0.6, "Matching words")
    anchors = landmarks(documents, terms.bag @ dictionary, terms.flipped.bag)
    bands = [_cut(band, anchors) for band in documents.bands(anchors, FRAGMENT)]
    return Result(documents.split(in_order(documents, SHAPES, score, bands)))


def _cut(band: Band, anchors: list[Link]) -> Band:
    """Narrowed so that every path goes by some of the anchors, which leaves a chain of small fragments."""
    low, high, last = band.low.copy(), band.high.copy(), 0
    for link in anchors:
        row, column = link.source[0] - band.top, link.target[0]
        if last + FRAGMENT <= row < len(low) - SLACK - 1:
            low[row + SLACK] = max(low[row + SLACK], column - SLACK)
            high[row - SLACK] = min(high[row - SLACK], column + SLACK)
            last = row
    return Band(np.maximum.accumulate(low), np.minimum.accumulate(high[::-1])[::-1], band.top)


METHOD = Method(
    "champollion",
    "Champollion",
    "Adds up the words that a dictionary matches, with rare words counting most.",
    run,
    [
        Parameter("penalty", 0.9, "What a link keeps of its score for each further sentence in it.", 0.5, 1),
        Parameter("length", 0.5, "How hard a difference in length is punished.", 0, 3),
        Parameter("credit", 2.0, "The score of a link in which no word is matched.", 0, 10),
        STEMS,
    ],
)
