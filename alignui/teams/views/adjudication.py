from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from alignui.accounts.names import display_names
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.models import Document, Role
from alignui.editor.edits.base import counted
from alignui.pages import SignedIn, page_of
from alignui.teams import agreement, status
from alignui.teams.adjudication import Adjudication
from alignui.teams.settlements import what_was_done
from alignui.teams.settling import GOLD, REPLACED, Settler, Shown, Taken
from alignui.teams.views.differences import Tally, cards, offers
from alignui.teams.views.feedback import back, checked, report_status, reporting, unless_replaced

DIFFERENCES_A_PAGE = 10


class ChoiceForm(forms.Form):
    layer = forms.RegexField(rf"^([0-9]{{1,18}}|{GOLD}|{REPLACED})$")

    def clean_layer(self) -> int | str:
        layer = self.cleaned_data["layer"]
        return int(layer) if layer.isdecimal() else layer


class DifferenceForm(ChoiceForm):
    key = forms.IntegerField()
    versions = forms.CharField(required=False)
    revision = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    place = forms.IntegerField(required=False, min_value=1)  # of its card on the page


@require_safe
def corpus_agreement(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    layers = agreement.visible_layers(request.user).filter(document__corpus=corpus)
    return render(request, "teams/agreement.html", {"corpus": corpus, "agreements": agreement.agreements(layers)})


@require_safe
@unless_replaced
def differences(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        case = _case(request, document_id)
        tally = Tally(case.items())
        show = next((name for name in ("settled", "replaced") if name in request.GET), "open")
        page = page_of(request, getattr(tally, show), DIFFERENCES_A_PAGE)
        context: dict[str, Any] = {"corpus": case.document.corpus, "document": case.document, "case": case}
        context |= {"show": show, "tally": tally, "page": page, "cards": cards(case, list(page), display_names())}
        context["offers"] = offers(case, tally.open) if show == "open" else []
        return render(request, "teams/differences.html", context)
    return redirect("teams:document", document_id)


@require_POST
@unless_replaced
def take_agreed(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        _report_taken(request, Settler(_case(request, document_id), request.user).take_agreed())
        return redirect("teams:differences", document_id)
    return redirect("teams:document", document_id)


@require_POST
@unless_replaced
def settle(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        settler = Settler(_case(request, document_id), request.user)
        response = back(request, "teams:differences", document_id)
        with reporting(request):
            if "group" in request.POST:
                count = settler.settle_together(request.POST["group"], checked(ChoiceForm(request.POST))["layer"])
                messages.success(request, f"You settled {counted(count, 'difference')} together.")
                return response
            given = checked(DifferenceForm(request.POST))
            shown = None if given["revision"] is None else Shown(given["versions"], given["revision"])
            made = settler.settle(given["key"], given["layer"], shown)
            messages.success(request, f"You {what_was_done(made, settler.names)}.")
            if (given["place"] or 1) > 1:  # on to the card that takes its place. A refusal is read at the top.
                response["Location"] += f"#difference-{given['place']}"
        return response
    return redirect("teams:document", document_id)


@require_POST
@unless_replaced
def finish(request: SignedIn, document_id: int) -> HttpResponse:
    with reporting(request):
        case = _case(request, document_id)
        taken = Settler(case, request.user).take_agreed()
        _report_taken(request, taken)
        if taken.replacing:  # which the reviewer has yet to see
            return redirect("teams:differences", document_id)
        report_status(request, case.document, status.set_status(case.document, Document.Status.REVIEWED))
    return redirect("teams:document", document_id)


def _case(request: SignedIn, document_id: int) -> Adjudication:
    return Adjudication(get_document(request.user, document_id, Role.REVIEWER))


def _report_taken(request: SignedIn, taken: Taken) -> None:
    counts = {"Links put in the gold": taken.links, "Flags and comments put in the gold": taken.remarks}
    if said := [f"{what}: {count:,}." for what, count in counts.items() if count]:
        messages.success(request, " ".join(said))
