from collections.abc import Iterator
from operator import itemgetter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from aligners.errors import InputError
from aligners.formats.base import File, encoded
from aligners.formats.zips import safe_name
from alignui.corpora.access import get_corpus
from alignui.corpora.models import Corpus, Role
from alignui.editor.access import can_edit, get_layer, readable_gold
from alignui.editor.gold import gold_layers
from alignui.evaluation.exhibits import show
from alignui.pages import SignedIn, page_of, posted
from alignui.runs.jobs.models import Job
from alignui.words import exchanging, scoring, upkeep
from alignui.words.concordance import MOST_RENDERINGS, RENDERINGS, Search
from alignui.words.exhibit import exhibit_of
from alignui.words.forms import ConcordanceForm, ExportForm, ImportForm, LexiconForm
from alignui.words.lexicon import Lexicon, judge
from alignui.words.models import Scorecard
from alignui.words.proposing import words_of
from alignui.words.reading import broken_links, with_accepted_words

HITS = 25
ENOUGH_TO_RANK = 50


def _indexed(request: HttpRequest, corpus: Corpus) -> dict[str, object]:
    """Opening a page brings the index up to date, unless that failed last time. Redrawing its results does not."""
    standing, job = upkeep.standing_of(corpus), upkeep.last_job(corpus)
    failed = bool(job and job.state == Job.State.FAILED)
    catch_up = standing.behind and "HX-Request" not in request.headers and not failed
    stalled = standing.behind and not (catch_up or (job and job.active))
    return {"corpus": corpus, "standing": standing, "catch_up": catch_up, "stalled": stalled, "failed": failed}


def concordance(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    context, asked = _indexed(request, corpus), ConcordanceForm(request.GET).asked()
    if asked["q"]:
        try:
            search = Search(
                corpus,
                request.user,
                asked["q"],
                side=asked["side"],
                by_stem=not asked["exact"],
                rendering=asked["rendering"],
            )
        except InputError as error:
            context["problem"] = error
        else:
            renderings, others = search.renderings(MOST_RENDERINGS if asked["all"] else RENDERINGS)
            side = search.phrase.side
            context |= {"search": search, "page": page_of(request, search, HITS), "renderings": renderings}
            context |= {"others": others, "lang": corpus.langs[side], "other_lang": corpus.langs[1 - side]}
    return render(request, "words/concordance.html", context | asked)


def lexicon(request: HttpRequest, corpus_id: int) -> HttpResponse | StreamingHttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    asked = LexiconForm(request.GET).asked()
    entries = Lexicon(corpus, asked["q"], asked["show"] or "learnt")
    if "download" in request.GET:
        return _download(encoded(entries.tsv()), f"{corpus.name} lexicon.tsv", "text/tab-separated-values")
    return render(
        request, "words/lexicon.html", _indexed(request, corpus) | asked | {"page": page_of(request, entries)}
    )


def examples(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    hits = Lexicon(corpus).examples(request.user, request.GET.get("source", ""), request.GET.get("target", ""))
    return render(request, "words/lexicon.html#examples", {"corpus": corpus, "hits": hits})


@require_POST
def verdict(request: HttpRequest, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.ANNOTATOR)
    source, target = request.POST.get("source", ""), request.POST.get("target", "")
    context = {"corpus": corpus, "entry": judge(corpus, source, target, request.POST.get("verdict", ""))}
    return render(request, "words/lexicon.html#verdict", context)


@require_POST
def update(request: SignedIn, corpus_id: int) -> HttpResponse:
    job = upkeep.update_for(get_corpus(request.user, corpus_id), request.user, relearn="relearn" in request.POST)
    return HttpResponse(status=204, headers={"HX-Trigger": "jobStarted" if job else "jobEnded"})


def scores(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER if request.method == "POST" else Role.VIEWER)
    if request.method == "POST":
        scoring.score_in_background(corpus, request.user)
        return redirect("words:scores", corpus.pk)
    card = Scorecard.objects.filter(corpus=corpus).first()
    context = {"corpus": corpus, "tab": "Scores", "card": card, "exhibit": card and exhibit_of(card)}
    accepted = with_accepted_words(gold_layers(corpus)).count()
    return show(request, "words/scores.html", context | {"accepted": accepted, "enough": ENOUGH_TO_RANK})


def files(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER if request.method == "POST" else Role.VIEWER)
    form = ImportForm(posted(request), request.FILES or None, corpus)
    if form.is_valid():
        given = [File(upload.name, upload.read()) for upload in itemgetter(*form.FILES)(form.cleaned_data)]
        try:
            exchanging.import_in_background(corpus, request.user, *given, replace=form.cleaned_data["replace"])
            return redirect("words:files", corpus.pk)
        except InputError as error:
            messages.error(request, str(error))
    context = {"corpus": corpus, "form": form, "accepted": with_accepted_words(gold_layers(corpus)).count()}
    return render(
        request,
        "words/files.html",
        context | {"page": page_of(request, broken_links(readable_gold(request.user, corpus)), HITS)},
    )


def export(request: HttpRequest, corpus_id: int) -> StreamingHttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    notation, proposals = request.GET.get("format", "pharaoh"), ExportForm(request.GET).asked()["proposals"]
    chunks = exchanging.export_words(corpus, request.user, notation, proposals=proposals)
    return _download(chunks, f"{corpus.name} words.zip", "application/zip")


def link_words(request: HttpRequest, layer_id: int, key: int) -> HttpResponse:
    layer = get_layer(request.user, layer_id)
    return JsonResponse(words_of(layer, key) | {"can_edit": can_edit(request.user, layer)})


def _download(chunks: Iterator[bytes], name: str, kind: str) -> StreamingHttpResponse:
    title, _, suffix = name.rpartition(".")
    headers = {"Content-Disposition": content_disposition_header(True, f"{safe_name(title)}.{suffix}")}
    return StreamingHttpResponse(chunks, content_type=kind, headers=headers)
