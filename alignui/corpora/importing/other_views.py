"""Revising a document, uploading a dictionary and importing an archive."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.importing.archive import import_in_background
from alignui.corpora.importing.dictionaries import add_dictionary, remove_dictionary, uploaded_entries
from alignui.corpora.importing.forms import ReplaceForm, SplitAgainForm
from alignui.corpora.importing.replacing import replace_in_background
from alignui.corpora.importing.resplitting import gold_layer_of, split_again_job
from alignui.corpora.importing.uploads import received
from alignui.corpora.importing.views import go_to
from alignui.corpora.models import Corpus, Role, Side
from alignui.pages import SignedIn, page_of
from alignui.runs.jobs.queue import enqueue


def revise(request: SignedIn, document_id: int) -> HttpResponse:
    document, user = get_document(request.user, document_id, Role.REVIEWER), request.user
    corpus, given = document.corpus, request.POST
    splitting = SplitAgainForm(given if "breaks" in given else None, initial={"abbreviations": corpus.abbreviations})
    replacing = ReplaceForm(corpus, *((given, request.FILES) if "lang" in given else ()))
    try:
        if splitting.is_valid():
            gold_layer_of(document)
            Corpus.objects.filter(pk=corpus.pk).update(abbreviations=splitting.cleaned_data["abbreviations"])
            arguments = {"document": document.pk, "breaks": splitting.cleaned_data["breaks"]}
            enqueue(split_again_job, corpus=corpus, user=user, title=f"Splitting “{document}” again", **arguments)
            return redirect(corpus)
        if replacing.is_valid():
            lang, file, text, presplit = (replacing.cleaned_data[name] for name in ("lang", "file", "text", "presplit"))
            side = Side(corpus.langs.index(lang)) if lang in corpus.langs else Side.PIVOT
            new = next(received([file])) if file else File("The pasted text", text.encode())
            replace_in_background(document, user, side, lang, new, presplit)
            return redirect(corpus)
    except InputError as error:
        (splitting if splitting.is_bound else replacing).add_error(None, str(error))
    context = {
        "corpus": corpus,
        "tab": "Documents",
        "document": document,
        "splitting": splitting,
        "replacing": replacing,
    }
    return render(request, "importing/revise.html", context, status=400 if request.method == "POST" else 200)


def dictionary(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER if request.method == "POST" else Role.VIEWER)
    if request.method == "POST":
        if "remove" in request.POST:
            messages.success(request, f"Entries removed: {remove_dictionary(corpus):,}.")
        for file in received(request.FILES.getlist("files")):
            try:
                messages.success(request, f"{file.name}: {add_dictionary(corpus, file)}")
            except InputError as error:
                messages.error(request, str(error))
        return redirect(request.path)
    page = page_of(request, uploaded_entries(corpus).order_by("source", "target"))
    return render(request, "importing/dictionary.html", {"corpus": corpus, "tab": "Methods", "page": page})


def archive(request: SignedIn) -> HttpResponse:
    if request.method == "POST":
        for file in received(request.FILES.getlist("files"), limits.ARCHIVE_BYTES):
            try:
                import_in_background(file, request.user)
            except InputError as error:
                messages.error(request, str(error))
        return go_to(request, request.path)
    return render(request, "importing/archive.html", {"limits": limits})
