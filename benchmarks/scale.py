"""Every page, API call, job, command and library entry point, at the usual size and at ten times that.

Narrow it with: site, commands, library. Add `all` to list what is quick and steady too.
"""

import json
import sys
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Figure, time_process
from benchmarks.sizing import Cost

PARTS = ("site", "commands", "library")
TIMES = 10
MOST_GROWTH = 13  # a little over TIMES, for sorting and for the processor's caches
NOISE = 0.15  # seconds, below which a ratio says nothing
PROMPT = 0.5  # seconds
MOST_QUERIES = 100  # of 200 documents, so that one query for each is caught, and batches are not
LISTED = 5  # the slowest, of those that meet their targets


def measure(*only: str) -> Iterator[Figure]:
    parts = [name for name in PARTS if name in only] or PARTS
    with ThreadPoolExecutor(2) as pool:
        started = {(part, times): pool.submit(_costs, part, times) for part in parts for times in (TIMES, 1)}
        for part in parts:
            yield from _figures(part, started[part, 1].result(), started[part, TIMES].result(), "all" in only)


def _costs(part: str, times: int) -> dict[str, Cost]:
    """In a process of its own, so that no cache carries over from the other size."""
    with tempfile.TemporaryDirectory() as folder:
        output = time_process(sys.executable, "-m", "benchmarks.scale", part, folder, times).output
    return {name: Cost(*values) for name, values in json.loads(output).items()}


def _figures(part: str, usual: Mapping[str, Cost], large: Mapping[str, Cost], everything: bool) -> Iterator[Figure]:
    large = {name: cost for name, cost in large.items() if name in usual}  # some work needs a job only when large
    growths = {name: cost.seconds / usual[name].seconds for name, cost in large.items() if cost.seconds > NOISE}
    yield Figure(f"{part}: things timed", len(large))
    yield Figure(f"{part}: the steepest growth", max(growths.values(), default=1), "times", at_most=MOST_GROWTH)
    for is_prompt in (True, False):
        names = sorted((name for name in large if large[name].is_prompt == is_prompt), key=large.__getitem__)
        for place, name in enumerate(reversed(names)):
            before, after = usual[name], large[name]
            label = f"{name}: from {before.seconds:.3f} s to"
            time = Figure(label, after.seconds, "s", at_most=PROMPT if is_prompt else None)
            growth = Figure(f"{name}: growth", growths.get(name, 1), "times", at_most=MOST_GROWTH)
            if everything or place < LISTED or time.missed:
                yield time
            if growth.missed:
                yield growth
            if is_prompt and after.queries > MOST_QUERIES:
                yield Figure(f"{name}: from {before.queries} queries to", after.queries, at_most=MOST_QUERIES)


if __name__ == "__main__":
    print(json.dumps(import_module(f"benchmarks.sizing.{sys.argv[1]}").costs(Path(sys.argv[2]), int(sys.argv[3]))))
