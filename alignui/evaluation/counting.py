"""Count one run against one document's gold, into arrays that a thousand documents can be summed from at once."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aligners import metrics
from aligners.metrics import ERROR_KINDS, MEASURES, AnyBead, Mistake
from alignui.corpora.spans import SpanLink
from alignui.evaluation.reference import Prediction, Reference, beads_of

SHAPES = ("1-1", "1-2", "2-1", "2-2", "1-3", "3-1", "larger", "1-0", "0-1")
LEVELS = 100

# The last axis of `measures`, `shapes` and _BY_LINK is a metrics.Tally.
COUNTS = np.dtype(
    [("measures", "<i4", (len(MEASURES), 4)), ("shapes", "<i4", (len(SHAPES), 4)), ("errors", "<i4", len(ERROR_KINDS))]
)
_BY_LINK = np.dtype(("<i4", (len(MEASURES), 4)))
LEVEL = np.dtype([("level", "u1"), ("links", "<i4"), ("right", "<i4"), ("confidence", "<f4")])


class Counted(NamedTuple):
    counts: bytes  # one COUNTS
    blocks: bytes  # the counts at each gold link, for `unpack_blocks`
    levels: bytes  # a LEVEL for each hundredth of confidence that has links, with the sum of their confidences
    found: bytes  # a byte for each two-sided gold link: whether the run has it


def shape_group(name: str) -> str:
    return name if name in SHAPES else "larger"


def level_of(confidence: float) -> int:
    return min(int(confidence * LEVELS), LEVELS - 1)


def count_by_link(
    reference: Reference, judged: Sequence[Prediction], measure: metrics.Measure = "strict"
) -> np.ndarray:
    """The counts behind every precision, recall and F1 of a stored document, on whichever page."""
    return metrics.count_by_link(reference.gold, beads_of(judged, measure), measure)


def count_run(reference: Reference, links: Sequence[SpanLink]) -> Counted:
    gold, judged = reference.gold, reference.judged(links)
    exact = beads_of(judged)
    by_link = np.array([count_by_link(reference, judged, each) for each in MEASURES], "<i4").swapaxes(0, 1)

    counts = np.zeros((), COUNTS)
    counts["measures"] = by_link.sum(axis=0)
    for name, tally in metrics.count_by_shape(gold, exact).items():
        counts["shapes"][SHAPES.index(shape_group(name))] += tally
    kinds = Counter(mistake.kind for mistake in mistakes_of(gold, judged))
    counts["errors"] = [kinds[kind] for kind in ERROR_KINDS]

    levels: dict[int, list[float]] = {}
    for confidence, right in metrics.judge(gold, judged):
        level = levels.setdefault(level_of(confidence), [0, 0, 0.0])
        level[:] = level[0] + 1, level[1] + right, level[2] + confidence
    given = set(exact)
    return Counted(
        counts.tobytes(),
        zlib.compress(by_link.tobytes(), 1),
        np.array([(level, *sums) for level, sums in levels.items()], LEVEL).tobytes(),
        bytes(bead in given for bead in gold if all(bead)),
    )


def unpack_blocks(packed: bytes, measure: metrics.Measure, size: float) -> list[metrics.Tally]:
    """Blocks are cut only now, since their size follows the gold of all the documents together."""
    return metrics.in_blocks(np.frombuffer(zlib.decompress(packed), _BY_LINK)[:, MEASURES.index(measure)], size)


def mistakes_of(gold: Sequence[AnyBead], judged: Sequence[Prediction]) -> list[Mistake]:
    """Where a run divides a sentence among its links, the gold is taken as a merge of those parts."""
    given = beads_of(judged)
    parts: list[dict[int, set[float]]] = [{}, {}]
    for bead in given:
        for side, members in zip(parts, bead, strict=True):
            for member in members:
                if member % 1:
                    side.setdefault(int(member), {int(member)}).add(member)
    if not any(parts):
        return metrics.mistakes(gold, given)

    def divided(bead: AnyBead) -> AnyBead:
        source, target = ([part for each in bead[side] for part in parts[side].get(each, [each])] for side in (0, 1))
        return tuple(source), tuple(target)

    def whole(bead: AnyBead) -> AnyBead:
        return tuple(sorted(set(map(int, bead[0])))), tuple(sorted(set(map(int, bead[1]))))

    found = {whole(each.gold): each for each in metrics.mistakes(map(divided, gold), given)}
    return [mistake._replace(gold=bead) for bead, mistake in found.items()]
