"""The tables and charts of a method's studies."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.urls import reverse

from aligners.metrics import Tally
from aligners.version import VERSION
from alignui.corpora.models import Corpus
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.pages import lang_name
from alignui.runs.models import Study, setting_text, settings_text


def grid(study: Study) -> Exhibit:
    names = [name.replace("_", " ") for name, _ in study.outcome["axes"]]
    keys = [name for name, _ in study.outcome["axes"]]
    trials = [
        (values, f1, _links_url(study, dict(zip(keys, values, strict=True)))) for values, f1 in study.outcome["trials"]
    ]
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
        [[*map(_setting, values), number(f1, url=url)] for values, f1, url in trials],
        study.signature,
        note,
        chart,
        text_columns=0,
    )


def _links_url(study: Study, settings: Mapping[str, Any]) -> str:
    return reverse("runs:trial", args=[study.corpus_id, study.method], query=settings)


def _setting(value: Any) -> Cell:
    return Cell(setting_text(value), None if isinstance(value, bool | str) else value)


def _heat_map(names: Sequence[str], axes: Sequence[Sequence[Any]], trials: Sequence[Any]) -> charts.Drawing:
    columns, rows = axes[0], axes[1] if len(axes) > 1 else [""]
    best = [[(0.0, "")] * len(columns) for _ in rows]
    for values, f1, url in trials:
        row, column = rows.index(values[1]) if len(axes) > 1 else 0, columns.index(values[0])
        best[row][column] = max(best[row][column], (f1, url))
    down = names[1] if len(names) > 1 else ""
    return charts.heat_map(best, [*map(setting_text, rows)], [*map(setting_text, columns)], down=down, across=names[0])


def _climb(names: Sequence[str], trials: Sequence[Any]) -> charts.Drawing:
    tried = [
        Point(step, f1, settings_text(dict(zip(names, values, strict=True))), url)
        for step, (values, f1, url) in enumerate(trials, 1)
    ]
    best = [Point(step, f1) for step, f1 in enumerate(accumulate((point.y for point in tried), max), 1)]
    axes = Axis("Settings tried", 0, len(tried) + 1, whole=True), Axis.of_scores("F1", [point.y for point in tried])
    return charts.plot([Series("Best so far", best, radius=0), Series("Tried", tried, line=False)], *axes)


def rounds(study: Study) -> Exhibit:
    tallies = [Tally(*counts) for counts in study.outcome]
    urls = [_links_url(study, {"rounds": place}) for place in range(len(tallies))]
    points = [Point(n, tally.f1, f"Round {n}: {tally.f1:.3f}", urls[n]) for n, tally in enumerate(tallies)]
    axes = Axis("Round", 0, len(points) - 1, whole=True), Axis.of_scores("Strict F1", [point.y for point in points])
    return Exhibit(
        "rounds",
        "F1 after each round",
        ["Round", "Precision", "Recall", "F1"],
        [
            [str(place), *(number(value, url=urls[place]) for value in (each.precision, each.recall, each.f1))]
            for place, each in enumerate(tallies)
        ],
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
        [[one, other, Cell(f"{share:.0%}", share), number(uses, 0)] for one, other, share, uses in table],
        study.signature if study else f"alignui:{VERSION}|langs:{'-'.join(corpus.langs)}|methods:case-marker",
        f"Learnt from {origin}. The commonest {source} markers come first.",
        text_columns=2,
    )
