"""A beam decoder with reordering. Hypotheses that cover as many words compete, and a whole beam grows at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aligners.translation.language_model import END, UNKNOWN, LanguageModel
from aligners.translation.phrases import APART, FOLLOWS, PRECEDES

MOST_WORDS = 60  # the words that a hypothesis covers are the bits of one integer
BEAM = 24
LONGEST_JUMP = 5


class Option(NamedTuple):
    """One way to translate the source words from `first` up to `end`."""

    first: int
    end: int
    target: tuple[str, ...]
    score: float
    orientations: Sequence[float]  # the score of standing in each


_HYPOTHESIS = np.dtype(
    [(name, np.int64) for name in ("covered", "first", "end", "state", "option", "parent")]
    + [("score", float), ("hope", float)]  # the hope is the estimated score of the words still to be translated
)


def decode(options: Sequence[Option], model: LanguageModel, *, fluency: float, jump: float) -> list[Option]:
    """The best options, in the target's order. Every source word needs an option of its own."""
    first, end = (np.array([option[field] for option in options]) for field in (0, 1))
    score, turns = np.array([each.score for each in options]), np.array([each.orientations for each in options])
    size, masks = int(end.max()), (1 << end) - (1 << first)
    words = np.full((len(options), max(len(option.target) for option in options)), -1)
    for row, option in zip(words, options, strict=True):
        row[: len(option.target)] = [model.vocabulary.ids.get(word, UNKNOWN) for word in option.target]
    silent = np.array([not option.target for option in options])

    best = np.full(size, -np.inf)
    for start, stop, value in zip(first, end, score / (end - first), strict=True):
        best[start:stop] = np.maximum(best[start:stop], value)
    # An option's score already weighs its own words, so the model adds only how well they fit what comes before.
    score -= fluency * _extend(model, np.zeros(len(options), np.int64), words)[0]
    before = np.concatenate([[0], np.cumsum(best)])

    waiting: list[list[np.ndarray]] = [[] for _ in range(size + 1)]
    waiting[0].append(np.array([(0, -1, 0, model.start, -1, -1, 0, before[-1])], _HYPOTHESIS))
    beams: list[np.ndarray] = []
    for done in range(size):
        beams.append(beam := _prune(np.concatenate(waiting[done])))
        gap = np.log2(~beam["covered"] & (beam["covered"] + 1)).astype(np.int64)[:, None]  # the first word left out
        # Never so far on that the way back to the gap is too long.
        allowed = (beam["covered"][:, None] & masks == 0) & ((first == gap) | (end - gap <= LONGEST_JUMP))
        parents, chosen = np.nonzero(allowed)
        grown, start, stop = beam[parents], first[chosen], end[chosen]
        orientation = np.where(start == grown["end"], FOLLOWS, np.where(stop == grown["first"], PRECEDES, APART))
        logs, grown["state"] = _extend(model, grown["state"], words[chosen])
        moved = (turns[chosen, orientation] - jump * np.abs(start - grown["end"])) * ~silent[chosen]
        grown["score"] += score[chosen] + fluency * logs + moved
        grown["hope"] -= before[stop] - before[start]
        grown["covered"] |= masks[chosen]
        grown["first"], grown["end"], grown["option"] = start, stop, chosen
        grown["parent"] = sum(map(len, beams[:-1])) + parents
        for width in np.unique(stop - start).tolist():
            waiting[done + width].append(grown[stop - start == width])

    whole, history = np.concatenate(waiting[size]), np.concatenate(beams)
    last = whole[np.argmax(whole["score"] + fluency * model.step(whole["state"], np.full(len(whole), END))[0])]
    path = []
    while last["option"] >= 0:
        path.append(options[last["option"]])
        last = history[last["parent"]]
    return path[::-1]


def _extend(model: LanguageModel, states: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    logs, states = np.zeros(len(states)), states.copy()
    for column in words.T:
        rows = np.flatnonzero(column >= 0)
        gained, states[rows] = model.step(states[rows], column[rows])
        logs[rows] += gained
    return logs, states


def _prune(hypotheses: np.ndarray) -> np.ndarray:
    """The best few, and only the best of those that nothing later could tell apart."""
    ranked = hypotheses[np.argsort(-hypotheses["score"] - hypotheses["hope"], kind="stable")[: 4 * BEAM]]
    places: dict[tuple, int] = {}
    for place, signature in enumerate(ranked[["covered", "end", "state"]].tolist()):
        places.setdefault(signature, place)
    return ranked[list(places.values())[:BEAM]]
