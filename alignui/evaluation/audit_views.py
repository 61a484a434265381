from collections.abc import Sequence
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from alignui.corpora.access import require
from alignui.corpora.models import Role
from alignui.editor.access import hidden_documents, refuse_if_hidden
from alignui.evaluation import audits, verdicts
from alignui.evaluation.asking import Context, get_scope
from alignui.evaluation.cards import Scope
from alignui.evaluation.exhibits import show
from alignui.evaluation.models import Audit, AuditItem
from alignui.evaluation.passages import Passages, Shown, editor_url
from alignui.evaluation.reports.samples import finished_audits
from alignui.pages import SignedIn, page_of

_VERDICTS = {"right": True, "wrong": False}
_CHECKED_A_PAGE = 10


class Checked(NamedTuple):
    item: AuditItem
    link: Shown
    url: str
    is_gold: bool  # it, or what it was corrected to
    can_change: bool


@require_safe
def audit(request: SignedIn, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    scope = get_scope(request, corpus_id, document_id)
    recent = list(audits.audits_of(scope)[:20])
    context: Context = {"corpus": scope.corpus, "document": scope.document, "sizes": audits.SIZES}
    if shown := audits.under_way(scope) or next(iter(recent), None):
        context |= _progress(request, shown)
    context["exhibit"] = finished_audits(recent)
    if not context.get("left"):
        context["unreviewed"] = audits.unreviewed(scope).count()
        context["in_bulk"] = audits.unreviewed(scope, bulk_only=True).count()
    return show(request, "evaluation/audit.html", context)


def _progress(request: SignedIn, audit: Audit) -> Context:
    unsettled = {item.pk for item in audits.catch_up(audit)}
    items = audits.items_of(audit).select_related("layer__document")
    visible = items.exclude(layer__document__in=hidden_documents(request.user))
    left, done = items.filter(is_right=None).count(), audit.items.exclude(is_right=None).count()
    # While checking, a slip is most likely the last verdict. Afterwards, the work is in what must be corrected.
    checked = list(visible.exclude(is_right=None).reverse())
    if not left:
        checked.sort(key=lambda item: (item.pk not in unsettled, item.is_right))
    page = page_of(request, checked, _CHECKED_A_PAGE)
    context: Context = {
        "audit": audit,
        "estimate": audits.estimate(audit),
        "left": left,
        "done": done,
        "to_mend": len(unsettled),
        "page": page,
        "checked": _checked(list(page)),
        "outdated": audits.is_outdated(audit),
    }
    if item := visible.filter(is_right=None).first():
        context |= {"item": item, "rows": audits.in_context(item), "realigned": verdicts.is_realigned(item)}
    return context


def _checked(items: Sequence[AuditItem]) -> list[Checked]:
    holders, found = verdicts.holders_of(items), []
    for item in items:
        assert item.layer
        sides = verdicts.row_of(item).sides
        link, url = Passages(item.layer, [sides]).show(sides), editor_url(item.layer.pk, sides)
        rows = holders[item.pk]
        is_gold, can_change = all(map(verdicts.looked_at, rows)), not verdicts.decided_in_editor(item, rows)
        found.append(Checked(item, link, url, is_gold, can_change))
    return found


@require_POST
def draw_audit(request: SignedIn, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    scope = get_scope(request, corpus_id, document_id, Role.ANNOTATOR)
    sizes = {str(size): size for size in audits.SIZES}
    try:
        if request.POST.get("size") not in sizes:
            raise InputError(f"Choose a sample of {', '.join(sizes)} links.")
        audits.draw(scope, sizes[request.POST["size"]], request.user, bulk_only=request.POST.get("among") == "bulk")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(scope.url("audit"))


@require_POST
def cancel_audit(request: SignedIn, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    """Whoever drew the sample may, and any reviewer."""
    scope = get_scope(request, corpus_id, document_id, Role.ANNOTATOR)
    named = {str(each.pk): each for each in audits.audits_of(scope)}.get(request.POST.get("audit", ""))
    try:
        if not named:
            raise InputError("That audit has been cancelled already.")
        if named.created_by_id != request.user.pk:
            require(scope.corpus, Role.REVIEWER)
        audits.cancel(named)
        messages.success(request, "The audit is cancelled. Any links that were checked stay accepted or flagged.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(scope.url("audit"))


@require_POST
def judge_item(request: SignedIn, corpus_id: int, item_id: int) -> HttpResponse:
    scope = get_scope(request, corpus_id, None, Role.ANNOTATOR)
    item = AuditItem.objects.filter(audit__corpus=scope.corpus, pk=item_id).first()
    if item and item.audit.document and not item.audit.document.deleted_at:
        scope = Scope(scope.corpus, item.audit.document)
    try:
        if not item:
            raise InputError("That audit has been cancelled, so your verdict was not recorded.")
        if not item.layer or item.layer.document.deleted_at:
            raise InputError("That link’s document has been deleted or revised, so your verdict was not recorded.")
        refuse_if_hidden(request.user, [item.layer.document])
        if (verdict := request.POST.get("verdict", "")) not in _VERDICTS:
            raise InputError("Choose Right or Wrong.")
        item.is_right = _VERDICTS.get(request.POST.get("was", ""))  # as the person saw it
        verdicts.give_verdict(item, request.user, _VERDICTS[verdict])
        if "was" in request.POST:
            messages.success(request, f"The verdict is changed to {verdict.capitalize()}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(scope.url("audit"))
