"""N-gram models small enough to ship: pruned, and stored in about two bytes an n-gram."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.ragged import find
from aligners.translation.language_model import BEGIN, END, MARKS, LanguageModel
from aligners.words.encoding import Vocabulary

DISCOUNT, DISCOUNT_POWER = 0.88, 0.45  # of a count of one, and how it grows with the count
STEP = 0.1  # between the stored values of a logarithm


def _levels(bounds: np.ndarray) -> list[slice]:
    return [slice(start, end) for start, end in pairwise(bounds)]


def train_pruned(words: Sequence[Sequence[str]], order: int, most: int) -> LanguageModel:
    """A model of about `most` n-grams: those that say most beyond their shorter ones (Seymore and Rosenfeld 1996)."""
    full = LanguageModel.train(words, order)
    size, counts = len(full.vocabulary), _counts(full, words)
    context, last = np.divmod(np.maximum(full.keys, 0), size)
    logs = np.log10(_estimate(full, counts))
    gain = (counts - _discount(counts)) * np.abs(logs - logs[full.shorter])
    gain[: full.bounds[1]] = np.inf
    for level in reversed(_levels(full.bounds)[1:]):  # an n-gram needs both of its shorter ones
        for needed in (context, full.shorter):
            np.maximum.at(gain, needed[level], gain[level])
    kept = np.flatnonzero(gain >= np.sort(gain)[-min(most, len(gain))])

    # Kneser–Ney's short n-grams count only what longer ones leave, so pruning means estimating again (Siivola 2007).
    explained = np.bincount(full.shorter[kept], (counts - _discount(counts))[kept], len(counts))
    chances = _estimate(full, np.maximum(counts - explained, 0), kept)[kept]
    context, shorter = (np.searchsorted(kept, numbers[kept]) for numbers in (context, full.shorter))
    bounds = np.searchsorted(kept, full.bounds)
    left, left_below = (
        np.maximum(1 - np.bincount(context[bounds[1] :], values[bounds[1] :], len(kept)), 1e-12)
        for values in (chances, chances[shorter])
    )
    keys = np.concatenate([[-1], (context * size + last[kept])[1:]])
    return LanguageModel(full.vocabulary, keys, np.log10(chances), np.log10(left / left_below), shorter, bounds)


def _counts(model: LanguageModel, words: Sequence[Sequence[str]]) -> np.ndarray:
    """How often each n-gram occurs."""
    ids = model.vocabulary.encode([(MARKS[BEGIN], *word, MARKS[END]) for word in words], grow=False).ids
    counts, ending = np.zeros(len(model.keys)), ids.astype(np.int64) + 1
    for _ in range(model.order):
        counts += np.bincount(ending[(ending > 0) & (ids != BEGIN)], minlength=len(counts))
        ending[1:] = find(model.keys, ending[:-1] * len(model.vocabulary) + ids[1:])
        ending[ids == BEGIN] = -1
    return counts


def _discount(counts: np.ndarray) -> np.ndarray:
    return np.minimum(DISCOUNT * counts**DISCOUNT_POWER, DISCOUNT * counts)


def _estimate(model: LanguageModel, counts: np.ndarray, kept: np.ndarray | slice = slice(None)) -> np.ndarray:
    """Interpolated probabilities. The whole count of an n-gram that is not kept goes to the shorter context."""
    own = np.zeros(len(counts))
    own[kept] = (counts - _discount(counts))[kept]
    chances = np.full(len(counts), 1 / len(model.vocabulary))
    for level in _levels(model.bounds):
        context = model.keys[level] // len(model.vocabulary)
        total, spent = (np.bincount(context, values[level])[context] for values in (counts, own))
        chances[level] = (own[level] + (total - spent) * chances[model.shorter[level]]) / total
    return chances


def to_compact(model: LanguageModel) -> Arrays:
    """Each context's number of continuations and their last symbols say all that the keys do."""
    context, last = np.divmod(model.keys[1:], len(model.vocabulary))
    children = np.bincount(context, minlength=len(model.keys))
    smallest = np.min_scalar_type(len(model.vocabulary))
    return {
        "vocabulary": from_json(model.vocabulary.words),
        "bounds": model.bounds,
        "children": children.astype(smallest),
        "last": last.astype(smallest),
        "log_probability": _quantised(model.log_probability),
        "backoff": _quantised(model.backoff[children > 0]),
    }


def _quantised(logs: np.ndarray) -> np.ndarray:
    return np.round(logs / STEP).clip(-128, 127).astype(np.int8)


def from_compact(arrays: Arrays) -> LanguageModel:
    vocabulary, children = Vocabulary(to_json(arrays["vocabulary"])), arrays["children"]
    context, last = np.repeat(np.arange(len(children)), children), arrays["last"]
    keys = np.concatenate([[-1], context * len(vocabulary) + last])
    context, last = np.divmod(keys, len(vocabulary))
    shorter, backoff = np.zeros(len(keys), np.int32), np.zeros(len(keys), np.float32)
    for level in _levels(arrays["bounds"])[1:]:
        shorter[level] = find(keys, shorter[context[level]].astype(np.int64) * len(vocabulary) + last[level])
    backoff[children > 0] = arrays["backoff"] * STEP
    logs = arrays["log_probability"] * np.float32(STEP)
    return LanguageModel(vocabulary, keys, logs, backoff, shorter, arrays["bounds"])
