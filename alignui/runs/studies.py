"""Closer looks at one method: tuning its parameters, its F1 round by round, and the case markers that it learns."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User

from aligners import metrics
from aligners.errors import InputError
from aligners.learning import tuning
from aligners.methods import get_method
from aligners.methods.base import Progress, quietly, within
from alignui.corpora.models import Corpus
from alignui.evaluation.cards import Scope
from alignui.evaluation.reference import beads_of
from alignui.evaluation.scores import scoreboard
from alignui.evaluation.signatures import sign
from alignui.runs.comparing import withdraw
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.lessons import Lesson, read_lessons
from alignui.runs.models import Study
from alignui.runs.reading import fingerprints
from alignui.runs.resources import resources_without_gold
from alignui.runs.running import run_method
from alignui.runs.storing import save_runs, setup_for

ROUNDS = 6
OWN_STUDIES = {"bootstrap": Study.Kind.ROUNDS, "case-marker": Study.Kind.MARKERS}

Axes = Mapping[str, Sequence[object] | None]


def tune_in_background(
    corpus: Corpus, user: User | None, method: str, axes: Axes, search: tuning.Search = "grid"
) -> Job:
    title = f"Tuning {get_method(method).title}"
    return enqueue(tune_job, corpus=corpus, user=user, title=title, long=True, method=method, axes=axes, search=search)


def tune_job(job: Job, progress: Progress, method: str, axes: Axes, search: tuning.Search) -> str:
    assert job.corpus
    found = tune(job.corpus, method, axes, search, progress).outcome
    return f"On gold that did not choose the settings, F1 went from {found['untuned']:.3f} to {found['held_out']:.3f}."


def tune(
    corpus: Corpus, method: str, axes: Axes, search: tuning.Search = "grid", progress: Progress = quietly
) -> Study:
    lessons = _reviewed(corpus, method)
    signature = _signature(corpus, methods=method, search=search, axes=",".join(axes))
    found = tuning.tune(
        [lesson.reviewed() for lesson in lessons],
        method,
        axes,
        search=search,
        resources=resources_without_gold(corpus),
        folds=[lesson.source.document.fold for lesson in lessons],
        progress=within(progress, 0, 0.85),
    )
    _enter_tuned(corpus, method, found, lessons, within(progress, 0.85, 1, "Aligning with the best settings"))
    outcome = {
        "search": search,
        "best": found.best,
        "axes": list(found.axes.items()),
        "trials": [[[trial.parameters[name] for name in found.axes], trial.tally.f1] for trial in found.trials],
        "untuned": found.untuned.f1,
        "held_out": found.held_out.f1,
        "links": found.held_out.gold,
        "p_value": found.gain.p_value,
        "in_parts": not found.choices,
    }
    return _keep(corpus, method, Study.Kind.TUNING, outcome, signature)


def _enter_tuned(
    corpus: Corpus, method: str, found: tuning.Tuning, lessons: Sequence[Lesson], progress: Progress
) -> None:
    """The best settings have seen this gold. On the scoreboard, each fold is aligned with what the others chose."""
    setup = setup_for(corpus, method, found.best)
    if not setup.parameters:
        return
    setup.is_tuned, setup.seen = True, sorted({*setup.seen, *fingerprints(lesson.source for lesson in lessons)})
    setup.save(update_fields=["is_tuned", "seen"])
    for each in corpus.setups.filter(method=method).defer("seen"):
        if each.parameters == setup.parameters:
            withdraw(each)
    sources, resources = [lesson.source for lesson in lessons], resources_without_gold(corpus)
    for done, (fold, choice) in enumerate(found.choices.items()):
        progress(done / len(found.choices), "")
        held_out = [source for source in sources if source.document.fold == fold]
        company = [source for source in sources if source.document.fold != fold]
        aligned = run_method(held_out, method, choice, resources, company=company)
        save_runs(setup, aligned.runs(setup, out_of_fold=True))


def study_in_background(corpus: Corpus, user: User | None, method: str) -> Job:
    title = get_method(method).title
    if method not in OWN_STUDIES:
        raise InputError(f"{title} has nothing more to show.")
    return enqueue(study_job, corpus=corpus, user=user, title=f"Studying {title}", long=True, method=method)


def study_job(job: Job, progress: Progress, method: str) -> None:
    assert job.corpus
    kind, lessons = OWN_STUDIES[method], _reviewed(job.corpus, method)
    signature = _signature(job.corpus, methods=method)
    outcome = _rounds(job.corpus, lessons, progress) if kind == Study.Kind.ROUNDS else _markers(job.corpus, lessons)
    _keep(job.corpus, method, kind, outcome, signature)


def _rounds(corpus: Corpus, lessons: Sequence[Lesson], progress: Progress) -> list[metrics.Tally]:
    from aligners.methods.bootstrap import each_round

    bitexts = [lesson.source.bitext for lesson in lessons]
    return [
        metrics.total(
            metrics.count(lesson.reference.gold, beads_of(lesson.reference.judged(lesson.source.spans(links))))
            for lesson, links in zip(lessons, alignments, strict=True)
        )
        for alignments in each_round(bitexts, resources_without_gold(corpus), {"rounds": ROUNDS}, progress)
    ]


def _markers(corpus: Corpus, lessons: Sequence[Lesson]) -> Sequence[object]:
    from aligners.methods.case_marker import table_of

    return table_of(corpus.langs, [lesson.example for lesson in lessons])


def _reviewed(corpus: Corpus, method: str) -> list[Lesson]:
    needs_pivot = get_method(method).needs_pivot
    lessons = [
        each for each in read_lessons(corpus) if each.reference.gold and (each.source.bitext.pivot or not needs_pivot)
    ]
    if not lessons:
        raise InputError("There is no reviewed gold to go by yet. Correct and accept a stretch of links first.")
    return lessons


def _signature(corpus: Corpus, **parts: object) -> str:
    return sign(Scope(corpus), scoreboard(Scope(corpus)).reviewed, **parts)


def _keep(corpus: Corpus, method: str, kind: Study.Kind, outcome: Any, signature: str) -> Study:
    details = {"outcome": outcome, "signature": signature}
    return corpus.studies.update_or_create(method=method, kind=kind, defaults=details)[0]
