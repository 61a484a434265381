"""Whole-process time and peak memory of `ranker` and `neural`, beside stand-ins for hunalign and Bertalign.

Narrow it by: article, rows, book, tenfold, folder, neural. Times drift between machines, so the targets are ratios.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from aligners.evidence import encoder
from aligners.methods.base import Resources
from aligners.running import align_corpus
from benchmarks.harness import ALIGNUI, DATA, Figure, Timing, time_process
from benchmarks.sets import align_set, read_set

BOOK, NEWS = DATA / "sets" / "te-kn-book", DATA / "sets" / "te-kn-news"

# hunalign -realign took 1.48 times as long on the whole book as this does on its first 600 lines.
HUNALIGN_STAND_IN = """
import sys
from nltk.translate.gale_church import align_blocks
align_blocks(*([len(line) for line in open(path, encoding="utf-8").read().split("\\n")[:600]] for path in sys.argv[1:]))
"""
# Nearly all of Bertalign's time goes to embedding every run of one to four sentences. Starting up is not counted.
BERTALIGN_STAND_IN = """
import sys, time
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/LaBSE")
began, sentences = time.perf_counter(), 0
for path in sys.argv[1:]:
    lines = open(path, encoding="utf-8").read().strip().split("\\n")
    sentences += len(lines)
    model.encode([" ".join(lines[at : at + size]) for size in range(1, 5) for at in range(len(lines) - size + 1)])
print(sentences / (time.perf_counter() - began))
"""
BERTALIGN_DOCUMENTS = 4
BERTALIGN_RATE = 1.4  # sentences a second, as it was timed here; used where the neural extra is missing


def measure(*only: str) -> Iterator[Figure]:
    parts: dict[str, Callable[[], Iterator[Figure]]] = {
        part.__name__: part for part in (article, rows, book, tenfold, folder, neural)
    }
    if unknown := set(only) - set(parts):
        raise SystemExit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join(parts)}.")
    for name in only or parts:
        yield from parts[name]()


def article() -> Iterator[Figure]:
    longest = max(NEWS.glob("*.te"), key=lambda path: path.stat().st_size)
    timing = min(_align(longest, longest.with_suffix(".kn")) for _ in range(3))
    yield Figure("one article: time", timing.seconds, "s", at_most=1)
    yield Figure("one article: memory", timing.megabytes, "MB")


def rows() -> Iterator[Figure]:
    examples = read_set("te-kn-verses")
    resources = Resources(statistics=align_corpus([each.bitext for each in examples]).statistics)
    times = []
    for example in examples:
        began = time.perf_counter()
        window = replace(example.bitext, source=example.bitext.source[:30], target=example.bitext.target[:30])
        align_corpus([replace(window, fixed=example.gold[:1])], resources=resources, explain=True)
        times.append(time.perf_counter() - began)
    yield Figure("realigning 30 rows, with reasons: median time", 1000 * statistics.median(times), "ms")


def book() -> Iterator[Figure]:
    stand_in = time_process(sys.executable, "-c", HUNALIGN_STAND_IN, *_book_files())
    yield Figure("hunalign's stand-in: time", stand_in.seconds, "s")
    yield Figure("the book: time", _book().seconds, "s")
    yield Figure("the book: time against the stand-in", _book().seconds / stand_in.seconds, "×", at_most=0.74)
    yield Figure("the book: memory", _book().megabytes, "MB", at_most=470)


def tenfold() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, path.name) for path in _book_files()]
        for path, original in zip(paths, _book_files(), strict=True):
            path.write_bytes(original.read_bytes() * 10)
        timing = _align(*paths)
    yield Figure("ten times the book: time", timing.seconds, "s")
    yield Figure("ten times the book: time against the book", timing.seconds / _book().seconds, "×", at_most=12)
    yield Figure("ten times the book: memory", timing.megabytes, "MB", at_most=2500)


def folder() -> Iterator[Figure]:
    yield Figure("Bertalign's stand-in: sentences a second", _bertalign_rate())
    yield from _on_folder("ranker", 300)


def neural() -> Iterator[Figure]:
    if not encoder.missing():
        with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, ALIGNUI_CACHE=empty):
            yield from _on_folder("neural", 8)


def _on_folder(method: str, times: int) -> Iterator[Figure]:
    sentences = sum(len(each.bitext.source) + len(each.bitext.target) for each in read_set(NEWS.name))
    _, timing = align_set(NEWS.name, "--method", method)
    yield Figure(f"the news folder, {method}: time", timing.seconds, "s")
    against = sentences / timing.seconds / _bertalign_rate()
    yield Figure(f"the news folder, {method}: speed against Bertalign", against, "×", at_least=times)
    yield Figure(f"the news folder, {method}: memory", timing.megabytes, "MB")


@cache
def _bertalign_rate() -> float:
    if encoder.missing():
        return BERTALIGN_RATE
    paths = [path for lang in ("te", "kn") for path in sorted(NEWS.glob(f"*.{lang}"))[:BERTALIGN_DOCUMENTS]]
    return float(time_process(sys.executable, "-c", BERTALIGN_STAND_IN, *paths).output)


@cache
def _book() -> Timing:
    return _align(*_book_files())


def _book_files() -> list[Path]:
    return [next(BOOK.glob(f"*.{lang}")) for lang in ("te", "kn")]


def _align(source: Path, target: Path) -> Timing:
    return time_process(*ALIGNUI, "align", source, target, "--langs", "te", "kn", "--presplit", "--format", "beads")
