"""What every page of scores starts from."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aligners.metrics import MEASURES
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.models import Role
from alignui.editor.access import refuse_if_hidden
from alignui.evaluation.cards import Scope
from alignui.evaluation.exhibits import show
from alignui.evaluation.reports.ranking import MEASURE_TITLES
from alignui.evaluation.scores import Entry, Scoreboard, scoreboard
from alignui.pages import SignedIn

PATIENCE = 2.0  # seconds of scoring, after which the page shows how far it has come

Context = dict[str, Any]
Report = Callable[[SignedIn, Scoreboard], Context]


def get_scope(request: HttpRequest, corpus_id: int | None, document_id: int | None, needs: Role = Role.VIEWER) -> Scope:
    if document_id is None:
        return Scope(get_corpus(request.user, corpus_id or 0, needs))
    document = get_document(request.user, document_id, needs)
    refuse_if_hidden(request.user, [document])
    return Scope(document.corpus, document)


def scores_page(template: str, *, any_measure: bool = False) -> Callable[[Report], Callable[..., HttpResponse]]:
    """Make a view, for a corpus or a document, of a function that says what to show of an up-to-date scoreboard."""

    def decorate(report: Report) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(report)
        def view(request: SignedIn, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
            scope = get_scope(request, corpus_id, document_id)
            asked = request.GET.get("measure", "")
            board = scoreboard(
                scope,
                asked if any_measure and asked in MEASURES else "strict",
                patience=None if "download" in request.GET else PATIENCE,
            )
            context = {"corpus": scope.corpus, "document": scope.document, "board": board, "measures": MEASURE_TITLES}
            if board.waiting:
                response = render(request, "evaluation/waiting.html", context)
                response["Refresh"] = "0"
                return response
            return show(request, f"evaluation/{template}.html", context | report(request, board))

        return view

    return decorate


def chosen_entry(request: HttpRequest, board: Scoreboard) -> Entry | None:
    return board.entry(request.GET.get("method")) or next(iter(board.entries), None)
