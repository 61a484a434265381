"""Closer looks at one method: tuning its parameters, its F1 round by round, and the case markers that it learns."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User

from aligners import metrics
from aligners.errors import InputError
from aligners.learning.tuning import Search, values_to_try
from aligners.methods import get_method
from aligners.methods.base import Progress, quietly
from alignui.corpora.models import Corpus
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import Scoreboard, scoreboard
from alignui.evaluation.signatures import sign
from alignui.runs.comparing import check_runnable
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.lessons import Lesson, without_copies
from alignui.runs.models import Study
from alignui.runs.resources import resources_without_gold
from alignui.runs.tuning import Axes, tune_on
from alignui.runs.validating import EvaluationSet, read_evaluation_set, tally_on

ROUNDS = 6
OWN_STUDIES = {"bootstrap": Study.Kind.ROUNDS, "case-marker": Study.Kind.MARKERS}


def tune_in_background(corpus: Corpus, user: User | None, method: str, axes: Axes, search: Search = "grid") -> Job:
    chosen = get_method(method)
    check_runnable(corpus, [chosen])
    values_to_try(chosen, axes, search)  # to refuse too large a grid at once
    title = f"Tuning {chosen.title}"
    return enqueue(tune_job, corpus=corpus, user=user, title=title, long=True, method=method, axes=axes, search=search)


def tune_job(job: Job, progress: Progress, method: str, axes: Axes, search: Search) -> str:
    assert job.corpus
    found = tune(job.corpus, method, axes, search, progress).outcome
    return (
        f"On gold that did not choose the settings, F1 is {found['held_out']:.3f} tuned and {found['untuned']:.3f} "
        "with the usual ones. Each has its row in the scores."
    )


def tune(corpus: Corpus, method: str, axes: Axes, search: Search = "grid", progress: Progress = quietly) -> Study:
    signature = _signature(corpus, methods=method, search=search, axes=",".join(axes))
    outcome = tune_on(corpus, method, read_evaluation_set(corpus, method), axes, search, progress)
    return _keep(corpus, method, Study.Kind.TUNING, outcome, signature)


def study_in_background(corpus: Corpus, user: User | None, method: str) -> Job:
    title = get_method(method).title
    if method not in OWN_STUDIES:
        raise InputError(f"{title} has nothing more to show.")
    return enqueue(study_job, corpus=corpus, user=user, title=f"Studying {title}", long=True, method=method)


def study_job(job: Job, progress: Progress, method: str) -> None:
    assert job.corpus
    corpus, kind, signature = job.corpus, OWN_STUDIES[method], _signature(job.corpus, methods=method)
    gold = read_evaluation_set(corpus, method)
    outcome = _rounds(corpus, gold, progress) if kind == Study.Kind.ROUNDS else _markers(corpus, gold.lessons)
    _keep(corpus, method, kind, outcome, signature)


def _rounds(corpus: Corpus, gold: EvaluationSet, progress: Progress) -> list[metrics.Tally]:
    from aligners.methods.bootstrap import each_round

    bitexts, tallies = [source.bitext for source in gold.sources], []
    for alignments in each_round(bitexts, resources_without_gold(corpus), {"rounds": ROUNDS}, progress):
        spans = [source.spans(links) for source, links in zip(gold.sources, alignments, strict=True)]
        tallies.append(tally_on(gold.lessons, gold.by_document(spans)))
    return tallies


def _markers(corpus: Corpus, lessons: Sequence[Lesson]) -> Sequence[object]:
    from aligners.methods.case_marker import table_of

    return table_of(corpus.langs, [lesson.example for lesson in without_copies(lessons)])


def is_current(study: Study, board: Scoreboard) -> bool:
    """Whether it rests on today's gold and, if it is a tuning, on the runs that the scoreboard shows."""
    if board.waiting or not study.signature.startswith(f"{sign(board.scope, board.reviewed)}|"):
        return False
    if study.kind != Study.Kind.TUNING:
        return True
    entries = {name: board.entry(setup) for name, setup in study.outcome.get("setups", {}).items()}
    return bool(entries) and all(not each or each.tally.f1 == study.outcome[name] for name, each in entries.items())


def _signature(corpus: Corpus, **parts: object) -> str:
    return sign(Scope(corpus), scoreboard(Scope(corpus)).reviewed, **parts)


def _keep(corpus: Corpus, method: str, kind: Study.Kind, outcome: Any, signature: str) -> Study:
    details = {"outcome": outcome, "signature": signature}
    return corpus.studies.update_or_create(method=method, kind=kind, defaults=details)[0]
