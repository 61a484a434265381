"""The word aligners' scores as a table and a chart of the dashboard."""

from alignui.evaluation.charts import Axis, Bar, bars
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.words.models import Scorecard
from alignui.words.scoring import DEFAULT, scores_of


def exhibit_of(card: Scorecard) -> Exhibit:
    scores = scores_of(card)
    best = {row.model: row for row in reversed(scores)}.values()
    chart = [Bar(row.title, row.score.error_rate) for row in sorted(best, key=lambda row: row.score.error_rate)]
    return Exhibit(
        name="word-aligners",
        title="Word aligners",
        columns=["Model", "Variant", "Precision", "Recall", "Alignment error rate"],
        rows=[
            [
                Cell(row.title, note="in use" if row.model == DEFAULT else ""),
                row.variant,
                *map(number, (row.score.precision, row.score.recall, row.score.error_rate)),
            ]
            for row in scores
        ],
        signature=card.signature,
        note=f"On the accepted word links of {card.pair_count:,} sentence links. The editor starts from the "
        "proposals of the model in use, which is favoured wherever a mistake was overlooked. "
        "The chart has each model’s best.",
        chart=bars(chart, Axis("Alignment error rate: lower is better", 0, 1)),
        text_columns=2,
    )
