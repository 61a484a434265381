"""Gale and Church 1993: longer sentences have longer translations, counted in characters."""

import numpy as np

from aligners.bitext import Link
from aligners.evidence.length_models import linked_lengths, log_priors, mean_ratio, normal_difference, paragraph_odds
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.search.documents import Documents
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, unguided

PRIORS = {(1, 0): 0.0099, (0, 1): 0.0099, (1, 1): 0.89, (2, 1): 0.089, (1, 2): 0.089, (2, 2): 0.011}
VARIANCE = 6.8


def by_length(documents: Documents, mean: float, variance: float = VARIANCE) -> list[Link]:
    def score(lattice: Lattice) -> np.ndarray:
        scores = normal_difference(lattice, documents.characters, mean, variance)
        scores += log_priors(PRIORS) + paragraph_odds(lattice, documents)
        return scores

    return in_order(documents, PRIORS, score, unguided(documents, PRIORS, score))


def estimated(documents: Documents) -> tuple[float, float]:
    """The mean and variance of a first pass's links, drawn towards its own where they are few."""
    guess = mean_ratio(documents.characters)
    source, target = linked_lengths(documents.characters, by_length(documents, guess))
    mean = float(target.sum() + 500 * guess) / float(source.sum() + 500)
    squares = (target - mean * source) ** 2 / np.maximum((source + target / mean) / 2, 1)
    return mean, (float(squares.sum()) + 10 * VARIANCE) / (len(squares) + 10)


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Comparing lengths")
    model = estimated(documents) if settings["estimate"] else (settings["mean"], settings["variance"])
    return Result(documents.split(by_length(documents, *model)))


METHOD = Method(
    "gale-church",
    "Gale–Church",
    "Compares only the lengths of sentences, in characters: the classic baseline.",
    run,
    [
        Parameter("mean", 1.0, "Target characters for each source character.", 0.25, 4),
        Parameter("variance", VARIANCE, "How much that number varies.", 1, 50),
        Parameter("estimate", False, "Work out the mean and variance from the texts instead."),
    ],
    featured=True,
)
