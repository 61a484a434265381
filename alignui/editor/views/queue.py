"""The review queue of a corpus."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from alignui.corpora.access import get_corpus
from alignui.editor.reviewing import QUEUES, cases_of, waiting
from alignui.editor.views.asking import number_in
from alignui.pages import page_of

CASES_A_PAGE = 20


def queue(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    show = request.GET["show"] if request.GET.get("show") in QUEUES else QUEUES[0]
    page = page_of(request, waiting(request.user, corpus, show).values_list("pk", flat=True), CASES_A_PAGE)
    context = {"corpus": corpus, "show": show, "page": page, "cases": cases_of(list(page))}
    return render(request, "editor/queue.html", context)


def next_in_queue(request: HttpRequest, corpus_id: int) -> HttpResponse:
    """Open the least sure link in the editor, or the one after those that the person has passed over."""
    corpus = get_corpus(request.user, corpus_id)
    passed = number_in(request, "passed") or 0
    for layer_id, key in waiting(request.user, corpus).values_list("layer_id", "key")[passed : passed + 1]:
        address = redirect("editor:layer", layer_id)
        address["Location"] += f"?at={key}&picked=1&queue={passed}"
        return address
    messages.success(request, "You have reached the end of the queue.")
    return redirect("editor:queue", corpus.pk)
