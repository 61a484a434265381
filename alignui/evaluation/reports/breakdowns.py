"""Where methods go wrong: by kind of error, by shape of link and by document."""

from collections.abc import Sequence

from aligners.metrics import ERROR_KINDS
from alignui.corpora.models import Document
from alignui.evaluation import charts
from alignui.evaluation.cards import Scope
from alignui.evaluation.counting import SHAPES
from alignui.evaluation.exhibits import Cell, Exhibit, number
from alignui.evaluation.reports.ranking import MEASURE_TITLES, links_url, name_cell, score_cells
from alignui.evaluation.scores import Entry, Scoreboard, tally_of

ERROR_MEANINGS = {
    "missed merge": "Sentences that belong in one link were kept apart.",
    "false merge": "A link took in a sentence that does not belong to it.",
    "missed omission": "A sentence with no counterpart was linked.",
    "false omission": "A sentence that has a counterpart was left without one.",
    "moved sentence": "The translation stands in another place, and was not found there.",
    "wrong partner": "A sentence was linked to the wrong one.",
}


def errors_of(entry: Entry) -> Exhibit:
    counts = dict(zip(ERROR_KINDS, entry.counts["errors"].sum(axis=0).tolist(), strict=True))
    urls = {kind: links_url(entry, kind) if count else "" for kind, count in counts.items()}
    bars = [charts.Bar(kind.capitalize(), count, url=urls[kind]) for kind, count in counts.items()]
    return Exhibit(
        "errors",
        "Kinds of error",
        ["Kind", "Meaning", "Gold links"],
        [[kind.capitalize(), ERROR_MEANINGS[kind], number(count, 0, urls[kind])] for kind, count in counts.items()],
        entry.board.signature([entry]),
        "Each gold link that was not found exactly counts once.",
        charts.bars(bars, charts.Axis("Gold links missed", 0, max(*counts.values(), 5), whole=True), digits=0),
        text_columns=2,
        method=entry.full_label,
    )


def errors_of_all(board: Scoreboard) -> Exhibit:
    rows = []
    for entry in board.entries:
        counts = zip(ERROR_KINDS, entry.counts["errors"].sum(axis=0).tolist(), strict=True)
        rows.append(
            [name_cell(entry), *(number(count, 0, links_url(entry, kind) if count else "") for kind, count in counts)]
        )
    columns = ["Method", *map(str.capitalize, ERROR_KINDS)]
    return Exhibit("errors-by-method", "Errors of every method", columns, rows, board.signature())


def shapes_of(entry: Entry) -> Exhibit:
    rows = []
    for shape, tally in zip(SHAPES, map(tally_of, entry.counts["shapes"].sum(axis=0)), strict=True):
        if tally.gold or tally.predicted:
            sizes = (tally.gold, "gold"), (tally.predicted, "predicted")
            counts = [number(size, 0, links_url(entry, show, shape=shape)) for size, show in sizes]
            rows.append([Cell(shape.replace("-", "–").capitalize()), *counts, *score_cells(entry, tally, shape=shape)])
    return Exhibit(
        "shapes",
        "By shape of link",
        ["Shape", "In the gold", "Predicted", "Precision", "Recall", "F1"],
        rows,
        entry.board.signature([entry]),
        "2–1 is two source sentences for one target sentence. 1–0 and 0–1 are sentences with no counterpart, which "
        "only this table scores.",
        method=entry.full_label,
    )


def by_document(board: Scoreboard, documents: Sequence[Document]) -> Exhibit:
    reviewed = {gold.document: gold.reviewed for gold in board.reviewed}
    places = [{document: place for place, document in enumerate(entry.documents)} for entry in board.entries]
    rows = []
    for document in documents:
        scope = Scope(board.scope.corpus, document)
        cells = [Cell(document.title, url=scope.url("scores", measure=board.measure)), number(reviewed[document.pk], 0)]
        links = scope.url("links", show="missed", measure=board.measure)
        for entry, place in zip(board.entries, places, strict=True):
            tally = tally_of(entry.tallies[place[document.pk]]) if document.pk in place else None
            cells.append(number(tally.f1 if tally and tally.gold else None, url=f"{links}&method={entry.setup.pk}"))
        rows.append(cells)
    return Exhibit(
        "documents",
        f"{MEASURE_TITLES[board.measure]} F1 by document",
        ["Document", "Reviewed links", *(entry.full_label for entry in board.entries)],
        rows,
        board.signature(),
        "The hardest for the best method come first.",
    )


def hardest_first(board: Scoreboard) -> list[Document]:
    best = board.entries[0]
    f1 = {document: tally_of(tally).f1 for document, tally in zip(best.documents, best.tallies, strict=True)}
    reviewed = {gold.document for gold in board.reviewed}
    documents = [each for each in board.scope.corpus.live_documents().only("title", "corpus") if each.pk in reviewed]
    return sorted(documents, key=lambda document: (f1.get(document.pk, 2), document.pk))
