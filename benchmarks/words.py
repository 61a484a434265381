"""Word alignment: errors on XL-WA, speed against eflomal, and the concordance over a million sentences."""

import shutil
import statistics
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from aligners.formats.base import File
from aligners.words.aligning import DEFAULT, MODELS, align_words
from aligners.words.notation import read_links, read_pairs
from aligners.words.scoring import score_pair, total
from aligners.words.tokens import tokens
from benchmarks.harness import ALIGNUI, DATA, Figure, time_process

TARGETS = {DEFAULT: 0.15, "hmm": 0.30}
SMALL_CORPUS = 200
QUERIES = ("the", "of the", "children of Israel", "offering", "யெகோவா", "leprosy")


def measure(*only: str) -> Iterator[Figure]:
    for part in (accuracy, speed, concordance):
        if not only or part.__name__ in only:
            yield from part()


def accuracy() -> Iterator[Figure]:
    source, target, links = (File.at(DATA / "words" / name) for name in ("corpus.en", "corpus.es", "first-105.gold"))
    pairs, gold = read_pairs(source, target, presplit=True), read_links(links.lines())
    for model, size in [*((model, len(pairs)) for model in MODELS), (DEFAULT, SMALL_CORPUS), ("hmm", SMALL_CORPUS)]:
        found = align_words(pairs[:size], langs=("en", "es"), model=model)
        score = total(score_pair(found[number], right) for number, right in gold.items())
        name = f"{model} on {size} pairs: error rate (precision {score.precision:.3f}, recall {score.recall:.3f})"
        yield Figure(name, score.error_rate, at_most=TARGETS.get(model) if size == len(pairs) else None)


def verses() -> list[list[str]]:
    """English, then Tamil."""
    header, *rows = (line.split("\t") for line in File.at(DATA / "parallel" / "bible.tsv").lines())
    return [[row[header.index(lang)] for row in rows] for lang in ("en", "ta")]


def speed() -> Iterator[Figure]:
    """Whole processes with default settings, on the same tokens. Both align both directions."""
    eflomal = shutil.which("eflomal-align", path=sysconfig.get_path("scripts"))
    if not eflomal:
        raise SystemExit(f"This benchmark needs eflomal: {sys.executable} -m pip install eflomal")
    with tempfile.TemporaryDirectory() as name:
        source, target, forward, backward = (Path(name, each) for each in ("en", "ta", "forward", "backward"))
        for path, lines in zip((source, target), verses(), strict=True):
            path.write_text("".join(" ".join(tokens(line)) + "\n" for line in lines), encoding="utf-8")
        ours = time_process(*ALIGNUI, "words", source, target, "--langs", "en", "ta", "--presplit")
        theirs = time_process(eflomal, "-s", source, "-t", target, "-f", forward, "-r", backward)
    yield Figure("English–Tamil verses: alignui words", ours.seconds, "s")
    yield Figure("English–Tamil verses: alignui words, peak memory", ours.megabytes, "MB")
    yield Figure("English–Tamil verses: eflomal", theirs.seconds, "s")
    yield Figure("times as fast as eflomal", theirs.seconds / ours.seconds, at_least=2)


def concordance() -> Iterator[Figure]:
    from benchmarks.server import Server

    with tempfile.TemporaryDirectory() as name:
        with Server(Path(name)) as server:
            server.sign_in()
        corpus_id, seconds = time_process(sys.executable, "-m", "benchmarks._many_verses", name).output.split()
        yield Figure("learning from, aligning and indexing 10,000 links", float(seconds), "s")
        yield from pages(Path(name), int(corpus_id))


def pages(data: Path, corpus_id: int) -> Iterator[Figure]:
    """The median of five requests. No result is cached."""
    from benchmarks.server import Server

    with Server(data) as server:
        visitor = server.sign_in()
        for page, query in [*(("", query) for query in QUERIES), ("lexicon/", ""), ("lexicon/", "offer")]:
            times = []
            for _ in range(5):
                began = time.perf_counter()
                response = visitor.get(f"/corpora/{corpus_id}/words/{page}", params={"q": query})
                times.append(1000 * (time.perf_counter() - began))
                if ("Examples" if page else "<mark>") not in response.text:
                    raise RuntimeError(f"Nothing was found for “{query}”.")
            name = f"{'lexicon' if page else 'concordance'} page over a million sentences, for “{query}”"
            yield Figure(name, statistics.median(times), "ms", at_most=None if page else 200)
