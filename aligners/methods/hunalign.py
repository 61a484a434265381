"""Varga and others 2005: shared words and length, then a dictionary learnt from the result and a second pass."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from aligners.evidence.length_models import mean_ratio, paragraph_odds
from aligners.evidence.shared_words import overlap
from aligners.evidence.terms import Terms, stemmed
from aligners.evidence.word_tables import associated, copies, listed, present, without
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.methods.parameters import STEMS
from aligners.search.cells import totals
from aligners.search.documents import Documents
from aligners.search.landmarks import guided
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, surest, unguided

SHAPES = ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (3, 1), (1, 3))
SHARPNESS = 2.0  # turns the paper's scores into log weights, for the confidences


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Comparing lengths")
    terms = stemmed(Terms.of(documents), settings["stems"])
    lengths = documents.characters[0] * mean_ratio(documents.characters), documents.characters[1]
    refused = listed(terms, request.resources.not_translations, longest=1)
    given = listed(terms, request.resources.dictionary) + copies(terms)

    def score(dictionary: csr_array | None, lattice: Lattice) -> np.ndarray:
        shape = len(SHAPES), lattice.size
        scores = np.zeros(shape, np.float32) if dictionary is None else overlap(lattice, terms, dictionary)
        counts = totals(lattice, terms.source.lengths, terms.target.lengths)
        for row, (a, b), words, sizes in zip(scores, SHAPES, counts, totals(lattice, *lengths), strict=True):
            if a and b:
                ratio = (np.maximum(*sizes) + 1) / (np.minimum(*sizes) + 1)
                row *= settings["words"] / (np.maximum(*words) + 1)
                row += 1 - 2 * np.log(ratio) - settings["merge"] * (a + b - 2)
            else:
                row[:] = -settings["skip"]
        return SHARPNESS * scores + paragraph_odds(lattice, documents)

    dictionary = _likeliest(terms, without(present(given), refused))
    links = in_order(documents, SHAPES, partial(score, dictionary), unguided(documents, SHAPES, partial(score, None)))
    for done in range(settings["rounds"]):
        request.progress((done + 1) / (settings["rounds"] + 1), "Learning a dictionary")
        learnt = associated(terms, surest(links, 0.5), settings["association"])
        dictionary = _likeliest(terms, without(present(given + learnt), refused))
        bands = guided(documents, terms.bag @ dictionary, terms.flipped.bag)
        links = in_order(documents, SHAPES, partial(score, dictionary), bands)
    return Result(documents.split(links))


def _likeliest(terms: Terms, dictionary: csr_array) -> csr_array:
    """For each word only the translation that is commonest in the target."""
    ranks = np.argsort(np.argsort(terms.flipped.counts, kind="stable")) + 1.0
    ranked = csr_array(dictionary * ranks).tocoo()
    kept = ranked.data == ranked.max(axis=1).toarray()[ranked.row]
    return csr_array((np.ones(kept.sum(), np.float32), (ranked.row[kept], ranked.col[kept])), shape=ranked.shape)


METHOD = Method(
    "hunalign",
    "hunalign",
    "Counts the words that a dictionary matches and compares lengths; learns a dictionary and aligns again.",
    run,
    [
        Parameter("words", 14.0, "How much matched words count against length.", 0.5, 50),
        Parameter("skip", 0.4, "The cost of leaving a sentence without a counterpart.", -0.5, 2),
        Parameter("merge", 0.1, "The cost of each further sentence in a link.", 0, 1.5),
        Parameter("association", 0.3, "How regularly two words must meet to enter the dictionary.", 0.1, 0.9),
        Parameter("rounds", 3, "How often a dictionary is learnt and the texts are aligned again.", 0, 5),
        STEMS,
    ],
    featured=True,
)
