"""Moore 2002: lengths first, IBM Model 1 on the surest pairs, then both on what the first pass left likely."""

import numpy as np

from aligners.evidence.length_models import log_priors, mean_ratio, poisson_odds
from aligners.evidence.shared_words import translation_odds
from aligners.evidence.terms import Terms, stemmed
from aligners.evidence.word_tables import probabilities
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.methods.parameters import STEMS, sure
from aligners.search.documents import Documents
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, surest, unguided

PRIORS = {(1, 0): 0.01, (0, 1): 0.01, (1, 1): 0.94, (2, 1): 0.02, (1, 2): 0.02}


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Comparing lengths")
    terms = stemmed(Terms.of(documents), settings["stems"])
    lengths = terms.source.lengths, terms.target.lengths

    def by_length(lattice: Lattice) -> np.ndarray:
        return poisson_odds(lattice, lengths, mean_ratio(lengths)) + log_priors(PRIORS)

    first = in_order(documents, PRIORS, by_length, unguided(documents, PRIORS, by_length))
    request.progress(0.5, "Learning word translations")
    pairs = surest([link for link in first if len(link.source) == len(link.target) == 1], settings["sure"])
    table, _ = probabilities(terms, pairs, request.resources)

    def by_words(lattice: Lattice) -> np.ndarray:
        return by_length(lattice) + translation_odds(lattice, terms, table, noise=0.1)

    request.progress(0.7, "Comparing words")
    pruned = documents.bands(first, settings["width"], whole_grid=0)
    return Result(documents.split(in_order(documents, PRIORS, by_words, pruned)))


METHOD = Method(
    "moore",
    "Moore",
    "Aligns by length, learns word translations from its surest pairs, and aligns again with them.",
    run,
    [sure(0.99), Parameter("width", 20, "How many sentences the second pass may stray from the first.", 2, 100), STEMS],
)
