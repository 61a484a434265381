"""Adding documents: drop or paste, look at the preview, confirm."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.batch import Group
from alignui.corpora.access import get_corpus, require
from alignui.corpora.documents import is_blank
from alignui.corpora.forms import DetailsForm, LanguagesForm
from alignui.corpora.importing import choices, previews, storing, uploads
from alignui.corpora.importing.forms import PasteForm, ReadingForm
from alignui.corpora.importing.models import Draft, Lines, Part, Upload
from alignui.corpora.importing.packing import preview_rows, unpack
from alignui.corpora.listing import documents_with_progress
from alignui.corpora.models import Corpus, Role
from alignui.pages import SignedIn, page_of

_PART_ACTIONS: dict[str, Callable[[Part], None]] = {
    "swap": partial(previews.set_swapped, swapped=True),
    "unswap": partial(previews.set_swapped, swapped=False),
    "unpair": previews.unpair,
    "remove": previews.remove,
}
_OPEN_PREVIEWS = 3
_CHANGED = "The preview has changed since that page was drawn, so nothing was done. This is how it stands."


def _context(corpus: Corpus, **more: Any) -> dict[str, Any]:
    return {"corpus": corpus, "tab": "Documents", "limits": limits, **more}


def _about_upload(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view the corpus and the person's own upload. After a double click or Back, that is gone."""

    @wraps(view)
    def with_upload(request: SignedIn, corpus_id: int, upload_id: int, **more: int) -> HttpResponse:
        corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
        if not (upload := uploads.open_uploads(corpus, request.user).filter(pk=upload_id).first()):
            messages.info(request, "Those files are being added, or have been added already, or were discarded.")
            return go_to(request, corpus.get_absolute_url())
        upload.corpus = corpus
        return view(request, corpus, upload, **more)

    return with_upload


def _is_script(request: SignedIn) -> bool:
    return "HX-Request" in request.headers


def go_to(request: SignedIn, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if _is_script(request) else redirect(url)


def add(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus, user = get_corpus(request.user, corpus_id, Role.REVIEWER), request.user
    form = PasteForm(corpus, request.POST if "source" in request.POST else None)
    error = ""
    if request.method == "POST" and (not form.is_bound or form.is_valid()):
        try:
            if form.is_bound:
                given = form.cleaned_data
                group, texts = uploads.pasted(corpus, given["title"], [given["source"], given["target"]])
                uploads.add_pasted(upload := uploads.start_upload(corpus, user), group, texts)
            else:
                files = uploads.received(_files(request))
                uploads.add_files(upload := uploads.start_upload(corpus, user), files)
            previews.refresh(upload)
            return go_to(request, upload.get_absolute_url())
        except InputError as refusal:
            if _is_script(request):
                raise
            error = str(refusal)
    waiting = uploads.open_uploads(corpus, user).order_by("-changed_at")
    context = _context(corpus, form=form, error=error, waiting=waiting)
    return render(request, "importing/add.html", context, status=400 if error or form.errors else 200)


def _files(request: SignedIn) -> list[Any]:
    if not (files := request.FILES.getlist("files")):
        raise InputError("Choose at least one file.")
    # Django keeps only a file's own name; the page sends the folders of dropped files beside them.
    paths = request.POST.getlist("paths")
    for file, path in zip(files, paths if len(paths) == len(files) else [], strict=False):
        file._name = path.strip("/") or file.name  # type: ignore[attr-defined]
    return files


@_about_upload
def preview(request: SignedIn, corpus: Corpus, upload: Upload) -> HttpResponse:
    if _is_script(request):  # the page is waiting for the reading to end
        return HttpResponse(status=204) if previews.is_busy(upload) else go_to(request, upload.get_absolute_url())
    if not upload.is_ready:
        return render(request, "importing/reading.html", _context(corpus, upload=upload, busy=previews.is_busy(upload)))
    drafts_in_order = Prefetch("drafts", Draft.objects.order_by("pk"))
    parts = list(upload.parts.order_by("pk").prefetch_related(drafts_in_order))
    drafts = [draft for part in parts for draft in part.drafts.all()]
    known = set(documents_with_progress(corpus).values_list("title", "source_sentences", "target_sentences"))  # type: ignore[misc]
    initial = {"lines": upload.lines, "pivot_lang": upload.pivot_lang}
    added_before = {each.pk for each in drafts if (each.title, each.source_count, each.target_count) in known}
    ticked = choices.recall(upload, drafts, {draft.pk for draft in drafts if not draft.warnings} - added_before)
    typed = upload.choices.get("fields", {})
    context = _context(
        corpus,
        upload=upload,
        parts=[(part, Group(**part.group)) for part in parts if not part.error],
        failed=[part for part in parts if part.error],
        drafts=drafts,
        opened=[draft.pk for draft in drafts[: _OPEN_PREVIEWS if len(drafts) <= _OPEN_PREVIEWS else 1]],
        has_links=any(draft.link_count for draft in drafts),
        may_be_parallel=all(draft.has_equal_lines for draft in drafts),
        known_titles={title for title, *_ in known},
        added_before=added_before,
        ticked=ticked,
        typed=typed,
        has_details=any(typed.get(name) for name in DetailsForm.base_fields),
        reading_form=ReadingForm(corpus, initial=initial),
        details_form=DetailsForm(initial=typed),
    )
    if all(draft.warnings for draft in drafts) and corpus.can_manage and is_blank(corpus):
        context["languages_form"] = LanguagesForm(
            initial={"source_lang": corpus.langs[0], "target_lang": corpus.langs[1]}
        )
    return render(request, "importing/preview.html", context)


@require_POST
@_about_upload
def change(request: SignedIn, corpus: Corpus, upload: Upload) -> HttpResponse:
    if "discard" in request.POST:
        uploads.discard(upload)
        return redirect("importing:add", corpus.pk)
    try:
        if previews.is_busy(upload):
            raise InputError("The files are still being read. Try again when that is done.")
        _check_unchanged(request, upload)
        # The preview's other forms bring a copy of the one that holds the choices.
        typed = QueryDict(request.POST["choices"]) if "choices" in request.POST else request.POST
        if "with_choices" in typed and typed.get("stamp") == upload.stamp:
            choices.remember(upload, typed)
        _change(request, corpus, upload)
        previews.refresh(upload)
    except InputError as error:
        messages.error(request, str(error))
    return go_to(request, upload.get_absolute_url())


def _check_unchanged(request: SignedIn, upload: Upload) -> None:
    """Another tab may have had the files read again, or added some that this one has never shown."""
    if request.POST.get("stamp", upload.stamp) != upload.stamp:
        raise InputError(_CHANGED)


def _change(request: SignedIn, corpus: Corpus, upload: Upload) -> None:
    given = request.POST
    for name, action in _PART_ACTIONS.items():
        if given.get(name, "").isdecimal():
            action(get_object_or_404(upload.parts, pk=given[name]))
    if request.FILES:
        uploads.add_files(upload, uploads.received(_files(request)))
    elif "target" in given:
        previews.pair(upload, given.get("source", ""), given["target"])
    elif "source_lang" in given:
        require(corpus, Role.OWNER)
        previews.read_in_languages(upload, given["source_lang"], given.get("target_lang", ""))
    elif "parallel" in given:
        previews.read_again(upload, lines=Lines.PARALLEL, pivot_lang="")
    elif "lines" in given:
        if not (form := ReadingForm(corpus, given)).is_valid():
            raise InputError(" ".join(str(error) for errors in form.errors.values() for error in errors))
        form.save_abbreviations()
        previews.read_again(upload, lines=form.cleaned_data["lines"], pivot_lang=form.cleaned_data["pivot_lang"])


@_about_upload
def sentences(request: SignedIn, corpus: Corpus, upload: Upload, draft_id: int) -> HttpResponse:
    if not (draft := Draft.objects.filter(part__upload=upload, pk=draft_id).first()):
        messages.info(request, "The files have been read again since. This is how they stand.")
        return go_to(request, upload.get_absolute_url())
    document = unpack(draft.title, draft.contents.packed, offsets_only=True)
    page = page_of(request, range(draft.link_count or max(draft.source_count, draft.target_count)), 200)
    page.object_list = preview_rows(document, page.start_index() - 1, page.end_index())
    return render(request, "importing/sentences.html", _context(corpus, draft=draft, page=page, upload=upload))


@require_POST
@_about_upload
def confirm(request: SignedIn, corpus: Corpus, upload: Upload) -> HttpResponse:
    ticked = [number for number in request.POST.getlist("draft") if number.isdecimal() and len(number) < 19]
    titles = {int(number): request.POST.get(f"title-{number}", "") for number in ticked}
    try:
        _check_unchanged(request, upload)
        choices.remember(upload, request.POST)
        if not (form := DetailsForm(request.POST)).is_valid():
            raise InputError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
        stored = storing.confirm(upload, titles, as_gold=request.POST.get("links") == "gold", **form.cleaned_data)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(upload)
    if isinstance(stored, list):
        if len(stored) == 1:
            return redirect(stored[0])
        messages.success(request, f"Added {len(stored):,} document{pluralize(stored)}.")
    return redirect(corpus)
