"""Word-translation probabilities in both directions, as GIZA++'s are used to score sentence pairs."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from aligners.evidence.length_models import LogRatio, log_priors, mean_ratio
from aligners.evidence.shared_words import two_way_odds
from aligners.evidence.terms import Terms, stemmed
from aligners.evidence.word_tables import probabilities
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.methods.gale_church import by_length
from aligners.methods.parameters import STEMS, sure
from aligners.search.documents import Documents
from aligners.search.landmarks import guided
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, surest

PRIORS = {(1, 0): 0.05, (0, 1): 0.05, (1, 1): 0.8, (2, 1): 0.045, (1, 2): 0.045, (3, 1): 0.005, (1, 3): 0.005}


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Comparing lengths")
    terms, lengths = stemmed(Terms.of(documents), settings["stems"]), documents.characters
    links, ratio = by_length(documents, mean_ratio(lengths)), LogRatio.guessed(lengths, 0.04)

    def score(tables: tuple[csr_array, csr_array], ratio: LogRatio, lattice: Lattice) -> np.ndarray:
        words = two_way_odds(lattice, terms, tables, settings["noise"])
        return words + ratio.odds(lattice, lengths, outliers=0.01) + log_priors(PRIORS)

    for done in range(settings["rounds"]):
        request.progress((done + 1) / (settings["rounds"] + 1), "Learning word translations")
        pairs, ratio = surest(links, settings["sure"]), ratio.refitted(lengths, links)
        tables = probabilities(terms, pairs, request.resources, iterations=settings["iterations"])
        bands = guided(documents, terms.bag @ (tables[0] > 0.2), terms.flipped.bag)
        links = in_order(documents, PRIORS, partial(score, tables, ratio), bands)
    return Result(documents.split(links))


METHOD = Method(
    "ibm",
    "IBM Model 1",
    "Scores each pair by how probably its words translate each other, in both directions.",
    run,
    [
        Parameter("rounds", 3, "How often word translations are learnt from the links so far.", 1, 6),
        Parameter("iterations", 4, "Training passes over the pairs, in each round.", 1, 20),
        Parameter("noise", 0.15, "The share of words taken to have no translation in their pair.", 0.01, 0.95),
        sure(0.6),
        STEMS,
    ],
)
