"""What the ranker loses on awkward documents, against the same links in the documents as they were."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from statistics import mean

from aligners import metrics
from aligners.bitext import Bead, Bitext, Example, Sentence
from aligners.running import align_corpus
from benchmarks.harness import Figure
from benchmarks.sets import read_set

# A side after the change: each line with the number that it had before, if it had one.
Lines = list[tuple[int | None, str]]
Change = Callable[[Lines, Lines, Sequence[Bead]], tuple[Lines, Lines]]

MOST_LOST = 0.02
BOILERPLATE_EVERY = 6


def losses() -> Iterator[Figure]:
    for name in ("te-kn-news", "en-ta-news", "en-ta-verses"):
        folder = read_set(name)
        whole = _as_one(folder)
        (before,) = _aligned([whole])
        preface = [
            sentence.text for example in read_set(f"{name[:5]}-book") for sentence in example.bitext.target[5000:5200]
        ]
        for title, change in _changes(preface).items():
            yield Figure(f"{name} as one text, {title}: F1 lost", _loss(whole, before, change), at_most=MOST_LOST)
        # A tenth has few links, so each tenth takes its turn.
        tenths = mean(_loss(whole, before, partial(_tenth, which)) for which in range(10))
        yield Figure(f"{name} as one text, sides that differ tenfold: F1 lost", tenths, at_most=MOST_LOST)
        singles = [
            Bitext([each.bitext.source[source[0]]], [each.bitext.target[target[0]]], each.bitext.langs)
            for each in folder
            for source, target in each.gold[:3]
            if len(source) == len(target) == 1
        ]
        linked = sum(len(align_corpus([bitext]).alignments[0]) == 1 for bitext in singles) / len(singles)
        yield Figure(f"{name}, one-sentence documents, each alone: share unlinked", 1 - linked, at_most=MOST_LOST)


def _changes(preface: list[str]) -> dict[str, Change]:
    return {
        "a missing chapter": lambda source, target, _: (
            source,
            target[: len(target) // 3] + target[len(target) // 2 :],
        ),
        "a preface": lambda source, target, _: (source, [(None, text) for text in preface] + target),
        "repeated boilerplate": _with_boilerplate,
        "line numbers that drift": lambda source, target, _: (_numbered(source), _numbered(target)),
    }


def _tenth(which: int, source: Lines, target: Lines, gold: Sequence[Bead]) -> tuple[Lines, Lines]:
    return source, target[which * len(target) // 10 :][: len(target) // 10]


def _numbered(lines: Lines) -> Lines:
    return [(old, f"{number} {text}") for number, (old, text) in enumerate(lines, 1)]


def _with_boilerplate(source: Lines, target: Lines, gold: Sequence[Bead]) -> tuple[Lines, Lines]:
    """The shortest pair of sentences comes again every few links, on both sides."""
    singles = [(i[0], j[0]) for i, j in gold if len(i) == len(j) == 1]
    shortest = min(singles, key=lambda pair: len(source[pair[0]][1]))
    sides: list[Lines] = [[], []]
    for side, lines in enumerate((source, target)):
        places = {pair[side] for pair in singles[::BOILERPLATE_EVERY]}
        for number, line in enumerate(lines):
            sides[side] += [(None, lines[shortest[side]][1]), line] if number in places else [line]
    return sides[0], sides[1]


def _loss(example: Example, before: list[Bead], change: Change) -> float:
    """Links that the change cut in two are left out of both scores, and so are links between added lines."""
    bitext = example.bitext
    old: list[Lines] = [[(n, each.text) for n, each in enumerate(side)] for side in (bitext.source, bitext.target)]
    new = change(old[0], old[1], example.gold)
    source, target = ([Sentence(text) for _, text in lines] for lines in new)
    (found,) = _aligned([Example(Bitext(source, target, bitext.langs), [])])
    numbers = [[-1 - n if was is None else was for n, (was, _) in enumerate(lines)] for lines in new]
    after = [(tuple(numbers[0][i] for i in bead[0]), tuple(numbers[1][j] for j in bead[1])) for bead in found]
    kept = set(numbers[1])
    gold = [bead for bead in example.gold if kept.issuperset(bead[1])]
    broken = {j for bead in example.gold if not kept.issuperset(bead[1]) for j in bead[1]}
    scores = [
        metrics.count(
            gold,
            [
                bead
                for bead in beads
                if max(bead[0] + bead[1]) >= 0 and kept.issuperset(bead[1]) and broken.isdisjoint(bead[1])
            ],
        ).f1
        for beads in (before, after)
    ]
    return scores[0] - scores[1]


def _aligned(examples: Sequence[Example]) -> list[list[Bead]]:
    return [[link.bead for link in links] for links in align_corpus([each.bitext for each in examples]).alignments]


def _as_one(examples: Sequence[Example]) -> Example:
    tops = accumulate((len(each.bitext.source) for each in examples), initial=0)
    lefts = accumulate((len(each.bitext.target) for each in examples), initial=0)
    gold = [
        (tuple(i + top for i in source), tuple(j + left for j in target))
        for each, top, left in zip(examples, tops, lefts, strict=False)
        for source, target in each.gold
    ]
    source = [sentence for each in examples for sentence in each.bitext.source]
    target = [sentence for each in examples for sentence in each.bitext.target]
    return Example(Bitext(source, target, examples[0].bitext.langs), gold)
