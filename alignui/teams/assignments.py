"""Giving documents to people, and taking them back."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Sum
from django.template.defaultfilters import pluralize

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.accounts.names import display_names, name_of
from alignui.corpora.models import Corpus, Document, Role, Text
from alignui.editor.layers import start_layer
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.teams.independent import independent_layers, lock_layers
from alignui.teams.models import Assignment
from alignui.teams.status import Status, follow_layers
from alignui.teams.work import FINISHED

# Making layers for more sentences than this is left to a worker.
SENTENCES_AT_ONCE = 20_000


class Outcome(Enum):
    """Of giving one document to one person."""

    GIVEN = auto()
    FINISHED = auto()  # given, but it is already done or reviewed
    UNALIGNED = auto()  # given, but there are no proposals to start from
    RESUMED = auto()  # given, with the work that was kept when it was withdrawn
    HAD_IT = auto()
    HANDED_IN = auto()


Outcomes = Counter[tuple[int, Outcome]]  # how many documents, by person

_NOTES = {
    Outcome.FINISHED: "Already done or reviewed, and so listed under Finished for {name}: {documents}.",
    Outcome.UNALIGNED: "{name} starts with no proposals in {documents} that no method had aligned.",
    Outcome.RESUMED: "In {documents}, {name} goes on with their earlier alignment, as it was begun.",
    Outcome.HAD_IT: "{name} already had {documents}, and nothing was changed there.",
    Outcome.HANDED_IN: "{name} has already handed in {documents}: to reopen one, hand it back.",
}


def assign(
    corpus: Corpus,
    documents: Sequence[Document],
    people: Sequence[User],
    *,
    by: User,
    independent: bool = False,
    proposals: bool = True,
) -> Job | Outcomes:
    """Each person gets each document: to work on its gold, or `independent`ly in a layer that the others cannot see."""
    able = set(corpus.members.filter(role__gte=Role.ANNOTATOR).values_list("user", flat=True))
    for person in people:
        if person.pk not in able:
            raise InputError(f"{name_of(person)} needs at least the role of annotator in this corpus.")
    if not independent:
        return _give_gold(documents, people)
    size = Text.objects.filter(document__in=documents).aggregate(all=Sum("sentence_count", default=0))["all"]
    if size * len(people) <= SENTENCES_AT_ONCE and len(documents) <= 20:
        return _give_layers(documents, people, proposals, quietly)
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


def given(outcomes: Outcomes) -> Counter[int]:
    """By person, the documents that they did not have before."""
    return Counter(person for person, each in outcomes.elements() if each not in (Outcome.HAD_IT, Outcome.HANDED_IN))


def describe(outcomes: Outcomes) -> str:
    names = display_names()

    def documents(count: int) -> str:
        return f"{count:,} document{pluralize(count)}"

    alike: dict[int, list[str]] = {}
    for person, count in given(outcomes).items():
        alike.setdefault(count, []).append(names[person])
    gifts = [f"Gave {documents(count)} to {', '.join(people)}." for count, people in sorted(alike.items())]
    notes = [
        _NOTES[outcome].format(name=names[person], documents=documents(count))
        for (person, outcome), count in outcomes.items()
        if outcome in _NOTES
    ]
    return " ".join([*(gifts or ["Nothing was given."]), *notes])


def give_layers(job: Job, progress: Progress, documents: list[int], people: list[int], proposals: bool) -> str:
    able = User.objects.filter(pk__in=people, memberships__corpus=job.corpus, memberships__role__gte=Role.ANNOTATOR)
    live = Document.objects.filter(pk__in=documents, deleted_at=None)
    return describe(_give_layers(list(live), list(able), proposals, progress))


def _give_gold(documents: Sequence[Document], people: Sequence[User]) -> Outcomes:
    present = Assignment.objects.filter(document__in=documents, user__in=people)
    if clash := present.filter(independent=True).select_related("document", "user").first():
        raise InputError(f"{name_of(clash.user)} has “{clash.document}” to align independently. Withdraw that first.")
    had = set(present.values_list("document", "user"))
    wanted = [Assignment(document=each, user=person, independent=False) for each in documents for person in people]
    Assignment.objects.bulk_create(wanted, ignore_conflicts=True)

    def outcome(document: Document, person: User) -> Outcome:
        if (document.pk, person.pk) in had:
            return Outcome.HAD_IT
        return Outcome.FINISHED if document.status in FINISHED else Outcome.GIVEN

    return Counter((person.pk, outcome(document, person)) for person in people for document in documents)


def _give_layers(
    documents: Sequence[Document], people: Sequence[User], proposals: bool, progress: Progress
) -> Outcomes:
    outcomes: Outcomes = Counter()
    for number, document in enumerate(documents):
        progress(number / len(documents), document.title)
        # The run, never the gold layer itself, which holds other people's decisions.
        gold = document.layers.filter(is_gold=True).first()
        run = gold.started_from if gold and proposals else None
        links = run.span_links() if run else ()
        for person in people:
            if layer := independent_layers().filter(document=document, owner=person).first():
                outcomes[person.pk, Outcome.HANDED_IN if layer.closed else Outcome.HAD_IT] += 1
                continue
            own = document.layers.filter(owner=person)
            if own.exists():
                outcome = Outcome.RESUMED
            else:
                outcome = Outcome.UNALIGNED if proposals and not links else Outcome.GIVEN
                with suppress(IntegrityError):  # another reviewer gave it to them just now
                    start_layer(document, links, run=run, owner=person, proposals=proposals)
            with transaction.atomic():
                lock_layers(document)
                own.update(closed=False)
                Assignment.objects.update_or_create(document=document, user=person, defaults={"independent": True})
                follow_layers(document)
            outcomes[person.pk, outcome] += 1
    return outcomes


@transaction.atomic
def withdraw(assignment: Assignment) -> bool:
    """Independent work that was begun is kept, and comes back if they are given the document again. Says if any is."""
    document = assignment.document
    lock_layers(document)
    assignment.delete()
    if not assignment.independent:
        return False
    own = document.layers.filter(owner=assignment.user_id)
    own.filter(revision=0).delete()
    is_kept = bool(own.update(closed=True))
    if independent_layers().filter(document=document).exists():
        follow_layers(document)
    else:  # it was done only in that everybody had handed in
        Document.objects.filter(pk=document.pk, status=Status.DONE).update(status=Status.IN_PROGRESS)
    return is_kept
