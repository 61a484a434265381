"""The baseline for mining: the share of a sentence's words with a translation, within a window, over a threshold."""

import numpy as np

from aligners.evidence.self_taught import dictionary_for
from aligners.evidence.shared_words import coverage
from aligners.methods.base import Method, Parameter, Request, Result
from aligners.methods.parameters import LEARN, STEMS
from aligners.search.cells import flipped, pairs_in
from aligners.search.documents import Documents
from aligners.search.landmarks import landmarks
from aligners.search.passes import batches
from aligners.search.picking import pick_in, shortlist
from aligners.search.spans import Spans


def run(request: Request) -> Result:
    documents, settings = Documents(request.bitexts), request.parameters
    request.progress(0, "Preparing the dictionary")
    terms, dictionary = dictionary_for(documents, request.resources, stems=settings["stems"], learn=settings["learn"])
    request.progress(0.7, "Matching words")
    guide = landmarks(documents, terms.bag @ dictionary, terms.flipped.bag)
    bands, parts, found = documents.bands(guide, settings["window"], whole_grid=0), [], []
    for batch in batches(bands):
        cells = pairs_in(bands[batch])
        forward = coverage(cells, terms, dictionary)[0]
        shares = np.minimum(forward, coverage(flipped(cells), terms.flipped, dictionary.T.tocsr())[0])
        pairs, kept = shortlist(cells, shares)
        parts.append(pairs)
        found.append(np.minimum(shares[kept], 1))
    return Result(pick_in(documents, Spans.joined(parts), np.concatenate(found), settings["threshold"]))


METHOD = Method(
    "dictionary-window",
    "Dictionary in a window",
    "Pairs nearby sentences when a dictionary translates enough of their words: the baseline for mining.",
    run,
    [
        Parameter("window", 20, "How many sentences from its expected place a translation is looked for.", 1, 200),
        Parameter("threshold", 0.15, "The share of each sentence's words that must have a translation.", 0.05, 0.95),
        LEARN,
        STEMS,
    ],
)
