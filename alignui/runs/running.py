"""Run a method on stored documents, and make runs of what it finds."""

import time
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from aligners.arrays import Arrays
from aligners.bitext import Bitext, Sentence
from aligners.methods import get_method
from aligners.methods.base import Progress, Resources, quietly
from aligners.running import align_corpus
from alignui.corpora.spans import SpanLink
from alignui.runs.models import Run, Setup
from alignui.runs.reading import Source, sizes
from alignui.runs.storing import new_run, save_statistics


class Aligned(NamedTuple):
    sources: Sequence[Source]
    alignments: list[list[SpanLink]]
    seconds: list[float]  # each document's share, by its size
    statistics: Arrays | None  # if it learnt any anew
    dictionary_size: int

    def runs(self, setup: Setup, gold_seen: Mapping[int, int] | None = None, **details: Any) -> list[Run]:
        """`gold_seen` has the revision, by document, of any gold that the method was given."""
        details |= {"dictionary_size": self.dictionary_size}
        seen = gold_seen or {}
        return [
            new_run(source.document, setup, links, seconds=seconds, gold_seen=seen.get(source.document.pk), **details)
            for source, links, seconds in zip(self.sources, self.alignments, self.seconds, strict=True)
        ]

    def keep_statistics(self, setup: Setup) -> None:
        """For realignment, which uses a method's usual settings."""
        if self.statistics and not setup.parameters:
            save_statistics(setup.corpus, setup.method, self.statistics, sum(sizes(setup.corpus).values()))


@cache
def warm_up(method: str, langs: tuple[str, str]) -> None:
    """So that the time on the scoreboard is that of aligning, and not of loading what the method needs."""
    if not get_method(method).needs_pivot:
        try_out(method, langs, Resources())


def try_out(method: str, langs: tuple[str, str], resources: Resources) -> None:
    sentences = [Sentence("One 1.", 0, 6), Sentence("Two 2.", 7, 13)]
    align_corpus([Bitext(sentences, sentences, langs)], method=method, resources=resources)


def run_method(
    sources: Sequence[Source],
    method: str,
    parameters: Mapping[str, object] | None,
    resources: Resources,
    *,
    company: Sequence[Source] = (),
    explain: bool = False,
    progress: Progress = quietly,
) -> Aligned:
    """Align `sources`. The method learns from their `company` too, whose links are dropped."""
    together = [*sources, *company]
    began = time.perf_counter()
    result = align_corpus(
        [source.bitext for source in together],
        method=method,
        parameters=parameters,
        resources=resources,
        explain=explain,
        progress=progress,
    )
    pace = (time.perf_counter() - began) / sum(source.size for source in together)
    alignments = [source.spans(links) for source, links in zip(sources, result.alignments, strict=False)]
    learnt = result.statistics if resources.statistics is None else None
    return Aligned(sources, alignments, [pace * source.size for source in sources], learnt, len(resources.dictionary))
