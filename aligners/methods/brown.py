"""Brown, Lai and Mercer 1991: lengths in words, with the model's numbers learnt from the texts."""

from functools import partial

import numpy as np

from aligners.evidence.length_models import (
    LogRatio,
    Priors,
    counted_priors,
    log_priors,
    paragraph_odds,
    word_lengths,
)
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.search.documents import Documents
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, unguided

# The paper's, without the share of its paragraph beads.
PRIORS = {(1, 0): 0.009, (0, 1): 0.005, (1, 1): 0.926, (2, 1): 0.027, (1, 2): 0.032}


def run(request: Request) -> Result:
    documents, rounds = Documents(request.bitexts), request.parameters["rounds"]
    lengths = word_lengths(documents)

    def score(ratio: LogRatio, priors: Priors, lattice: Lattice) -> np.ndarray:
        return ratio.odds(lattice, lengths) + log_priors(priors) + paragraph_odds(lattice, documents)

    ratio, priors = LogRatio.guessed(lengths, request.parameters["variance"]), PRIORS
    request.progress(0, "Comparing lengths")
    bands = unguided(documents, PRIORS, partial(score, ratio, priors))
    for done in range(rounds + 1):
        request.progress((done + 1) / (rounds + 2), "Comparing lengths")
        links = in_order(documents, PRIORS, partial(score, ratio, priors), bands)
        ratio, priors = ratio.refitted(lengths, links), counted_priors(PRIORS, links)
    return Result(documents.split(links))


METHOD = Method(
    "brown",
    "Brown",
    "Compares only the lengths of sentences, in words.",
    run,
    [
        Parameter("variance", 0.043, "How much the log ratio of lengths is at first taken to vary.", 0.005, 0.5),
        Parameter("rounds", 2, "How often the model is learnt again from its own links.", 0, 10),
    ],
)
