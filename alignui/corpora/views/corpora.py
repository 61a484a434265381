"""The list of corpora; making, changing and deleting one."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from alignui.corpora import trash
from alignui.corpora.access import get_corpus
from alignui.corpora.documents import create_corpus, describe
from alignui.corpora.forms import CorpusForm, NewCorpusForm
from alignui.corpora.listing import corpora_with_progress
from alignui.corpora.models import Role
from alignui.pages import SignedIn, page_of, posted


@require_safe
def corpus_list(request: HttpRequest) -> HttpResponse:
    return render(request, "corpora/list.html", {"page": page_of(request, corpora_with_progress(request.user))})


def new_corpus(request: SignedIn) -> HttpResponse:
    form = NewCorpusForm(posted(request))
    if form.is_valid():
        try:
            return redirect("importing:add", create_corpus(request.user, **form.cleaned_data).pk)
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "corpora/new.html", {"form": form})


def corpus_settings(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.OWNER)
    form = CorpusForm(posted(request), instance=copy(corpus))  # a refused name must not reach the heading
    if form.is_valid():
        describe(corpus, form.changes())
        messages.success(request, "Saved.")
        return redirect("corpora:settings", corpus.pk)
    return render(request, "corpora/settings.html", {"corpus": corpus, "form": form, "tab": "Settings"})


@require_POST
def delete_corpus(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.OWNER)
    trash.delete_corpus(corpus)
    messages.success(request, f"“{corpus.name}” is deleted.")
    return redirect("corpora:trash")
