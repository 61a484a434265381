"""Put a method's proposals in the editor, in place of those that nobody has touched."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.contrib.auth.models import User
from django.template.defaultfilters import pluralize

from aligners.methods import DEFAULT, get_method
from aligners.methods.base import Progress, quietly, within
from alignui.corpora.models import Corpus
from alignui.editor.changes import Change
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, State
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


class Offered(NamedTuple):
    links: int  # that were not proposed before
    documents: int  # that have such links
    rescored: int  # documents in which only confidences changed

    def __str__(self) -> str:
        news = "No link changed."
        if self.links:
            links, documents = _counted(self.links, "new link"), _counted(self.documents, "document")
            news = f"Proposed {links} in {documents}, only where nobody had been at work."
        if self.rescored:
            documents = _counted(self.rescored, "other document" if self.links else "document")
            news += f" In {documents}, the same proposals got new confidences."
        return news


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def offer_in_background(corpus: Corpus, user: User | None, setup: Setup | None = None) -> Job:
    """By default, of the default method's version in use."""
    setup = setup or setup_for(corpus, DEFAULT, None, active_version(corpus, DEFAULT))
    return enqueue(offer_job, corpus=corpus, user=user, title=f"Proposing links by {setup}", long=True, setup=setup.pk)


def offer_job(job: Job, progress: Progress, setup: int) -> str:
    return str(propose_with(Setup.objects.get(pk=setup), job.user, progress))


def offer_proposals(setup: Setup, user: User | None = None, progress: Progress = quietly) -> int:
    """Gives the number of documents that have new links."""
    return propose_with(setup, user, progress).documents


def propose_with(setup: Setup, user: User | None, progress: Progress) -> Offered:
    """In each document, one undo takes it all back."""
    unfinished = gold_layers(setup.corpus).filter(proposals=True).select_related("document").order_by("document_id")
    layers = {layer.document_id: layer for layer in unfinished if layer.accepted_count < layer.link_count}
    make = _aligned if setup.kind == Setup.Kind.METHOD else _stored
    runs = list(make(setup, list(layers.values()), within(progress, 0, 0.7)))
    save_runs(setup, runs)
    new_links = []
    for done, run in enumerate(runs):
        progress(0.7 + 0.3 * done / len(runs), "Storing the proposals")
        if operation := offer(layers[run.document_id], run, user):
            new_links.append(_new_links(Change.unpack(operation.change)))
        else:
            run.delete()  # or it would be named among those that had a hand in the gold
    return Offered(sum(new_links), len(new_links) - new_links.count(0), new_links.count(0))


def _new_links(change: Change) -> int:
    before, after = (
        {row.sides for row in rows if row.state == State.PROPOSED} for rows in (change.before, change.after)
    )
    return len(after - before)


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
    if setup.version == active_version(corpus, setup.method):  # realignment must go on with the weights in use
        aligned.keep_statistics(setup)
    yield from aligned.runs(setup, {layer.document_id: layer.revision for layer in layers}, explained=True)
