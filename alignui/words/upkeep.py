"""When the index is brought up to date, and when the word aligner learns again."""

from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, F, Q, Sum

from aligners.version import VERSION
from alignui.corpora.access import require
from alignui.corpora.models import Corpus, Role
from alignui.editor.changes import Change
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, Operation
from alignui.runs.aligning import learn_in_background
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.words.edits import ImportWords, LinkWords
from alignui.words.models import WordModel

JOB = "alignui.words.indexing.index_words"
SMALL_CORPUS = 2_000  # links: learning again takes about as long as catching up
LARGE_CORPUS = 20_000
LINKS_A_CORRECTION = 500  # one correction for so many links is worth learning again
VERDICTS_AT_A_TIME = 20  # in a large corpus
FEWEST_CORRECTIONS = 10  # for which learning starts while a person is still editing


class Standing(NamedTuple):
    link_count: int
    documents_behind: int
    due_to_learn: bool
    learnt_at: datetime | None
    edition: int

    @property
    def behind(self) -> bool:
        return bool(self.documents_behind or self.due_to_learn)


def standing_of(corpus: Corpus) -> Standing:
    current = Q(indexed__revision=F("revision"))
    counts = gold_layers(corpus).aggregate(
        links=Sum("link_count", default=0), all=Count("pk"), current=Count("pk", filter=current)
    )
    size, behind = counts["links"], counts["all"] - counts["current"]
    model = WordModel.objects.defer("learnt").filter(corpus=corpus).first() or WordModel()
    due = (
        (size > 0 and model.release != VERSION)
        or model.corrections > size / LINKS_A_CORRECTION
        or abs(size - model.link_count) > (0 if size < SMALL_CORPUS else model.link_count / 5)
        or (behind > 0 and size < SMALL_CORPUS)
    )
    return Standing(size, behind, due, model.learnt_at, model.edition)


@transaction.atomic
def update_index(corpus: Corpus, user: User | None, *, relearn: bool = False) -> Job | None:
    """Start the job, unless it is under way already or there is nothing for it to do."""
    from alignui.words.indexing import index_words

    # The lock makes sure of one job at a time.
    model, _ = WordModel.objects.select_for_update().defer("learnt").get_or_create(corpus=corpus)
    if relearn:
        WordModel.objects.filter(pk=model.pk).update(link_count=0)
    if job := corpus.jobs.filter(function=JOB, state__in=Job.ACTIVE).first():
        return job
    standing = standing_of(corpus)
    if not standing.behind:
        return None
    long = standing.link_count > LARGE_CORPUS and (standing.due_to_learn or standing.documents_behind > 20)
    return enqueue(index_words, corpus=corpus, user=user, title="Updating the words", long=long)


def update_for(corpus: Corpus, user: User, *, relearn: bool) -> Job | None:
    """Any member may bring the index up to date, since that changes nobody's work."""
    require(corpus, Role.ANNOTATOR if relearn else Role.VIEWER)
    return update_index(corpus, user, relearn=relearn)


def last_job(corpus: Corpus) -> Job | None:
    return corpus.jobs.filter(function=JOB).order_by("pk").last()


def _count_corrections(corpus: Corpus, count: int) -> int:
    """How many there are that the word aligner has not learnt from."""
    model, _ = WordModel.objects.defer("learnt").get_or_create(corpus=corpus)
    WordModel.objects.filter(pk=model.pk).update(corrections=F("corrections") + count)
    return model.corrections + count


def after_verdict(corpus: Corpus) -> None:
    """A new run reads the dictionary itself, but realignment knows it only through the stored statistics."""
    count = _count_corrections(corpus, 1)
    if standing_of(corpus).link_count <= LARGE_CORPUS or count % VERDICTS_AT_A_TIME == 0:
        learn_in_background(corpus, None)


def after_new_stem(corpus: Corpus) -> None:
    """The index is filed by stem, so it is due to be made again, even if that is under way already."""
    _count_corrections(corpus, standing_of(corpus).link_count // LINKS_A_CORRECTION + 1)


def after_edit(layer: Layer, operation: Operation, change: Change, **others: Any) -> None:
    if layer.is_gold and operation.kind in (LinkWords.kind, ImportWords.kind):
        corpus = layer.document.corpus
        accepted = sum(row.words["state"] == "accepted" for row in change.after)
        if accepted and _count_corrections(corpus, accepted) >= FEWEST_CORRECTIONS and standing_of(corpus).due_to_learn:
            update_index(corpus, operation.user)
