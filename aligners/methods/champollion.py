"""Ma 2006: translated words weighted by tf-idf, in fragments cut at anchors as by Li, Sun and Xue 2010."""

import numpy as np

from aligners.evidence.length_models import mean_ratio
from aligners.evidence.self_taught import dictionary_for
from aligners.evidence.shared_words import MAX_REPEATS, overlap
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.methods.parameters import LEARN, STEMS
from aligners.search.cells import totals
from aligners.search.documents import Documents
from aligners.search.landmarks import guided
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order

SHAPES = ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3), (4, 1), (1, 4))
FRAGMENT = 20  # the fewest source sentences between two cuts


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Preparing the dictionary")
    terms, dictionary = dictionary_for(documents, request.resources, stems=settings["stems"], learn=settings["learn"])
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
    bands = guided(documents, terms.bag @ dictionary, terms.flipped.bag, fragment=FRAGMENT, slack=2)
    return Result(documents.split(in_order(documents, SHAPES, score, bands)))


METHOD = Method(
    "champollion",
    "Champollion",
    "Adds up the words that a dictionary matches, with rare words counting most.",
    run,
    [
        Parameter("penalty", 0.9, "What a link keeps of its score for each further sentence in it.", 0.5, 1),
        Parameter("length", 0.5, "How hard a difference in length is punished.", 0, 3),
        Parameter("credit", 2.0, "The score of a link in which no word is matched.", 0, 10),
        LEARN,
        STEMS,
    ],
)
