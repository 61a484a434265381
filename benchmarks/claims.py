"""What particular methods must show, for `scripts/bench methods`. Times here are processor times."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any
from unittest.mock import patch

from aligners.bitext import Example, Link
from aligners.formats.base import File
from aligners.formats.dictionary import read_dictionary
from aligners.learning.editing import Editor, Style
from aligners.learning.parallel import read_parallel
from aligners.methods import get_method
from aligners.methods.base import Resources, quietly
from aligners.methods.bootstrap import each_round
from aligners.running import align_corpus
from benchmarks.harness import DATA, Figure
from benchmarks.sets import SMALL_SETS, read_set, strict_f1

INDIC_SETS = SMALL_SETS[:4]
LOOSE = Style(omit=(0.1, 0.1), run=0.2, join=(0.05, 0.05), move=0.02)


def f1_of(method: str, examples: Sequence[Example], resources: Resources | None = None, **parameters: Any) -> float:
    result = align_corpus([each.bitext for each in examples], method=method, parameters=parameters, resources=resources)
    return strict_f1(examples, result.alignments)


def seconds(work: Callable[..., object], *arguments: object, repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work(*arguments)
        times.append(time.process_time() - began)
    return min(times)


def opening(example: Example, lines: int) -> Example:
    source, target = example.bitext.source[:lines], example.bitext.target[:lines]
    return Example(replace(example.bitext, source=source, target=target), [])


def nltk_f1(examples: Sequence[Example]) -> float:
    from nltk.translate.gale_church import align_blocks

    alignments = []
    for example in examples:
        links: list[Link] = []
        lengths = ([len(each.text) for each in side] for side in (example.bitext.source, example.bitext.target))
        for i, j in sorted(align_blocks(*lengths)):  # it gives pairs of sentences, which make links where they touch
            last = links.pop() if links and (i in links[-1].source or j in links[-1].target) else Link((), ())
            links.append(Link(tuple({*last.source, i}), tuple({*last.target, j})))
        alignments.append(links)
    return strict_f1(examples, alignments)


def beside_nltk() -> Iterator[Figure]:
    """NLTK rounds the odds of a large difference in length to nothing, and then restarts its sums from zero."""

    def exact_tail(x: float) -> float:
        return math.log(max(math.erfc(x / math.sqrt(2)) / 2, 1e-300))

    sets = {name: read_set(name) for name in SMALL_SETS}
    for name, examples in sets.items():
        ours = f1_of("gale-church", examples)
        yield Figure(f"gale-church less NLTK on {name}", ours - nltk_f1(examples), at_least=-0.02)
        with patch("nltk.translate.gale_church.norm_logsf", exact_tail):
            gap = ours - nltk_f1(examples)
        yield Figure(f"gale-church less NLTK without its underflow on {name}", gap, at_least=-0.02, at_most=0.02)
    works = {"the six small sets": list(sets.values()), "600 lines": [[opening(read_set("te-kn-book")[0], 600)]]}
    for name, corpora in works.items():
        theirs = sum(seconds(nltk_f1, each) for each in corpora)
        ours = sum(seconds(f1_of, "gale-church", each, repeats=3) for each in corpora)
        yield Figure(f"gale-church: times as fast as NLTK on {name}", theirs / ours, at_least=20)


def linear_time() -> Iterator[Figure]:
    (book,) = read_set("te-kn-book")
    f1_of("champollion", [book])  # so that both runs find the stems already worked out
    quarter, whole = (seconds(f1_of, "champollion", [opening(book, lines)]) for lines in (2400, 9600))
    yield Figure("champollion: time for four times the length", whole / quarter, "times", at_most=4.8)


def rounds() -> Iterator[Figure]:
    for name in INDIC_SETS:
        examples = read_set(name)
        for number, alignments in enumerate(each_round([each.bitext for each in examples])):
            yield Figure(f"bootstrap on {name}: F1 after round {number}", strict_f1(examples, alignments))


def markers() -> Iterator[Figure]:
    for name in INDIC_SETS:
        examples = read_set(name)
        length = max(f1_of("case-marker", examples, weight=0), f1_of("gale-church", examples), f1_of("brown", examples))
        gain = f1_of("case-marker", examples) - length
        yield Figure(f"case-marker less the best of length alone on {name}", gain, at_least=0.001)


def cross_validated(method: str, examples: Sequence[Example], folds: int = 5) -> float:
    """Each document is aligned by a model that was retrained on the gold of the other folds."""
    train = get_method(method).train
    alignments: dict[int, list[Link]] = {}
    assert train
    for fold in range(folds):
        model = train([each for n, each in enumerate(examples) if n % folds != fold], Resources(), quietly)
        result = align_corpus([each.bitext for each in examples], method=method, resources=Resources(model=model))
        alignments |= {n: links for n, links in enumerate(result.alignments) if n % folds == fold}
    return strict_f1(examples, [alignments[n] for n in range(len(examples))])


def retraining() -> Iterator[Figure]:
    cases = [
        ("maxent", "en-es-wikipedia"),
        *((method, name) for method in ("svm", "case-marker") for name in INDIC_SETS),
    ]
    for method, name in cases:
        examples, target = read_set(name), 0.70 if method == "maxent" else None
        yield Figure(f"{method} on {name}: F1 as shipped", f1_of(method, examples))
        yield Figure(
            f"{method} on {name}: F1 retrained, cross-validated", cross_validated(method, examples), "", target
        )


def dictionary() -> Iterator[Figure]:
    entries = read_dictionary(File.at(DATA / "dictionaries" / "en-ta-crowd.tsv"), ("en", "ta"))
    examples = read_set("en-ta-news")
    for method in ("hunalign", "champollion", "ibm", "bootstrap", "dictionary-window"):
        gain = f1_of(method, examples, Resources(dictionary=entries)) - f1_of(method, examples)
        yield Figure(f"{method} on en-ta-news: gain from a crowd-made dictionary", gain)


def pivots() -> Iterator[Figure]:
    """Each of the three versions is edited on its own, so the pivot has omissions and merges too."""
    (text,) = read_parallel([DATA / "parallel" / "flores-devtest.tsv"])
    documents = [text.lines[start : start + 25] for start in range(0, len(text.lines), 25)]

    def edited(source: str, target: str, seed: int) -> list[Example]:
        editor = Editor(LOOSE, [], [[], []], Random(seed))
        return [editor.edit([(line[source], line[target]) for line in each], (source, target)) for each in documents]

    for source, target in (("te", "kn"), ("en", "ta")):
        examples = edited(source, target, seed=1)
        for base, off in (("ranker", {"vectors": False}), ("bootstrap", {})):
            direct = f1_of(base, examples, None, **off)
            yield Figure(f"{source}-{target} directly by {base}, vectors off: F1", direct)
            for third in sorted(set(text.langs) - {source, target}):
                bridged = [
                    replace(each, bitext=replace(each.bitext, pivot=other.bitext.source, pivot_lang=third))
                    for each, other in zip(examples, edited(third, third, seed=2), strict=True)
                ]
                yield Figure(f"  gain through {third}", f1_of("pivot", bridged, base=base, vectors=False) - direct)


CLAIMS = {
    "nltk": beside_nltk,
    "linear": linear_time,
    "rounds": rounds,
    "markers": markers,
    "retraining": retraining,
    "dictionary": dictionary,
    "pivots": pivots,
}
