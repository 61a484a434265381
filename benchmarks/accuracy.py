"""Strict F1 on the gold sets, the worth of the confidences, and what awkward documents cost.

Narrow it by the names of methods, of sets, or `robustness`. With no method named it runs them all, but `neural` only
if its extra is installed, and not on the books unless they are named: that would take an hour.
"""

from collections.abc import Iterator

from aligners import metrics
from aligners.methods import MODULES, get_method
from benchmarks.harness import Figure
from benchmarks.robustness import losses
from benchmarks.sets import BOOKS, SMALL_SETS, align_set, read_set, strict_f1

SETS = (*SMALL_SETS, *BOOKS)
TARGETS = {
    "ranker": dict(zip(SETS, (0.98, 0.98, 0.92, 0.95, 0.88, 0.78, 0.95, 0.96), strict=True)),
    "neural": dict(zip(SMALL_SETS, (0.987, 0.985, 0.94, 0.97, 0.94, 0.89), strict=True)),
}
CALIBRATED_ON = SMALL_SETS[:4]


def measure(*only: str) -> Iterator[Figure]:
    if unknown := set(only) - {*MODULES, *SETS, "robustness"}:
        raise SystemExit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join([*MODULES, *SETS])} robustness.")
    runnable = [name for name in MODULES if not get_method(name).needs_pivot and not get_method(name).missing()]
    for method in [] if only == ("robustness",) else [name for name in MODULES if name in only] or runnable:
        for name in [name for name in SETS if name in only] or (SMALL_SETS if method == "neural" else SETS):
            yield from _on_set(method, name)
    if not only or "robustness" in only:
        yield from losses()


def _on_set(method: str, name: str) -> Iterator[Figure]:
    examples, (alignments, _) = read_set(name), align_set(name, "--method", method)
    yield Figure(f"{method} on {name}: F1", strict_f1(examples, alignments), at_least=TARGETS.get(method, {}).get(name))
    if method in TARGETS:
        judged = [
            each
            for example, links in zip(examples, alignments, strict=True)
            for each in metrics.judge(example.gold, links)
        ]
        least, most = (0.9, 0.03) if name in CALIBRATED_ON else (None, None)
        yield Figure("  errors in the least sure fifth", metrics.errors_in_least_sure(judged), at_least=least)
        yield Figure("  calibration error", metrics.calibration_error(metrics.calibration(judged)), at_most=most)
