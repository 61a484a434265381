"""A run's path through a document, as dots over the gold's."""

import math
from collections.abc import Callable, Iterator
from itertools import product

from aligners.metrics import AnyBead
from alignui.editor.models import Layer
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.exhibits import Cell, Exhibit
from alignui.evaluation.passages import editor_url
from alignui.evaluation.reference import beads_of, read_references
from alignui.evaluation.scores import Entry
from alignui.pages import lang_name
from alignui.runs.models import Run
from alignui.runs.packing import unpack_links

WINDOW = 60  # source sentences in a close view; more would run together
MOST_COLUMNS = 400  # in the view of a whole document
MOST_MEMBERS = 30  # drawn, of one side of a link

# Each kind of dot, with its tone and its relative size.
LOOKS = {"Gold": ("gold", 1.9), "Right": ("s0", 0.8), "Wrong": ("wrong", 1.1), "Not reviewed yet": ("muted", 0.5)}


class Path:
    def __init__(self, entry: Entry, layer: Layer) -> None:
        self.entry, self.layer = entry, layer
        reference = read_references([layer])[layer.pk]
        self.sides = reference.sides
        self.sentences = range(max(len(self.sides[0].spans), 1))
        links = unpack_links(Run.objects.values_list("links", flat=True).get(pk=entry.runs[0].run))
        projected = reference.project(links)
        gold, judged = set(reference.gold), set(beads_of(reference.touching_gold(projected)))
        self.links: list[tuple[str, AnyBead]] = [("Gold", bead) for bead in reference.gold] + [
            ("Right" if bead in gold else "Wrong" if bead in judged else "Not reviewed yet", bead)
            for bead in beads_of(projected)
        ]

    def close(self, window: range) -> Exhibit:
        def address(sentence: int) -> str:
            return editor_url(self.layer.pk, [[self.sides[0].spans[sentence]], []])

        title = f"The path of {self.entry.label} over the gold"
        note = "Each dot pairs two sentences. A gold dot with nothing on it was missed. Click a dot to edit it."
        return self._plot("path", title, note, window, address)

    def whole(self) -> Exhibit:
        def address(sentence: int) -> str:
            return f"?method={self.entry.setup.pk}&page={sentence // WINDOW + 1}#path"

        step = math.ceil(len(self.sentences) / MOST_COLUMNS)
        note = f"One source sentence in {step} is drawn. " * (step > 1) + "Click a dot for a closer look below."
        return self._plot("whole-path", "The whole document", note, self.sentences[::step], address)

    def _dots(self, columns: range) -> Iterator[tuple[int, int, str]]:
        for kind, (source, target) in self.links:
            if drawn := [number for number in map(self.sides[0].number, source) if number in columns]:
                rows = map(self.sides[1].number, target[:MOST_MEMBERS])
                yield from ((x, y, kind) for x, y in product(drawn[:MOST_MEMBERS], rows))

    def _plot(self, name: str, title: str, note: str, columns: range, address: Callable[[int], str]) -> Exhibit:
        points: dict[str, list[Point]] = {kind: [] for kind in LOOKS}
        rows: list[list[Cell | str]] = []
        for x, y, kind in sorted(self._dots(columns)):
            point = Point(x + 1, y + 1, f"{kind}: {x + 1} with {y + 1}", address(x))
            points[kind].append(point)
            rows.append([kind, Cell(str(x + 1), x + 1, point.url), Cell(str(y + 1), y + 1)])
        size = min(max(200 / len(columns), 2.2), 5)
        series = [
            Series(kind, points[kind], False, size * scale, tone, "×" * (tone == "wrong"))
            for kind, (tone, scale) in LOOKS.items()
            if points[kind]
        ]
        heights = [point.y for each in series for point in each.points] or [1]
        source, target = (f"{lang_name(lang)} sentence" for lang in self.entry.board.scope.corpus.langs)
        across = Axis(source, columns[0], columns[-1] + 2, whole=True)
        up = Axis(target, min(heights) - 1, max(heights) + 1, whole=True)
        chart = charts.plot(series, across, up, width=860, height=560)
        headings, signature = ["Dot", source, target], self.entry.board.signature([self.entry])
        return Exhibit(name, title, headings, rows, signature, note, chart, method=self.entry.full_label)
