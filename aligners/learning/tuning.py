"""Search a method's parameters for the best F1 against gold, and say how well that holds on other documents."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from aligners import metrics
from aligners.bitext import Bead, Example, Link
from aligners.errors import InputError
from aligners.methods import get_method
from aligners.methods.base import Method, Parameter, Progress, Resources, quietly
from aligners.metrics import Tally
from aligners.running import align_corpus

Search = Literal["grid", "climb"]
Point = tuple[Any, ...]  # a value for each tuned parameter
# Aligns with these parameters, and gives the counts of each document or block, with its fold.
Scorer = Callable[[dict[str, Any], Progress], list[tuple[int, Tally]]]

FOLDS = 5
MAX_TRIALS = 1000
STEPS: dict[Search, int] = {"grid": 7, "climb": 25}


class Trial(NamedTuple):
    parameters: dict[str, Any]  # the tuned ones
    tally: Tally  # on all the gold


class Tuning(NamedTuple):
    best: dict[str, Any]  # chosen on all the gold
    tuned: Tally  # what `best` scores on the gold that chose it, which flatters it
    held_out: Tally  # each fold, under the values that the other folds chose
    untuned: Tally
    gain: metrics.Comparison  # of `held_out` over `untuned`
    folds: int
    choices: dict[int, dict[str, Any]]  # what the other folds chose for each; empty if stretches were held out
    axes: dict[str, list[Any]]
    trials: list[Trial]  # a grid's are its cells; a climb's are in the order tried


def tunable(method: Method) -> list[Parameter]:
    return [
        each for each in method.parameters if each.choices or isinstance(each.default, bool) or each.low is not None
    ]


def spread(parameter: Parameter, steps: int = STEPS["grid"], low: Any = None, high: Any = None) -> list[Any]:
    """Values across a parameter's range, or part of it; evenly by ratio where the range is wide."""
    if isinstance(parameter.default, bool | str):
        return list(parameter.choices) or ([False, True] if isinstance(parameter.default, bool) else [])
    first = float(parameter.low or 0) if low is None else float(parameter.parse(low))
    last = float(parameter.high or 0) if high is None else float(parameter.parse(high))
    values = (np.geomspace if first > 0 and last >= 10 * first else np.linspace)(first, last, steps)
    whole = isinstance(parameter.default, int)
    return sorted({round(value) if whole else float(f"{value:.3g}") for value in values.tolist()})


def tune(
    examples: Sequence[Example],
    method: str,
    axes: Mapping[str, Sequence[object] | None],
    *,
    search: Search = "grid",
    parameters: Mapping[str, object] | None = None,
    resources: Resources | None = None,
    folds: Sequence[int] | None = None,
    progress: Progress = quietly,
) -> Tuning:
    """Try the values in `axes` (None: the whole range), with the other `parameters` held still.

    `folds` gives each example's fold. With only one fold, stretches of the text are held out instead.
    The method sees no gold: fixed and rejected links are withheld, and `resources` must not come from it.
    """
    bitexts = [replace(example.bitext, fixed=(), rejected=()) for example in examples]
    folds = folds or [number % FOLDS for number in range(len(examples))]
    by_stretch = len({fold for fold, each in zip(folds, examples, strict=True) if any(map(all, each.gold))}) < 2
    size = metrics.block_size([example.gold for example in examples])

    def score(settings: dict[str, Any], step: Progress) -> list[tuple[int, Tally]]:
        result = align_corpus(bitexts, method=method, parameters=settings, resources=resources, progress=step)
        return [
            counted
            for fold, example, links in zip(folds, examples, result.alignments, strict=True)
            for counted in _count(example.gold, links, None if by_stretch else fold, size)
        ]

    found = search_parameters(method, axes, score, search=search, parameters=parameters, progress=progress)
    return found._replace(choices={}) if by_stretch else found


def search_parameters(
    method: str,
    axes: Mapping[str, Sequence[object] | None],
    score: Scorer,
    *,
    search: Search = "grid",
    parameters: Mapping[str, object] | None = None,
    progress: Progress = quietly,
) -> Tuning:
    """`tune`, for a caller that aligns and counts in its own way."""
    chosen = get_method(method)
    settings = chosen.settings(parameters or {})
    values = values_to_try(chosen, axes, search)
    expected = math.prod(map(len, values.values())) if search == "grid" else 12 * len(values)
    counted: dict[Point, list[tuple[int, Tally]]] = {}

    def run(point: Point) -> list[tuple[int, Tally]]:
        if point not in counted:
            share, doing = min(len(counted) / (expected + 1), 0.99), f"Trying setting {len(counted) + 1}"
            counted[point] = score(settings | dict(zip(values, point, strict=True)), lambda *_: progress(share, doing))
        return counted[point]

    def choose(without: int | None) -> Point:
        def f1(point: Point) -> float:
            return metrics.total(tally for fold, tally in run(point) if fold != without).f1

        if search == "grid":
            return max([start, *product(*values.values())], key=f1)
        return _climb(start, list(values.values()), f1)

    start = tuple(settings[name] for name in values)
    untuned = [tally for _, tally in run(start)]
    if metrics.total(untuned).gold < 2 * FOLDS:
        raise InputError(f"Tuning needs at least {2 * FOLDS} gold links. Accept more of them first.")
    best = choose(None)
    choices = {fold: choose(fold) for fold in sorted({fold for fold, _ in run(start)})}
    held_out = [run(choices[fold])[place][1] for place, (fold, _) in enumerate(run(start))]
    trials = [
        Trial(dict(zip(values, point, strict=True)), metrics.total(tally for _, tally in counted[point]))
        for point in (product(*values.values()) if search == "grid" else counted)
    ]
    return Tuning(
        best=dict(zip(values, best, strict=True)),
        tuned=metrics.total(tally for _, tally in run(best)),
        held_out=metrics.total(held_out),
        untuned=metrics.total(untuned),
        gain=metrics.compare(held_out, untuned),
        folds=len(choices),
        choices={fold: dict(zip(values, each, strict=True)) for fold, each in choices.items()},
        axes=values,
        trials=trials,
    )


def values_to_try(method: Method, axes: Mapping[str, Sequence[object] | None], search: Search) -> dict[str, list[Any]]:
    known = {parameter.name: parameter for parameter in tunable(method)}
    if wrong := [name for name in axes if name not in known] if axes else [""]:
        named = f"“{wrong[0]}” cannot be tuned" if axes else "No parameter was chosen"
        raise InputError(f"{named}. Those of {method.name} that can be tuned: {', '.join(known) or 'none'}.")
    values = {
        name: sorted({known[name].parse(each) for each in given}) if given else spread(known[name], STEPS[search])
        for name, given in axes.items()
    }
    if search == "grid" and (size := math.prod(map(len, values.values()))) > MAX_TRIALS:
        raise InputError(f"That grid has {size:,} settings; the most is {MAX_TRIALS:,}. Try fewer, or hill climbing.")
    return values


def _count(gold: Sequence[Bead], links: Sequence[Link], fold: int | None, size: float) -> Iterator[tuple[int, Tally]]:
    """Judge only the links that touch gold. Without a fold, the document is cut into folds."""
    sources, targets = ({each for bead in gold for each in bead[side]} for side in (0, 1))
    judged = [link.bead for link in links if not (sources.isdisjoint(link.source) and targets.isdisjoint(link.target))]
    blocks = metrics.count_in_blocks(gold, judged, size=size)
    for number, block in enumerate(blocks):
        yield number * FOLDS // len(blocks) if fold is None else fold, block


def _climb(start: Point, axes: Sequence[Sequence[Any]], f1: Callable[[Point], float]) -> Point:
    """Move to the best neighbour while there is a better one, with ever shorter strides."""
    axes = [sorted({*axis, value}) for axis, value in zip(axes, start, strict=True)]
    here, stride = start, max(max(map(len, axes)) // 6, 1)
    while stride:
        around = [
            (*here[:k], axis[min(max(axis.index(here[k]) + step, 0), len(axis) - 1)], *here[k + 1 :])
            for k, axis in enumerate(axes)
            for step in (-stride, stride)
        ]
        best = max([here, *around], key=f1)
        here, stride = best, stride // 2 if best == here else stride
    return here
