"""Run methods to be scored. They get the texts as first split, and nothing that was learnt from those texts' gold."""

from collections.abc import Iterable, Mapping, Sequence

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef

from aligners.errors import InputError
from aligners.methods import all_methods, get_method
from aligners.methods.base import Method, Progress, quietly, within
from alignui.corpora.models import Corpus, Side, Text
from alignui.evaluation.cards import Scope, read_cards
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.models import Run, Setup
from alignui.runs.reading import Source, read_sources
from alignui.runs.resources import active_version, resources_without_gold
from alignui.runs.running import run_method, warm_up
from alignui.runs.storing import save_runs, seen_by, setup_for

NO_PIVOT = "It needs a third language’s version of a document. Give one when you add or revise the document."


def obstacles(corpus: Corpus) -> dict[str, str]:
    """For each method, why it cannot run on this corpus; empty if it can."""
    pivot = Text.objects.filter(document__corpus=corpus, document__deleted_at=None, side=Side.PIVOT).exists()
    return {each.name: each.missing() or (NO_PIVOT if each.needs_pivot and not pivot else "") for each in all_methods()}


def methods_in_use(corpus: Corpus) -> set[str]:
    scored = Run.objects.filter(setup=OuterRef("pk"), is_scored=True)
    setups = corpus.setups.filter(Exists(scored), kind=Setup.Kind.METHOD, is_removed=False)
    return set(setups.values_list("method", flat=True))


def usual_methods(corpus: Corpus) -> list[Method]:
    """A sensible few, and any that were run here before. One that needs an extra is slow, and waits to be asked."""
    used, blocked = methods_in_use(corpus), obstacles(corpus)
    return [
        each
        for each in all_methods()
        if not blocked[each.name] and (each.name in used or (each.featured and not each.needs_extra))
    ]


def check_runnable(corpus: Corpus, methods: Iterable[Method]) -> None:
    blocked = obstacles(corpus)
    for method in methods:
        if blocked[method.name]:
            raise InputError(f"{method.title} cannot run. {blocked[method.name]}")
    if not corpus.live_documents().exists():
        raise InputError("This corpus has no documents to align yet.")


def compare_in_background(
    corpus: Corpus, user: User | None, methods: Sequence[str] = (), parameters: Mapping[str, object] | None = None
) -> Job:
    """With no `methods`, the usual ones. `parameters` go with a single method."""
    chosen = [get_method(name) for name in methods] or usual_methods(corpus)
    check_runnable(corpus, chosen)
    return enqueue(
        compare_job,
        corpus=corpus,
        user=user,
        title=f"Running {chosen[0].title}" if len(chosen) == 1 else f"Comparing {len(chosen)} methods",
        long=True,
        methods=[method.name for method in chosen],
        parameters=chosen[0].settings(parameters) if parameters is not None and len(chosen) == 1 else None,
    )


def compare_job(job: Job, progress: Progress, methods: list[str], parameters: dict[str, object] | None) -> str | None:
    assert job.corpus
    return " ".join(compare_methods(job.corpus, methods, parameters, progress)) or None


def compare_methods(
    corpus: Corpus, methods: Sequence[str], parameters: Mapping[str, object] | None = None, progress: Progress = quietly
) -> list[str]:
    """Run and score each method, as shipped and as lately trained. Says what could not be run, unless nothing
    could. Without `parameters`, whatever settings were tried before are run again too.
    """
    sources = read_sources(corpus, list(corpus.live_documents().order_by("pk")))
    setups = [setup for method in methods for setup in _setups(corpus, method, parameters)]
    complaints, notes = [], []
    for done, setup in enumerate(setups):
        step = within(progress, 0.9 * done / len(setups), 0.9 * (done + 1) / len(setups), f"Running {setup.label}")
        step(0, "")
        try:
            run_setup(setup, sources, progress=step)
        except InputError as error:
            complaints.append(f"{setup.label} could not run. {error}")
            continue
        set_removed([setup], False)
        seen = set() if setup.version or setup.is_tuned else seen_by(setup)
        if parameters is not None and (tuned_on := sum(source.is_among(seen) for source in sources)):
            notes.append(
                f"{setup.label} is not scored on the {tuned_on:,} document{'s' * (tuned_on > 1)} whose gold chose "
                "those settings. The row marked “tuned” has their out-of-fold score."
            )
    if complaints and len(complaints) == len(setups):
        raise InputError(" ".join(complaints))
    read_cards(Scope(corpus), progress=within(progress, 0.9, 1))
    return complaints + notes


def _setups(corpus: Corpus, method: str, parameters: Mapping[str, object] | None) -> list[Setup]:
    latest = corpus.versions.filter(method=method).defer("model").order_by("number").last()
    versions = [None, active_version(corpus, method), latest if parameters is None else None]
    setups = [setup_for(corpus, method, parameters, each) for each in dict.fromkeys(versions)]
    if parameters is None:
        tried = corpus.setups.filter(method=method, kind=Setup.Kind.METHOD, version=None, runs__is_scored=True)
        setups += tried.filter(is_removed=False).exclude(pk=setups[0].pk).distinct()
    return setups


def run_setup(
    setup: Setup, sources: Sequence[Source], *, company: Sequence[Source] = (), progress: Progress = quietly
) -> list[Run]:
    """Documents that the setup was trained or tuned on keep their out-of-fold runs, and only lend their words."""
    if get_method(setup.method).needs_pivot:
        sources, company = ([each for each in group if each.bitext.pivot] for group in (sources, company))
    seen = seen_by(setup)
    company = [*(source for source in sources if source.is_among(seen)), *company]
    sources = [source for source in sources if not source.is_among(seen)]
    if not sources:
        return []
    warm_up(setup.method, setup.corpus.langs)
    resources = resources_without_gold(setup.corpus, setup.version)
    aligned = run_method(sources, setup.method, setup.parameters, resources, company=company, progress=progress)
    runs = aligned.runs(setup)
    save_runs(setup, runs)
    return runs


def set_removed(setups: Iterable[Setup], is_removed: bool) -> None:
    """Take setups off the scoreboard, or put them back. Their links are kept, since not all can be made again."""
    Setup.objects.filter(pk__in=[setup.pk for setup in setups]).update(is_removed=is_removed)


def withdraw(setup: Setup) -> None:
    """Delete a setup's runs. What it saw stays on record, and so do the runs that the editor offered."""
    Run.objects.filter(setup=setup, explanations=None).only("pk").delete()
    setup.runs.update(is_scored=False)
