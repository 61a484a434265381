"""The review queues of a corpus."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from alignui.corpora.access import get_corpus
from alignui.corpora.models import Corpus
from alignui.editor.access import readable_gold
from alignui.editor.models import Layer
from alignui.editor.queues import QUEUES, Entry, Queue, totals
from alignui.editor.reviewing import cases_of

CASES_A_PAGE = 20


def queue(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    layers = readable_gold(request.user, corpus)
    counts, stamp = totals(layers)
    return render(request, "editor/queue.html", _page(request, corpus, layers) | {"counts": counts, "stamp": stamp})


def cards(request: HttpRequest, corpus_id: int) -> HttpResponse:
    """The open page's cards and counts as they are now, unless nothing has changed since its stamp."""
    corpus = get_corpus(request.user, corpus_id)
    layers = readable_gold(request.user, corpus)
    counts, stamp = totals(layers)
    if stamp == request.GET.get("stamp"):
        return JsonResponse({"stamp": stamp})
    html = render_to_string("editor/queue_body.html", _page(request, corpus, layers) | {"counts": counts}, request)
    return JsonResponse({"stamp": stamp, "html": html}, json_dumps_params={"ensure_ascii": False})


def next_in_queue(request: HttpRequest, corpus_id: int) -> HttpResponse:
    """Open in the editor a queue's first link, or the one after or before a position."""
    corpus = get_corpus(request.user, corpus_id)
    asked = _queue(request, readable_gold(request.user, corpus))
    after, before = _entry(request, "after"), _entry(request, "before")
    for entry in asked.before(before, 1) if before else asked.after(after, 1):
        query = {"at": entry.key, "picked": 1, "queue": asked.name, "entry": str(entry)}
        return redirect(reverse("editor:layer", args=[entry.layer_id], query=query))
    messages.success(request, f"You have reached the {'start' if before else 'end'} of the queue.")
    return redirect(reverse("editor:queue", args=[corpus.pk], query={"show": asked.name}))


def _queue(request: HttpRequest, layers: QuerySet[Layer]) -> Queue:
    return Queue(layers, show if (show := request.GET.get("show", "")) in QUEUES else QUEUES[0])


def _entry(request: HttpRequest, name: str) -> Entry | None:
    return Entry.parse(request.GET.get(name, ""))


def _entries(request: HttpRequest, asked: Queue) -> list[Entry]:
    """Those that the page already holds, or else a page of them."""
    if held := [
        entry for text in request.GET.get("held", "").split(",")[:CASES_A_PAGE] if (entry := Entry.parse(text))
    ]:
        return held
    if before := _entry(request, "before"):
        earlier = asked.before(before, CASES_A_PAGE)
        return earlier if len(earlier) == CASES_A_PAGE else asked.after(None, CASES_A_PAGE)
    return asked.after(_entry(request, "after"), CASES_A_PAGE)


def _page(request: HttpRequest, corpus: Corpus, layers: QuerySet[Layer]) -> dict[str, Any]:
    asked = _queue(request, layers)
    entries = _entries(request, asked)
    outside = asked.count_outside(entries[0], entries[-1]) if entries else {}
    return {"corpus": corpus, "show": asked.name, "entries": entries, "cases": cases_of(layers, entries), **outside}
