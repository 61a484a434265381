"""Retrain without being asked, once enough links have been accepted since the last time."""

from django.db.models import Sum

from alignui.corpora.models import Corpus
from alignui.editor.changes import Change
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, State
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.models import Schedule

_STRIDE = 10  # accepted links


def schedule_of(corpus: Corpus) -> Schedule:
    return Schedule.objects.filter(corpus=corpus).first() or Schedule(corpus=corpus)


def set_schedule(corpus: Corpus, every: int) -> None:
    """Retrain after `every` newly accepted links; 0 for never."""
    Schedule.objects.update_or_create(corpus=corpus, defaults={"every": every})


def note_retraining(corpus: Corpus) -> None:
    Schedule.objects.update_or_create(corpus=corpus, defaults={"accepted_then": accepted_in(corpus)})


def accepted_in(corpus: Corpus) -> int:
    return gold_layers(corpus).aggregate(links=Sum("accepted_count", default=0))["links"]


def after_edit(sender: object, layer: Layer, change: Change, **_: object) -> None:
    accepted = [*(row.state for row in change.after), *(row.state for row in change.new_standings)].count(
        State.ACCEPTED
    )
    # The person is waiting, so the whole corpus is counted only now and then.
    is_moment = layer.accepted_count % _STRIDE < accepted or layer.accepted_count == layer.link_count
    if not (layer.is_gold and accepted and is_moment):
        return
    corpus = layer.document.corpus
    schedule = schedule_of(corpus)
    if not schedule.every:
        return
    newly_accepted = accepted_in(corpus) - schedule.accepted_then
    if newly_accepted < 0:  # documents were deleted, and their links must not have to be made up for
        note_retraining(corpus)
    due = newly_accepted >= schedule.every
    if due and not corpus.jobs.filter(state__in=Job.ACTIVE, function__contains=".retraining.").exists():
        from alignui.runs.retraining import retrain_by_itself

        note_retraining(corpus)
        enqueue(retrain_by_itself, corpus=corpus, user=None, title="Learning from your corrections", long=True)
