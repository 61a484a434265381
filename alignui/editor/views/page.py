"""The editor's page."""

from functools import cache
from urllib.parse import parse_qsl

from django.apps import apps
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from aligners.formats.limits import SENTENCE_LENGTH
from aligners.text.transliteration import BLOCKS
from alignui.corpora.access import get_document
from alignui.corpora.models import Document, Role
from alignui.editor.access import can_edit, get_layer, working_layer
from alignui.editor.edits.wording import WHOLE_WORD
from alignui.editor.filters import filters_for
from alignui.editor.layers import gold_layer
from alignui.editor.missing import successor_of
from alignui.editor.models import DOUBTFUL_BELOW, Bookmark, Layer
from alignui.editor.showing import render_rows
from alignui.editor.views.asking import number_in
from alignui.editor.views.live import opened, standing
from alignui.editor.windows import View
from alignui.runs.aligning import is_aligning

_TALK = ("changes", "refresh", "rows", "pulse", "map", "search", "spellings", "above", "sure", "replace", "history")


@never_cache
def document(request: HttpRequest, document_id: int) -> HttpResponse:
    try:
        found = get_document(request.user, document_id)
    except Http404:
        return _to_new_version(request, successor_of(request.user, document_id))
    if (working := working_layer(request.user, found)) is None:
        context = {"corpus": found.corpus, "document": found, "aligning": is_aligning(found.corpus), "tab": "Documents"}
        return render(request, "editor/unaligned.html", context)
    working.document = found
    return _editor(request, working)


@never_cache
def layer(request: HttpRequest, layer_id: int) -> HttpResponse:
    try:
        found = get_layer(request.user, layer_id)
    except Http404:
        old = Layer.objects.filter(Q(is_gold=True) | Q(owner=request.user.pk or 0), pk=layer_id).first()
        return _to_new_version(request, successor_of(request.user, old.document_id) if old else None)
    return _editor(request, found)


def _to_new_version(request: HttpRequest, successor: Document | None) -> HttpResponse:
    if successor is None:
        raise Http404
    messages.info(request, "One side of that document has been replaced. This is the new version.")
    return redirect(successor)


@require_POST
def start_by_hand(request: HttpRequest, document_id: int) -> HttpResponse:
    found = get_document(request.user, document_id, Role.ANNOTATOR)
    gold_layer(found)
    return redirect(found)


def _editor(request: HttpRequest, layer: Layer) -> HttpResponse:
    corpus, filters = layer.document.corpus, filters_for(layer)
    # The page keeps each person's switches in a cookie, so that even its first screen is drawn their way.
    cookie = f"alignui_editor_{request.user.pk}"
    switches = dict(parse_qsl(request.COOKIES.get(cookie, "")))
    scripts = all(lang in BLOCKS for lang in corpus.langs)
    view = View(
        lead=int(switches.get("lead") == "1"),
        filter=show if (show := request.GET.get("show", "")) in filters else "",
        latin=switches.get("latin") == "1",
        script={"0": 0, "1": 1}.get(switches.get("script", "")) if scripts else None,
    )
    if (at := number_in(request, "at")) is None:
        at = Bookmark.objects.filter(layer=layer, user=request.user.pk or 0).values_list("key", flat=True).first()
    window = opened(layer, view, view.lead if at is None else at)
    editable = can_edit(request.user, layer)
    export = f"{reverse('exporting:export', args=[corpus.pk])}?document={layer.document_id}" if layer.is_gold else ""
    setup = {
        "id": layer.pk,
        "title": layer.document.title,
        "user": request.user.pk,
        "cookie": cookie,
        "canEdit": editable,
        "proposals": layer.proposals,
        "langs": corpus.langs,
        "scripts": scripts,
        "indic": [lang in BLOCKS for lang in corpus.langs],
        "wholeWord": WHOLE_WORD.pattern,
        "doubtfulBelow": round(DOUBTFUL_BELOW * 100),
        "sentenceLength": SENTENCE_LENGTH,
        "filter": view.filter,
        "window": window._replace(items=[])._asdict(),
        "layer": standing(layer),
        "urls": {name: reverse(f"editor:{name}", args=[layer.pk]) for name in _TALK}
        | {"queue": reverse("editor:next", args=[corpus.pk]), "signIn": reverse("accounts:sign_in"), "export": export},
    }
    context = {
        "corpus": corpus,
        "document": layer.document,
        "layer": layer,
        "can_edit": editable,
        "filters": filters,
        "view": view,
        "size": switches.get("size", ""),
        "scripts": scripts,
        "indic": any(lang in BLOCKS for lang in corpus.langs),
        "rows": render_rows(layer, view, window.items),
        "setup": setup,
        "additions": _additions(),
    }
    return render(request, "editor/page.html", context)


@cache
def _additions() -> list[str]:
    """An app adds its own keys and panels to the page with a template named APP/editor.html."""
    found = []
    for app in apps.get_app_configs():
        try:
            get_template(name := f"{app.label}/editor.html")
        except TemplateDoesNotExist:
            continue
        found.append(name)
    return found
