"""Charts as SVG shapes, which templates/evaluation/chart.svg frames.

Each shape has a tone. In a page the style sheet colours it for light or dark; a downloaded file carries the light
colours in its attributes.
"""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

COLOURS = {
    "ink": "#1e2329",
    "muted": "#585f69",
    "grid": "#dedbd3",
    "paper": "#ffffff",
    "gold": "#e2c777",
    "wrong": "#a8291f",
    "s0": "#1f5f8b",
    "s1": "#c05a11",
    "s2": "#1c6b43",
    "s3": "#8446a3",
    "s4": "#7a6a00",
    "s5": "#585f69",
}
SERIES = 6
DASHES = ("", "7 3", "2 3", "10 3 2 3", "4 4", "1 4")  # so that colour is never the only difference
LETTER = 6.6  # the width of an average letter
LINE = 15  # the height of a line of text


Name = list[tuple[str, str]]  # lines of text, each with its tone


@dataclass
class Drawing:
    width: float
    height: float
    shapes: list[tuple[str, str]] = field(default_factory=list)  # each with the address that it leads to, if any

    def add(self, tag: str, tone: str, *, text: str = "", tip: str = "", url: str = "", **given: Any) -> None:
        paint = "stroke" if tag in ("line", "polyline") else "fill"
        attributes = " ".join(
            f'{name.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else escape(str(value))}"'
            for name, value in {"class": f"{paint}-{tone}", paint: COLOURS[tone], **given}.items()
            if value != ""
        )
        inside = escape(text) + (f"<title>{escape(tip)}</title>" if tip else "")
        self.shapes.append((f"<{tag} {attributes}>{inside}</{tag}>", url))

    def markup(self) -> str:
        return mark_safe("\n".join(shape for shape, _ in self.shapes))

    def linked_markup(self) -> str:
        """The keyboard reaches the same places through the chart's table."""
        return mark_safe(
            "\n".join(
                f'<a href="{escape(url)}" tabindex="-1">{shape}</a>' if url else shape for shape, url in self.shapes
            )
        )

    def dot(self, x: float, y: float, radius: float, tone: str, mark: str = "", **more: str) -> None:
        self.add("circle", tone, cx=x, cy=y, r=radius, **more)
        if mark:
            size = min(2.4 * radius, 11.0)
            self.add("text", "paper", text=mark, x=x, y=y + 0.35 * size, font_size=size, text_anchor="middle")

    def label(self, x: float, y: float, text: str, anchor: str = "middle", tone: str = "muted", **more: str) -> None:
        self.add("text", tone, text=text, x=x, y=y + 4, text_anchor=anchor, **more)

    def name(self, x: float, y: float, name: Name, anchor: str, **more: str) -> None:
        """Downwards from `y`."""
        for number, (text, tone) in enumerate(name):
            self.label(x, y + LINE * number, text, anchor, tone, **more)


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    label: Callable[[float], str] = "{:,g}".format
    whole: bool = False  # ticks only at whole numbers

    @classmethod
    def of_scores(cls, title: str, values: Sequence[float]) -> "Axis":
        """Up to 1, from a round number below the lowest value."""
        return cls(title, max(min(math.floor(min(values, default=0) * 20 - 0.2) / 20, 0.95), 0), 1)

    def ticks(self) -> Iterator[float]:
        rough = max((self.high - self.low) / 6, 1 if self.whole else 1e-9)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return (round(number * step, 9) for number in range(first, last + 1))

    def share(self, value: float) -> float:
        return min(max((value - self.low) / ((self.high - self.low) or 1), 0), 1)


class Point(NamedTuple):
    x: float
    y: float
    tip: str = ""
    url: str = ""
    scale: float = 1  # of its dot


class Series(NamedTuple):
    label: str
    points: Sequence[Point]
    line: bool = True
    radius: float = 3.5  # of its dots; 0 for none
    tone: str = ""  # by default, the next series colour
    mark: str = ""  # written on each dot, so that it can be told without its colour
    note: str = ""  # under its label


def plot(series: Sequence[Series], x: Axis, y: Axis, *, width: int = 560, height: int = 300) -> Drawing:
    """Lines and dots, with a key below."""
    left, right, top, bottom = 62, width - 24, 12, height - 44
    drawing = Drawing(width, height)

    def across(value: float) -> float:
        return left + x.share(value) * (right - left)

    def up(value: float) -> float:
        return bottom - y.share(value) * (bottom - top)

    for tick in x.ticks():
        drawing.add("line", "grid", x1=across(tick), x2=across(tick), y1=top, y2=bottom)
        drawing.label(across(tick), bottom + 13, x.label(tick))
    for tick in y.ticks():
        drawing.add("line", "grid", x1=left, x2=right, y1=up(tick), y2=up(tick))
        drawing.label(left - 7, up(tick), y.label(tick), "end")
    drawing.label((left + right) / 2, bottom + 33, x.title)
    drawing.label(-(top + bottom) / 2, 9, y.title, transform="rotate(-90)")

    key_x, key_y = float(left), height + 12.0
    for number, each in enumerate(series):
        tone, dashes = each.tone or f"s{number % SERIES}", DASHES[number % SERIES]
        stroke: dict[str, Any] = {"stroke_width": 1 if tone == "muted" else 2, "stroke_dasharray": dashes}
        if each.line:
            points = " ".join(f"{across(point.x):.1f},{up(point.y):.1f}" for point in each.points)
            drawing.add("polyline", tone, points=points, fill="none", **stroke)
        for point in each.points if each.radius else ():
            drawing.dot(
                across(point.x), up(point.y), each.radius * point.scale, tone, each.mark, tip=point.tip, url=point.url
            )
        if len(series) > 1 or each.mark:
            name = _name(each.label, each.note, 60)
            if key_x > left and key_x + 26 + _width(name) > width:
                key_x, key_y = left, drawing.height + 8
            if each.line:
                drawing.add("line", tone, x1=key_x, x2=key_x + 20, y1=key_y, y2=key_y, **stroke)
            else:
                drawing.dot(key_x + 10, key_y, max(each.radius, 3), tone, each.mark)
            drawing.name(key_x + 26, key_y, name, "start")
            key_x += 44 + _width(name)
            drawing.height = max(drawing.height, key_y + LINE * len(name) - 3)
    return drawing


class Bar(NamedTuple):
    label: str
    value: float
    interval: tuple[float, float] | None = None
    url: str = ""
    note: str = ""  # under its label


def bars(items: Sequence[Bar], x: Axis, *, digits: int = 3, width: int = 720) -> Drawing:
    """One bar a row, each with its interval if it has one."""
    names = [_name(item.label, item.note, 40) for item in items]
    tops = list(accumulate((13 + LINE * len(name) for name in names), initial=3))
    left, right, bottom = 16 + max(map(_width, names), default=0), width - 60, tops[-1] + 3
    drawing = Drawing(width, bottom + 44)

    def across(value: float) -> float:
        return left + x.share(value) * (right - left)

    for tick in x.ticks():
        drawing.add("line", "grid", x1=across(tick), x2=across(tick), y1=0, y2=bottom)
        drawing.label(across(tick), bottom + 13, x.label(tick))
    drawing.label((left + right) / 2, bottom + 33, x.title)
    for row, (item, name) in enumerate(zip(items, names, strict=True)):
        middle, value = (tops[row] + tops[row + 1]) / 2, f"{item.value:,.{digits}f}"
        drawing.name(left - 10, tops[row] + 14, name, "end", url=item.url)
        box: dict[str, Any] = {"x": left, "y": middle - 8, "width": across(item.value) - left, "height": 16, "rx": 2}
        drawing.add("rect", "s0", tip=f"{item.label}: {value}", url=item.url, fill_opacity=0.55, **box)
        if item.interval:
            low, high = map(across, item.interval)
            drawing.add("line", "ink", x1=low, x2=high, y1=middle, y2=middle)
            for end in (low, high):
                drawing.add("line", "ink", x1=end, x2=end, y1=middle - 4, y2=middle + 4)
        drawing.label(width - 4, middle, value, "end", "ink", url=item.url)
    return drawing


def heat_map(
    cells: Sequence[Sequence[tuple[float, str]]], rows: Sequence[str], columns: Sequence[str], *, down: str, across: str
) -> Drawing:
    """Each cell is a value and its address. Darker is higher, and the best is in bold."""
    left, cell = 30 + LETTER * max(map(len, rows)), max(52, 10 + LETTER * max(map(len, columns)))
    bottom = 30 * len(rows)
    drawing = Drawing(left + cell * len(columns) + 4, bottom + 44)
    low, high = min(map(min, cells))[0], max(map(max, cells))[0]
    for row, name in enumerate(rows):
        drawing.label(left - 7, 30 * row + 15, name, "end")
        for column, (value, url) in enumerate(cells[row]):
            depth = ((value - low) / (high - low)) ** 2 if high > low else 0.0
            box: dict[str, Any] = {"x": left + cell * column, "y": 30 * row, "width": cell - 2, "height": 28}
            drawing.add("rect", "s0", fill_opacity=0.04 + 0.46 * depth, url=url, **box)
            weight = "bold" if value == high else ""
            drawing.label(
                left + cell * (column + 0.5) - 1, 30 * row + 14, f"{value:.3f}", tone="ink", font_weight=weight, url=url
            )
    for column, name in enumerate(columns):
        drawing.label(left + cell * (column + 0.5), bottom + 11, name)
    drawing.label(left + cell * len(columns) / 2, bottom + 32, across)
    drawing.label(-bottom / 2, 8, down, transform="rotate(-90)")
    return drawing


def captioned(chart: Drawing, caption: str) -> Drawing:
    """With text below it, for a file that leaves its page behind."""
    drawing = Drawing(max(chart.width, 360), chart.height + 8, list(chart.shapes))
    for line in textwrap.wrap(caption, int((drawing.width - 16) / LETTER), break_on_hyphens=False):
        drawing.label(8, drawing.height + 6, line, "start")
        drawing.height += LINE
    drawing.height += 6
    return drawing


def _name(label: str, note: str, letters: int) -> Name:
    """Never cut short: two labels may differ only at their ends."""
    return [(line, "ink") for line in textwrap.wrap(label, letters) or [""]] + [(note, "muted")] * bool(note)


def _width(name: Name) -> float:
    return LETTER * max(len(text) for text, _ in name)
