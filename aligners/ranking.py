"""The stages of the ranker, from a corpus to candidate links with calibrated probabilities.

1. `rough` surveys each document by cheap evidence, and a lexicon is learnt from its sure links.
2. `fine` surveys it again with that lexicon, and leaves a few candidates for each sentence.
3. `word` judges each of their words, and `link` scores each candidate as a step of a path.
4. `context` and then `review` judge each candidate among its rivals and neighbours.
"""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from aligners.evidence.context import Field, context
from aligners.evidence.corpus import Corpus
from aligners.evidence.coverage import coverage
from aligners.evidence.form import cosines, form, misfits
from aligners.evidence.lexicon import Teaching, learn_lexicon
from aligners.learning.network import Network, sigmoid
from aligners.methods.base import Progress, quietly, within
from aligners.search.band import Band
from aligners.search.coarse import likely_bands
from aligners.search.moved import out_of_order
from aligners.search.proposing import in_order, survey
from aligners.search.spans import Pairs, Spans, is_proposable

Weights = Mapping[str, Network]

SURE, VERY_SURE = 0.5, 0.9  # the first is of a survey, whose posteriors are softened
SECOND_RADIUS = 3
CANDIDATES_A_STEP = 10_000
FIDELITY = 10  # features


class Candidates(NamedTuple):
    spans: Spans  # in order of source
    bands: list[Band]


class Contenders(NamedTuple):
    """The candidates that have a chance."""

    field: Field
    features: np.ndarray
    scores: np.ndarray
    posteriors: np.ndarray

    def _context(self, beliefs: np.ndarray | None) -> list[np.ndarray]:
        return context(self.field, self.features[:, :FIDELITY].T, self.scores, self.posteriors, beliefs)

    def in_context(self, beliefs: np.ndarray | None = None) -> np.ndarray:
        return np.hstack([self.features, table(self._context(beliefs))])

    def judged(self, network: Network, beliefs: np.ndarray | None = None) -> np.ndarray:
        """What the network makes of `in_context`, without ever holding all of that."""
        columns, verdicts = self._context(beliefs), []
        for start in range(0, len(self.scores), CANDIDATES_A_STEP):
            part = slice(start, start + CANDIDATES_A_STEP)
            verdicts.append(network(np.hstack([self.features[part], table([each[part] for each in columns])])))
        return sigmoid(np.concatenate(verdicts))


class Ranking(NamedTuple):
    spans: Spans
    probabilities: np.ndarray
    posteriors: np.ndarray  # if no link could cross another


def rank(corpus: Corpus, weights: Weights, teaching: Teaching | None, progress: Progress = quietly) -> Ranking:
    """Without `teaching`, nothing is learnt: the corpus has its statistics already."""
    if not all(side.size for side in corpus.sides):
        return Ranking(Spans.from_beads([]), np.zeros(0), np.zeros(0))
    progress(0.15, "Learning the vocabulary")
    bands = learn_roughly(corpus, weights, teaching) if teaching else likely_bands(corpus)
    if corpus.meaning or not teaching:
        return _judge(corpus, bands, weights, within(progress, 0.3, 0.95))
    # Without vectors the lexicon is most of the evidence, and worth learning again from better links.
    earlier = _judge(corpus, bands, weights, within(progress, 0.2, 0.55))
    corpus.learnt.clear()
    learn(corpus, earlier.spans.take(earlier.probabilities > VERY_SURE), teaching)
    return _judge(corpus, likely_bands(corpus), weights, within(progress, 0.55, 0.95))


def _judge(corpus: Corpus, bands: list[Band], weights: Weights, progress: Progress) -> Ranking:
    progress(0, "Finding likely links")
    candidates = propose(corpus, bands, weights)
    if not candidates.spans.number:
        return Ranking(candidates.spans, np.zeros(0), np.zeros(0))
    contenders = contend(
        corpus, candidates, describe(corpus, candidates.spans, weights, within(progress, 0.3, 0.9)), weights
    )
    probabilities = contenders.judged(weights["review"], contenders.judged(weights["context"]))
    return Ranking(contenders.field.spans, contenders.field.coherent(probabilities), contenders.posteriors)


def learn_roughly(corpus: Corpus, weights: Weights, teaching: Teaching) -> list[Band]:
    """Learn from a first survey, and say where to look next."""
    if teaching.has_words:
        learn(corpus, Spans.from_beads([]), teaching)
    found = survey(corpus, likely_bands(corpus), weights["fine" if teaching.has_words else "rough"])
    learn(corpus, found.spans.take(found.posteriors > SURE), teaching)
    # Without vectors, that survey knew too little to rule anything out.
    return [band.widened(SECOND_RADIUS) for band in found.bands] if corpus.meaning else likely_bands(corpus)


def learn(corpus: Corpus, sure: Spans, teaching: Teaching) -> None:
    """Take the lexicon and the ratio of lengths from these links and the fixed ones."""
    sure = Spans.joined([sure, Spans.from_beads(filter(is_proposable, corpus.fixed))])
    source, target = (float(sure.total(n, side.lengths).sum()) for n, side in enumerate(corpus.sides))
    corpus.ratio = (target + 500 * corpus.ratio) / (source + 500)
    corpus.use(learn_lexicon(corpus.bags(sure), teaching))


def propose(corpus: Corpus, bands: list[Band], weights: Weights) -> Candidates:
    found = survey(corpus, bands, weights["fine"])
    keys = np.union1d(found.spans.keys, out_of_order(corpus, found, weights["fine"]).keys)
    return Candidates(Spans.from_keys(keys), found.bands)


def describe(corpus: Corpus, spans: Spans, weights: Weights, progress: Progress = quietly) -> np.ndarray:
    """The features that a candidate has by itself. The first few say how faithful a translation it is."""
    parts = []
    for start in range(0, spans.number, CANDIDATES_A_STEP):
        progress(start / spans.number, "Comparing words")
        some = spans.take(slice(start, start + CANDIDATES_A_STEP))
        pairs = Pairs(some)
        source, target = coverage(corpus, some, pairs, weights["word"])
        channels = [cosines(corpus, some, pairs, each.pairs(*pairs.sentences)) for each in corpus.channels]
        misfit = misfits(corpus, some)
        fidelity = [*np.abs(misfit), *source.summary, *target.summary, channels[0][0], channels[1][0]]
        parts.append(table([*chain(fidelity, form(corpus, some, misfit), source.columns, target.columns, *channels)]))
    return np.concatenate(parts)


def contend(corpus: Corpus, candidates: Candidates, features: np.ndarray, weights: Weights) -> Contenders:
    spans, scores = candidates.spans, weights["link"](features)
    posteriors = in_order(corpus, candidates.bands, spans, scores)
    kept = np.maximum(posteriors, Field(corpus, spans).shares(scores)) > 1e-4
    kept[scores.argmax()] = True
    return Contenders(Field(corpus, spans.take(kept)), features[kept], scores[kept], posteriors[kept])


def table(columns: list[np.ndarray]) -> np.ndarray:
    return np.array(columns, dtype=np.float32).T
