"""How well one alignment matches another.

A bead's members may be any ids that sort in reading order: sentence numbers, or pieces of text named by their
offsets. Beads with an empty side are left out of precision and recall. Each document is counted on its own, so that
sums, intervals and tests of significance all start from the same counts.
"""

from aligners.metrics.agreement import Boundaries, count_boundaries, kappa
from aligners.metrics.confidence import Bin, Judged, calibration, calibration_error, errors_in_least_sure, judge
from aligners.metrics.counts import (
    MEASURES,
    AnyBead,
    Measure,
    Tally,
    block_size,
    block_size_for,
    count,
    count_by_link,
    count_by_shape,
    count_in_blocks,
    in_blocks,
    shape,
    total,
    verdicts,
)
from aligners.metrics.doubt import RESAMPLES, Comparison, Interval, Statistic, compare, interval, wilson
from aligners.metrics.errors import ERROR_KINDS, ErrorKind, Mistake, mistakes, moved

__all__ = [
    "ERROR_KINDS",
    "MEASURES",
    "RESAMPLES",
    "AnyBead",
    "Bin",
    "Boundaries",
    "Comparison",
    "ErrorKind",
    "Interval",
    "Judged",
    "Measure",
    "Mistake",
    "Statistic",
    "Tally",
    "block_size",
    "block_size_for",
    "calibration",
    "calibration_error",
    "compare",
    "count",
    "count_boundaries",
    "count_by_link",
    "count_by_shape",
    "count_in_blocks",
    "errors_in_least_sure",
    "in_blocks",
    "interval",
    "judge",
    "kappa",
    "mistakes",
    "moved",
    "shape",
    "total",
    "verdicts",
    "wilson",
]
