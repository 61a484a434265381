"""The loop of correcting and retraining, simulated: F1 on the news sets after some accepted links of other documents.

Narrow it by: te-kn-news, en-ta-news, vectors, plain (the vectors off), time. It draws build/learning.svg.
"""

import statistics
import time
from collections.abc import Iterator
from random import Random

from aligners.bitext import Example
from aligners.learning.editing import Editor
from aligners.learning.parallel import read_parallel
from aligners.learning.styles import Style
from aligners.methods import ranker
from aligners.methods.base import Resources, quietly
from aligners.running import align_corpus
from benchmarks.harness import DATA, ROOT, Figure
from benchmarks.sets import langs_of, read_set, strict_f1

SETS = ("te-kn-news", "en-ta-news")
VARIANTS = ("vectors", "plain")
COUNTS = (100, 250, 500, 1000)
SEEDS = range(5)
# A loosely translated magazine.
STYLE = Style(omit=(0.12, 0.12), run=0.3, join=(0.06, 0.06), move=0.03, split=0)
LINES = 12  # at least, in a document
COLOURS = ("#0072b2", "#56b4e9", "#d55e00", "#e69f00")


def measure(*only: str) -> Iterator[Figure]:
    if unknown := set(only) - {*SETS, *VARIANTS, "time"}:
        raise SystemExit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join([*SETS, *VARIANTS])} time.")
    curves: dict[str, list[float]] = {}
    for name in [] if only == ("time",) else [name for name in SETS if name in only] or SETS:
        for variant, curve in _curves(name, [each for each in VARIANTS if each in only] or list(VARIANTS)).items():
            title = f"{name}, vectors {'off' if variant == 'plain' else 'on'}"
            curves[title] = curve
            for count, f1 in zip((0, *COUNTS), curve, strict=True):
                yield Figure(
                    f"{title}: F1 after {count} links", f1, at_least=round(curve[0] - 0.005, 4) if count else None
                )
            least = 0.333 if (name, variant) == ("en-ta-news", "plain") else None
            yield Figure(f"{title}: share of errors removed", 1 - (1 - curve[-1]) / (1 - curve[0]), at_least=least)
    if curves:
        _draw(curves)
    if not only or "time" in only:
        examples = _accepted(("te", "kn"), 5000, 0, ("news", "flores-dev", "bible"))
        began = time.perf_counter()
        ranker.train(examples, Resources(), quietly)
        yield Figure("retraining on 5,000 links: time", time.perf_counter() - began, "s", at_most=20)


def _curves(name: str, variants: list[str]) -> dict[str, list[float]]:
    examples = read_set(name)

    def f1(variant: str, resources: Resources) -> float:
        bitexts = [example.bitext for example in examples]
        result = align_corpus(bitexts, parameters={"vectors": variant == "vectors"}, resources=resources)
        return strict_f1(examples, result.alignments)

    curves = {variant: [f1(variant, Resources())] for variant in variants}
    for count in COUNTS:
        models = [ranker.train(_accepted(langs_of(name), count, seed), Resources(), quietly) for seed in SEEDS]
        for variant, curve in curves.items():
            curve.append(statistics.mean(f1(variant, Resources(model=model)) for model in models))
    return curves


def _accepted(
    langs: tuple[str, str], count: int, seed: int, files: tuple[str, ...] = ("news", "flores-dev")
) -> list[Example]:
    """Documents accepted from the top until there are so many links."""
    random, examples = Random(seed), []
    documents = [
        each for text in read_parallel(DATA / "parallel" / f"{name}.tsv" for name in files) for each in text.documents
    ]
    random.shuffle(documents)
    while count and documents:
        lines = documents.pop()
        while documents and len(lines) < LINES:
            lines = lines + documents.pop()
        made = Editor(STYLE, [], [], random).edit([(line[langs[0]], line[langs[1]]) for line in lines], langs)
        gold = []
        for bead in made.gold:
            if count:
                gold.append(bead)
                count -= all(bead)
        examples.append(Example(made.bitext, gold))
    return examples


def _draw(curves: dict[str, list[float]]) -> None:
    low = min(min(curve) for curve in curves.values()) // 0.02 * 0.02

    def y(f1: float) -> float:
        return 260 - 240 * (f1 - low) / (1 - low)

    xs = [60 + 0.4 * count for count in (0, *COUNTS)]
    parts = [
        f'<text x="{x}" y="280" text-anchor="middle">{count}</text>' for x, count in zip(xs, (0, *COUNTS), strict=True)
    ]
    parts.append('<text x="260" y="300" text-anchor="middle">accepted links</text><text x="4" y="140">F1</text>')
    for step in range(round((1 - low) / 0.02) + 1):
        f1 = low + 0.02 * step
        parts.append(f'<path d="M60 {y(f1):.0f}H460" stroke="#ddd"/><text x="26" y="{y(f1) + 4:.0f}">{f1:.2f}</text>')
    for number, (title, curve) in enumerate(curves.items()):
        points = " ".join(f"{x},{y(f1):.1f}" for x, f1 in zip(xs, curve, strict=True))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{COLOURS[number]}" stroke-width="2"/>')
        parts.append(f'<text x="475" y="{30 + 18 * number}" fill="{COLOURS[number]}">{title}</text>')
    (ROOT / "build").mkdir(exist_ok=True)
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 310" font-family="sans-serif" font-size="12">'
    (ROOT / "build" / "learning.svg").write_text(
        f'{opening}<path d="M0 0H640V310H0" fill="#fff"/>{"".join(parts)}</svg>\n', "utf-8"
    )
