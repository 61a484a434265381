from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from aligners.methods import DEFAULT
from alignui.accounts.people import signed_in
from alignui.corpora.models import Role
from alignui.editor.access import layers_of
from alignui.evaluation import audits
from alignui.evaluation.asking import Context, chosen_entry, get_scope, hidden_from, scores_page
from alignui.evaluation.cards import Scope
from alignui.evaluation.cases import VIEWS, Cases, Selection
from alignui.evaluation.models import AuditItem
from alignui.evaluation.passages import editor_url
from alignui.evaluation.reference import read_references
from alignui.evaluation.reports import breakdowns, confidence, path, progress, ranking
from alignui.evaluation.scores import ENOUGH_GOLD, SIGNIFICANT, Scoreboard
from alignui.pages import page_of

CASES_A_PAGE = 20


@scores_page("overview", any_measure=True)
def overview(request: HttpRequest, board: Scoreboard) -> Context:
    context: Context = {"enough": ENOUGH_GOLD}
    if not board.scope.document:
        versions = board.scope.corpus.versions.filter(method=DEFAULT).exclude(f1=None).defer("model", "trained_on")
        context["version"] = versions.order_by("number").last()
    if board.entries and board.gold["reviewed"]:
        best, *others = ranked = ranking.standings(board)
        rivals = [each for each in others if each.entry.complete]
        close = [each.entry.label for each in rivals if not each.is_behind]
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
    test, hidden = first.against(others[0]), hidden_from(request, board.scope.corpus)
    return {
        "entry": first,
        "other": others[0],
        "test": test,
        "differ": test and test.p_value < SIGNIFICANT,
        "exhibits": ranking.pair(first, others[0]),
        "samples": [
            (winner, Cases(Selection(first, show, other=others[0]), hidden)[0:3])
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
    layer = board.scope.layers().get()
    reference = read_references([layer])[layer.pk]
    page = page_of(request, range(max(len(reference.sides[0].spans), 1)), path.WINDOW)
    return {"entry": entry, "page": page, "exhibit": path.dot_plot(entry, layer, reference, list(page))}


@scores_page("progress")
def work(request: HttpRequest, board: Scoreboard) -> Context:
    return {"exhibits": [each for each in (progress.kinds_of_link(board), progress.over_time(board)) if each]}


@scores_page("links", any_measure=True)
def links(request: HttpRequest, board: Scoreboard) -> Context:
    selection = Selection.asked(board, request.GET.dict())
    hidden = hidden_from(request, board.scope.corpus)
    return {
        "withheld": not hidden.isdisjoint(selection.entry.documents),
        "selection": selection,
        "views": {name: view for name, view in VIEWS.items() if selection.levels is None or not view.of_gold},
        "meaning": breakdowns.ERROR_MEANINGS.get(selection.show),
        "page": page_of(request, Cases(selection, hidden), CASES_A_PAGE),
    }


@require_safe
def audit(request: HttpRequest, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    scope = get_scope(request, corpus_id, document_id)
    latest, *earlier = list(scope.corpus.audits.filter(document=scope.document).order_by("-pk")[:20]) or [None]
    context: Context = {"corpus": scope.corpus, "document": scope.document, "audit": latest, "sizes": audits.SIZES}
    if latest:
        unsettled = audits.catch_up(latest)
        waiting = [item for item in unsettled if item.is_right is None]
        size = audits.items_of(latest).count()
        context |= {"estimate": audits.estimate(latest), "size": size, "checked": size - len(waiting)}
        hidden = hidden_from(request, scope.corpus)
        if item := next((item for item in waiting if item.layer.document_id not in hidden), None):
            context |= {"item": item, "rows": audits.in_context(item)}
        context["to_mend"] = [editor_url(item.layer_id, (item.source, item.target)) for item in unsettled]
    context["earlier"] = [(each, estimate) for each in earlier if each and (estimate := audits.estimate(each))]
    if "item" not in context:
        context["unreviewed"] = audits.unreviewed(scope).count()
    return render(request, "evaluation/audit.html", context)


@require_POST
def draw_audit(request: HttpRequest, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    scope = get_scope(request, corpus_id, document_id, Role.ANNOTATOR)
    sizes = {str(size): size for size in audits.SIZES}
    if request.POST.get("size") not in sizes:
        raise InputError(f"Choose a sample of {', '.join(sizes)} links.")
    audits.draw(scope, sizes[request.POST["size"]], signed_in(request))
    return redirect(scope.url("audit"))


@require_POST
def judge_item(request: HttpRequest, corpus_id: int, item_id: int) -> HttpResponse:
    corpus = get_scope(request, corpus_id, None, Role.ANNOTATOR).corpus
    items = AuditItem.objects.filter(audit__corpus=corpus, layer__in=layers_of(request.user).values("pk"))
    item = get_object_or_404(items, pk=item_id)
    if item.is_right is None and request.POST.get("verdict") in ("right", "wrong"):
        audits.give_verdict(item, signed_in(request), request.POST["verdict"] == "right")
    return redirect(Scope(corpus, item.audit.document).url("audit"))
