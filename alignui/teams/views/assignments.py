from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from aligners.errors import InputError
from alignui.accounts.names import display_names, name_of
from alignui.corpora.access import get_corpus, get_document
from alignui.corpora.models import Document, Role
from alignui.pages import SignedIn, page_of
from alignui.runs.jobs.models import Job
from alignui.teams import agreement, assignments, status, work
from alignui.teams.adjudication import Adjudication
from alignui.teams.forms import AssignForm
from alignui.teams.views.differences import Tally
from alignui.teams.views.feedback import back, checked, report_status, reporting, unless_replaced


@require_safe
def my_work(request: SignedIn) -> HttpResponse:
    lists = {
        "open": work.in_hand(request.user),
        "review": work.waiting_for_review(request.user),
        "finished": work.work_of(request.user).filter(status__in=work.FINISHED).reverse(),  # type: ignore[misc]
    }
    show = request.GET.get("show", "")
    show = show if show in lists else "open"
    context = {
        "show": show,
        "page": page_of(request, lists[show]),
        "counts": {name: items.count() for name, items in lists.items()},
    }
    return render(request, "teams/my_work.html", context)


@require_safe
def assignment_list(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id)
    documents = corpus.live_documents().order_by("created_at", "pk")
    show = request.GET.get("show", "")
    if show == "unassigned":
        documents = documents.filter(assignments=None)
    elif show in Document.Status.values:
        documents = documents.filter(status=show)
    page = page_of(request, documents)
    assigned = work.by_document(page)
    context = {
        "corpus": corpus,
        "page": page,
        "rows": [(document, assigned[document.pk]) for document in page],
        "show": show,
        "filters": [("", "All documents"), ("unassigned", "Given to nobody"), *Document.Status.choices],
        "form": AssignForm(corpus),
    }
    return render(request, "teams/assignments.html", context)


@require_safe
@unless_replaced
def document_page(request: SignedIn, document_id: int) -> HttpResponse:
    document = get_document(request.user, document_id)
    layers = list(agreement.visible_layers(request.user).filter(document=document))
    assigned = work.by_document([document])[document.pk]
    independent = [each for each in assigned if each.independent]
    all_in = all(each.status in work.FINISHED for each in independent)  # type: ignore[attr-defined]
    settles = independent and all_in and document.corpus.can_review
    context = {
        "corpus": document.corpus,
        "document": document,
        "assignments": assigned,
        "visible": {layer.owner_id for layer in layers},
        "independent": independent,
        "tally": Tally(Adjudication(document).items()) if settles else None,
        "annotators": set(document.corpus.members.filter(role__gte=Role.ANNOTATOR).values_list("user", flat=True)),
        "agreements": agreement.agreements(layers),
        "statuses": Document.Status.choices,
        "form": AssignForm(document.corpus),
    }
    return render(request, "teams/document.html", context)


@require_POST
def assign(request: SignedIn, corpus_id: int) -> HttpResponse:
    corpus = get_corpus(request.user, corpus_id, Role.REVIEWER)
    with reporting(request):
        given = checked(AssignForm(corpus, request.POST))
        documents, people, way = list(given["document"]), list(given["people"]), given["way"]
        options = {"independent": way != "gold", "proposals": way != "unaided"}
        outcomes = assignments.assign(corpus, documents, people, by=request.user, **options)
        if not isinstance(outcomes, Job):
            level = messages.SUCCESS if assignments.given(outcomes) else messages.WARNING
            messages.add_message(request, level, assignments.describe(outcomes))
    return back(request, "teams:assignments", corpus.pk)


@require_POST
@unless_replaced
def withdraw(request: SignedIn, document_id: int, user_id: int) -> HttpResponse:
    document = get_document(request.user, document_id, Role.REVIEWER)
    with reporting(request):
        if not (assignment := document.assignments.filter(user=user_id).select_related("user").first()):
            raise InputError("That assignment was already withdrawn.")
        kept = " Their alignment is kept, and comes back if they are given it again." * assignments.withdraw(assignment)
        messages.success(request, f"Took “{document}” back from {name_of(assignment.user)}.{kept}")
    return back(request, "teams:document", document.pk)


@require_POST
@unless_replaced
def set_status(request: SignedIn, document_id: int) -> HttpResponse:
    document = get_document(request.user, document_id, Role.ANNOTATOR)
    with reporting(request):
        if document.status == Document.Status.REVIEWED != request.POST.get("was", document.status):
            raise InputError(f"“{document}” was marked reviewed after this page was shown, and stays so.")
        report_status(request, document, status.set_status(document, request.POST.get("status", "")))
    # On to the list that holds this person's next document.
    was_given = document.assignments.filter(user=request.user).exists()
    return back(request, "teams:my_work" if was_given else document.corpus)


@require_POST
@unless_replaced
def hand_in(request: SignedIn, document_id: int) -> HttpResponse:
    document = get_document(request.user, document_id, Role.ANNOTATOR)
    with reporting(request):
        layer = status.hand_in(document, request.user)
        accepted = f"{layer.accepted_count:,} of {layer.link_count:,} link{pluralize(layer.link_count)} accepted"
        messages.add_message(
            request,
            messages.SUCCESS if layer.accepted_count == layer.link_count else messages.WARNING,
            f"You have handed in “{document}”, with {accepted}. A reviewer can hand it back if you need to change it.",
        )
    return back(request, "teams:my_work")


@require_POST
@unless_replaced
def hand_back(request: SignedIn, document_id: int, user_id: int) -> HttpResponse:
    document = get_document(request.user, document_id, Role.REVIEWER)
    with reporting(request):
        status.hand_back(document, user_id)
        messages.success(request, f"Handed “{document}” back to {display_names()[user_id]}.")
    return back(request, "teams:document", document.pk)
