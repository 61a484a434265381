from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from alignui.corpora.models import Role
from alignui.editor.access import layers_of
from alignui.evaluation import audits
from alignui.evaluation.asking import Context, get_scope, hidden_from
from alignui.evaluation.cards import Scope
from alignui.evaluation.exhibits import show
from alignui.evaluation.models import AuditItem
from alignui.evaluation.passages import editor_url
from alignui.evaluation.reports.samples import finished_audits
from alignui.pages import SignedIn


@require_safe
def audit(request: SignedIn, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    scope = get_scope(request, corpus_id, document_id)
    recent = list(scope.corpus.audits.filter(document=scope.document).order_by("-pk")[:20])
    latest = recent[0] if recent else None
    context: Context = {"corpus": scope.corpus, "document": scope.document, "audit": latest, "sizes": audits.SIZES}
    if latest:
        unsettled = audits.catch_up(latest)
        waiting = [item for item in unsettled if item.is_right is None]
        size = audits.items_of(latest).count()
        context |= {"estimate": audits.estimate(latest), "size": size, "checked": size - len(waiting)}
        hidden = hidden_from(request, scope.corpus)
        if item := next((item for item in waiting if item.layer.document_id not in hidden), None):
            context |= {"item": item, "rows": audits.in_context(item)}
            if previous := audits.items_of(latest).filter(pk__lt=item.pk).last():
                context["previous"] = editor_url(previous.layer_id, (previous.source, previous.target))
        context["to_mend"] = [editor_url(item.layer_id, (item.source, item.target)) for item in unsettled]
    context["exhibit"] = finished_audits(recent)
    if "item" not in context:
        context["unreviewed"] = audits.unreviewed(scope).count()
    return show(request, "evaluation/audit.html", context)


@require_POST
def draw_audit(request: SignedIn, corpus_id: int | None = None, document_id: int | None = None) -> HttpResponse:
    scope = get_scope(request, corpus_id, document_id, Role.ANNOTATOR)
    sizes = {str(size): size for size in audits.SIZES}
    if request.POST.get("size") not in sizes:
        raise InputError(f"Choose a sample of {', '.join(sizes)} links.")
    audits.draw(scope, sizes[request.POST["size"]], request.user)
    return redirect(scope.url("audit"))


@require_POST
def judge_item(request: SignedIn, corpus_id: int, item_id: int) -> HttpResponse:
    corpus = get_scope(request, corpus_id, None, Role.ANNOTATOR).corpus
    items = AuditItem.objects.filter(audit__corpus=corpus, layer__in=layers_of(request.user).values("pk"))
    item = get_object_or_404(items, pk=item_id)
    if item.is_right is None and request.POST.get("verdict") in ("right", "wrong"):
        audits.give_verdict(item, request.user, request.POST["verdict"] == "right")
    return redirect(Scope(corpus, item.audit.document).url("audit"))
