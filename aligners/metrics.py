"""How well one alignment matches another.

A bead's members may be any ids that sort in reading order: sentence numbers, or pieces of text named by their
offsets. Beads with an empty side are left out of precision and recall. Each document is counted on its own, so that
sums, intervals and tests of significance all start from the same counts.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from aligners.search.band import longest_chain

AnyBead = tuple[tuple[Any, ...], tuple[Any, ...]]
Measure = Literal["strict", "lax", "pairs"]
Statistic = Literal["precision", "recall", "f1"]
ErrorKind = Literal[
    "missed merge", "false merge", "missed omission", "false omission", "moved sentence", "wrong partner"
]

MEASURES: tuple[Measure, ...] = get_args(Measure)
ERROR_KINDS: tuple[ErrorKind, ...] = get_args(ErrorKind)
RESAMPLES = 1000


class Tally(NamedTuple):
    right: int = 0  # of the predicted
    predicted: int = 0
    found: int = 0  # of the gold; differs from `right` only under the lax measure
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.gold, 1)

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def total(tallies: Iterable[Tally]) -> Tally:
    """The micro-average: every link weighs the same, whatever its document."""
    return Tally(*map(sum, zip(*tallies, strict=True)))


def count(gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure = "strict") -> Tally:
    """Count one document.

    strict: a link is right if both of its sides match exactly.
    lax: a link is right if it shares a sentence on each side with one link of the other alignment.
    pairs: every source sentence of a link, with every target sentence of it, is judged on its own.
    """
    right, found = verdicts(gold, predicted, measure)
    return Tally(sum(right.values()), len(right), sum(found.values()), len(found))


def count_in_blocks(
    gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure = "strict", size: int = 20
) -> list[Tally]:
    """Count stretches of `size` gold links, to resample when documents are few. The gold alone sets the stretches."""
    gold = list(gold)
    starts = sorted(min(source) for source, target in gold if source and target)[size::size]
    blocks = [[0, 0, 0, 0] for _ in range(len(starts) + 1)]
    for column, judged in zip((0, 2), verdicts(gold, predicted, measure), strict=True):
        for (source, _), verdict in judged.items():
            block = blocks[bisect_right(starts, source[0])]
            block[column] += verdict
            block[column + 1] += 1
    return [Tally(*block) for block in blocks]


def block_size(golds: Sequence[Sequence[AnyBead]]) -> int:
    """Large enough to keep each document whole if there are ten; else so that there are twenty blocks or more."""
    links = [sum(map(all, gold)) for gold in golds]
    return max(links) if sum(map(bool, links)) >= 10 else min(max(sum(links) // 20, 1), 20)


def count_by_shape(gold: Iterable[AnyBead], predicted: Iterable[AnyBead]) -> dict[str, Tally]:
    """Strict counts for each shape. Here, and only here, each sentence without a counterpart is counted too."""
    wanted, given = _beads(gold), _beads(predicted)
    shapes: dict[str, tuple[set[AnyBead], set[AnyBead]]] = {}
    for side, beads in enumerate((wanted, given)):
        for bead in beads:
            shapes.setdefault(shape(bead), (set(), set()))[side].add(bead)
    return {name: Tally(len(g & p), len(p), len(g & p), len(g)) for name, (g, p) in sorted(shapes.items())}


def shape(bead: AnyBead) -> str:
    return f"{len(bead[0])}-{len(bead[1])}"


def _beads(beads: Iterable[AnyBead]) -> set[AnyBead]:
    """In one form: members in order, and each sentence without a counterpart on its own."""
    found: set[AnyBead] = set()
    for source, target in beads:
        if source and target:
            found.add((tuple(sorted(source)), tuple(sorted(target))))
        else:
            found.update([((each,), ()) for each in source] + [((), (each,)) for each in target])
    return found


def _pairs(beads: Iterable[AnyBead]) -> set[AnyBead]:
    return {((one,), (other,)) for bead in beads for one, other in product(*bead)}


def verdicts(
    gold: Iterable[AnyBead], predicted: Iterable[AnyBead], measure: Measure
) -> tuple[dict[AnyBead, bool], dict[AnyBead, bool]]:
    """Whether each predicted item is right, and whether each gold item was found."""
    wanted, given = _beads(filter(all, gold)), _beads(filter(all, predicted))
    if measure == "pairs":
        wanted, given = _pairs(wanted), _pairs(given)
    if measure == "lax":
        return _overlapping(given, wanted), _overlapping(wanted, given)
    return {bead: bead in wanted for bead in given}, {bead: bead in given for bead in wanted}


def _overlapping(beads: set[AnyBead], others: set[AnyBead]) -> dict[AnyBead, bool]:
    partners: dict[Any, set[Any]] = {}
    for source, target in others - beads:
        for each in source:
            partners.setdefault(each, set()).update(target)
    return {
        bead: bead in others or any(not partners[each].isdisjoint(bead[1]) for each in bead[0] if each in partners)
        for bead in beads
    }


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float  # the first less the second
    interval: Interval
    p_value: float  # two-sided


def interval(tallies: Sequence[Tally], statistic: Statistic = "f1") -> Interval:
    """The 95% bootstrap interval, resampling documents or blocks. Fewer than two of them say nothing."""
    return _middle(_resampled(tallies, statistic)) if len(tallies) > 1 else Interval(0.0, 1.0)


def wilson(successes: float, trials: int) -> Interval:
    """Wilson's 95% interval for a share, which holds near 0 and 1 too."""
    z = 1.96
    middle, spread = successes + z**2 / 2, z * (successes * (trials - successes) / trials + z**2 / 4) ** 0.5
    low, high = ((middle + sign * spread) / (trials + z**2) for sign in (-1, 1))
    return Interval(max(low, 0), min(high, 1))


def compare(first: Sequence[Tally], second: Sequence[Tally], statistic: Statistic = "f1") -> Comparison:
    """The paired bootstrap test of two methods, counted on the same documents or blocks in the same order."""
    if len(first) != len(second):
        raise ValueError("A paired test needs the same documents on both sides.")
    difference = getattr(total(first), statistic) - getattr(total(second), statistic)
    if len(first) < 2:
        return Comparison(difference, Interval(-1.0, 1.0), 1.0)
    differences = _resampled(first, statistic) - _resampled(second, statistic)
    as_extreme = int(np.sum(np.abs(differences - difference) >= abs(difference) - 1e-12))
    # However alike they fall, n documents can agree by chance once in 2^(n-1), which resampling cannot see.
    p_value = max((as_extreme + 1) / (RESAMPLES + 1), 0.5 ** (len(first) - 1))
    return Comparison(difference, _middle(differences), p_value)


@lru_cache(maxsize=2)
def _draws(items: int) -> np.ndarray:
    """How often each item is drawn in each resample: seeded, so that figures repeat and methods are paired."""
    random = np.random.default_rng(0)
    return np.array([np.bincount(random.integers(items, size=items), minlength=items) for _ in range(RESAMPLES)], "f4")


def _resampled(tallies: Sequence[Tally], statistic: Statistic) -> np.ndarray:
    right, predicted, found, gold = (_draws(len(tallies)) @ np.array(tallies, "f4")).astype(float).T
    precision, recall = right / np.maximum(predicted, 1), found / np.maximum(gold, 1)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return {"precision": precision, "recall": recall, "f1": f1}[statistic]


def _middle(values: np.ndarray) -> Interval:
    return Interval(*np.percentile(values, [2.5, 97.5]).tolist())


class Judged(NamedTuple):
    confidence: float
    right: bool


class Bin(NamedTuple):
    low: float
    high: float
    links: int
    confidence: float  # the mean
    accuracy: float


def judge(gold: Iterable[AnyBead], links: Iterable[Sequence[Any]]) -> list[Judged]:
    """The strict verdict on each two-sided link, given as (source, target, confidence, ...), that has a confidence."""
    wanted = _beads(gold)
    return [
        Judged(confidence, (tuple(sorted(source)), tuple(sorted(target))) in wanted)
        for source, target, confidence, *_ in links
        if source and target and confidence is not None
    ]


def calibration(judged: Iterable[Judged], bins: int = 10) -> list[Bin]:
    """How often links are right at each level of confidence. Empty bins are left out."""
    groups: dict[int, list[Judged]] = {}
    for link in judged:
        groups.setdefault(min(int(link[0] * bins), bins - 1), []).append(link)
    return [
        Bin(k / bins, (k + 1) / bins, len(group), *np.mean(group, axis=0).tolist())
        for k, group in sorted(groups.items())
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    gaps = sum(each.links * abs(each.confidence - each.accuracy) for each in bins)
    return gaps / max(sum(each.links for each in bins), 1)


def errors_in_least_sure(judged: Sequence[Judged], parts: int = 5) -> float:
    """The share of the wrong links that a reviewer meets in the least sure fifth."""
    wrong = sum(not right for _, right in judged)
    doubtful = sorted(judged, key=lambda link: link[0])[: len(judged) // parts]
    return sum(not right for _, right in doubtful) / wrong if wrong else 1.0


def precision_recall_curve(judged: Iterable[Judged], gold: int) -> list[tuple[float, Tally]]:
    """For each confidence from the highest down, the counts if only links at least that sure were kept."""
    points, right = {}, 0
    for kept, (confidence, verdict) in enumerate(sorted(judged, reverse=True), 1):
        right += verdict
        points[confidence] = Tally(right, kept, right, gold)
    return list(points.items())


class Mistake(NamedTuple):
    kind: ErrorKind
    gold: AnyBead
    predicted: tuple[AnyBead, ...]  # the links that hold its sentences instead


def mistakes(gold: Iterable[AnyBead], predicted: Iterable[AnyBead]) -> list[Mistake]:
    """One for each gold link that was not predicted, those without a counterpart included."""
    wanted, given = _beads(gold), _beads(predicted)
    holder, out_of_order = _holders(given - wanted), moved(wanted)
    found = []
    for bead in sorted(wanted - given):
        instead = sorted({holder[side][each] for side in (0, 1) for each in bead[side] if each in holder[side]})
        if instead or all(bead):  # an aligner that lists only its links has left the rest without a counterpart
            kind = "moved sentence" if bead in out_of_order else _kind(bead, list(filter(all, instead)))
            found.append(Mistake(kind, bead, tuple(instead)))
    return found


def _kind(gold: AnyBead, links: Sequence[AnyBead]) -> ErrorKind:
    def within(part: AnyBead, whole: AnyBead) -> bool:
        return set(part[0]) <= set(whole[0]) and set(part[1]) <= set(whole[1])

    if not all(gold):
        return "missed omission"
    if not links:
        return "false omission"
    if any(within(gold, link) for link in links):
        return "false merge"
    return "missed merge" if any(within(link, gold) for link in links) else "wrong partner"


def _holders(beads: Iterable[AnyBead]) -> tuple[dict[Any, AnyBead], dict[Any, AnyBead]]:
    beads = list(beads)
    return {each: bead for bead in beads for each in bead[0]}, {each: bead for bead in beads for each in bead[1]}


def moved(beads: Iterable[AnyBead]) -> set[AnyBead]:
    """The fewest links without which the rest would be in the same order on both sides."""
    links = sorted(filter(all, beads))
    return set(links) - {links[place] for place in longest_chain(target[0] for _, target in links)}


class Boundaries(NamedTuple):
    """At how many gaps between neighbouring sentences two alignments start a new link."""

    both: int = 0
    first_only: int = 0
    second_only: int = 0
    neither: int = 0


def count_boundaries(first: Iterable[AnyBead], second: Iterable[AnyBead]) -> Boundaries:
    """Count one document, on both sides, over the sentences that both alignments hold."""
    cells = [0, 0, 0, 0]
    for one, other in zip(_holders(_beads(first)), _holders(_beads(second)), strict=True):
        for left, right in pairwise(sorted(one.keys() | other.keys())):
            if all(each in one and each in other for each in (left, right)):
                cells[2 * (one[left] == one[right]) + (other[left] == other[right])] += 1
    return Boundaries(*cells)


def kappa(documents: Iterable[Boundaries]) -> float | None:
    """Cohen's kappa on boundaries. None where it is undefined, as when neither alignment ever merges sentences."""
    both, first_only, second_only, neither = Boundaries(*map(sum, zip(*documents, strict=True)))
    by_chance = (both + first_only) * (first_only + neither) + (both + second_only) * (second_only + neither)
    return 2 * (both * neither - first_only * second_only) / by_chance if by_chance else None
