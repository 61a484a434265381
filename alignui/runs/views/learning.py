"""Retraining and its versions."""

from itertools import groupby
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from aligners.formats.zips import safe_name
from aligners.methods import DEFAULT, get_method
from aligners.methods.base import Method
from alignui.evaluation.asking import Context, scores_page
from alignui.evaluation.exhibits import Exhibit, download
from alignui.evaluation.reports.progress import links_of_versions, over_versions
from alignui.evaluation.scores import Scoreboard
from alignui.pages import SignedIn
from alignui.runs import offering, retraining, schedule, versions
from alignui.runs.forms import ScheduleForm
from alignui.runs.models import Version
from alignui.runs.views.methods import corpus_for


class Family(NamedTuple):
    method: Method
    versions: list[tuple[Version, str]]  # each with the address of its links
    active: Version | None
    chart: Exhibit | None
    in_parts: bool


@scores_page("learning")
def learning(request: HttpRequest, board: Scoreboard) -> Context:
    corpus, plan = board.scope.corpus, schedule.schedule_of(board.scope.corpus)
    kept = corpus.versions.defer("model", "trained_on").order_by("method", "number")
    families, since = [], max(board.gold["accepted"] - plan.accepted_then, 0)
    for name, group in groupby(kept, key=lambda version: version.method):
        own = list(group)
        tested = [version for version in own if version.f1 is not None]
        chart = over_versions(board, tested) if tested else None
        active = next((version for version in own if version.is_active), None)
        in_parts = any(version.tested_in_parts for version in own)
        urls = links_of_versions(board, name)
        listed = [(version, urls[version.number]) for version in reversed(own)]
        families.append(Family(get_method(name), listed, active, chart, in_parts))
    return {
        "tab": "Scores",
        "families": sorted(families, key=lambda family: family.method.name != DEFAULT),
        "charts": [family.chart for family in families],
        "trainable": retraining.trainable_methods(),
        "usual": retraining.usual_trainees(corpus),
        "schedule": ScheduleForm(initial={"every": plan.every}),
        "due_in": plan.every and max(plan.every - since, 1),
        "default": DEFAULT,
    }


@require_POST
def retrain(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus, chosen = corpus_for(request, corpus_id), request.POST.getlist("method")
    if "choosing" in request.POST and not chosen:
        messages.error(request, "Tick at least one method.")
    else:
        retraining.retrain_in_background(corpus, request.user, chosen)
    return redirect("runs:learning" if "choosing" in request.POST else "evaluation:scores", corpus.pk)


@require_POST
def activate(request: SignedIn, corpus_id: int, name: str, number: int) -> HttpResponse:
    """Number 0 is the shipped weights."""
    corpus, title = corpus_for(request, corpus_id), get_method(name).title
    version = get_object_or_404(corpus.versions.defer("model"), method=name, number=number) if number else None
    versions.activate(corpus, name, version)
    messages.success(request, f"{title} now uses {f'version {number}' if number else 'its shipped weights'}.")
    return redirect("runs:learning", corpus.pk)


@require_POST
def offer(request: SignedIn, corpus_id: int) -> HttpResponse:
    offering.offer_in_background(corpus_for(request, corpus_id), request.user)
    return redirect("evaluation:scores" if "overview" in request.POST else "runs:learning", corpus_id)


@require_POST
def set_schedule(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus, form = corpus_for(request, corpus_id), ScheduleForm(request.POST)
    if form.is_valid():
        schedule.set_schedule(corpus, form.cleaned_data["every"])
        messages.success(request, "Saved.")
    else:
        messages.error(request, "Choose from the list when to retrain. Nothing was changed.")
    return redirect("runs:learning", corpus.pk)


@require_safe
def export(request: SignedIn, corpus_id: int, name: str, number: int) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    version = get_object_or_404(corpus.versions, method=name, number=number)
    return download(versions.export_version(version), f"{safe_name(corpus.name)} {name} {number}.npz")


@require_POST
def import_model(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request, corpus_id)
    try:
        if not (files := request.FILES.getlist("model")):
            raise InputError("Choose a model file.")
        data = files[0].read(versions.LARGEST_FILE + 1)
        version = versions.import_version(corpus, files[0].name or "a file", data, request.user)
        title = get_method(version.method).title
        messages.success(request, f"It is now version {version.number} of {title}. Press Use to put it to work.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("runs:learning", corpus.pk)
