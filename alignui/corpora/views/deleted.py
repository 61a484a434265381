"""What was deleted, and bringing it back."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from alignui.corpora import trash
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.models import Role
from alignui.corpora.versions import current_version
from alignui.pages import page_of


@require_safe
def deleted_items(request: HttpRequest) -> HttpResponse:
    documents = trash.deleted_documents(request.user).annotate(revisions=Count("replacements"))
    context = {
        "corpora": trash.deleted_corpora(request.user).order_by("-deleted_at"),
        "page": page_of(request, documents.order_by("-deleted_at", "pk")),
        "days": trash.KEPT_FOR.days,
    }
    return render(request, "corpora/trash.html", context)


@require_POST
def restore_corpus(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = trash.deleted_corpora(request.user).filter(pk=corpus_id).first()
    corpus = corpus or get_corpus(request.user, corpus_id, Role.OWNER)  # brought back in another tab
    trash.restore(corpus)
    messages.success(request, f"“{corpus.name}” is back.")
    return redirect(corpus)


@require_POST
def restore_document(request: HttpRequest, document_id: int) -> HttpResponse:
    document = trash.deleted_documents(request.user).filter(pk=document_id).first()
    document = document or get_document(request.user, document_id, Role.REVIEWER)
    trash.restore(document)
    messages.success(request, f"“{document.title}” is back in “{document.corpus.name}”.")
    if newer := current_version(document.pk):
        twice = "Until you delete one of the two, the links that they share are counted and exported twice."
        messages.warning(request, f"Its newer version, “{newer.title}”, is there too. {twice}")
    return redirect("corpora:trash" if trash.deleted_documents(request.user).exists() else document.corpus)
