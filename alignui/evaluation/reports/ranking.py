"""Which method is best, and is the difference real?"""

from typing import NamedTuple

from aligners.metrics import Comparison, Tally
from alignui.evaluation import charts
from alignui.evaluation.exhibits import Cell, Exhibit, between, number
from alignui.evaluation.scores import SIGNIFICANT, Entry, Scoreboard, tally_of
from alignui.evaluation.selections import OUTCOMES, outcomes

MEASURE_TITLES = {"strict": "Strict", "lax": "Lax", "pairs": "By sentence pair"}
MEASURE_NOTES = {
    "strict": "A link is right only if both of its sides match the gold exactly.",
    "lax": "A link is right if it shares a sentence on each side with a gold link.",
    "pairs": "Every source sentence of a link, with every target sentence of it, is judged on its own.",
}
ONE_SIDED = "Sentences with no counterpart are not counted as links, but linking one is a wrong link."


class Standing(NamedTuple):
    entry: Entry
    behind: Comparison | None  # the best against it

    @property
    def is_behind(self) -> bool:
        return self.behind is not None and self.behind.p_value < SIGNIFICANT and self.behind.difference > 0


def standings(board: Scoreboard) -> list[Standing]:
    best = board.entries[0]
    return [Standing(entry, None if entry is best else best.against(entry)) for entry in board.entries]


def links_url(entry: Entry, show: str, **more: object) -> str:
    query = {"method": entry.setup.pk, "show": show, "measure": entry.board.measure} | more
    return entry.board.scope.url("links", **query)


def name_cell(entry: Entry) -> Cell:
    return Cell(entry.label, note=entry.caveats)


def score_cells(entry: Entry, tally: Tally, **more: object) -> list[Cell]:
    return [
        number(tally.precision if tally.predicted else None, url=links_url(entry, "wrong", **more)),
        number(tally.recall if tally.gold else None, url=links_url(entry, "missed", **more)),
        number(tally.f1, url=links_url(entry, "missed" if tally.found < tally.gold else "wrong", **more)),
    ]


def p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def _origin(board: Scoreboard) -> str:
    """It goes with the table into a paper, where nothing else would say it."""
    if board.scope.corpus.is_sample:
        return " They are model-written and model-labelled."
    methods = " and ".join(label for label, _ in board.prefilled)
    gold = "The gold" if sum(share for _, share in board.prefilled) >= 0.995 else "Part of the gold"
    return methods and f" {gold} was made by correcting the proposals of {methods}, which favours that method."


def ranking(board: Scoreboard, ranked: list[Standing]) -> Exhibit:
    best = ranked[0].entry
    rows, bars, partly = [], [], not all(each.entry.complete for each in ranked)
    for entry, behind in ranked:
        verdict = Cell("–")
        if behind:
            real = "yes" if behind.p_value < SIGNIFICANT else "not clearly"
            url = board.scope.url("pair", method=best.setup.pk, other=entry.setup.pk, measure=board.measure)
            verdict = Cell(f"{real} ({p_text(behind.p_value)})", url=url)
        cells = score_cells(entry, entry.tally)
        rows.append([name_cell(entry), *cells, between(entry.interval), verdict, number(entry.seconds, 2)])
        bars.append(charts.Bar(entry.label, entry.tally.f1, entry.interval, cells[2].url, entry.caveats))
    return Exhibit(
        "ranking",
        "Methods, best first",
        ["Method", "Precision", "Recall", "F1", "95% interval of F1", "Differs from the first?", "Seconds"],
        rows,
        board.signature(),
        f"{MEASURE_NOTES[board.measure]} {ONE_SIDED} Scored on {board.gold['reviewed']:,} reviewed links"
        + (", except where a method is marked as having fewer documents." if partly else ".")
        + _origin(board),
        charts.bars(bars, charts.Axis(f"{MEASURE_TITLES[board.measure]} F1, with its 95% interval", 0, 1)),
    )


def pair(first: Entry, second: Entry) -> list[Exhibit]:
    """Two methods on the documents that both have."""
    board, signature = first.board, first.board.signature([first, second])
    shared = {*first.documents} & {*second.documents}
    rows = []
    for entry in (first, second):
        tally = tally_of(entry.tallies[[document in shared for document in entry.documents]].sum(axis=0))
        # Its figures here are not those of the overview, if it has documents that the other lacks.
        name = Cell(entry.label, note=entry.caveats_on(len(shared)))
        rows.append([name, *score_cells(entry, tally)])
    test = first.against(second)
    note = MEASURE_NOTES[board.measure] + " Both are scored only on the documents that they share." * (
        len(shared) < len(board.reviewed)
    )
    note += (
        f" The difference in F1 is {test.difference:+.3f} (95% interval {between(test.interval).text}; "
        f"paired randomisation test, {p_text(test.p_value)})."
        if test
        else ""
    )
    titles = {
        "first": f"Only {first.full_label}",
        "second": f"Only {second.full_label}",
        "neither": "Neither",
        "both": "Both",
    }
    counts = outcomes(first, second)
    found = [
        [Cell(titles[name]), number(sum(counts[name]), 0, links_url(first, name, other=second.setup.pk, measure=""))]
        for name in OUTCOMES
    ]
    return [
        Exhibit("two-methods", "Their scores", ["Method", "Precision", "Recall", "F1"], rows, signature, note),
        Exhibit("who-found", "Who found each gold link", ["Found exactly by", "Gold links"], found, signature),
    ]
