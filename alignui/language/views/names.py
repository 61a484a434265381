"""The glossary of names."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from alignui.corpora.access import get_corpus
from alignui.corpora.exporting.gold import Download
from alignui.corpora.exporting.views import attachment
from alignui.corpora.models import Role
from alignui.language.models import KIND_CHOICES
from alignui.language.names import check_pair, export_glossary, glossary_of
from alignui.language.views.common import language_page
from alignui.pages import page_of

KINDS = [*KIND_CHOICES[:-1], (KIND_CHOICES[-1][0], "Wrong pair")]
FORMATS = {"xlsx": "Excel workbook", "csv": "CSV", "tsv": "TSV", "tmx": "TMX"}


def glossary(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    asked = {name: request.GET.get(name, "") for name in ("search", "kind")}
    page = page_of(request, glossary_of(corpus, **asked))
    return language_page(request, corpus, "glossary", page=page, kinds=KINDS, formats=FORMATS, **asked)


@require_POST
def check(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.ANNOTATOR)
    pair = check_pair(corpus, *(request.POST.get(name, "") for name in ("source", "target", "kind")))
    if "adding" not in request.POST:
        return render(request, "language/glossary.html#pair", {"corpus": corpus, "pair": pair, "kinds": KINDS})
    messages.success(request, f"{pair.source} – {pair.target} is in the glossary.")
    return HttpResponse(headers={"HX-Redirect": redirect("language:glossary", corpus.pk).url})


def export(request: HttpRequest, corpus_id: int, format_name: str) -> StreamingHttpResponse:
    chunks = export_glossary(get_corpus(request.user, corpus_id), format_name)
    return attachment(Download(f"glossary.{format_name}", chunks))
