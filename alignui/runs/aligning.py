"""Align documents for people to work on, with everything that the corpus has learnt."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import IntegrityError

from aligners.methods import DEFAULT
from aligners.methods.base import Progress, quietly, within
from alignui.corpora.models import Corpus, Document
from alignui.editor.layers import start_layer
from alignui.editor.models import Layer
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.models import Run
from alignui.runs.reading import read_company, read_sources, sizes
from alignui.runs.resources import active_version, resources_for, resources_without_gold
from alignui.runs.running import run_method
from alignui.runs.storing import save_runs, save_statistics, seen_by, setup_for

# All in sentences of both sides.
SMALL_CORPUS = 2_000  # learning from all of it again takes a moment
MOST_COMPANY = 100_000
LONG_JOB = 60_000
GROWTH = 1.5  # stored statistics are learnt again once the corpus is this many times as large


def align_in_background(corpus: Corpus, documents: Iterable[Document], user: User | None) -> Job:
    documents = list(documents)
    size = sizes(corpus)
    return enqueue(
        align_job,
        corpus=corpus,
        user=user,
        title=f"Aligning “{documents[0]}”" if len(documents) == 1 else f"Aligning {len(documents):,} documents",
        long=sum(size.get(document.pk, 0) for document in documents) > LONG_JOB,
        documents=[document.pk for document in documents],
    )


def is_aligning(corpus: Corpus) -> bool:
    return corpus.jobs.filter(state__in=Job.ACTIVE, function__endswith=align_job.__name__).exists()


def align_job(job: Job, progress: Progress, documents: list[int]) -> None:
    corpus, wanted = job.corpus, set(documents)
    assert corpus
    align_documents(corpus, [each for each in corpus.live_documents() if each.pk in wanted], progress=progress)
    if 0 < GROWTH * _learnt_from(corpus, DEFAULT) < min(sum(sizes(corpus).values()), GROWTH * MOST_COMPANY):
        learn_in_background(corpus, job.user)


def align_documents(
    corpus: Corpus,
    documents: Sequence[Document],
    *,
    method: str = DEFAULT,
    parameters: Mapping[str, object] | None = None,
    progress: Progress = quietly,
) -> list[Run]:
    """Store a run for each document, and start from it the gold layer of each that has none."""
    if not (sources := read_sources(corpus, documents)):
        return []
    version = active_version(corpus, method)
    setup = setup_for(corpus, method, parameters, version)
    resources, company = resources_for(corpus, method), []
    # A little more text teaches a large corpus nothing new, and need not wait for all of it to be read.
    if _learnt_from(corpus, method) < max(SMALL_CORPUS, 2 * sum(source.size for source in sources)):
        resources = replace(resources, statistics=None)
        company = read_company(corpus, {document.pk for document in documents}, MOST_COMPANY)
    aligned = run_method(
        sources, method, parameters, resources, company=company, explain=True, progress=within(progress, 0, 0.8)
    )
    aligned.keep_statistics(setup)
    known = seen_by(setup)
    seen = {source.document.pk: 0 for source in sources if source.is_among(known)}
    if resources.statistics or resources.model or resources != resources_without_gold(corpus):
        with_gold = Layer.objects.filter(document__corpus=corpus, is_gold=True, accepted_count__gt=0)
        seen.update(with_gold.values_list("document", "revision"))
    runs = aligned.runs(setup, seen, explained=True)
    save_runs(setup, runs)
    for done, (run, links) in enumerate(zip(runs, aligned.alignments, strict=True)):
        progress(0.8 + 0.2 * done / len(runs), "Storing the links")
        if not Layer.objects.filter(document=run.document, is_gold=True).exists():
            with suppress(IntegrityError):  # someone started it by hand this very moment
                start_layer(run.document, links, run=run)
    return runs


def learn_in_background(corpus: Corpus, user: User | None) -> Job:
    return enqueue(learn_job, corpus=corpus, user=user, title="Learning from the whole corpus", long=True)


def learn_job(job: Job, progress: Progress) -> None:
    assert job.corpus
    learn_statistics(job.corpus, progress)


def learn_statistics(corpus: Corpus, progress: Progress = quietly) -> None:
    resources = replace(resources_for(corpus), statistics=None)
    if company := read_company(corpus, (), MOST_COMPANY):
        statistics = run_method([], DEFAULT, None, resources, company=company, progress=progress).statistics
        if statistics:
            save_statistics(corpus, DEFAULT, statistics, sum(sizes(corpus).values()))


def _learnt_from(corpus: Corpus, method: str) -> int:
    return corpus.statistics.filter(method=method).values_list("sentence_count", flat=True).first() or 0
