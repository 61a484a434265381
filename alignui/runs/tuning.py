"""Tune a method's parameters on a corpus's gold, and put the outcome on the scoreboard as a row of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from aligners.learning.tuning import Search, Tuning, search_parameters
from aligners.methods import get_method
from aligners.methods.base import Progress, quietly, within
from aligners.metrics import Tally
from alignui.corpora.models import FOLDS, Corpus
from alignui.corpora.spans import SpanLink
from alignui.evaluation.cards import Scope
from alignui.evaluation.counting import count_by_link
from alignui.evaluation.scores import scoreboard
from alignui.runs.comparing import run_setup, set_removed
from alignui.runs.lessons import Folds, without_copies
from alignui.runs.reading import fingerprints
from alignui.runs.resources import resources_without_gold
from alignui.runs.running import Aligned, run_method
from alignui.runs.storing import new_run, save_runs, setup_for, stored_setups, tuned_setup_for
from alignui.runs.validating import EvaluationSet, tally_on

Axes = Mapping[str, Sequence[object] | None]


class _Trials:
    """Aligns as Compare methods does, and counts as the scoreboard does, fold by fold."""

    def __init__(self, corpus: Corpus, method: str, gold: EvaluationSet) -> None:
        self.method, self.gold, self.resources = method, gold, resources_without_gold(corpus)
        self.folds = Folds(without_copies([replace(each, example=each.reviewed()) for each in gold.lessons]))

    def align(self, parameters: Mapping[str, object], progress: Progress) -> Aligned:
        return run_method(self.gold.sources, self.method, parameters, self.resources, progress=progress)

    def count(self, parameters: Mapping[str, object], progress: Progress) -> list[tuple[int, Tally]]:
        links, tallies = self.gold.by_document(self.align(parameters, progress).alignments), []
        for lesson in self.gold.lessons:
            by_link = count_by_link(lesson.reference, lesson.reference.judged(links[lesson.source.document.pk]))
            starts = sorted(source[0] for source, target in lesson.reference.gold if source and target) or [0]
            folds = np.array([self.folds.fold_at(lesson, 0, start) for start in starts])
            tallies += [
                (fold, Tally(*by_link[folds == fold].sum(axis=0).tolist())) for fold in sorted({*folds.tolist()})
            ]
        return tallies

    def out_of_fold(self, found: Tuning, progress: Progress) -> tuple[dict[int, list[SpanLink]], dict[int, float]]:
        """Each fold's links under the settings that the other folds chose, and each document's seconds."""
        links: dict[int, list[SpanLink]] = {lesson.source.document.pk: [] for lesson in self.gold.lessons}
        choices = list({tuple(choice.items()): choice for choice in found.choices.values()}.values())
        for done, choice in enumerate(choices):
            aligned = self.align(choice, within(progress, done / len(choices), (done + 1) / len(choices)))
            alignments = self.gold.by_document(aligned.alignments)
            # A link beyond all the gold can lie in a fold that has none, and that no setting was chosen for.
            folds = {fold for fold in range(FOLDS) if found.choices.get(fold, choices[0]) == choice}
            for lesson in self.gold.lessons:
                pk = lesson.source.document.pk
                links[pk] += [link for link in alignments[pk] if self.folds.fold_of(lesson, link) in folds]
        return links, self.gold.by_document(aligned.seconds)


def tune_on(
    corpus: Corpus, method: str, gold: EvaluationSet, axes: Axes, search: Search, progress: Progress = quietly
) -> dict[str, Any]:
    """The outcome, for a Study. The rows of the usual settings, and of any others that it tried, are run again, so
    that the scoreboard shows the same figures.
    """
    trials = _Trials(corpus, method, gold)
    found = search_parameters(method, axes, trials.count, search=search, progress=within(progress, 0, 0.8))
    links, seconds = trials.out_of_fold(found, within(progress, 0.8, 0.9, "Aligning with the best settings"))

    tuned = tuned_setup_for(corpus, method, found.best, fingerprints(each.source for each in gold.lessons))
    details: dict[str, Any] = {"out_of_fold": True, "dictionary_size": len(trials.resources.dictionary)}
    documents = [lesson.source.document for lesson in gold.lessons]
    save_runs(tuned, [new_run(each, tuned, links[each.pk], seconds=seconds[each.pk], **details) for each in documents])
    usual = setup_for(corpus, method)
    set_removed([usual, tuned], False)
    scored = set(corpus.setups.filter(runs__is_scored=True, is_removed=False, is_tuned=False).only("pk").distinct())
    own = stored_setups(corpus, get_method(method), [trial.parameters for trial in found.trials])
    rows = list(dict.fromkeys([usual, tuned, *(each for each in own if each in scored)]))
    for done, setup in enumerate(rows):
        step = within(progress, 0.9 + 0.1 * done / len(rows), 0.9 + 0.1 * (done + 1) / len(rows), f"Running {setup}")
        run_setup(setup, gold.sources, progress=step)

    board = scoreboard(Scope(corpus))
    before, after = board.entry(usual.pk), board.entry(tuned.pk)
    gain = after.against(before) if before and after else None
    return {
        "search": search,
        "best": found.best,
        "axes": list(found.axes.items()),
        "trials": [[[trial.parameters[name] for name in found.axes], trial.tally.f1] for trial in found.trials],
        "untuned": found.untuned.f1,
        "held_out": tally_on(gold.lessons, links).f1,
        "links": found.untuned.gold,
        "p_value": gain.p_value if gain else 1.0,
        "in_parts": trials.folds.in_parts,
        "setups": {"untuned": usual.pk, "held_out": tuned.pk},
    }
