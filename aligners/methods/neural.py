"""The ranker, with a neural encoder's vectors of sentences and of words in context as more evidence."""

import os
from collections.abc import Sequence
from itertools import pairwise

from aligners.evidence import encoder
from aligners.evidence.corpus import Corpus
from aligners.evidence.in_context import Reading
from aligners.evidence.second_opinion import revised
from aligners.evidence.vectors import table_for
from aligners.learning.model import WITH_VECTORS, load_model, shipped_weights
from aligners.methods import ranker
from aligners.methods.base import Method, Request, Result, within

# Shares of the time: reading each side, ranking, and reading each side's joined sentences.
SOURCE, TARGET, RANKING, *JOINED = pairwise((0, 0.44, 0.88, 0.9, 0.95, 1))


def run(request: Request) -> Result:
    # Not a parameter: on a shared server, anyone could then make it download or load whatever they liked.
    name = os.environ.get("ALIGNUI_ENCODER") or encoder.LABSE
    stages = iter([SOURCE, TARGET, *JOINED])

    def read(texts: Sequence[str]) -> Reading:
        return encoder.read_texts(name, texts, within(request.progress, *next(stages)))

    langs, resources = request.bitexts[0].langs, request.resources
    corpus = Corpus(request.bitexts, table_for(langs), resources.statistics, read)
    model = load_model(resources.model, langs)
    weights = {**model.weights[WITH_VECTORS], **shipped_weights("neural")[ranker.variant_for(corpus)]}
    ranking = ranker.ranked(corpus, weights, model, resources, within(request.progress, *RANKING))
    return ranker.decided(request, corpus, revised(corpus, ranking, read, weights["opinion"]))


METHOD = Method(
    name="neural",
    title="Neural",
    summary="The ranker with a large neural model, LaBSE, reading every word: fewer errors, and far slower.",
    run=run,
    parameters=(ranker.THRESHOLD,),
    featured=True,
    missing=encoder.missing,
    needs_extra=True,
)
