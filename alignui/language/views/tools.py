"""Training and uploads, translation, its quality, the language model and damaged text."""

from functools import partial
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from aligners.errors import InputError
from aligners.formats.base import File
from aligners.toolkit import UNITS, Unit
from alignui.corpora.access import get_corpus
from alignui.corpora.exporting.gold import Download
from alignui.corpora.exporting.views import attachment
from alignui.corpora.models import Role
from alignui.language import damage as suspects
from alignui.language import drafts
from alignui.language.curves import exhibits_of
from alignui.language.forms import TextForm, UploadForm
from alignui.language.training import train_if_stale, train_in_background, was_stopped
from alignui.language.uploads import add_upload
from alignui.language.views.common import answer, language_page
from alignui.pages import SignedIn, page_of, posted


def tools(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER if request.method == "POST" else Role.VIEWER)
    form = UploadForm(corpus, posted(request), request.FILES or None)

    def add(lang: str, file: Any) -> bool:
        upload, is_new = add_upload(corpus, lang, File(file.name, file.read()))
        if is_new:
            train_in_background(corpus, request.user)
            count = f"{upload.sentences:,} sentence{pluralize(upload.sentences)}"
            messages.success(request, f"{upload.name} was added, with {count}.")
        else:
            messages.info(request, f"That text is here already, as {upload.name}. Nothing was added.")
        return True

    if answer(form, add):
        return redirect("language:tools", corpus.pk)
    uploads = corpus.language_uploads.defer("content").order_by("pk")
    return language_page(request, corpus, "tools", form=form, uploads=uploads, was_stopped=was_stopped(corpus))


@require_POST
def train(request: SignedIn, corpus_id: int) -> HttpResponse:
    train_in_background(get_corpus(request.user, corpus_id, Role.REVIEWER), request.user)
    return redirect("language:tools", corpus_id)


@require_POST
def remove_upload(request: SignedIn, corpus_id: int, upload_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    if corpus.language_uploads.filter(pk=upload_id).delete()[0]:
        messages.success(request, "The file was removed. The tools will forget it when they are next trained.")
    else:
        messages.info(request, "That file had been removed already.")
    return redirect("language:tools", corpus_id)


def translate(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    form = TextForm(corpus, posted(request))
    if form.is_valid():
        train_if_stale(corpus, request.user)
    found = answer(form, partial(drafts.translate, corpus)) or []
    paragraphs = [list(group) for _, group in groupby(found, key=lambda draft: draft.paragraph)]
    langs = corpus.langs[:: 1 if not found or form.cleaned_data["lang"] == corpus.source_lang else -1]
    return language_page(request, corpus, "translate", form=form, paragraphs=paragraphs, langs=langs)


def quality(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    return language_page(request, corpus, "quality", exhibits=exhibits_of(corpus), tab="Scores")


def model(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    form = TextForm(corpus, posted(request))
    measured = answer(form, partial(drafts.fluency, corpus))
    return language_page(request, corpus, "model", form=form, measured=measured, units=UNITS)


def arpa(request: HttpRequest, corpus_id: int, lang: str, unit: Unit) -> StreamingHttpResponse:
    chunks = drafts.export_arpa(get_corpus(request.user, corpus_id), lang, unit)
    return attachment(Download(f"{lang}-{unit}.arpa", chunks))


def damage(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    return language_page(request, corpus, "damage", page=page_of(request, suspects.suspects_in(corpus, request.user)))


@require_POST
def call_right(request: HttpRequest, corpus_id: int, suspect_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.ANNOTATOR)
    if not (suspect := suspects.ever_suspected(corpus, request.user).filter(pk=suspect_id).first()):
        raise InputError("That sentence is no longer in the list. Reload the page.")
    is_right = "take_back" not in request.POST
    (suspects.call_right if is_right else suspects.suspect_again)(corpus, suspect)
    return render(request, "language/damage.html#verdict", {"corpus": corpus, "suspect": suspect, "is_right": is_right})
