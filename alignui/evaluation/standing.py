"""The links behind a number of the Progress page: those in one state, or accepted on certain days."""

from collections.abc import Collection

from alignui.editor.models import Layer, State
from alignui.evaluation.cards import Gold, days_of
from alignui.evaluation.cases import ByDocument, Case, gold_layer_of
from alignui.evaluation.models import GoldCard
from alignui.evaluation.passages import Passages, Sides, editor_url
from alignui.evaluation.reference import read_references
from alignui.evaluation.scores import Scoreboard

KINDS = {
    "read": "In reviewed stretches",
    "audited": "In audit samples",
    "picked": "Accepted here and there",
    "in_bulk": "Accepted in bulk",
    "alone": "Accepted as having no counterpart",
    "open": "Not accepted yet",
}


def count_of(gold: Gold, kind: str) -> int:
    worked_out = {
        "read": gold.reviewed - gold.audited,
        "alone": gold.accepted - gold.reviewed - gold.picked - gold.in_bulk,
        "open": gold.links - gold.accepted,
    }
    return worked_out[kind] if kind in worked_out else getattr(gold, kind)


def accepted_by_day(board: Scoreboard) -> dict[int, dict[str, int]]:
    """For each document."""
    cards = GoldCard.objects.filter(layer__in=board.scope.layers().filter(accepted_count__gt=0))
    return dict(cards.order_by("layer__document_id").values_list("layer__document_id", "days"))


class InState(ByDocument):
    def __init__(self, board: Scoreboard, kind: str, hidden: Collection[int]) -> None:
        super().__init__(((gold.document, count_of(gold, kind)) for gold in board.golds), hidden)
        self.kind = kind

    def _read(self, document: int, wanted: slice) -> list[Case]:
        layer = gold_layer_of(document)
        if self.kind != "open":
            return _cases(layer, [link[:2] for link in read_references([layer])[layer.pk].accepted[self.kind][wanted]])
        links = layer.links.exclude(state__in=(State.ACCEPTED, State.NOT_TEXT))
        return _cases(layer, links.order_by("place").values_list("source", "target")[wanted])


class AcceptedBetween(ByDocument):
    def __init__(self, board: Scoreboard, first: str, last: str, hidden: Collection[int]) -> None:
        """Both days are included, and written as 2025-01-31."""
        sizes = (
            (document, sum(count for day, count in days.items() if first <= day <= last))
            for document, days in accepted_by_day(board).items()
        )
        super().__init__(sizes, hidden)
        self.first, self.last = first, last

    def _read(self, document: int, wanted: slice) -> list[Case]:
        layer = gold_layer_of(document)
        versions = {version for (_, version), day in days_of([layer]).items() if self.first <= day <= self.last}
        links = layer.links.filter(state=State.ACCEPTED).order_by("place").values_list("version", "source", "target")
        return _cases(layer, [link[1:] for link in links if link[0] in versions][wanted])


def _cases(layer: Layer, links: Collection[Sides]) -> list[Case]:
    passages = Passages(layer, links)
    return [Case(layer.document.title, editor_url(layer.pk, link), [("", [passages.show(link)])]) for link in links]
