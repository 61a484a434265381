"""Giving documents to people, and taking them back."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Sum

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.corpora.models import Corpus, Document, Role, Text
from alignui.editor.layers import start_layer
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.teams.models import Assignment
from alignui.teams.status import follow_layers

# Making layers for more sentences than this is left to a worker.
SENTENCES_AT_ONCE = 20_000


def assign(
    corpus: Corpus,
    documents: Sequence[Document],
    people: Sequence[User],
    *,
    by: User,
    independent: bool = False,
    proposals: bool = True,
) -> Job | None:
    """Each person gets each document: to work on its gold, or `independent`ly in a layer that the others cannot see."""
    able = set(corpus.members.filter(role__gte=Role.ANNOTATOR).values_list("user", flat=True))
    for person in people:
        if person.pk not in able:
            raise InputError(f"{person.username} needs at least the role of annotator in this corpus.")
    otherwise = Assignment.objects.filter(document__in=documents, user__in=people, independent=True)
    if not independent:
        if clash := otherwise.select_related("document", "user").first():
            raise InputError(f"{clash.user} has “{clash.document}” to align independently. Withdraw that first.")
        wanted = [Assignment(document=each, user=person, independent=False) for each in documents for person in people]
        Assignment.objects.bulk_create(wanted, ignore_conflicts=True)
        return None
    size = Text.objects.filter(document__in=documents).aggregate(all=Sum("sentence_count", default=0))["all"]
    if size * len(people) <= SENTENCES_AT_ONCE and len(documents) <= 20:
        _give_layers(documents, people, proposals, quietly)
        return None
    return enqueue(
        give_layers,
        corpus=corpus,
        user=by,
        title="Preparing independent alignments",
        long=size * len(people) > 20 * SENTENCES_AT_ONCE,
        documents=[document.pk for document in documents],
        people=[person.pk for person in people],
        proposals=proposals,
    )


def give_layers(job: Job, progress: Progress, documents: list[int], people: list[int], proposals: bool) -> None:
    members = User.objects.filter(pk__in=people, memberships__corpus=job.corpus)
    _give_layers(list(Document.objects.filter(pk__in=documents, deleted_at=None)), list(members), proposals, progress)


def _give_layers(documents: Sequence[Document], people: Sequence[User], proposals: bool, progress: Progress) -> None:
    for number, document in enumerate(documents):
        progress(number / len(documents), document.title)
        # The run, never the gold layer itself, which holds other people's decisions.
        gold = document.layers.filter(is_gold=True).first()
        run = gold.started_from if gold and proposals else None
        links = run.span_links() if run else ()
        for person in people:
            if document.assignments.filter(user=person, independent=True).exists():
                continue
            own = document.layers.filter(owner=person)
            if not own.exists():
                start_layer(document, links, run=run, owner=person, proposals=proposals)
            with transaction.atomic():
                own.update(closed=False)
                Assignment.objects.update_or_create(document=document, user=person, defaults={"independent": True})
                follow_layers(document)


@transaction.atomic
def withdraw(assignment: Assignment) -> None:
    """Independent work that was begun is kept, and comes back if they are given the document again."""
    own = assignment.document.layers.filter(owner=assignment.user_id)
    own.filter(revision=0).delete()
    own.update(closed=True)
    assignment.delete()
    follow_layers(assignment.document)
