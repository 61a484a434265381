"""Put a method's proposals in the editor, in place of those that nobody has touched."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.contrib.auth.models import User

from aligners.methods import DEFAULT, get_method
from aligners.methods.base import Progress, quietly, within
from alignui.corpora.models import Corpus
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer
from alignui.editor.operations import offer
from alignui.runs.aligning import MOST_COMPANY
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.lessons import read_current
from alignui.runs.models import Run, Setup
from alignui.runs.reading import Source, read_company, read_sources
from alignui.runs.resources import active_version, model_of, resources_for
from alignui.runs.running import run_method
from alignui.runs.storing import new_run, save_runs, setup_for


def offer_in_background(corpus: Corpus, user: User | None, setup: Setup | None = None) -> Job:
    """By default, of the default method's version in use."""
    setup = setup or setup_for(corpus, DEFAULT, None, active_version(corpus, DEFAULT))
    return enqueue(offer_job, corpus=corpus, user=user, title=f"Proposing links by {setup}", long=True, setup=setup.pk)


def offer_job(job: Job, progress: Progress, setup: int) -> str:
    changed = offer_proposals(Setup.objects.get(pk=setup), job.user, progress)
    if not changed:
        return "There was nothing new to propose."
    return f"There are new proposals in {changed:,} document{'s' * (changed > 1)}, only where nobody had been at work."


def offer_proposals(setup: Setup, user: User | None = None, progress: Progress = quietly) -> int:
    """Gives the number of documents that changed. In each, one undo takes it all back."""
    unfinished = gold_layers(setup.corpus).filter(proposals=True).select_related("document").order_by("document_id")
    layers = {layer.document_id: layer for layer in unfinished if layer.accepted_count < layer.link_count}
    make = _aligned if setup.kind == Setup.Kind.METHOD else _stored
    runs = list(make(setup, list(layers.values()), within(progress, 0, 0.7)))
    save_runs(setup, runs)
    changed = 0
    for done, run in enumerate(runs):
        progress(0.7 + 0.3 * done / len(runs), "Storing the proposals")
        changed += offer(layers[run.document_id], run, user) is not None
    return changed


def _stored(setup: Setup, layers: Sequence[Layer], progress: Progress) -> Iterator[Run]:
    """A vote or an outside aligner cannot be asked again, so its links are offered as they stand."""
    for done, layer in enumerate(layers):
        progress(done / len(layers), "Reading its links")
        if run := setup.runs.filter(document=layer.document_id, is_scored=True).first():
            yield new_run(layer.document, setup, run.span_links(), explained=True, gold_seen=layer.revision)


def _aligned(setup: Setup, layers: Sequence[Layer], progress: Progress) -> Iterator[Run]:
    """The method gets the sentences as people have left them, and keeps every link that they have spoken of."""
    corpus, by_document = setup.corpus, {layer.document_id: layer for layer in layers}
    sources: list[Source] = []
    needs_pivot = get_method(setup.method).needs_pivot
    for source in read_sources(corpus, [layer.document for layer in layers]):
        progress(0.2 * len(sources) / len(layers), "Reading the documents")
        current = read_current(by_document[source.document.pk], source)
        fixed = [bead for bead, link in current.links if not link.row().free]
        if source.bitext.pivot or not needs_pivot:
            sources.append(
                Source(source.document, replace(current.bitext, fixed=fixed, rejected=set(current.rejected)))
            )
    if not sources:
        return
    resources = replace(resources_for(corpus, setup.method), statistics=None, model=model_of(setup.version))
    company = [] if needs_pivot else read_company(corpus, by_document, MOST_COMPANY)
    aligned = run_method(
        sources,
        setup.method,
        setup.parameters,
        resources,
        company=company,
        explain=True,
        progress=within(progress, 0.2, 1),
    )
    aligned.keep_statistics(setup)
    yield from aligned.runs(setup, {layer.document_id: layer.revision for layer in layers}, explained=True)
