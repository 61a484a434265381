"""The Methods tab: run, tune and combine methods, and bring in other aligners."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from aligners.formats.base import File
from aligners.methods import MODULES, all_methods, get_method
from alignui.corpora.access import get_corpus
from alignui.corpora.exporting.views import attachment
from alignui.corpora.models import Corpus, Document, Role
from alignui.editor.access import hidden_documents, refuse_if_hidden
from alignui.evaluation.asking import PATIENCE
from alignui.evaluation.cards import Scope
from alignui.evaluation.exhibits import show
from alignui.evaluation.reports.ranking import p_text
from alignui.evaluation.scores import scoreboard
from alignui.pages import SignedIn
from alignui.runs import comparing, offering, outside, studies, study_reports, voting
from alignui.runs.downloading import download_links
from alignui.runs.forms import OutsideForm, ParametersForm, TuningForm, VoteForm
from alignui.runs.models import Study, settings_text
from alignui.runs.storing import stored_setups


def corpus_for(request: SignedIn, corpus_id: int) -> Corpus:
    """Any member may look; a reviewer may act."""
    return get_corpus(request.user, corpus_id, Role.REVIEWER if request.method == "POST" else Role.VIEWER)


@require_safe
def methods(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    obstacles, usual = comparing.obstacles(corpus), {each.name for each in comparing.usual_methods(corpus)}
    rows = [{"method": each, "obstacle": obstacles[each.name], "usual": each.name in usual} for each in all_methods()]
    current = Q(runs__is_scored=True, runs__document__deleted_at=None)
    setups = corpus.setups.annotate(documents=Count("runs", filter=current)).filter(documents__gt=0)
    setups = setups.defer("seen").order_by("method", "pk")
    context = {
        "corpus": corpus,
        "first": [row for row, each in zip(rows, all_methods(), strict=True) if each.featured],
        "rest": [row for row, each in zip(rows, all_methods(), strict=True) if not each.featured],
        "setups": [setup for setup in setups if not setup.is_removed],
        "removed": [setup for setup in setups if setup.is_removed],
        "documents": corpus.live_documents().count(),
        "withheld": hidden_documents(request.user).filter(document__corpus=corpus).exists(),
    }
    return render(request, "runs/methods.html", context)


@require_POST
def compare(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus, chosen = corpus_for(request, corpus_id), request.POST.getlist("method")
    try:
        if "choosing" in request.POST and not chosen:
            raise InputError("Tick at least one method.")
        comparing.compare_in_background(corpus, request.user, chosen)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("runs:methods", corpus.pk)
    document = _document_named(corpus, request.POST.get("document", ""))
    return redirect(Scope(corpus, document).url("scores"))


def _document_named(corpus: Corpus, number: str) -> Document | None:
    is_number = number.isascii() and number.isdecimal() and len(number) < 10
    return corpus.live_documents().filter(pk=number).first() if is_number else None


def method(request: SignedIn, corpus_id: int, name: str) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    if name not in MODULES:
        raise Http404
    chosen, action = get_method(name), request.POST.get("action")
    form = ParametersForm(chosen, request.POST if action == "run" else None)
    tuning = TuningForm(chosen, request.POST if action == "tune" else None)
    try:
        if form.is_valid():
            comparing.compare_in_background(corpus, request.user, [name], form.cleaned_data)
            return redirect("evaluation:scores", corpus.pk)
        if tuning.is_valid():
            given = tuning.cleaned_data
            studies.tune_in_background(corpus, request.user, name, given["axes"], given["search"])
            return redirect(request.path)
        if action == "study":
            studies.study_in_background(corpus, request.user, name)
            return redirect(request.path)
    except InputError as error:
        messages.error(request, str(error))
    context = {"corpus": corpus, "method": chosen, "obstacle": comparing.obstacles(corpus)[name]}
    return show(request, "runs/method.html", context | {"form": form, "tuning": tuning} | _studies(corpus, name))


def trial(request: SignedIn, corpus_id: int, name: str) -> HttpResponse:
    """The links behind a figure of a study. It keeps only counts, so they are made again on request."""
    corpus, chosen, settings = corpus_for(request, corpus_id), get_method(name), request.GET.dict()
    if request.method == "POST":
        comparing.compare_in_background(corpus, request.user, [name], settings)
        return redirect(request.get_full_path())
    setups = stored_setups(corpus, chosen, [settings])
    scored = {entry.setup for entry in scoreboard(Scope(corpus)).all_entries} if setups else set()
    if setup := next((each for each in setups if each in scored and not each.is_tuned), None):
        return redirect(Scope(corpus).url("links", method=setup.pk))
    # A person's own run of these settings, from before the tuning, can still be scored.
    tuned = setups[0] if setups and setups[0].is_tuned and setups[0].parameters else None
    context = {"corpus": corpus, "method": chosen, "settings": settings_text(settings), "tuned": tuned}
    if tuned and tuned in scored:
        context["tuned_links"] = Scope(corpus).url("links", method=tuned.pk)
    return render(request, "runs/trial.html", context)


def _studies(corpus: Corpus, name: str) -> dict[str, Any]:
    done = {study.kind: study for study in corpus.studies.filter(method=name)}
    kind = studies.OWN_STUDIES.get(name)
    context: dict[str, Any] = {"own_study": kind}
    if done:
        board = scoreboard(Scope(corpus), patience=PATIENCE)
        outdated = {each for each, study in done.items() if not studies.is_current(study, board)}
        context |= {"tuning_is_old": Study.Kind.TUNING in outdated, "study_is_old": kind in outdated}
    if tuned := done.get(Study.Kind.TUNING):
        best = settings_text(tuned.outcome["best"])
        context |= {
            "tuned": tuned,
            "best": best,
            "p_value": p_text(tuned.outcome["p_value"]),
            "grid": study_reports.grid(tuned),
        }
    if kind == Study.Kind.MARKERS:
        context["study"] = study_reports.markers(corpus, done.get(kind))
    elif kind in done:
        context["study"] = study_reports.rounds(done[kind])
    return context


@require_POST
def change_setup(request: SignedIn, corpus_id: int, setup_id: int) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    setup = get_object_or_404(corpus.setups, pk=setup_id)
    if request.POST.get("action") == "offer":
        offering.offer_in_background(corpus, request.user, setup)
    elif request.POST.get("action") == "withdraw" and not setup.version:
        comparing.set_removed([setup], True)
        messages.success(request, f"{setup} is off the scores. Its links are kept, and you can put it back below.")
    elif request.POST.get("action") == "restore":
        comparing.set_removed([setup], False)
        messages.success(request, f"{setup} is back in the scores.")
    return redirect("runs:methods", corpus.pk)


@require_safe
def links(request: SignedIn, corpus_id: int, setup_id: int) -> HttpResponseBase:
    """A setup's scored links, in the corpus or in one `document` of it."""
    corpus = corpus_for(request, corpus_id)
    setup = get_object_or_404(corpus.setups.defer("seen"), pk=setup_id)
    runs = setup.runs.filter(is_scored=True, document__deleted_at=None)
    if "document" in request.GET:
        if not (document := _document_named(corpus, request.GET["document"])):
            raise Http404
        refuse_if_hidden(request.user, [document])
        runs = runs.filter(document=document)
    runs = runs.exclude(document__in=hidden_documents(request.user))
    return attachment(download_links(setup, runs, request.GET.get("format", "tsv")))


def vote(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    form = VoteForm(corpus, request.POST or None)
    if form.is_valid():
        setups = list(form.cleaned_data["setups"])
        try:
            voting.vote_in_background(corpus, request.user, setups, form.cleaned_data["least"] or len(setups) // 2 + 1)
            return redirect("evaluation:scores", corpus.pk)
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "runs/vote.html", {"corpus": corpus, "form": form, "voters": voting.voters(corpus).count()})


def upload(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    form = OutsideForm(corpus, request.POST or None)
    if form.is_valid():
        files = [File(file.name or "", file.read()) for file in request.FILES.getlist("files")]
        try:
            if not files:
                raise InputError("Choose the aligner’s files.")
            setup, count = outside.add_outside(corpus, form.cleaned_data["name"], files, form.cleaned_data["document"])
            messages.success(request, f"Stored the links of {setup} for {count:,} document{'s' * (count != 1)}.")
            return redirect("evaluation:scores", corpus.pk)
        except InputError as error:
            form.add_error(None, f"{error} Nothing was stored.")
    return render(request, "runs/outside.html", {"corpus": corpus, "form": form})


@require_safe
def sentences(request: SignedIn, corpus_id: int) -> HttpResponseBase:
    headers = {"Content-Disposition": content_disposition_header(True, "sentences.zip")}
    files = outside.sentence_files(corpus_for(request, corpus_id))
    return StreamingHttpResponse(files, content_type="application/zip", headers=headers)
