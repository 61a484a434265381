"""The ranker, with a neural encoder's sentence vectors as one more kind of evidence."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from aligners.evidence import encoder
from aligners.evidence.corpus import Corpus
from aligners.evidence.second_opinion import revised
from aligners.learning.model import shipped_weights
from aligners.methods import ranker
from aligners.methods.base import Method, Request, Result, within
from aligners.ranking import Ranking

STAGES = (0.05, 0.45, 0.85, 0.92, 1)  # the sentences of each side, and then the joined ones


def run(request: Request) -> Result:
    # Not a parameter: on a shared server, anyone could then make it download or load whatever they liked.
    name, stages = os.environ.get("ALIGNUI_ENCODER") or encoder.LABSE, pairwise(STAGES)

    def embed(texts: Sequence[str]) -> np.ndarray:
        start, end = next(stages)
        return encoder.embed_texts(name, texts, within(request.progress, start, end))

    def revise(corpus: Corpus, ranking: Ranking) -> Ranking:
        return revised(corpus, ranking, embed, shipped_weights("neural")["neural"]["opinion"])

    return ranker.run(replace(request, progress=within(request.progress, 0, STAGES[0])), revise)


METHOD = Method(
    name="neural",
    title="Neural",
    summary="The ranker with a large neural model, LaBSE, as a second opinion: fewer errors, and far slower.",
    run=run,
    parameters=(ranker.THRESHOLD,),
    featured=True,
    missing=encoder.missing,
    needs_extra=True,
)
