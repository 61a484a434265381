"""Splitting a document again, and replacing one of its sides."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from aligners.errors import InputError
from aligners.formats.base import File
from alignui.corpora.access import get_document
from alignui.corpora.importing import revisions
from alignui.corpora.importing.forms import ReplaceForm, SplitAgainForm
from alignui.corpora.importing.models import Draft
from alignui.corpora.importing.packing import preview_rows, unpack
from alignui.corpora.importing.resplitting import gold_layer_of, split_again_job
from alignui.corpora.importing.uploads import discard, received
from alignui.corpora.models import Corpus, Role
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
            new = next(received([file])) if file else File("The pasted text", text.encode())
            return redirect("importing:revision", document.pk, revisions.stage(document, user, lang, new, presplit).pk)
    except InputError as error:
        (splitting if splitting.is_bound else replacing).add_error(None, str(error))
    context = {
        "corpus": corpus,
        "tab": "Documents",
        "document": document,
        "splitting": splitting,
        "replacing": replacing,
        "waiting": revisions.staged_for(document, user),
    }
    return render(request, "importing/revise.html", context, status=400 if request.method == "POST" else 200)


def revision(request: SignedIn, document_id: int, upload_id: int) -> HttpResponse:
    document = get_document(request.user, document_id, Role.REVIEWER)
    upload = next((each for each in revisions.staged_for(document, request.user) if each.pk == upload_id), None)
    if not upload:
        return redirect("importing:revise", document.pk)
    draft = Draft.objects.filter(part__upload=upload).first()
    if request.method == "POST":
        if draft and "discard" not in request.POST:
            revisions.confirm(upload, document)
            return redirect(document.corpus)
        discard(upload)
        return redirect("importing:revise", document.pk)
    context = {"corpus": document.corpus, "tab": "Documents", "document": document, "draft": draft}
    if draft:
        page = page_of(request, range(draft.link_count))
        compared = unpack("", draft.contents.packed, offsets_only=True)
        page.object_list = preview_rows(compared, page.start_index() - 1, page.end_index()) if page else []
        context |= {"page": page, "lang": revisions.revision_of(upload).lang}
    return render(request, "importing/revision.html", context)
