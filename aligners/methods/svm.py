"""Ceauşu, Ştefănescu and Tufiş 2006: a large-margin classifier says which candidate links are good."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from aligners.arrays import Arrays
from aligners.bitext import Example
from aligners.evidence.length_models import log_priors, paragraph_odds
from aligners.evidence.self_taught import PRIORS, SelfTaught
from aligners.learning import linear
from aligners.learning.linear import Features, Lesson, Model, squashed
from aligners.learning.network import sigmoid
from aligners.methods.base import Method, Progress, Request, Resources, Result, quietly
from aligners.methods.parameters import threshold
from aligners.search.documents import Documents
from aligners.search.lattice import Lattice
from aligners.search.passes import batches
from aligners.search.picking import best_rivals, pick_in, ranks
from aligners.search.spans import Spans

SHAPES = np.array(list(PRIORS))
PULL = 300.0
SLOPE = 3.0  # from the distance to the boundary to log odds


def candidates(documents: Documents, resources: Resources, progress: Progress) -> tuple[Spans, Features]:
    """The links that are likely in order, and the best few for each sentence wherever they stand."""
    progress(0, "Learning word translations")
    evidence = SelfTaught(documents, resources)
    for done in (1, 2):
        evidence.learn(evidence.align())
        progress(done / 4, "Learning word translations")
    bands, parts, found = evidence.bands(slack=12), [], []
    for batch in batches(bands):
        lattice = Lattice(bands[batch], list(PRIORS))
        clues = evidence.clues(lattice)
        scores = sum(clues.values(), log_priors(evidence.priors) + paragraph_odds(lattice, documents))
        in_order = lattice.posteriors(lattice.constrained(scores, documents.fixed_in(batch), documents.rejected))
        two_sided = lattice.possible & (SHAPES.min(axis=1, keepdims=True) > 0)
        kinds, corners = np.nonzero(two_sided & ((scores > -2) | (in_order > 0.01)))
        ends, own = np.array([lattice.rows[corners], lattice.columns[corners]]), scores[kinds, corners]
        kept = (in_order[kinds, corners] > 0.01) | (ranks(ends[0], own) < 2) | (ranks(ends[1], own) < 2)
        parts.append(Spans(ends - SHAPES[kinds].T, SHAPES[kinds].T).take(kept))
        values = clues | {"all": scores, "in order": in_order}
        found.append({name: each[kinds[kept], corners[kept]] for name, each in values.items()})
    spans, raw = Spans.joined(parts), {name: np.concatenate([each[name] for each in found]) for name in found[0]}
    return spans, _features(evidence, spans, raw)


def _features(evidence: SelfTaught, spans: Spans, raw: Features) -> Features:
    words = spans.total(0, evidence.words.source.lengths) + spans.total(1, evidence.words.target.lengths) + 1
    leads = [raw["all"] - best_rivals(spans, side, raw["all"], floor=-5) for side in (0, 1)]
    plain = {name: squashed(values) for name, values in raw.items()} | {
        "one": np.ones(spans.number),
        "in order": raw["in order"],
        "near the path": np.log(raw["in order"] + 1e-4) / 5,
        "for each word": np.tanh(raw["all"] / words),
        "words in all": np.log(words) - 3,
        "merged": spans.size.sum(axis=0) - 2.0,
        "lesser lead": squashed(np.minimum(*leads)),
        "greater lead": squashed(np.maximum(*leads)),
    }
    # The products of every two make this the kernel of degree two, written out.
    return {f"{a} × {b}": (plain[a] * plain[b]).astype("f4") for a, b in combinations_with_replacement(plain, 2)}


def run(request: Request) -> Result:
    documents, model = Documents(request.bitexts), Model.of("svm", request.resources)
    spans, features = candidates(documents, model.lent_to(request.resources), request.progress)
    confidences = sigmoid(SLOPE * linear.decide(features, model.weights["links"]))
    return Result(pick_in(documents, spans, confidences, request.parameters["threshold"]))


def lesson(examples: Sequence[Example], resources: Resources, progress: Progress = quietly) -> Lesson:
    documents = linear.unseen(examples)
    spans, features = candidates(documents, resources, progress)
    return Lesson(features, *linear.marked(documents, spans, examples))


def train(examples: Sequence[Example], resources: Resources, progress: Progress = quietly) -> Arrays:
    weights = Model.of("svm", replace(resources, model=None)).weights["links"]
    if examples:
        weights = linear.fit([lesson(examples, resources, progress)], linear.squared_hinge, weights, PULL)
    return Model.retrained("svm", {"links": weights}, examples)


METHOD = Method(
    "svm",
    "Support vector machine",
    "A classifier that judges each candidate link, finds moved sentences and learns from your corrections.",
    run,
    [threshold(0.35)],
    train=train,
)
