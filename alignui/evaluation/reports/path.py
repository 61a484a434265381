"""A run's path through a document, as dots over the gold's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from aligners.metrics import AnyBead
from alignui.editor.models import Layer
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.exhibits import Cell, Exhibit
from alignui.evaluation.passages import editor_url
from alignui.evaluation.reference import Reference, beads_of
from alignui.evaluation.scores import Entry
from alignui.pages import lang_name
from alignui.runs.models import Run
from alignui.runs.packing import unpack_links

WINDOW = 120  # source sentences in one plot; more would run together
MOST_DOTS = 30  # of one link


def dot_plot(entry: Entry, layer: Layer, reference: Reference, window: Sequence[int]) -> Exhibit:
    links = unpack_links(Run.objects.values_list("links", flat=True).get(pk=entry.runs[0].run))
    gold, judged = set(reference.gold), set(beads_of(reference.judged(links)))
    said = beads_of(reference.project(links))
    groups = {
        "Gold": reference.gold,
        "Right": [bead for bead in said if bead in gold],
        "Wrong": [bead for bead in said if bead in judged and bead not in gold],
        "Not reviewed yet": [bead for bead in said if bead not in judged],
    }
    first, last = window[0], window[-1]

    def dots(name: str, beads: Iterable[AnyBead]) -> Iterator[Point]:
        for bead in filter(all, beads):
            sources, targets = ([reference.sides[side].number(each) for each in bead[side]] for side in (0, 1))
            if first <= sources[-1] and sources[0] <= last:
                url = editor_url(layer.pk, [[reference.sides[0].spans[sources[0]]], []])
                for x, y in product(sources[:MOST_DOTS], targets[:MOST_DOTS]):
                    if first <= x <= last:
                        yield Point(x + 1, y + 1, f"{name}: {x + 1} with {y + 1}", url)

    points = {name: list(dots(name, beads)) for name, beads in groups.items()}
    heights = [point.y for each in points.values() for point in each] or [1]
    size = min(max(200 / len(window), 2.2), 5)
    looks = ("gold", 1.9 * size), ("s0", 0.8 * size), ("wrong", 1.1 * size), ("muted", 0.5 * size)
    series = [
        Series(name, each, False, radius, tone, "×" if tone == "wrong" else "")
        for (name, each), (tone, radius) in zip(points.items(), looks, strict=True)
        if each
    ]
    source, target = (f"{lang_name(lang)} sentence" for lang in entry.board.scope.corpus.langs)
    axes = Axis(source, first, last + 2, whole=True), Axis(target, min(heights) - 1, max(heights) + 1, whole=True)
    rows = sorted((point, name) for name, each in points.items() for point in each)
    return Exhibit(
        "path",
        f"The path of {entry.label} over the gold",
        ["Dot", source, target],
        [[name, Cell(str(point.x), point.x, point.url), Cell(str(point.y), point.y)] for point, name in rows],
        entry.board.signature([entry]),
        "Each dot pairs two sentences. A gold dot with nothing on it was missed. Click a dot to open it in the editor.",
        charts.plot(series, *axes, width=860, height=600),
    )
