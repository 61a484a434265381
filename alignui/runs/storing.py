"""Keep setups, their runs and what was learnt on the way."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from django.db import transaction

from aligners.arrays import Arrays, pack
from aligners.methods import get_method
from aligners.methods.base import Method
from aligners.version import VERSION
from alignui.corpora.models import Corpus, Document
from alignui.corpora.spans import SpanLink
from alignui.runs.models import Run, Setup, Statistics, Version
from alignui.runs.packing import pack_explanations, pack_links

_RUNS_A_TRANSACTION = 100


def setup_for(
    corpus: Corpus, method: str, parameters: Mapping[str, object] | None = None, version: Version | None = None
) -> Setup:
    chosen = get_method(method)
    changed = _changed(chosen, parameters or {})
    title = f"{chosen.title}, version {version.number}" if version else chosen.title
    details: dict[str, Any] = {"method": method, "title": title, "parameters": changed, "version": version}
    return named_setup(corpus, [method, changed, version and version.number], **details)


def tuned_setup_for(corpus: Corpus, method: str, parameters: Mapping[str, object], seen: Iterable[str]) -> Setup:
    """It is apart from any that a person ran with the same parameters, since its links are out-of-fold."""
    chosen = get_method(method)
    changed = _changed(chosen, parameters)
    details: dict[str, Any] = {"method": method, "title": chosen.title, "parameters": changed, "is_tuned": True}
    setup = named_setup(corpus, ["tuned", method, changed], **details)
    setup.seen = sorted({*setup.seen, *seen})
    setup.save(update_fields=["seen"])
    return setup


def stored_setups(corpus: Corpus, method: Method, settings: Iterable[Mapping[str, object]]) -> list[Setup]:
    """Those with the shipped weights and any of these settings, whether a person or tuning chose them."""
    wanted = [_changed(method, parameters) for parameters in settings]
    setups = corpus.setups.filter(method=method.name, kind=Setup.Kind.METHOD, version=None).defer("seen")
    return [setup for setup in setups.order_by("pk") if setup.parameters in wanted]


def _changed(method: Method, parameters: Mapping[str, object]) -> dict[str, Any]:
    defaults = method.settings({})
    return {name: value for name, value in method.settings(parameters).items() if value != defaults[name]}


def seen_by(setup: Setup) -> set[str]:
    """Fingerprints of the texts whose gold trained its weights or chose its parameters.

    The usual parameters owe nothing to tuning, and nor do those that a person ran before tuning came upon them.
    """
    kin = Setup.objects.filter(corpus=setup.corpus_id, method=setup.method, kind=Setup.Kind.METHOD)
    earlier = kin.filter(is_tuned=True, pk__lte=setup.pk) if setup.parameters or setup.is_tuned else []
    tuned = [each for each in earlier if each.parameters == setup.parameters]
    trained = kin.filter(version=setup.version_id) if setup.version_id else []
    return {mark for each in (*tuned, *trained) for mark in each.seen}


def named_setup(corpus: Corpus, identity: object, **details: Any) -> Setup:
    key = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
    return Setup.objects.get_or_create(corpus=corpus, key=key, defaults=details)[0]


def new_run(
    document: Document, setup: Setup, links: Sequence[SpanLink], *, explained: bool = False, **details: Any
) -> Run:
    """A run for `save_runs`. One that saw its document's gold is never scored."""
    return Run(
        document=document,
        setup=setup,
        links=pack_links(links),
        explanations=pack_explanations(links) if explained else None,
        is_scored=details.get("gold_seen") is None,
        release=VERSION,
        **details,
    )


def save_runs(setup: Setup, runs: Sequence[Run]) -> None:
    """Each takes the place of the setup's earlier run, which is kept only if the editor offered it."""
    waiting = iter(runs)
    while batch := list(islice(waiting, _RUNS_A_TRANSACTION)):
        with transaction.atomic():
            earlier = Run.objects.filter(setup=setup, document__in=[run.document_id for run in batch if run.is_scored])
            earlier.filter(explanations=None).only("pk").delete()
            earlier.update(is_scored=False)
            Run.objects.bulk_create(batch)


def save_statistics(corpus: Corpus, method: str, arrays: Arrays, sentence_count: int) -> None:
    packed = pack(arrays)
    with transaction.atomic():
        corpus.statistics.filter(method=method).delete()
        Statistics.objects.create(corpus=corpus, method=method, arrays=packed, sentence_count=sentence_count)
