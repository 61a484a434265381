"""A vote among stored runs. None of them saw the gold that it is scored on, so neither does the vote."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import QuerySet

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly, within
from aligners.methods.vote import agreed
from alignui.corpora.models import Corpus
from alignui.corpora.spans import SpanLink
from alignui.evaluation.cards import Scope, read_cards
from alignui.runs.comparing import set_removed
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.models import Setup
from alignui.runs.packing import unpack_links
from alignui.runs.storing import named_setup, new_run, save_runs


def voters(corpus: Corpus) -> QuerySet[Setup]:
    scored = corpus.setups.filter(runs__is_scored=True, runs__document__deleted_at=None, is_removed=False)
    return scored.exclude(kind=Setup.Kind.VOTE).defer("seen").distinct().order_by("pk")


def vote_in_background(corpus: Corpus, user: User | None, setups: Sequence[Setup], least: int) -> Job:
    """Keep the links that at least `least` of the setups have."""
    if len(setups) < 2:
        raise InputError("A vote needs two or more methods.")
    if not 1 <= least <= len(setups):
        raise InputError(f"With {len(setups)} methods, between 1 and {len(setups)} must agree, not {least}.")
    chosen = [setup.pk for setup in setups]
    return enqueue(
        vote_job, corpus=corpus, user=user, title="Counting the votes", long=True, setups=chosen, least=least
    )


def vote_job(job: Job, progress: Progress, setups: list[int], least: int) -> None:
    assert job.corpus
    vote(job.corpus, list(job.corpus.setups.filter(pk__in=setups).order_by("pk")), least, progress)


def vote(corpus: Corpus, setups: Sequence[Setup], least: int, progress: Progress = quietly) -> Setup:
    ids = [setup.pk for setup in setups]
    title = f"Vote: {least} of {' + '.join(setup.label for setup in setups)}"[:300]
    # Known by its title, not by its voters' ids, which an archive changes.
    details = {"kind": Setup.Kind.VOTE, "method": "vote", "title": title}
    result = corpus.setups.filter(**details).first() or named_setup(corpus, ["vote", title], **details)
    documents, runs = list(corpus.live_documents()), []
    for done, document in enumerate(documents):
        progress(0.7 * done / len(documents), "Counting the votes")
        votes = list(document.runs.filter(setup__in=ids, is_scored=True).defer("explanations").order_by("setup_id"))
        if len(votes) == len(ids):
            links = agreed([unpack_links(run.links) for run in votes], (least - 0.5) / len(ids))
            spans = [SpanLink._make((*link[:3], (), ())) for link in links]
            times = [run.seconds for run in votes if run.seconds is not None]
            seconds = sum(times) if len(times) == len(votes) else None  # another aligner's time is not known
            runs.append(
                new_run(document, result, spans, seconds=seconds, out_of_fold=any(run.out_of_fold for run in votes))
            )
    if not runs:
        raise InputError("No document has been aligned by all of those methods. Press Compare methods first.")
    save_runs(result, runs)
    set_removed([result], False)
    read_cards(Scope(corpus), progress=within(progress, 0.7, 1))
    return result
