"""How far the work has come, and what the methods have learnt on the way."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import accumulate

from aligners.methods import get_method
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.evaluation.models import GoldCard
from alignui.evaluation.scores import Scoreboard, sign
from alignui.runs.models import Version


def kinds_of_link(board: Scoreboard) -> Exhibit:
    gold = board.gold
    counts = {
        "In reviewed stretches": gold["reviewed"] - gold["audited"],
        "In audit samples": gold["audited"],
        "Accepted here and there": gold["picked"],
        "Accepted in bulk": gold["in_bulk"],
        "Accepted as having no counterpart": gold["accepted"] - gold["reviewed"] - gold["picked"] - gold["in_bulk"],
        "Not accepted yet": gold["links"] - gold["accepted"],
    }
    bars = [charts.Bar(*each) for each in counts.items()]
    return Exhibit(
        "state-of-links",
        "Where the links stand",
        ["State", "Links"],
        [[name, number(count, 0)] for name, count in counts.items()],
        sign(board.scope, board.golds),
        "Links accepted in any way are exported. Scores rest only on reviewed stretches and audit samples.",
        charts.bars(bars, Axis("Links", 0, max(*counts.values(), 5), whole=True), digits=0, width=560),
    )


def over_time(board: Scoreboard) -> Exhibit | None:
    days: Counter[str] = Counter()
    cards = GoldCard.objects.filter(layer__in=board.scope.layers().filter(accepted_count__gt=0))
    for each in cards.values_list("days", flat=True):
        days.update(each)
    if not days:
        return None
    dates = [date.fromisoformat(day) for day in sorted(days)]
    totals = list(accumulate(days[day] for day in sorted(days)))
    start = dates[0] - timedelta(days=1)
    points = [
        Point((day - start).days, total, f"{_day(day)}: {total:,}") for day, total in zip(dates, totals, strict=True)
    ]
    across = Axis("Day", 0, points[-1].x, lambda days: _day(start + timedelta(days=days)), whole=True)
    return Exhibit(
        "progress",
        "Accepted links over time",
        ["Day", "Accepted that day", "In all"],
        [
            [day.isoformat(), number(days[day.isoformat()], 0), number(total, 0)]
            for day, total in zip(dates, totals, strict=True)
        ],
        sign(board.scope, board.golds),
        "Each link that is accepted now counts on the day when it was last changed.",
        charts.plot(
            [Series("Accepted", [Point(0, 0), *points])], across, Axis("Links", 0, totals[-1] * 1.05, whole=True)
        ),
    )


def over_versions(board: Scoreboard, versions: Sequence[Version]) -> Exhibit:
    """Of one method's trained versions, oldest first."""
    method = get_method(versions[0].method)
    new = [Point(each.number, each.f1 or 0, f"Version {each.number}: {each.f1:.3f}") for each in versions]
    shipped = [Point(each.number, each.shipped_f1 or 0, f"Shipped: {each.shipped_f1:.3f}") for each in versions]
    start = shipped[0]._replace(x=0)
    return Exhibit(
        f"versions-{method.name}",
        f"{method.title}: F1 over its versions",
        ["Version", "Trained on", "Tested on", "Out-of-fold F1", "Shipped weights"],
        [
            [
                Cell(str(each.number)),
                number(each.link_count, 0),
                number(each.tested_links, 0),
                number(each.f1),
                number(each.shipped_f1),
            ]
            for each in versions
        ],
        sign(board.scope, board.reviewed, methods=";".join(f"{method.name}@v{each.number}" for each in versions)),
        "Each version was tested on the gold of its day, so compare it with the shipped weights on the same gold.",
        charts.plot(
            [Series("Retrained, out-of-fold", [start, *new]), Series("Shipped weights", [start, *shipped], radius=2)],
            Axis("Version", 0, versions[-1].number, lambda number: f"{number:g}" if number else "shipped", whole=True),
            Axis.of_scores("Strict F1", [point.y for point in new + shipped]),
            height=240,
        ),
    )


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"
