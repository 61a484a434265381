"""Train a method on the corpus's gold, and put it to use only if cross-validation says that it is no worse."""

import time
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User

from aligners.errors import InputError
from aligners.methods import DEFAULT, all_methods, get_method
from aligners.methods.base import Method, Progress, quietly, within
from alignui.corpora.models import Corpus
from alignui.evaluation.cards import Scope, read_cards
from alignui.runs.comparing import methods_in_use, run_setup, withdraw
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.lessons import Folds, Lesson, read_lessons, without_copies
from alignui.runs.models import Version
from alignui.runs.reading import Source, fingerprints, read_company
from alignui.runs.resources import active_version, resources_without_gold
from alignui.runs.schedule import note_retraining
from alignui.runs.storing import new_run, save_runs, setup_for
from alignui.runs.validating import COMPANY, links_of, out_of_fold, tally_on
from alignui.runs.versions import activate, add_version

LEAST_GOLD = 20  # reviewed links
MOST_GOLD = 20_000  # links to train on
SCORED_VERSIONS = 3  # older ones keep their figures and can be used again, but are not rescored after every edit


def trainable_methods() -> list[Method]:
    return [method for method in all_methods() if method.train and not method.missing()]


def usual_trainees(corpus: Corpus) -> list[str]:
    """The default method, and any other that learns and has been run here."""
    used = {DEFAULT, *methods_in_use(corpus)}
    return [each.name for each in trainable_methods() if each.name in used and not each.needs_extra]


def retrain_in_background(corpus: Corpus, user: User | None, methods: Sequence[str] = ()) -> Job:
    names = [_trainable(name).name for name in methods or usual_trainees(corpus)]
    return enqueue(retrain_job, corpus=corpus, user=user, title="Retraining", long=True, methods=names)


def retrain_job(job: Job, progress: Progress, methods: list[str]) -> str:
    assert job.corpus
    return " ".join(
        f"The new {get_method(version.method).title} "
        + ("is now in use." if version.is_active else "did worse in its test, so it was not put to use.")
        for version in retrain(job.corpus, methods, user=job.user, progress=progress)
    )


def retrain_by_itself(job: Job, progress: Progress) -> None:
    """Nobody asked, so nobody is told that it is too early, or that links accepted in bulk teach nothing."""
    assert job.corpus
    golds = read_cards(Scope(job.corpus), progress=within(progress, 0, 0.05)).golds.values()
    last = job.corpus.versions.filter(method=DEFAULT).order_by("number").values_list("link_count", flat=True).last()
    reviewed, picked = sum(gold.reviewed for gold in golds), sum(gold.picked for gold in golds)
    if reviewed >= LEAST_GOLD and reviewed + picked != last:
        retrain(job.corpus, progress=within(progress, 0.05, 1))


def retrain(
    corpus: Corpus, methods: Sequence[str] = (), *, user: User | None = None, progress: Progress = quietly
) -> list[Version]:
    """A new version of each method, trained from its shipped weights on this corpus's gold alone."""
    chosen = [_trainable(name) for name in methods or usual_trainees(corpus)]
    progress(0, "Reading the gold")
    lessons = without_copies(read_lessons(corpus))
    reviewed = sum(all(bead) for lesson in lessons for bead in lesson.reference.gold)
    if reviewed < LEAST_GOLD:
        raise InputError(
            f"Retraining needs at least {LEAST_GOLD} links accepted in a row, one by one or as read, to test the "
            f"result on. This corpus has {reviewed}."
        )
    note_retraining(corpus)
    others = read_company(corpus, {lesson.source.document.pk for lesson in lessons}, COMPANY)
    versions = [
        _retrain(
            corpus, method, lessons, others, user, within(progress, done / len(chosen), (done + 0.95) / len(chosen))
        )
        for done, method in enumerate(chosen)
    ]
    read_cards(Scope(corpus), progress=within(progress, 0.98, 1))
    return versions


def verdict(version: Version) -> str:
    title = get_method(version.method).title
    rival = f"version {version.rival_number}" if version.rival_number else "the shipped weights"
    new, old = (f"{f1:.{version.digits}f}" for f1 in (version.f1, version.rival_f1))
    outcome = "It is now in use." if version.is_active else "That is worse, so it was not put to use."
    return (
        f"{title}, version {version.number}: out-of-fold F1 {new}, against {old} for {rival}, "
        f"on {version.tested_links:,} links. {outcome}"
    )


def _trainable(name: str) -> Method:
    method = get_method(name)
    if not method.train:
        learners = ", ".join(each.name for each in trainable_methods())
        raise InputError(f"{method.title} does not learn from gold. These do: {learners}.")
    if advice := method.missing():
        raise InputError(advice)
    return method


def _retrain(
    corpus: Corpus,
    method: Method,
    lessons: Sequence[Lesson],
    others: Sequence[Source],
    user: User | None,
    progress: Progress,
) -> Version:
    assert method.train
    folds, taught = Folds(lessons), _latest(lessons)
    links, seconds = out_of_fold(corpus, method, folds, taught, others, within(progress, 0, 0.7))

    began, step = time.perf_counter(), within(progress, 0.7, 0.85, f"{method.title}: training on all the gold")
    model = method.train([lesson.example for lesson in taught], resources_without_gold(corpus), step)
    training_time = time.perf_counter() - began

    step = within(progress, 0.85, 1, f"{method.title}: testing the weights in use")
    active = active_version(corpus, method.name)
    rival = shipped = links_of(setup_for(corpus, method.name), lessons, others, step)
    if active:
        rival = links_of(setup_for(corpus, method.name, None, active), lessons, others, step)
    tested = [lesson for lesson in lessons if lesson.source.document.pk in rival]
    if not tally_on(tested, rival).gold:  # an imported version that has seen all of this gold cannot be tested
        active, rival, tested = None, shipped, list(lessons)

    new, old = tally_on(tested, links), tally_on(tested, rival)
    version = add_version(
        corpus,
        method.name,
        model,
        seen=fingerprints(lesson.source for lesson in taught),
        document_count=len(taught),
        link_count=sum(lesson.size for lesson in taught),
        rejected_count=sum(len(lesson.example.wrong) for lesson in taught),
        trained_on={lesson.source.document.pk: lesson.layer.revision for lesson in taught},
        f1=new.f1,
        rival_f1=old.f1,
        shipped_f1=tally_on(tested, shipped).f1,
        rival_number=active.number if active else 0,
        tested_links=new.gold,
        tested_in_parts=folds.in_parts,
        seconds=training_time,
        created_by=user,
    )
    setup = setup_for(corpus, method.name, None, version)
    documents = [lesson.source.document for lesson in lessons]
    details: dict[str, Any] = {"out_of_fold": True, "dictionary_size": len(resources_without_gold(corpus).dictionary)}
    save_runs(setup, [new_run(each, setup, links[each.pk], seconds=seconds[each.pk], **details) for each in documents])
    if new.f1 >= old.f1:
        activate(corpus, method.name, version)
    earlier = corpus.setups.filter(method=method.name, version__number__lte=version.number - SCORED_VERSIONS)
    for each in earlier.filter(version__is_active=False).defer("seen"):
        withdraw(each)
    # So that it has a score on the documents that are reviewed next.
    run_setup(setup, others, company=[] if folds.in_halves else [lesson.source for lesson in lessons])
    return version


def _latest(lessons: Sequence[Lesson]) -> list[Lesson]:
    """The documents last worked on, until there is all the gold that training can use."""
    chosen, links = [], 0
    for lesson in sorted(lessons, key=lambda lesson: lesson.layer.changed_at, reverse=True):
        if links < MOST_GOLD:
            chosen.append(lesson)
            links += lesson.size
    return sorted(chosen, key=lambda lesson: lesson.source.document.pk)
