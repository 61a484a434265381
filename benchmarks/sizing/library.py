"""The documented entry points of `aligners`, on 150 verses at the usual size."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import aligners
from aligners import metrics
from aligners.bitext import Bitext, Example, Sentence
from aligners.formats import WRITERS, write_files
from aligners.formats.aligned import read_pairs
from aligners.formats.base import Export, File, Pair
from aligners.learning.tuning import tune
from aligners.methods import all_methods, bootstrap, case_marker, vote
from aligners.methods.base import Resources, quietly
from aligners.running import align_corpus
from aligners.text.sentences import split_text
from aligners.toolkit import Toolkit, train_toolkit
from aligners.translation.training import Material
from aligners.words.aligning import MODELS, align_words
from aligners.words.tokens import tokens
from benchmarks.sizing import LANGS, Cost, verses

VERSES, WARM_UP = 150, 30


def costs(folder: Path, times: int) -> dict[str, Cost]:
    _time_all(verses()[-WARM_UP:])  # so that importing and loading are not counted
    return _time_all(verses()[: VERSES * times])


def _time_all(pairs: list[tuple[str, str]]) -> dict[str, Cost]:
    found = {}

    def timed(name: str, work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        began = time.process_time()
        result = work(*arguments, **options)
        found[name] = Cost(time.process_time() - began)
        return result

    _sentences(timed, pairs)
    _files(timed, pairs)
    _words(timed, pairs)
    return found


def _sentences(timed: Callable[..., Any], pairs: list[tuple[str, str]]) -> None:
    source, target = map(list, zip(*pairs, strict=True))
    bitext = Bitext([*map(Sentence, source)], [*map(Sentence, target)], LANGS)
    gold = [((number,), (number,)) for number in range(len(pairs))]
    examples = [Example(bitext, gold)]
    timed("split_text", split_text, " ".join(target), "ta")
    for method in all_methods():
        if not (method.needs_extra or method.needs_pivot):
            timed(f"align by {method.name}", aligners.align, source, target, LANGS, method=method.name)
            if method.train:
                timed(f"train {method.name}", method.train, examples, Resources(), quietly)
    articles = [(source[first : first + 30], target[first : first + 30]) for first in range(0, len(pairs), 30)]
    timed("align_many", aligners.align_many, articles, LANGS)
    half_fixed = Bitext(bitext.source, bitext.target, LANGS, fixed=gold[::2])
    (links,) = timed("align_corpus, with fixed links", align_corpus, [half_fixed]).alignments
    beads = [link.bead for link in links]
    timed("metrics.count", metrics.count, gold, beads)
    timed("metrics.mistakes", metrics.mistakes, gold, beads)
    tallies = [metrics.count([bead], [bead]) for bead in gold]
    timed("metrics.interval", metrics.interval, tallies)
    timed("metrics.compare", metrics.compare, tallies, tallies)
    timed("tune", tune, examples, "gale-church", {"mean": [1, 1.2]})
    timed("each_round", lambda: list(bootstrap.each_round([bitext], Resources(), {}, quietly)))
    timed("table_of", case_marker.table_of, LANGS, examples)
    timed("agreed", vote.agreed, [links, links, links[::2]], 0.5)


def _files(timed: Callable[..., Any], pairs: list[tuple[str, str]]) -> None:
    def write(name: str) -> list[File]:
        export = Export([Pair(*pair, "", ((n,), (n,))) for n, pair in enumerate(pairs)], LANGS)
        return [File(f"pairs{suffix}", b"".join(chunks)) for suffix, chunks in write_files(name, export).items()]

    for name, row in WRITERS.items():
        files = timed(f"write {name}", write, name)
        if hasattr(row.module, "read_pairs"):
            timed(f"read {name}", read_pairs, files[0], LANGS)


def _words(timed: Callable[..., Any], pairs: list[tuple[str, str]]) -> None:
    words = [(tokens(source), tokens(target)) for source, target in pairs]
    for model in MODELS:
        timed(f"align_words by {model}", align_words, words, langs=LANGS, model=model)
    tools = Toolkit(LANGS, timed("train_toolkit", lambda: dict(train_toolkit(Material(LANGS, pairs)))).get)

    def on_each(work: Callable[[str], object], texts: list[str]) -> Callable[[], list[object]]:
        return partial(list, map(work, texts))

    tamil = [pair[1] for pair in pairs]
    timed("translate", on_each(tools.translator("ta").translate, tamil[::100]))
    timed("tagger.read", on_each(tools.tagger("ta").read, tamil))
    timed("finder.find", on_each(tools.finder("ta").find, tamil))
