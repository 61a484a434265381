"""hunalign's ladders: a rung `i j` says that the first i source lines match the first j target lines."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from aligners.bitext import Link
from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import Export, File, Pair, encoded


def read_links(file: File) -> list[Link]:
    rungs: list[tuple[int, int]] = []
    for number, line in enumerate(file.lines(), 1):
        if not (fields := line.split()) or line.startswith("#"):
            continue
        if len(fields) not in (2, 3) or not all(field.isdecimal() and len(field) < 9 for field in fields[:2]):
            raise InputError(f"Line {number}, “{line[:40]}”, is not a rung: two line numbers and perhaps a score.")
        rung = int(fields[0]), int(fields[1])
        if max(rung) > limits.LINES:
            raise InputError(f"Line {number} counts more than {limits.LINES:,} sentences, which is the limit.")
        if rungs and (rung[0] < rungs[-1][0] or rung[1] < rungs[-1][1]):
            raise InputError(f"The rung on line {number} is lower than the one before it.")
        rungs.append(rung)
    # hunalign's scores are not probabilities, so they are not kept as confidences.
    return [Link(tuple(range(a[0], b[0])), tuple(range(a[1], b[1]))) for a, b in pairwise(rungs) if a != b]


def write(export: Export) -> Iterator[bytes]:
    """A ladder cannot cross: the sentences of a link that would are given no counterpart."""
    yield from encoded(_rungs(list(export.pairs)))


def _rungs(pairs: Sequence[Pair]) -> Iterator[str]:
    ends = [max((max(pair.bead[side], default=-1) for pair in pairs), default=-1) + 1 for side in (0, 1)]
    starts = [{pair.bead[side][0]: pair.bead[side][-1] + 1 for pair in pairs if pair.bead[side]} for side in (0, 1)]
    here = [0, 0]

    def climb_to(goal: Sequence[int]) -> Iterator[str]:
        for side in (0, 1):
            while here[side] < goal[side]:
                yield f"{here[0]}\t{here[1]}\t0\n"
                here[side] = min(starts[side].get(here[side], here[side] + 1), goal[side])

    for pair in _longest_chain([pair for pair in pairs if all(pair.bead)]):
        source, target = pair.bead
        if source[0] >= here[0] and target[0] >= here[1]:
            if here != [source[0], target[0]]:
                yield from climb_to((source[0], target[0]))
            yield f"{here[0]}\t{here[1]}\t{1 if pair.confidence is None else pair.confidence:.2f}\n"
            here[:] = source[-1] + 1, target[-1] + 1
    yield from climb_to(ends)
    yield f"{here[0]}\t{here[1]}\t0\n"


def _longest_chain(pairs: list[Pair]) -> list[Pair]:
    """The most links that are in the same order on both sides."""
    pairs = sorted(pairs, key=lambda pair: pair.bead)
    tails: list[int] = []
    lengths = []
    for pair in pairs:
        length = bisect_left(tails, pair.bead[1][0])
        tails[length : length + 1] = [pair.bead[1][0]]
        lengths.append(length)
    chain: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(chain):
            chain.append(pair)
    return chain[::-1]
