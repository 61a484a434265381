from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from aligners.formats import WRITERS
from alignui.corpora.access import get_corpus
from alignui.corpora.exporting import gold
from alignui.corpora.exporting.archive import archive, refuse_while_aligning_blind
from alignui.corpora.exporting.forms import SWITCHES, ExportForm
from alignui.corpora.exporting.release import release
from alignui.corpora.models import Role
from alignui.pages import SignedIn

_USUAL_SHARE = 10


def attachment(download: gold.Download) -> StreamingHttpResponse:
    is_tsv = download.name.endswith(".tsv")
    return StreamingHttpResponse(
        download.chunks,
        content_type="text/tab-separated-values; charset=utf-8" if is_tsv else "application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, download.name) or "attachment"},
    )


def export(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    form = ExportForm(request.user, corpus, request.GET)
    choice = form.choice()
    context = {
        "corpus": corpus,
        "form": form,
        "switches": [form[name] for name in SWITCHES],
        "included": [name for name in SWITCHES if form.cleaned_data[name]],
        "documents": form.cleaned_data["document"],
        "counts": gold.count(choice),
        "unsettled": choice.unreviewed_independent_count(),
        "formats": [row for name, row in WRITERS.items() if name not in ("tsv", "xlsx")],
        "unlicensed": choice.asked_for().filter(licence="").count(),
        "share": _USUAL_SHARE,
    }
    return render(request, "exporting/export.html#summary" if request.htmx else "exporting/export.html", context)  # type: ignore[attr-defined]


def download(request: SignedIn, corpus_id: int) -> StreamingHttpResponse:
    form = ExportForm(request.user, get_corpus(request.user, corpus_id), request.GET)
    return attachment(gold.export(form.choice(), form.cleaned_data["format"] or "tsv"))


def download_release(request: SignedIn, corpus_id: int) -> StreamingHttpResponse:
    form = ExportForm(request.user, get_corpus(request.user, corpus_id), request.GET)
    choice, given = form.choice(), form.cleaned_data
    dev, test = ((_USUAL_SHARE if given[name] is None else given[name]) / 100 for name in ("dev", "test"))
    return attachment(release(choice, dev=dev, test=test))


def download_archive(request: SignedIn, corpus_id: int) -> StreamingHttpResponse:
    """For the owner only: it holds everyone's independent layers."""
    corpus = get_corpus(request.user, corpus_id, Role.OWNER)
    refuse_while_aligning_blind(corpus, request.user)
    return attachment(archive(corpus))
