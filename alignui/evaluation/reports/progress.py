"""How far the work has come, and what the methods have learnt on the way."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from itertools import accumulate

from aligners.methods import get_method
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.evaluation.scores import Scoreboard
from alignui.evaluation.signatures import sign
from alignui.evaluation.standing import KINDS, accepted_by_day, count_of
from alignui.runs.models import Version


def kinds_of_link(board: Scoreboard) -> Exhibit:
    bars = [
        charts.Bar(name, sum(count_of(gold, kind) for gold in board.golds), url=board.scope.url("standing", kind=kind))
        for kind, name in KINDS.items()
    ]
    return Exhibit(
        "state-of-links",
        "Where the links stand",
        ["State", "Links"],
        [[bar.label, number(bar.value, 0, bar.url)] for bar in bars],
        sign(board.scope, board.golds),
        "Links accepted in any way can be exported. Scores rest only on reviewed stretches and audit samples.",
        charts.bars(bars, Axis("Links", 0, max(*(bar.value for bar in bars), 5), whole=True), digits=0, width=560),
    )


def over_time(board: Scoreboard) -> Exhibit | None:
    days: Counter[str] = Counter()
    for each in accepted_by_day(board).values():
        days.update(each)
    if not days:
        return None
    dates = [date.fromisoformat(day) for day in sorted(days)]
    totals = list(accumulate(days[day] for day in sorted(days)))
    start, url = dates[0] - timedelta(days=1), partial(board.scope.url, "standing")
    points = [
        Point((day - start).days, total, f"{_day(day)}: {total:,}", url(last=day))
        for day, total in zip(dates, totals, strict=True)
    ]
    across = Axis("Day", 0, points[-1].x, lambda days: _day(start + timedelta(days=days)), whole=True)
    return Exhibit(
        "progress",
        "Accepted links over time",
        ["Day", "Accepted that day", "In all"],
        [
            [str(day), number(days[str(day)], 0, url(first=day, last=day)), number(total, 0, url(last=day))]
            for day, total in zip(dates, totals, strict=True)
        ],
        sign(board.scope, board.golds),
        "Each link that is accepted now counts on the day when it was last changed.",
        charts.plot(
            [Series("Accepted", [Point(0, 0), *points])], across, Axis("Links", 0, totals[-1] * 1.05, whole=True)
        ),
    )


def links_of_versions(board: Scoreboard, method: str) -> defaultdict[int, str]:
    """By number, 0 for the shipped weights: the address of each version's links, if they are still scored."""
    own = [each.setup for each in board.all_entries if each.setup.method == method]
    usual = [setup for setup in own if not (setup.parameters or setup.is_tuned)]
    return defaultdict(
        str, {each.version.number if each.version else 0: board.scope.url("links", method=each.pk) for each in usual}
    )


def over_versions(board: Scoreboard, versions: Sequence[Version]) -> Exhibit:
    """Of one method's trained versions, oldest first."""
    method = get_method(versions[0].method)
    urls = links_of_versions(board, method.name)
    new = [
        Point(each.number, each.f1 or 0, f"Version {each.number}: {each.f1:.3f}", urls[each.number])
        for each in versions
    ]
    shipped = [
        Point(each.number, each.shipped_f1 or 0, f"Shipped: {each.shipped_f1:.3f}", urls[0]) for each in versions
    ]
    start, in_parts = shipped[0]._replace(x=0), any(each.tested_in_parts for each in versions)
    return Exhibit(
        f"versions-{method.name}",
        f"{method.title}: F1 over its versions",
        ["Version", "Trained on", "Tested on", "Out-of-fold F1", "Shipped weights"],
        [
            [
                Cell(str(each.number), note="tested on parts of the same text" * each.tested_in_parts),
                number(each.link_count, 0),
                number(each.tested_links, 0),
                number(each.f1, url=urls[each.number]),
                number(each.shipped_f1, url=urls[0]),
            ]
            for each in versions
        ],
        sign(board.scope, board.reviewed, methods=";".join(f"{method.name}@v{each.number}" for each in versions)),
        "Each version was tested on the gold of its day, so compare it with the shipped weights on the same gold. "
        "The figures of the latest few lead to their links, judged by today’s gold."
        + " A version tested on parts of the same text may gain less on a new one."
        * in_parts,
        charts.plot(
            [Series("Retrained, out-of-fold", [start, *new]), Series("Shipped weights", [start, *shipped], radius=2)],
            Axis("Version", 0, versions[-1].number, lambda number: f"{number:g}" if number else "shipped", whole=True),
            Axis.of_scores("Strict F1", [point.y for point in new + shipped]),
            height=240,
        ),
    )


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"
