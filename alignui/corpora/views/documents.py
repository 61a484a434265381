"""A corpus's documents: listing, describing and deleting them."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from alignui.corpora import trash
from alignui.corpora.access import get_corpus, get_latest_version
from alignui.corpora.documents import describe, describe_many
from alignui.corpora.forms import DetailsForm, DocumentForm, DocumentQuery, DocumentSelection
from alignui.corpora.listing import documents_with_progress
from alignui.corpora.models import Role
from alignui.pages import SignedIn, page_of, posted
from alignui.runs.aligning import align_in_background
from alignui.runs.jobs.models import Job


@require_safe
def corpus_page(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    query = DocumentQuery(request.GET)
    query.is_valid()  # whatever is wrong in the address is left at its default
    search, sort = query.cleaned_data.get("search", ""), query.cleaned_data.get("sort") or "added"
    page = page_of(request, documents_with_progress(corpus, search=search, sort=sort))
    working = corpus.jobs.filter(state__in=Job.ACTIVE).exists()
    context = {"corpus": corpus, "page": page, "search": search, "sort": sort, "working": working, "tab": "Documents"}
    return render(request, "corpora/corpus.html", context)


@require_POST
def align_remaining(request: SignedIn, corpus_id: int) -> HttpResponse:
    """For documents whose alignment was cancelled or failed."""
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    if unaligned := corpus.live_documents().exclude(layers__is_gold=True):
        align_in_background(corpus, unaligned, request.user)
    return redirect(corpus)


def document_details(request: HttpRequest, document_id: int) -> HttpResponse:
    document = get_latest_version(request.user, document_id, Role.REVIEWER)
    form = DocumentForm(posted(request), instance=copy(document))
    if form.is_valid():
        describe(document, form.changes())
        return redirect(document.corpus)
    context = {"corpus": document.corpus, "document": document, "form": form, "tab": "Documents"}
    return render(request, "corpora/details.html", context)


def describe_documents(request: HttpRequest, corpus_id: int) -> HttpResponse:
    """The ticked ones, or else all."""
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    selection, form = DocumentSelection(corpus, request.GET), DetailsForm(posted(request))
    if "document" in request.GET and not selection.is_valid():
        raise InputError("One of those documents is no longer here. Tick them again.")
    documents = selection.cleaned_data["document"] if "document" in request.GET else corpus.live_documents()
    if form.is_valid():
        if count := describe_many(documents, form.cleaned_data, replace="replace" in request.POST):
            messages.success(request, f"Described {count:,} document{pluralize(count)}.")
        else:
            messages.warning(request, "No document changed: nothing was typed, or they have those details already.")
        return redirect(corpus)
    context = {"corpus": corpus, "count": documents.count(), "form": form, "tab": "Documents"}
    return render(request, "corpora/describe.html", context)


@require_POST
def delete_documents(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    ticked = [int(each) for each in request.POST.getlist("document") if each.isdecimal() and len(each) < 19]
    if count := trash.delete_documents(corpus, ticked):
        notice = 'Deleted {} document{}. You can <a href="{}">undo this</a> for {} days.'
        days = trash.KEPT_FOR.days
        messages.success(request, format_html(notice, count, pluralize(count), reverse("corpora:trash"), days))
    else:
        cause = "What you chose is no longer here." if ticked else "Tick the documents first."
        messages.warning(request, f"Nothing was deleted. {cause}")
    return redirect(corpus)
