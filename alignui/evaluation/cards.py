"""Keep each document's counts up to date, so that a page after an edit scores only the document that was edited."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Count, QuerySet
from django.urls import reverse

from aligners.methods.base import Progress, quietly
from aligners.version import VERSION
from alignui.corpora.models import Corpus, Document
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, Link, Operation, State
from alignui.evaluation.counting import Counted, count_run
from alignui.evaluation.models import AuditItem, GoldCard, RunCard
from alignui.evaluation.reference import Reference, read_references
from alignui.runs.models import Run
from alignui.runs.packing import unpack_links

_LINKS_A_BATCH = 2_000
_LAYERS_A_BATCH = 50
_GOLD_FIELDS = ("reviewed", "audited", "one_sided", "in_bulk", "picked")


@dataclass(frozen=True)
class Scope:
    """What is being scored: a corpus, or one of its documents."""

    corpus: Corpus
    document: Document | None = None

    def layers(self) -> QuerySet[Layer]:
        layers = gold_layers(self.corpus)
        return layers.filter(document=self.document) if self.document else layers

    def runs(self) -> QuerySet[Run]:
        runs = Run.objects.filter(document__corpus=self.corpus, document__deleted_at=None, is_scored=True)
        runs = runs.filter(setup__is_removed=False)
        return runs.filter(document=self.document) if self.document else runs

    def url(self, page: str, /, **query: object) -> str:
        """The address of one of its pages of scores."""
        name = f"document_{page}".removesuffix("_scores") if self.document else page
        given = {key: str(value) for key, value in query.items() if value not in (None, "", "strict")}
        return reverse(f"evaluation:{name}", args=[(self.document or self.corpus).pk], query=given)


class Gold(NamedTuple):
    document: int
    layer: int
    revision: int
    links: int
    accepted: int
    prefilled_by: int | None  # a setup
    stamp: str
    reviewed: int = 0
    audited: int = 0
    one_sided: int = 0
    in_bulk: int = 0
    picked: int = 0


class Scored(NamedTuple):
    run: int
    document: int
    setup: int
    seconds: float | None
    out_of_fold: bool
    dictionary_size: int
    release: str
    stamp: str | None
    counts: bytes


class Cards(NamedTuple):
    golds: dict[int, Gold]  # by document
    runs: list[Scored]  # of the documents with reviewed gold, in their order
    waiting: int  # documents that there was no time to score


def read_cards(scope: Scope, *, patience: float | None = None, progress: Progress = quietly) -> Cards:
    """Score whatever has changed, for at most about `patience` seconds. What was done is kept."""
    began = time.monotonic()
    golds, stale = _read_golds(scope)
    fields = "pk", "document_id", "setup_id", *Scored._fields[3:-2], "card__stamp", "card__counts"
    runs = {row[0]: Scored(*row) for row in scope.runs().values_list(*fields)}
    owed = defaultdict(list)
    for run in runs.values():
        gold = golds.get(run.document)
        if gold and gold.stamp != run.stamp and (gold.reviewed or gold.one_sided or gold.document in stale):
            owed[run.document].append(run.run)

    waiting = [golds[document] for document in sorted(stale | owed.keys())]
    total = len(waiting)
    while waiting and (patience is None or len(waiting) == total or time.monotonic() - began < patience):
        progress(1 - len(waiting) / total, "Scoring against the gold")
        batch = [waiting.pop()]
        while waiting and len(batch) < _LAYERS_A_BATCH and sum(gold.links for gold in batch) < _LINKS_A_BATCH:
            batch.append(waiting.pop())
        gold_cards, run_cards = _score(batch, owed)
        for gold, card in zip(batch, gold_cards, strict=True):
            golds[gold.document] = gold._replace(**{name: getattr(card, name) for name in _GOLD_FIELDS})
        for each in run_cards:
            runs[each.run_id] = runs[each.run_id]._replace(stamp=each.stamp, counts=bytes(each.counts))

    scored = {gold.document: gold.stamp for gold in golds.values() if gold.reviewed or gold.one_sided}
    current = [run for run in runs.values() if scored.get(run.document, "") == run.stamp]
    return Cards(golds, sorted(current, key=lambda run: run.document), len(waiting))


def _read_golds(scope: Scope) -> tuple[dict[int, Gold], set[int]]:
    """Every gold layer, and the documents whose cards are out of date."""
    settled = AuditItem.scored().filter(audit__corpus=scope.corpus)
    sampled = dict(settled.values_list("layer_id").annotate(Count("pk")))
    kept = GoldCard.objects.filter(layer__in=scope.layers()).values_list("layer_id", "stamp", *_GOLD_FIELDS)
    cards = {card[:2]: card[2:] for card in kept}
    fields = "document_id", "pk", "revision", "link_count", "accepted_count", "started_from__setup", "document__status"
    golds, stale = {}, set()
    for *values, status in scope.layers().order_by("document_id").values_list(*fields):
        document, layer, revision, _, accepted, _ = values
        stamp = f"{VERSION} {layer} {revision} {status} {sampled.get(layer, 0)}"
        golds[document] = Gold(*values, stamp, *cards.get((layer, stamp), ()))  # type: ignore[call-arg]
        if accepted and (layer, stamp) not in cards:
            stale.add(document)
    return golds, stale


def _score(batch: Sequence[Gold], owed: dict[int, list[int]]) -> tuple[list[GoldCard], list[RunCard]]:
    layers = [Layer(pk=gold.layer) for gold in batch]
    references, days = read_references(layers), _days(layers)
    gold_cards = [_gold_card(gold, references[gold.layer], days[gold.layer]) for gold in batch]
    golds = {gold.document: gold for gold in batch if references[gold.layer].gold}
    runs = Run.objects.filter(pk__in=[run for document in golds for run in owed[document]])
    run_cards = []
    for run, document, links in runs.values_list("pk", "document_id", "links"):
        counted = count_run(references[golds[document].layer], unpack_links(links))
        run_cards.append(RunCard(run_id=run, stamp=golds[document].stamp, **counted._asdict()))
    # A run or a document may be deleted meanwhile, and then there is nothing to keep.
    with suppress(IntegrityError), transaction.atomic():
        gold_fields, run_fields = ["stamp", "days", *_GOLD_FIELDS], ["stamp", *Counted._fields]
        GoldCard.objects.bulk_create(gold_cards, update_conflicts=True, unique_fields=["pk"], update_fields=gold_fields)
        RunCard.objects.bulk_create(run_cards, update_conflicts=True, unique_fields=["pk"], update_fields=run_fields)
    return gold_cards, run_cards


def _gold_card(gold: Gold, reference: Reference, days: Counter[str]) -> GoldCard:
    reviewed = sum(map(all, reference.gold))
    return GoldCard(
        layer_id=gold.layer,
        stamp=gold.stamp,
        reviewed=reviewed,
        audited=len(reference.accepted["audited"]),
        one_sided=len(reference.gold) - reviewed,
        in_bulk=len(reference.accepted["in_bulk"]),
        picked=len(reference.accepted["picked"]),
        days=days,
    )


def days_of(layers: Sequence[Layer]) -> dict[tuple[int, int], str]:
    """By layer and link version. A link dates from the operation that made it so, or else from its document."""
    made = Layer.objects.filter(pk__in=[each.pk for each in layers]).values_list("pk", "document__created_at")
    operations = Operation.objects.filter(layer__in=layers).values_list("layer_id", "number", "at")
    times = {(pk, 0): at for pk, at in made} | {(layer, number): at for layer, number, at in operations}
    return {key: at.date().isoformat() for key, at in times.items()}


def _days(layers: Sequence[Layer]) -> dict[int, Counter[str]]:
    dates = days_of(layers)
    days: dict[int, Counter[str]] = defaultdict(Counter)
    accepted = Link.objects.filter(layer__in=layers, state=State.ACCEPTED)
    for layer, version, links in accepted.values_list("layer_id", "version").annotate(Count("pk")):
        if day := dates.get((layer, version)):
            days[layer][day] += links
    return days
