"""Uploading a dictionary and importing an archive."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect, render

from aligners.errors import InputError
from aligners.formats import limits
from alignui.corpora.access import get_corpus
from alignui.corpora.importing.archive import import_in_background
from alignui.corpora.importing.dictionaries import add_dictionary, remove_dictionary, uploaded_entries
from alignui.corpora.importing.uploads import received
from alignui.corpora.importing.views import go_to
from alignui.corpora.models import DictionaryEntry, Role
from alignui.pages import SignedIn, page_of


def dictionary(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER if request.method == "POST" else Role.VIEWER)
    if request.method == "POST":
        if "remove" in request.POST:
            # The button holds the count that the person saw: somebody may have uploaded more since.
            if request.POST["remove"] in ("", str(uploaded_entries(corpus).count())):
                messages.success(request, f"Entries removed: {remove_dictionary(corpus):,}.")
            else:
                messages.warning(request, "The dictionary has changed since that page was drawn. Nothing was removed.")
        for file in received(request.FILES.getlist("files")):
            try:
                messages.success(request, f"{file.name}: {add_dictionary(corpus, file)}")
            except InputError as error:
                messages.error(request, str(error))
        return redirect(request.path)
    pair = {"source": OuterRef("source"), "target": OuterRef("target")}
    rejected = Exists(corpus.dictionary.filter(verdict=DictionaryEntry.Verdict.REJECTED, **pair))
    page = page_of(request, uploaded_entries(corpus).annotate(is_rejected=rejected).order_by("source", "target"))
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
