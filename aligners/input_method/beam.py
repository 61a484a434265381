"""Beam searches from typed letters to sounds: one by the rules, and one for words spelt as in English."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from aligners.arrays import unpack
from aligners.input_method.ngrams import from_compact
from aligners.input_method.rules import DATA, FAMILIES, Arc
from aligners.translation.language_model import END, UNKNOWN, LanguageModel

WIDTH = 40
LOAN_WIDTH = 24
# A word spelt as in English is scored by two models that both judge its sounds, so each counts for less.
GRAPHONE_WEIGHT, LOAN_SOUND_WEIGHT = 0.8, 0.5
SOUND_BONUS = 0.2  # or both would rather leave letters silent
LOAN_SCORE = -0.1
ENDING_SCORE = -0.5  # for a native ending after it
SHORTEST_LOAN = 3


class Hypothesis(NamedTuple):
    score: float
    sounds: str
    state: int  # of the model of sounds
    graphone_state: int = 0


@cache
def load_model(name: str) -> LanguageModel:
    return from_compact(unpack((DATA / f"{name}.npz").read_bytes()))


@cache
def _graphones(family: str) -> dict[str, list[str]]:
    by_letter = defaultdict(list)
    for graphone in load_model(f"loanwords-{family}").vocabulary.words[END + 1 :]:
        by_letter[graphone[0]].append(graphone)
    return by_letter


def _advance(model: LanguageModel, states: np.ndarray, strings: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each string's log probability from the state beside it, and the state after it."""
    logs, states, ids = np.zeros(len(states)), states.copy(), model.vocabulary.ids
    lengths = np.array([len(string) for string in strings], int)
    for place in range(lengths.max(initial=0)):
        going = np.flatnonzero(lengths > place)
        symbols = np.array([ids.get(strings[each][place], UNKNOWN) for each in going.tolist()])
        step, states[going] = model.step(states[going], symbols)
        logs[going] += step
    return logs, states


def _ending(model: LanguageModel, states: Sequence[int]) -> list[float]:
    return model.step(np.array(states, int), np.full(len(states), END))[0].tolist()


def _best(hypotheses: list[Hypothesis], width: int) -> list[Hypothesis]:
    kept: dict[str, Hypothesis] = {}
    for hypothesis in sorted(hypotheses, reverse=True):
        kept.setdefault(hypothesis.sounds, hypothesis)
        if len(kept) == width:
            break
    return list(kept.values())


def search(
    arcs: list[list[Arc]], lang: str, before: str = "", loans: Sequence[list[Hypothesis]] = (), weight: float = 1
) -> dict[str, float]:
    """The likeliest words that go on from the sounds `before`. `loans` are readings of the letters up to each place."""
    model = load_model(lang)
    state = _advance(model, np.array([model.start]), [before])[1][0]
    beams: list[list[Hypothesis]] = [[Hypothesis(0.0, before, state)], *([] for _ in arcs)]
    for place, stems in enumerate(loans):
        beams[place] += stems
    for place, leaving in enumerate(arcs):
        beam = _best(beams[place], WIDTH)
        pairs = [(hypothesis, arc) for hypothesis in beam for arc in leaving]
        logs, states = _advance(model, np.array([each.state for each, _ in pairs]), [arc.sounds for _, arc in pairs])
        for (hypothesis, arc), log, state in zip(pairs, logs.tolist(), states.tolist(), strict=True):
            score = hypothesis.score + arc.score + weight * log
            beams[arc.end].append(Hypothesis(score, hypothesis.sounds + arc.sounds, state))
    finished = _best(beams[-1], 3 * WIDTH)
    ends = _ending(model, [each.state for each in finished])
    return {each.sounds: each.score + weight * end for each, end in zip(finished, ends, strict=True)}


def search_loans(typed: str, lang: str) -> list[list[Hypothesis]]:
    """For each place, readings of the letters before it as an English word, by an n-gram model of graphones."""
    model, joint = load_model(lang), load_model(f"loanwords-{FAMILIES[lang]}")
    beam = [Hypothesis(LOAN_SCORE, "", model.start, joint.start)]
    found: list[list[Hypothesis]] = [[]]
    for place, letter in enumerate(typed.lower()):
        graphones = _graphones(FAMILIES[lang])[letter]
        rows, columns = np.divmod(np.arange(len(beam) * len(graphones)), max(len(graphones), 1))
        scores, _, states, graphone_states = (np.array(column)[rows] for column in zip(*beam, strict=True))
        logs, graphone_states = joint.step(graphone_states, joint.vocabulary.number(graphones, grow=False)[columns])
        scores += GRAPHONE_WEIGHT * logs + SOUND_BONUS * np.array([len(each) - 1 for each in graphones])[columns]
        tried = np.argsort(-scores)[: 5 * LOAN_WIDTH]
        added = [graphones[column][1:] for column in columns[tried]]
        logs, states = _advance(model, states[tried], added)
        sounds = [beam[row].sounds + each for row, each in zip(rows[tried], added, strict=True)]
        scores = scores[tried] + LOAN_SOUND_WEIGHT * logs
        beam = _best(list(map(Hypothesis, scores.tolist(), sounds, states, graphone_states[tried])), LOAN_WIDTH)
        if not beam:
            break
        ends = _ending(joint, [each.graphone_state for each in beam])
        more = ENDING_SCORE if place + 1 < len(typed) else 0
        ended = [
            each._replace(score=each.score + GRAPHONE_WEIGHT * end + more) for each, end in zip(beam, ends, strict=True)
        ]
        found.append(_best(ended, LOAN_WIDTH // 2) if place + 1 >= SHORTEST_LOAN else [])
    return found
