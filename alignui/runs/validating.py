"""Links for the gold documents from weights that never saw their gold, and how good those links are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from aligners import metrics
from aligners.methods.base import Method, Progress, within
from alignui.corpora.models import Corpus
from alignui.corpora.spans import SpanLink
from alignui.evaluation.reference import beads_of
from alignui.runs.comparing import run_setup
from alignui.runs.lessons import Folds, Lesson
from alignui.runs.models import Run, Setup
from alignui.runs.packing import unpack_links
from alignui.runs.reading import Source
from alignui.runs.resources import resources_without_gold
from alignui.runs.running import run_method

Alignments = Mapping[int, Sequence[SpanLink]]  # by document


def out_of_fold(
    corpus: Corpus, method: Method, folds: Folds, taught: Sequence[Lesson], others: Sequence[Source], progress: Progress
) -> tuple[Alignments, dict[int, float]]:
    """Each fold's links, from a model that was trained without that fold."""
    assert method.train
    resources = resources_without_gold(corpus)
    links: dict[int, list[SpanLink]] = {lesson.source.document.pk: [] for lesson in folds.lessons}
    seconds = {}
    for done, fold in enumerate(folds.rounds):
        doing = f"{method.title}: cross-validating, round {done + 1} of {len(folds.rounds)}"
        step = within(progress, done / len(folds.rounds), (done + 1) / len(folds.rounds), doing)
        examples, tested = folds.taught(fold, taught), folds.tested(fold)
        model = method.train(examples, resources, within(step, 0, 0.6)) if examples else None
        held_out = {lesson.source.document.pk for lesson in tested}
        # Half of a large corpus has words enough of its own, and the model brings those of the other half.
        rest = [each.source for each in taught if each.source.document.pk not in held_out and not folds.in_halves]
        aligned = run_method(
            [lesson.source for lesson in tested],
            method.name,
            None,
            replace(resources, model=model),
            company=[*rest, *others],
            progress=within(step, 0.6, 1),
        )
        for lesson, found, took in zip(tested, aligned.alignments, aligned.seconds, strict=True):
            links[lesson.source.document.pk] += folds.inside(lesson, found, fold)
            seconds[lesson.source.document.pk] = took
    return links, seconds


def links_of(setup: Setup, lessons: Sequence[Lesson], others: Sequence[Source], progress: Progress) -> Alignments:
    """A setup's links as of now, for the documents whose gold it never saw or that it has out-of-fold runs for."""
    run_setup(setup, [lesson.source for lesson in lessons], company=others, progress=progress)
    wanted = {lesson.source.document.pk for lesson in lessons}
    stored = Run.objects.filter(setup=setup, is_scored=True).values_list("document_id", "links")
    return {document: unpack_links(links) for document, links in stored if document in wanted}


def tally_on(lessons: Sequence[Lesson], links: Alignments) -> metrics.Tally:
    return metrics.total(
        metrics.count(each.reference.gold, beads_of(each.reference.judged(links[each.source.document.pk])))
        for each in lessons
    )
