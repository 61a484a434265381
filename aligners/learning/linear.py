"""Linear classifiers of candidate links, for `svm` and `maxent`. Weights go by name, and are kept as JSON."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.bitext import Bead, Example, Link
from aligners.errors import InputError
from aligners.evidence.word_tables import learnt_entries
from aligners.learning.network import sigmoid
from aligners.methods.base import Resources
from aligners.search.documents import Documents
from aligners.search.spans import Spans

SHIPPED = Path(__file__).parent.parent / "evidence" / "data" / "classifiers.json"
TURNED_DOWN = 3.0  # a proposal that a person rejected counts as this many wrong candidates

Features = dict[str, np.ndarray]
Weights = dict[str, float]
Loss = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]  # from margins to their losses and slopes


class Lesson(NamedTuple):
    """Candidates with their verdicts."""

    features: Features
    right: np.ndarray
    weights: np.ndarray  # 0 where nothing is known


def decide(features: Features, weights: Weights) -> np.ndarray:
    return np.asarray(sum(weights.get(name, 0.0) * values for name, values in features.items()), np.float32)


def squashed(values: np.ndarray) -> np.ndarray:
    """Log odds on a gentler scale, so that no one clue outweighs all others."""
    return np.arcsinh(values / 2, dtype=np.float32)


def squared_hinge(margins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    shortfall = np.maximum(1 - margins, 0)
    return shortfall**2, -2 * shortfall


def logistic(margins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.logaddexp(0, -margins), -sigmoid(-margins)


def fit(lessons: Sequence[Lesson], loss: Loss, start: Weights, pull: float) -> Weights:
    """The least loss, with each weight drawn towards `start`: a few corrections move a model only a little."""
    from scipy.optimize import minimize

    names = list(lessons[0].features)
    rows = [np.column_stack([each.features[name][each.weights > 0] for name in names]) for each in lessons]
    signs = np.concatenate([2.0 * each.right[each.weights > 0] - 1 for each in lessons])
    weights = np.concatenate([each.weights[each.weights > 0] for each in lessons])
    signed, first = np.vstack(rows) * signs[:, None], np.array([start.get(name, 0.0) for name in names])

    def cost(values: np.ndarray) -> tuple[float, np.ndarray]:
        losses, slopes = loss(signed @ values)
        moved = values - first
        return weights @ losses + pull * moved @ moved / 2, (weights * slopes) @ signed + pull * moved

    best = minimize(cost, first, jac=True, method="L-BFGS-B", options={"maxiter": 400, "ftol": 1e-7}).x
    return {name: round(value, 4) for name, value in zip(names, best.tolist(), strict=True)}


def unseen(examples: Sequence[Example]) -> Documents:
    """The texts as a method would first meet them, or its evidence would give the answers away."""
    return Documents([replace(example.bitext, fixed=(), rejected=()) for example in examples])


def marked(documents: Documents, spans: Spans, examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    """Which candidates are right, and how much each counts. One that touches no gold is not known to be wrong."""
    gold, wrong = (documents.joined(getattr(each, name) for each in examples) for name in ("gold", "wrong"))
    known = np.zeros(spans.number, bool)
    for side, sentences in enumerate((documents.source, documents.target)):
        held = np.zeros(len(sentences), np.int64)
        held[[n for bead in gold for n in bead[side]]] = 1
        known |= spans.total(side, held) > 0
    right = spans.among(gold)
    return right, np.where(spans.among(wrong) & ~right, TURNED_DOWN, known)


class Model(NamedTuple):
    weights: dict[str, Weights]  # by classifier
    lexicon: list[tuple[str, str]]  # learnt from gold

    @classmethod
    def of(cls, method: str, resources: Resources) -> "Model":
        """The given model, or else the shipped one."""
        if resources.model is None:
            return cls(_shipped()[method], [])
        try:
            stored = to_json(resources.model[method])
            weights = {name: _checked(stored["weights"][name]) for name in _shipped()[method]}
            return cls(weights, [(str(source), str(target)) for source, target in stored["lexicon"]])
        except (KeyError, ValueError, TypeError, AttributeError):
            raise InputError(f"This is not a model for {method}, or it is damaged.") from None

    @classmethod
    def retrained(cls, method: str, weights: dict[str, Weights], examples: Sequence[Example]) -> Arrays:
        documents = unseen(examples)
        gold: list[Bead] = documents.joined(example.gold for example in examples)
        lexicon = learnt_entries(documents, [Link(*bead) for bead in gold], at_least=0.4)
        return {method: from_json(cls(_shipped()[method] | weights, lexicon)._asdict())}

    def lent_to(self, resources: Resources) -> Resources:
        return replace(resources, dictionary=[*resources.dictionary, *self.lexicon])


def _checked(weights: Mapping[str, float]) -> Weights:
    if not np.isfinite(list(weights.values())).all():
        raise ValueError("not numbers")
    return dict(weights)


@cache
def _shipped() -> dict[str, dict[str, Weights]]:
    return json.loads(SHIPPED.read_text("utf-8"))
