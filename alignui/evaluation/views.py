from functools import cache

from django.http import HttpRequest

from aligners.methods import DEFAULT
from alignui.editor.access import hidden_documents
from alignui.evaluation import audits
from alignui.evaluation.asking import Context, chosen_entry, scores_page
from alignui.evaluation.cases import ByDocument, Cases, read_judged
from alignui.evaluation.reports import breakdowns, confidence, path, progress, ranking
from alignui.evaluation.scores import ENOUGH_GOLD, SIGNIFICANT, Scoreboard
from alignui.evaluation.selections import VIEWS, Selection
from alignui.evaluation.standing import KINDS, AcceptedBetween, InState
from alignui.pages import page_of

CASES_A_PAGE = 20


@scores_page("overview", any_measure=True)
def overview(request: HttpRequest, board: Scoreboard) -> Context:
    latest = audits.audits_of(board.scope).first()
    context: Context = {"enough": ENOUGH_GOLD, "audit": latest, "estimate": latest and audits.estimate(latest)}
    context["audit_url"] = board.scope.url("audit")
    if not board.scope.document:
        versions = board.scope.corpus.versions.filter(method=DEFAULT).exclude(f1=None).defer("model", "trained_on")
        context["version"] = versions.order_by("number").last()
    if board.entries and board.gold["reviewed"]:
        best, *others = ranked = ranking.standings(board)
        rivals = [each for each in others if each.entry.complete]
        tested = [each for each in others if each.entry.complete or each.behind]
        close = [each.entry.full_label for each in tested if not each.is_behind]
        context |= {
            "best": best.entry,
            "rivals": len(rivals),
            "close": close,
            "ranking": ranking.ranking(board, ranked),
        }
        context["partial"] = any(not entry.complete for entry in board.entries)
    return context


@scores_page("errors")
def errors(request: HttpRequest, board: Scoreboard) -> Context:
    if not (entry := chosen_entry(request, board)):
        return {}
    tables = [breakdowns.errors_of(entry), breakdowns.shapes_of(entry), breakdowns.errors_of_all(board)]
    return {"entry": entry, "exhibits": tables}


@scores_page("documents", any_measure=True)
def documents(request: HttpRequest, board: Scoreboard) -> Context:
    if not board.entries:
        return {}
    every = breakdowns.hardest_first(board)
    page = page_of(request, every)
    return {"page": page, "exhibit": breakdowns.by_document(board, every if "download" in request.GET else list(page))}


@scores_page("pair", any_measure=True)
def pair(request: HttpRequest, board: Scoreboard) -> Context:
    first = chosen_entry(request, board)
    others = [each for each in (board.entry(request.GET.get("other")), *board.entries) if each and each is not first]
    if not first or not others:
        return {}
    test, hidden = first.against(others[0]), set(hidden_documents(request.user))
    reader = cache(read_judged)  # both samples are likely to come from one document
    return {
        "entry": first,
        "other": others[0],
        "test": test,
        "differ": test and test.p_value < SIGNIFICANT,
        "exhibits": ranking.pair(first, others[0]),
        "samples": [
            (winner, Cases(Selection(first, show, other=others[0]), hidden, reader)[0:3])
            for winner, show in ((first, "first"), (others[0], "second"))
        ],
    }


@scores_page("confidence")
def trust(request: HttpRequest, board: Scoreboard) -> Context:
    if not (entry := chosen_entry(request, board)):
        return {}
    levels = confidence.levels_of(entry)
    own = [confidence.calibration(entry, levels), confidence.trade_off(entry, levels)] if levels.any() else []
    return {"entry": entry, "exhibits": own, "every_method": confidence.every_method(board)}


@scores_page("path")
def dots(request: HttpRequest, board: Scoreboard) -> Context:
    if not (entry := chosen_entry(request, board)):
        return {}
    drawn = path.Path(entry, board.scope.layers().get())
    page = page_of(request, drawn.sentences, path.WINDOW)
    close = drawn.close(range(page.start_index() - 1, page.end_index()))
    return {"entry": entry, "page": page, "exhibits": [drawn.whole(), close] if page.has_other_pages() else [close]}


@scores_page("progress")
def work(request: HttpRequest, board: Scoreboard) -> Context:
    return {"exhibits": [each for each in (progress.kinds_of_link(board), progress.over_time(board)) if each]}


@scores_page("standing")
def standing(request: HttpRequest, board: Scoreboard) -> Context:
    hidden = set(hidden_documents(request.user))
    kind, first, last = (request.GET.get(name, "")[:10] for name in ("kind", "first", "last"))
    kind = kind if kind in KINDS else "read"
    cases: ByDocument = AcceptedBetween(board, first, last, hidden) if last else InState(board, kind, hidden)
    withheld = any(gold.document in hidden for gold in board.golds)
    title = f"Accepted {'on' if first == last else 'up to'} {last}" if last else KINDS[kind]
    return {"title": title, "page": page_of(request, cases, CASES_A_PAGE), "withheld": withheld}


@scores_page("links", any_measure=True)
def links(request: HttpRequest, board: Scoreboard) -> Context:
    selection = Selection.asked(board, request.GET.dict())
    hidden = set(hidden_documents(request.user))
    return {
        "withheld": not hidden.isdisjoint(selection.entry.documents),
        "selection": selection,
        "views": {name: view for name, view in VIEWS.items() if selection.levels is None or not view.of_gold},
        "meaning": breakdowns.ERROR_MEANINGS.get(selection.show),
        "page": page_of(request, Cases(selection, hidden), CASES_A_PAGE),
    }
