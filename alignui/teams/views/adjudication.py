from collections.abc import Sequence
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from alignui.accounts.people import name_of
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.models import Role
from alignui.editor.rows import FullLink
from alignui.pages import SignedIn, page_of
from alignui.teams import agreement
from alignui.teams.adjudication import Adjudication
from alignui.teams.comparing import Passage
from alignui.teams.views.feedback import back, checked, reporting

DIFFERENCES_A_PAGE = 10


class ChoiceForm(forms.Form):
    key = forms.IntegerField()
    layer = forms.IntegerField()
    again = forms.BooleanField(required=False)


class Version(NamedTuple):
    layer_id: int
    name: str
    links: list[FullLink]
    finished: bool


@require_safe
def corpus_agreement(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    layers = agreement.visible_layers(request.user).filter(document__corpus=corpus)
    return render(request, "teams/agreement.html", {"corpus": corpus, "agreements": agreement.agreements(layers)})


@require_safe
def differences(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        case = _case(request, document_id)
        unsettled, settled = case.unsettled(), "settled" in request.GET
        shown = list(filter(case.is_settled, case.differences)) if settled else unsettled
        page = page_of(request, shown, DIFFERENCES_A_PAGE)
        context = {
            "corpus": case.document.corpus,
            "document": case.document,
            "case": case,
            "settled": settled,
            "left": len(unsettled),
            "done": len(case.differences) - len(unsettled),
            "waiting": len(case.agreed_but_not_gold()),
            "page": page,
            "rows": [(*row, *case.neighbours(row[0])) for row in _side_by_side(case, list(page))],
        }
        return render(request, "teams/differences.html", context)
    return redirect("teams:document", document_id)


@require_POST
def take_agreed(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        if count := _case(request, document_id).take_agreed():
            messages.success(request, f"Agreed links put in the gold: {count:,}.")
        return redirect("teams:differences", document_id)
    return redirect("teams:document", document_id)


@require_POST
def settle(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        case = _case(request, document_id)
        given = checked(ChoiceForm(request.POST))
        case.settle(given["key"], given["layer"], again=given["again"])
    return back(request, "teams:differences", document_id)


@require_POST
def finish(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        _case(request, document_id).finish()
        messages.success(request, "Every difference is settled, and the document is marked reviewed.")
    return redirect("teams:document", document_id)


def _case(request: SignedIn, document_id: int) -> Adjudication:
    return Adjudication(get_document(request.user, document_id, Role.REVIEWER), request.user)


def _side_by_side(case: Adjudication, shown: Sequence[Passage]) -> list[tuple[Passage, list[Version]]]:
    rows: list[tuple[Passage, list[Version]]] = [(passage, []) for passage in shown]
    for person, layer in enumerate(case.layers):
        links = {link.key: link for link in case.links_of(person, shown)}
        for passage, versions in rows:
            theirs = [links[decision.key] for decision in passage.versions[person]]
            name = name_of(layer.owner) if layer.owner else ""
            versions.append(Version(layer.pk, name, theirs, passage.finished_by(person)))
    return rows
