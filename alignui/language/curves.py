"""chrF and BLEU as the corpus grows, for the dashboard."""

from aligners.translation.quality import Point
from aligners.version import VERSION
from alignui.corpora.models import Corpus
from alignui.evaluation import charts
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.language.tools import training_of
from alignui.pages import lang_name

_NOTES = {
    "chrf": "chrF counts the runs of letters that a draft shares with the real translation, from 0 to 100.",
    "bleu": "BLEU counts whole words, so it is very low in languages whose words have many forms.",
}


def curve_of(corpus: Corpus) -> list[Point]:
    training = training_of(corpus)
    return sorted(Point(*row) for row in (training and training.curve) or ())


def exhibits_of(corpus: Corpus) -> list[Exhibit]:
    if not (points := curve_of(corpus)):
        return []
    ways = {one: f"{lang_name(one)} to {lang_name(other)}" for one, other in (corpus.langs, corpus.langs[::-1])}
    across = charts.Axis("Accepted links learnt from", 0, 1.05 * max(point.pairs for point in points), whole=True)
    exhibits = []
    for metric, title in (("chrf", "chrF"), ("bleu", "BLEU")):
        series = [
            charts.Series(
                way, [charts.Point(each.pairs, getattr(each, metric)) for each in points if each.source == lang]
            )
            for lang, way in ways.items()
        ]
        up = charts.Axis(title, 0, 1 + 1.1 * max(getattr(point, metric) for point in points))
        rows: list[list[Cell | str]] = [
            [ways[each.source], number(each.pairs, 0), number(getattr(each, metric), 1), number(each.perplexity, 0)]
            for each in points
        ]
        exhibits.append(
            Exhibit(
                f"draft-{metric}",
                f"{title} of the draft translation",
                ["Direction", "Links learnt from", title, "Perplexity of the translations"],
                rows,
                f"alignui {VERSION}; {points[0].signature}",
                f"{_NOTES[metric]} Measured on {points[0].tested:,} accepted links that were held out.",
                charts.plot(series, across, up),
            )
        )
    return exhibits
