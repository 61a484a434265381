"""The tables and charts of a method's studies."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from aligners.metrics import Tally
from aligners.version import VERSION
from alignui.corpora.models import Corpus
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.pages import lang_name
from alignui.runs.models import Study, setting_text


def grid(study: Study) -> Exhibit:
    names = [name.replace("_", " ") for name, _ in study.outcome["axes"]]
    trials = study.outcome["trials"]
    note = "Each figure is strict F1 on all the gold, so the best of them is flattered by having been chosen."
    if study.outcome["search"] == "grid":
        title, chart = "Every setting tried", _heat_map(names, [values for _, values in study.outcome["axes"]], trials)
        note += " Each cell shows the best over the other parameters." if len(names) > 2 else ""
    else:
        title, chart = "The climb", _climb(names, trials)
    return Exhibit(
        "tuning",
        title,
        [*map(str.capitalize, names), "F1"],
        [[*map(_setting, values), number(f1)] for values, f1 in trials],
        study.signature,
        note,
        chart,
        text_columns=0,
    )


def _setting(value: Any) -> Cell:
    return Cell(setting_text(value), None if isinstance(value, bool | str) else value)


def _heat_map(names: Sequence[str], axes: Sequence[Sequence[Any]], trials: Sequence[Any]) -> charts.Drawing:
    columns, rows = axes[0], axes[1] if len(axes) > 1 else [""]
    best = [[0.0] * len(columns) for _ in rows]
    for values, f1 in trials:
        row, column = rows.index(values[1]) if len(axes) > 1 else 0, columns.index(values[0])
        best[row][column] = max(best[row][column], f1)
    down = names[1] if len(names) > 1 else ""
    return charts.heat_map(best, [*map(setting_text, rows)], [*map(setting_text, columns)], down=down, across=names[0])


def _climb(names: Sequence[str], trials: Sequence[Any]) -> charts.Drawing:
    tried = [
        Point(step, f1, ", ".join(f"{name} {setting_text(value)}" for name, value in zip(names, values, strict=True)))
        for step, (values, f1) in enumerate(trials, 1)
    ]
    best = [Point(step, f1) for step, f1 in enumerate(accumulate((point.y for point in tried), max), 1)]
    axes = Axis("Settings tried", 0, len(tried) + 1, whole=True), Axis.of_scores("F1", [point.y for point in tried])
    return charts.plot([Series("Best so far", best, radius=0), Series("Tried", tried, line=False)], *axes)


def rounds(study: Study) -> Exhibit:
    tallies = [Tally(*counts) for counts in study.outcome]
    points = [Point(place, tally.f1, f"Round {place}: {tally.f1:.3f}") for place, tally in enumerate(tallies)]
    axes = Axis("Round", 0, len(points) - 1, whole=True), Axis.of_scores("Strict F1", [point.y for point in points])
    return Exhibit(
        "rounds",
        "F1 after each round",
        ["Round", "Precision", "Recall", "F1"],
        [[str(place), *map(number, (each.precision, each.recall, each.f1))] for place, each in enumerate(tallies)],
        study.signature,
        f"Round 0 has only the rules and the dictionary. Scored on {tallies[0].gold:,} links, which no round saw.",
        charts.plot([Series("F1", points)], *axes),
    )


def markers(corpus: Corpus, study: Study | None) -> Exhibit | None:
    """From the corpus's gold, or else the table that comes with alignui."""
    from aligners.methods.case_marker import table_of

    table = study.outcome if study else table_of(corpus.langs)
    if not table:
        return None
    source, target = map(lang_name, corpus.langs)
    origin = "this corpus’s gold" if study else "public parallel text, not from this corpus"
    return Exhibit(
        "case-markers",
        "Which markers correspond",
        [source, target, "Share of its uses", "Uses"],
        [
            [
                one,
                other,
                Cell(f"{share:.0%}", share),
                number(uses, 0),
            ]
            for one, other, share, uses in table
        ],
        study.signature if study else f"alignui:{VERSION}|langs:{'-'.join(corpus.langs)}|methods:case-marker",
        f"Learnt from {origin}. The commonest {source} markers come first.",
        text_columns=2,
    )
