"""Smith, Quirk and Toutanova 2010: a log-linear model that mines parallel sentences from comparable articles.

Each pair is judged alone, and then again beside its rivals and the links before and after it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from aligners.arrays import Arrays
from aligners.bitext import Example
from aligners.evidence import mining
from aligners.evidence.neighbours import context
from aligners.evidence.self_taught import SelfTaught
from aligners.evidence.vectors import Table, table_for
from aligners.learning import linear
from aligners.learning.linear import Features, Lesson, Model, Weights, squashed
from aligners.learning.network import sigmoid
from aligners.methods.base import Method, Parameter, Progress, Request, Resources, Result, quietly
from aligners.methods.parameters import threshold
from aligners.search.cells import pairs_in
from aligners.search.documents import Documents
from aligners.search.passes import batches
from aligners.search.picking import pick_in, shortlist
from aligners.search.spans import Spans

WHOLE_GRID = 1_000_000  # up to this many pairs, a translation is looked for anywhere in the article
PULL = 3.0


class Candidates(NamedTuple):
    documents: Documents
    pairs: Spans
    features: Features

    def in_context(self, weights: Weights) -> Features:
        return self.features | context(self.documents, self.pairs, linear.decide(self.features, weights))


def candidates(documents: Documents, resources: Resources, table: Table | None, progress: Progress) -> Candidates:
    progress(0, "Learning word translations")
    evidence = SelfTaught(documents, resources)
    evidence.learn(evidence.align())
    progress(0.4, "Comparing sentences")
    bands, matched, parts, found = evidence.bands(WHOLE_GRID, slack=15), mining.matched_stems(evidence), [], []
    for batch in batches(bands):
        cells = pairs_in(bands[batch])
        clues = {name: squashed(values[0]) for name, values in evidence.clues(cells).items()}
        clues["least matched"], clues["most matched"] = mining.word_shares(cells, evidence.terms, matched)
        if table:
            similar = mining.similar_words(evidence.words, bands[batch], table)
            clues["least alike"], clues["most alike"] = mining.word_shares(cells, evidence.words, similar)
        promise = sum(clues.values()) + 10 * clues["least alike" if table else "least matched"]
        pairs, kept = shortlist(cells, promise)
        parts.append(pairs)
        found.append({name: values[kept] for name, values in clues.items()})
    progress(0.8, "Comparing names and markup")
    pairs, features = Spans.joined(parts), {name: np.concatenate([each[name] for each in found]) for name in found[0]}
    lengths = [np.log(documents.characters[side][pairs.first[side]] + 1) for side in (0, 1)]
    size = np.minimum(*lengths) - 4
    features |= {f"{name} × size": features[name] * size for name in features if name.startswith(("least", "most"))}
    features |= mining.name_clues(documents, pairs) | mining.markup_clues(documents, pairs, resources.dictionary)
    features |= {
        "one": np.ones(pairs.number),
        "size": size,
        "length ratio": np.abs(lengths[1] - lengths[0] - evidence.ratio.mean),
        "relative position": mining.relative_positions(documents, pairs),
    }
    return Candidates(documents, pairs, features)


def classifiers(table: Table | None) -> list[str]:
    return [f"{stage} {'with' if table else 'without'} vectors" for stage in ("alone", "in context")]


def run(request: Request) -> Result:
    documents, model = Documents(request.bitexts), Model.of("maxent", request.resources)
    table = table_for(documents.langs) if request.parameters["vectors"] else None
    found = candidates(documents, model.lent_to(request.resources), table, request.progress)
    alone, in_context = (model.weights[name] for name in classifiers(table))
    confidences = sigmoid(linear.decide(found.in_context(alone), in_context))
    return Result(pick_in(documents, found.pairs, confidences, request.parameters["threshold"]))


def fit(
    corpora: Sequence[Sequence[Example]],
    resources: Resources,
    table: Table | None,
    start: dict[str, Weights],
    progress: Progress = quietly,
) -> dict[str, Weights]:
    found = [candidates(linear.unseen(examples), resources, table, progress) for examples in corpora]
    marks = [linear.marked(each.documents, each.pairs, own) for each, own in zip(found, corpora, strict=True)]
    first, second = classifiers(table)
    lessons = [Lesson(each.features, *own) for each, own in zip(found, marks, strict=True)]
    alone = linear.fit(lessons, linear.logistic, start[first], PULL)
    lessons = [Lesson(each.in_context(alone), *own) for each, own in zip(found, marks, strict=True)]
    return {first: alone, second: linear.fit(lessons, linear.logistic, start[second], PULL)}


def train(examples: Sequence[Example], resources: Resources, progress: Progress = quietly) -> Arrays:
    weights = Model.of("maxent", replace(resources, model=None)).weights
    if examples:
        weights = fit([examples], resources, table_for(examples[0].bitext.langs), weights, progress)
    return Model.retrained("maxent", weights, examples)


METHOD = Method(
    "maxent",
    "Maximum entropy",
    "Finds the few parallel sentences in articles on the same subject, and learns from your corrections.",
    run,
    [threshold(0.4), Parameter("vectors", True, "Use the bundled word vectors, where they cover both languages.")],
    train=train,
    featured=True,
)
