"""Assignments with how far they have come, for the lists that show them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Case, Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Value, When

from alignui.corpora.access import corpora_of
from alignui.corpora.models import Corpus, Document, Role
from alignui.teams.models import Assignment

Status = Document.Status
FINISHED = (Status.DONE, Status.REVIEWED)


class Workload(NamedTuple):
    unfinished: int = 0
    finished: int = 0


def with_progress(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    """Each with the `status`, `links` and `accepted` of the layer in which that person works."""
    theirs = Q(independent=True, document__layers__owner=F("user")) | Q(
        independent=False, document__layers__is_gold=True
    )
    status = Case(
        When(Q(independent=False) | Q(document__status=Status.REVIEWED), then=F("document__status")),
        When(layer__closed=True, then=Value(Status.DONE)),
        When(layer__revision__gt=0, then=Value(Status.IN_PROGRESS)),
        default=Value(Status.TO_DO),
    )
    return (
        assignments.filter(document__deleted_at=None)
        .annotate(layer=FilteredRelation("document__layers", condition=theirs))
        .annotate(
            status=status,
            layer_id=F("layer__pk"),
            links=F("layer__link_count"),
            accepted=F("layer__accepted_count"),
            proposals=F("layer__proposals"),
            has_independent=Exists(Assignment.objects.filter(document=OuterRef("document"), independent=True)),
        )
        .select_related("document__corpus", "user")
        .order_by("pk")
    )


def work_of(user: User) -> QuerySet[Assignment]:
    """What is begun comes first."""
    mine = with_progress(user.assignments.filter(document__corpus__in=corpora_of(user).values("pk")))
    return mine.order_by(Case(When(status=Status.IN_PROGRESS, then=0), default=1), "pk")


def in_hand(user: User) -> QuerySet[Assignment]:
    return work_of(user).exclude(status__in=FINISHED)  # type: ignore[misc]


def waiting_for_review(user: User) -> QuerySet[Document]:
    corpora = user.memberships.filter(role__gte=Role.REVIEWER, corpus__deleted_at=None).values("corpus")
    done = Document.objects.filter(corpus__in=corpora, deleted_at=None, status=Status.DONE)
    return done.filter(corpus__is_sample=False).select_related("corpus").order_by("pk")


def by_document(documents: Iterable[Document]) -> dict[int, list[Assignment]]:
    found: dict[int, list[Assignment]] = {document.pk: [] for document in documents}
    for assignment in with_progress(Assignment.objects.filter(document__in=list(found))):
        found[assignment.document_id].append(assignment)
    return found


def workloads(corpus: Corpus) -> dict[int, Workload]:
    found: dict[int, Workload] = {}
    for user, status in with_progress(Assignment.objects.filter(document__corpus=corpus)).values_list("user", "status"):  # type: ignore[misc]
        unfinished, finished = found.get(user, Workload())
        found[user] = Workload(unfinished + (status not in FINISHED), finished + (status in FINISHED))
    return found
