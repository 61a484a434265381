"""Splitting a document again, and replacing one of its sides."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from aligners.errors import InputError
from aligners.formats.base import File
from alignui.corpora.access import get_latest_version
from alignui.corpora.importing import revisions
from alignui.corpora.importing.differences import with_marks
from alignui.corpora.importing.forms import ReplaceForm, SplitAgainForm
from alignui.corpora.importing.packing import preview_rows, unpack
from alignui.corpora.importing.replacing import check_replaceable
from alignui.corpora.importing.resplitting import gold_layer_of, split_again_job
from alignui.corpora.importing.uploads import discard, received
from alignui.corpora.models import Role, Side
from alignui.pages import SignedIn, page_of
from alignui.runs.jobs.queue import enqueue


def revise(request: SignedIn, document_id: int) -> HttpResponse:
    document, user = get_latest_version(request.user, document_id, Role.REVIEWER), request.user
    corpus, given = document.corpus, request.POST
    splitting = SplitAgainForm(corpus, given if "breaks" in given else None)
    replacing = ReplaceForm(corpus, *((given, request.FILES) if "lang" in given else ()))
    try:
        if splitting.is_valid():
            gold_layer_of(document)
            splitting.save_abbreviations()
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
    document = get_latest_version(request.user, document_id, Role.REVIEWER)
    upload = next((each for each in revisions.staged_for(document, request.user) if each.pk == upload_id), None)
    if not upload:
        messages.info(request, "That new text is no longer waiting: it has been put in place, or discarded.")
        return redirect("importing:revise", document.pk)
    if "discard" in request.POST:
        discard(upload)
        return redirect("importing:revise", document.pk)
    context = {"corpus": document.corpus, "tab": "Documents", "document": document, "job": upload.job}
    try:
        if revisions.revision_of(upload).side != Side.PIVOT:
            check_replaceable(document)
        draft = revisions.preview(upload, document)
    except InputError as error:
        draft, context["obstacle"] = None, str(error)
    if not draft:
        if request.method == "POST":  # or else a reload would confirm, once the way is clear
            return redirect("importing:revision", document.pk, upload.pk)
        return render(request, "importing/revision.html", context)
    digest = revisions.digest_of(draft.notes)
    if request.method == "POST":
        if request.POST.get("digest", digest) == digest:
            revisions.confirm(upload, document, digest)
            return redirect(document.corpus)
        messages.warning(request, "Someone has worked on the document since, so nothing was replaced. Look again.")
        return redirect("importing:revision", document.pk, upload.pk)
    page = page_of(request, range(draft.link_count))
    compared = unpack("", draft.contents.packed, offsets_only=True)
    rows = preview_rows(compared, page.start_index() - 1, page.end_index()) if page else []
    page.object_list = list(map(with_marks, rows))
    context |= {"draft": draft, "digest": digest, "page": page, "lang": revisions.revision_of(upload).lang}
    return render(request, "importing/revision.html", context)
