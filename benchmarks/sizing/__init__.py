"""The parts of the `scale` benchmark. Each times its work at one size, and gives a Cost for each piece by name."""

from functools import cache
from typing import NamedTuple

from aligners.learning.parallel import read_parallel
from benchmarks.harness import DATA

LANGS = ("en", "ta")


class Cost(NamedTuple):
    seconds: float  # of the processor, so that other work on the machine changes little
    queries: int = 0
    is_prompt: bool = False  # a person waits for it, with no progress to watch


@cache
def verses() -> list[tuple[str, str]]:
    return [(line["en"], line["ta"]) for line in read_parallel([DATA / "parallel" / "bible.tsv"])[0].lines]
