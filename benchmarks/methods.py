"""The classic methods: F1 on every set beside their peers', the cost of the book, and what each claims.

Narrow it by the names of methods, of sets, or of the parts in `benchmarks.claims`.
"""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from aligners.methods import MODULES, get_method
from benchmarks.claims import CLAIMS
from benchmarks.harness import DATA, Figure
from benchmarks.sets import BOOKS, SMALL_SETS, align_set, read_set, strict_f1

SETS = (*SMALL_SETS, *BOOKS)
METHODS = [name for name in MODULES if name != "neural"]

# The real programs on the same sets: maligna's Moore aligner, and hunalign with -realign.
MALIGNA = dict(zip(SMALL_SETS, (0.542, 0.505, 0.470, 0.410, 0.619, 0.104), strict=True))
HUNALIGN = dict(zip(SETS, (0.640, 0.634, 0.646, 0.588, 0.659, 0.313, 0.537, 0.706), strict=True))
AT_LEAST = {"moore": MALIGNA, "hunalign": {name: round(f1 - 0.02, 3) for name, f1 in HUNALIGN.items()}}


def measure(*only: str) -> Iterator[Figure]:
    if unknown := set(only) - {*METHODS, *SETS, *CLAIMS}:
        raise SystemExit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join([*METHODS, *SETS, *CLAIMS])}.")
    if not only or not set(only) <= set(CLAIMS):
        for method in [name for name in METHODS if name in only] or METHODS:
            for name in [name for name in SETS if name in only] or SETS:
                yield from _on_set(method, name)
    for name, claim in CLAIMS.items():
        if name in only or not only:
            yield from claim()


def _on_set(method: str, name: str) -> Iterator[Figure]:
    if not get_method(method).needs_pivot:
        alignments, timing = align_set(name, "--method", method)
    elif name in BOOKS:  # the two books are the same one, so each lends the other a third language
        other = next(book for book in BOOKS if book != name)
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(DATA / "sets" / name, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
            Path(folder).chmod(0o700)
            shutil.copy(next((DATA / "sets" / other).glob(f"*.{other[:2]}")), folder)
            alignments, timing = align_set(name, "--pivot", other[:2], folder=Path(folder))
    else:
        return
    f1 = strict_f1(read_set(name), alignments)
    yield Figure(f"{method} on {name}: F1", f1, at_least=AT_LEAST.get(method, {}).get(name))
    yield Figure(f"{method} on {name}: time", timing.seconds, "s", at_most=30 if name in BOOKS else None)
    if name in BOOKS:
        yield Figure(f"{method} on {name}: memory", timing.megabytes, "MB", at_most=1500)
