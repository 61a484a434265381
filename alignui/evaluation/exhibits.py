"""A table, with or without a chart of it, that can be shown in a page or taken into a paper."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe

from alignui.evaluation.charts import Drawing, captioned

_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "−": "$-$",
    "“": "``",
    "”": "''",
    "’": "'",
}


class Cell(NamedTuple):
    text: str
    value: float | tuple[float, float] | None = None  # for a spreadsheet, if the text is a number or a range
    url: str = ""
    note: str = ""  # a badge beside it
    lang: str = ""  # if it is users' text


def number(value: float | None, digits: int = 3, url: str = "") -> Cell:
    return Cell("–") if value is None else Cell(f"{value:,.{digits}f}", value, url)


def between(interval: tuple[float, float] | None, digits: int = 3) -> Cell:
    if interval is None:
        return Cell("–")
    low, high = (f"{end:,.{digits}f}".replace("-", "−") for end in interval)
    return Cell(f"{low} to {high}", (interval[0], interval[1]))


@dataclass
class Exhibit:
    name: str  # of its files
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    signature: str = ""
    note: str = ""
    chart: Drawing | None = None
    text_columns: int = 1  # the rest hold numbers
    method: str = ""  # if all of it is about one: its label, with its caveats

    @property
    def cells(self) -> list[list[Cell]]:
        return [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in self.rows]

    @property
    def full_title(self) -> str:
        title = self.title if self.title.endswith("?") else f"{self.title}."
        return f"{title} {self.method}." if self.method else title

    def table_body(self) -> str:
        """Made here, since a template takes several times as long over a table of a thousand rows."""
        rows = ("".join(self._html(place, cell) for place, cell in enumerate(row)) for row in self.cells)
        return mark_safe("\n".join(f"<tr>{row}</tr>" for row in rows))

    def _html(self, place: int, cell: Cell) -> str:
        text = f'<a href="{escape(cell.url)}">{escape(cell.text)}</a>' if cell.url else escape(cell.text)
        text += f' <span class="badge">{escape(cell.note)}</span>' if cell.note else ""
        look = (
            f' class="reading" lang="{escape(cell.lang)}"'
            if cell.lang
            else ' class="number"' * (place >= self.text_columns)
        )
        return f"<td{look}>{text}</td>" if place else f'<th scope="row"{look}>{text}</th>'

    def csv(self) -> str:
        rows = self.cells
        ranges = {place for row in rows for place, cell in enumerate(row) if isinstance(cell.value, tuple)}
        names = [
            name + end
            for place, name in enumerate(self.columns)
            for end in ((": low", ": high") if place in ranges else ("",))
        ]
        buffer = io.StringIO()
        writer = csv.writer(buffer)
        method = [_inert(self.method)] if self.method else []
        writer.writerow([*map(_inert, names), *["Method"] * len(method), "Signature"])
        for row in rows:
            values = [value for place, cell in enumerate(row) for value in _values(cell, place in ranges)]
            writer.writerow([*values, *method, self.signature if row is rows[0] else ""])
        return "\ufeff" + buffer.getvalue()  # without the mark, Excel misreads Indic text

    def latex(self) -> str:
        def line(texts: Iterable[str]) -> str:
            return "    " + " & ".join(map(_latex, texts)) + r" \\"

        alignment = ("l" * self.text_columns).ljust(len(self.columns), "r")
        lines = [
            r"% Needs \usepackage{booktabs}; text in other scripts needs XeLaTeX or LuaLaTeX.",
            f"% {' '.join(self.signature.split())}",
            r"\begin{table}",
            r"  \centering",
            rf"  \begin{{tabular}}{{{alignment}}}",
            r"    \toprule",
            line(self.columns),
            r"    \midrule",
            *(line(map(_whole, row)) for row in self.cells),
            r"    \bottomrule",
            r"  \end{tabular}",
            rf"  \caption{{{_latex(f'{self.full_title} {self.note}')}}}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    def svg(self) -> str:
        assert self.chart
        chart = captioned(self.chart, self.method) if self.method else self.chart
        return render_to_string("evaluation/chart.svg", {"exhibit": replace(self, chart=chart), "alone": True})


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or with `?download=NAME.csv` (.tex, .svg) that exhibit of its context, alone or in a list."""
    if "download" not in request.GET:
        return render(request, template, context)
    name, _, suffix = request.GET["download"].rpartition(".")
    found = [each for value in context.values() for each in (value if isinstance(value, list) else [value])]
    exhibit = next((each for each in found if isinstance(each, Exhibit) and each.name == name), None)
    kinds = {
        "csv": (Exhibit.csv, "text/csv"),
        "tex": (Exhibit.latex, "text/x-tex"),
        "svg": (Exhibit.svg, "image/svg+xml"),
    }
    if not exhibit or suffix not in kinds or (suffix == "svg" and not exhibit.chart):
        raise Http404
    write, kind = kinds[suffix]
    return download(write(exhibit), f"{name}.{suffix}", f"{kind}; charset=utf-8")


def download(content: str | bytes, name: str, kind: str = "application/octet-stream") -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=kind, headers=headers)


def _values(cell: Cell, is_range: bool) -> list[object]:
    if cell.value is None:
        return ["", ""] if is_range else ["" if cell.text == "–" else _inert(_whole(cell))]
    return [round(each, 6) for each in (cell.value if isinstance(cell.value, tuple) else [cell.value])]


def _whole(cell: Cell) -> str:
    return f"{cell.text} ({cell.note})" if cell.note else cell.text


def _inert(text: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    return f"'{text}" if re.match(r"\s*[-=+@]", text) else text


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_LATEX))
