"""How far a method's confidence can be trusted."""

import numpy as np

from aligners import metrics
from aligners.metrics import Bin, Tally
from alignui.evaluation import charts
from alignui.evaluation.charts import Axis, Point, Series
from alignui.evaluation.counting import LEVEL, LEVELS
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.evaluation.reports.ranking import links_url, name_cell, score_cells
from alignui.evaluation.scores import Entry, Scoreboard

BAND = 10  # hundredths


def levels_of(entry: Entry) -> np.ndarray:
    """For each hundredth of confidence: its links, the right ones, and the sum of their confidences."""
    levels = np.frombuffer(b"".join(entry.stored("levels")), LEVEL)
    return np.array([np.bincount(levels["level"], levels[name], LEVELS) for name in ("links", "right", "confidence")]).T


def calibration(entry: Entry, levels: np.ndarray) -> Exhibit:
    bins, rows, points = [], [], []
    for band, (links, right, confidence) in enumerate(levels.reshape(-1, BAND, 3).sum(axis=1).tolist()):
        if links:
            low, high = band * BAND, (band + 1) * BAND
            every, wrong = (links_url(entry, show, low=low, high=high) for show in ("predicted", "wrong"))
            bins.append(Bin(low / LEVELS, high / LEVELS, round(links), confidence / links, right / links))
            cells = [number(links, 0, every), number(confidence / links), number(right / links, url=wrong)]
            rows.append([Cell(f"{low}–{high}%"), *cells])
            scale = 0.5 + 2 * (links / levels[:, 0].sum()) ** 0.5
            points.append(Point(confidence / links, right / links, f"{right:,.0f} of {links:,.0f} right", every, scale))
    ideal = Series("As right as it is sure", [Point(0, 0), Point(1, 1)], radius=0, tone="muted")
    return Exhibit(
        "calibration",
        "Is it as right as it is sure?",
        ["Confidence", "Links", "Mean confidence", "Share right"],
        rows,
        entry.board.signature([entry]),
        "Dots below the diagonal are overconfident. A small dot has few links, and says little. "
        f"The calibration error is {metrics.calibration_error(bins):.3f}: "
        "the mean distance from the diagonal, over all links.",
        charts.plot(
            [Series(entry.label, points, line=False, radius=5, note=entry.caveats), ideal],
            Axis("Confidence", 0, 1),
            Axis("Share right", 0, 1),
        ),
        method=entry.full_label,
    )


def trade_off(entry: Entry, levels: np.ndarray) -> Exhibit:
    rows, points = [], []
    kept = levels[::-1].cumsum(axis=0)[::-1].round().astype(int).tolist()
    for level in np.flatnonzero(levels[:, 0])[::-1].tolist():
        links, right, _ = kept[level]
        tally, url = Tally(right, links, right, entry.tally.gold), links_url(entry, "wrong", low=level, high=LEVELS)
        count = number(links, 0, links_url(entry, "predicted", low=level, high=LEVELS))
        rows.append(
            [Cell(f"{level}%"), count, number(tally.precision, url=url), number(tally.recall), number(tally.f1)]
        )
        points.append(Point(tally.recall, tally.precision, f"At least {level}% sure: {links:,} links", url))
    return Exhibit(
        "precision-recall",
        "Keeping only its surest links",
        ["At least this sure", "Links kept", "Precision", "Recall", "F1"],
        rows,
        entry.board.signature([entry]),
        "Going right, less sure links are let in: more of the gold is found, and more wrong links come with it.",
        charts.plot([Series(entry.label, points, radius=2.5)], *_axes(points)),
        method=entry.full_label,
    )


def every_method(board: Scoreboard) -> Exhibit:
    points = [
        Point(each.tally.recall, each.tally.precision, each.full_label, links_url(each, "wrong"))
        for each in board.entries
    ]
    # Methods on one spot share its number, since one dot would hide the other.
    spots = list(dict.fromkeys(point[:2] for point in points))
    places = [spots.index(point[:2]) for point in points]
    series = [
        Series(entry.label, [point], False, 8, f"s{spot % charts.SERIES}", str(spot + 1), entry.caveats)
        for entry, point, spot in zip(board.entries, points, places, strict=True)
    ]
    return Exhibit(
        "methods-precision-recall",
        "Precision against recall, for every method",
        ["Method", "Precision", "Recall", "F1"],
        [[name_cell(entry), *score_cells(entry, entry.tally)] for entry in board.entries],
        board.signature(),
        "The top right corner is perfect. Precision is the share of a method’s links that are right; recall is the "
        "share of the gold that it found.",
        charts.plot(series, *_axes(points), width=720, height=360),
    )


def _axes(points: list[Point]) -> tuple[Axis, Axis]:
    return Axis.of_scores("Recall", [each.x for each in points]), Axis.of_scores(
        "Precision", [each.y for each in points]
    )
