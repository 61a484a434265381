"""Links for the gold documents from weights that never saw their gold, and how good those links are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from aligners import metrics
from aligners.errors import InputError
from aligners.methods import get_method
from aligners.methods.base import Method, Progress, within
from alignui.corpora.models import Corpus
from alignui.corpora.spans import SpanLink
from alignui.evaluation.counting import count_by_link
from alignui.runs.comparing import run_setup
from alignui.runs.lessons import Folds, Lesson, read_lessons
from alignui.runs.models import Run, Setup
from alignui.runs.packing import unpack_links
from alignui.runs.reading import Source, read_company
from alignui.runs.resources import resources_without_gold
from alignui.runs.running import run_method

Alignments = Mapping[int, Sequence[SpanLink]]  # by document
Item = TypeVar("Item")

COMPANY = 20_000  # sentences of other documents, from which each trial learns its words


class EvaluationSet(NamedTuple):
    """The gold that the scoreboard rests on, and the texts that a method is given for it."""

    lessons: list[Lesson]
    sources: list[Source]  # unreviewed ones too, in the order of Compare methods

    def by_document(self, items: Sequence[Item]) -> dict[int, Item]:
        """From an item for each source."""
        return {source.document.pk: item for source, item in zip(self.sources, items, strict=True)}


def read_evaluation_set(corpus: Corpus, method: str) -> EvaluationSet:
    needs_pivot = get_method(method).needs_pivot
    lessons = [
        each for each in read_lessons(corpus) if each.reference.gold and (each.source.bitext.pivot or not needs_pivot)
    ]
    if not any(all(bead) for lesson in lessons for bead in lesson.reference.gold):
        raise InputError("There is no reviewed gold to go by yet. Correct and accept a stretch of links first.")
    others = read_company(corpus, {lesson.source.document.pk for lesson in lessons}, COMPANY)
    sources = [
        *(lesson.source for lesson in lessons),
        *(each for each in others if each.bitext.pivot or not needs_pivot),
    ]
    return EvaluationSet(lessons, sorted(sources, key=lambda source: source.document.pk))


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
    counts = (count_by_link(each.reference, each.reference.judged(links[each.source.document.pk])) for each in lessons)
    return metrics.total(metrics.Tally(*by_link.sum(axis=0).tolist()) for by_link in counts)
