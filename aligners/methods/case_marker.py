"""Length, and whether the two sides mark the same roles: by case suffix, postposition or preposition."""

from collections.abc import Sequence

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.bitext import Example
from aligners.errors import InputError
from aligners.evidence.case_markers import (
    Correspondence,
    Counts,
    added,
    correspondences,
    count_correspondences,
    marker_odds,
    markers_of,
    shipped_counts,
)
from aligners.evidence.length_models import LogRatio, log_priors, paragraph_odds
from aligners.methods.base import Method, Parameter, Progress, Request, Resources, Result, quietly
from aligners.methods.ibm import PRIORS
from aligners.search.documents import Documents
from aligners.search.lattice import Lattice
from aligners.search.passes import in_order, unguided

SHIPPED_WEIGHT = 0.1  # of the shipped counts, beside those of a corpus's own gold


def run(request: Request) -> Result:
    documents, weight = Documents(request.bitexts), request.parameters["weight"]
    counts = _counts(request.resources.model, documents.langs)
    request.progress(0, "Finding case markers")
    markers = markers_of(documents) if weight and all(counts) else None
    ratio = LogRatio.guessed(documents.characters, 0.04)

    def score(lattice: Lattice) -> np.ndarray:
        scores = ratio.odds(lattice, documents.characters, outliers=0.01)
        scores += log_priors(PRIORS) + paragraph_odds(lattice, documents)
        if markers:
            scores += weight * marker_odds(lattice, markers, counts)
        return scores

    request.progress(0.6, "Comparing case markers")
    return Result(documents.split(in_order(documents, PRIORS, score, unguided(documents, PRIORS, score))))


def train(examples: Sequence[Example], resources: Resources, progress: Progress = quietly) -> Arrays:
    progress(0, "Counting case markers")
    shipped = shipped_counts(examples[0].bitext.langs if examples else ("", ""))
    both = zip(count_correspondences(examples), shipped, strict=True)
    return {"markers": from_json([added([(own, 1), (start, SHIPPED_WEIGHT)]) for own, start in both])}


def table_of(langs: tuple[str, str], examples: Sequence[Example] = ()) -> list[Correspondence]:
    """Which markers correspond in this gold alone; with none given, in the shipped table."""
    return correspondences((count_correspondences(examples) if examples else shipped_counts(langs))[0])


def _counts(model: Arrays | None, langs: tuple[str, str]) -> tuple[Counts, Counts]:
    if model is None:
        return shipped_counts(langs)
    try:
        forward, backward = (added([(counts, 1)]) for counts in to_json(model["markers"]))
    except (KeyError, ValueError, TypeError, AttributeError):
        raise InputError("This is not a model for case-marker, or it is damaged.") from None
    return forward, backward


METHOD = Method(
    "case-marker",
    "Case markers",
    "Compares length and case markers in Telugu, Kannada, Tamil and English; in other languages, length alone.",
    run,
    [Parameter("weight", 1.0, "How much the markers count; at 0, length alone decides.", 0, 3)],
    train=train,
)
