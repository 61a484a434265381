"""The scoreboard: every setup's counts on the reviewed gold of a corpus or a document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import Count, Exists, OuterRef, Q

from aligners import metrics
from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from aligners.metrics import MEASURES, RESAMPLES, Comparison, Interval, Measure, Tally
from aligners.version import VERSION
from alignui.editor.models import How, Layer
from alignui.evaluation.audits import settle
from alignui.evaluation.cards import Cards, Scope, Scored, read_cards
from alignui.evaluation.counting import COUNTS, unpack_blocks
from alignui.evaluation.models import RunCard
from alignui.evaluation.signatures import digest_of, sign
from alignui.runs.models import Run, Setup

ENOUGH_GOLD = 100  # links; on fewer, one mistake moves F1 by more than a hundredth
_FEW_DOCUMENTS = 20
SIGNIFICANT = 0.05


def tally_of(counts: np.ndarray) -> Tally:
    return Tally(*counts.tolist())


@dataclass
class Entry:
    """One setup, on the documents for which it has a run that never saw their gold."""

    board: "Scoreboard"
    setup: Setup
    runs: list[Scored]

    @cached_property
    def counts(self) -> np.ndarray:
        """A COUNTS for each run."""
        return np.frombuffer(b"".join([run.counts for run in self.runs]), COUNTS)

    @cached_property
    def documents(self) -> list[int]:
        return [run.document for run in self.runs]

    @cached_property
    def tallies(self) -> np.ndarray:
        return self.counts["measures"][:, MEASURES.index(self.board.measure)]

    @cached_property
    def tally(self) -> Tally:
        return tally_of(self.tallies.sum(axis=0))

    @cached_property
    def interval(self) -> Interval | None:
        return metrics.interval(self._all_units) if len(self._all_units) > 1 else None

    @property
    def label(self) -> str:
        return self.setup.label

    @property
    def caveats(self) -> str:
        """What must stand beside its figures, wherever they are shown."""
        return self.caveats_on(len(self.runs))

    def caveats_on(self, documents: int) -> str:
        partly = [f"{documents:,} of {len(self.board.reviewed):,} documents"] * (documents < len(self.board.reviewed))
        return ", ".join(["out-of-fold"] * self.out_of_fold + partly)

    @property
    def full_label(self) -> str:
        return f"{self.label} ({self.caveats})" if self.caveats else self.label

    @property
    def complete(self) -> bool:
        return len(self.runs) == len(self.board.reviewed)

    @property
    def seconds(self) -> float | None:
        times = [run.seconds for run in self.runs if run.seconds is not None]
        return sum(times) if times else None

    @cached_property
    def out_of_fold(self) -> bool:
        return any(run.out_of_fold for run in self.runs)

    @cached_property
    def signature(self) -> str:
        notes = {f"dictionary={run.dictionary_size}" for run in self.runs if run.dictionary_size}
        notes |= {f"alignui={run.release}" for run in self.runs if run.release != VERSION}
        notes |= {"out-of-fold"} if self.out_of_fold else set()
        notes |= set() if self.complete else {f"documents={len(self.runs)}/{len(self.board.reviewed)}"}
        return self.setup.signature + (f"[{','.join(sorted(notes))}]" if notes else "")

    def units(self, documents: Sequence[int]) -> list[Tally]:
        """What is resampled: these of its documents, with any that holds much of their gold cut into blocks."""
        return self._all_units if len(documents) == len(self.runs) else self._units(documents)

    @cached_property
    def _all_units(self) -> list[Tally]:
        return self._units(self.documents)

    def _units(self, documents: Sequence[int]) -> list[Tally]:
        wanted = np.flatnonzero(np.isin(self.documents, documents))
        links = self.counts["measures"][wanted, MEASURES.index("strict"), Tally._fields.index("gold")]
        size = metrics.block_size_for(int(links.sum()))
        units = list(map(Tally._make, self.tallies[wanted[links <= size]].tolist()))
        if long := [self.runs[place] for place in wanted[links > size]]:
            for packed in filter(None, self.stored("blocks", long)):  # a run may be replaced meanwhile
                units += unpack_blocks(packed, self.board.measure, size)
        return units

    def stored(self, field: str, runs: Sequence[Scored] | None = None) -> list[bytes]:
        """One of the larger parts of each run's card."""
        found = self.board.stored(field, self.setup)
        return [bytes(found.get(run.run, b"")) for run in (self.runs if runs is None else runs)]

    def against(self, other: "Entry") -> Comparison | None:
        """The paired test, on the documents that both have."""
        shared = sorted({*self.documents} & {*other.documents})
        mine, theirs = self.units(shared), other.units(shared)
        return metrics.compare(mine, theirs) if len(mine) == len(theirs) > 1 else None


class Scoreboard:
    def __init__(self, scope: Scope, cards: Cards, measure: Measure) -> None:
        self.scope, self.measure, self.waiting = scope, measure, cards.waiting
        self.golds = list(cards.golds.values())
        self.reviewed = [gold for gold in self.golds if gold.reviewed or gold.one_sided]
        setups = scope.corpus.setups.select_related("version").defer("seen", "version__model", "version__trained_on")
        self.setups = {setup.pk: setup for setup in setups.order_by("pk")}
        self._stored: dict[tuple[str, int | None], dict[int, bytes]] = {}
        runs = defaultdict(list)
        for run in cards.runs:
            runs[run.setup].append(run)
        entries = [Entry(self, setup, runs[pk]) for pk, setup in self.setups.items() if pk in runs]
        # A score on some of the documents cannot be ranked against one on all of them.
        self.all_entries = sorted(entries, key=lambda entry: (not entry.complete, -entry.tally.f1))

    @cached_property
    def entries(self) -> list[Entry]:
        """Best first, without trained versions that are neither in use nor the latest."""
        versions = [setup.version for setup in self.setups.values() if setup.version]
        latest = {version.method: version for version in sorted(versions, key=lambda version: version.number)}
        shown = [None, *latest.values(), *[version for version in versions if version.is_active]]
        return [entry for entry in self.all_entries if entry.setup.version in shown]

    def stored(self, field: str, setup: Setup) -> dict[int, bytes]:
        """By run. Of a few documents, every setup's is read at once."""
        key = field, setup.pk if len(self.reviewed) >= _FEW_DOCUMENTS else None
        if key not in self._stored:
            runs = self.scope.runs().filter(**({"setup": setup} if key[1] else {}))
            self._stored[key] = dict(RunCard.objects.filter(run__in=runs).values_list("run_id", field))
        return self._stored[key]

    def entry(self, setup_id: object) -> Entry | None:
        return next((entry for entry in self.all_entries if str(entry.setup.pk) == str(setup_id)), None)

    @cached_property
    def gold(self) -> dict[str, int]:
        """How much gold there is, and of what kinds."""
        names = "links", "accepted", "reviewed", "audited", "one_sided", "in_bulk", "picked"
        return {name: sum(getattr(gold, name) for gold in self.golds) for name in names}

    @property
    def too_little(self) -> bool:
        return self.gold["reviewed"] < ENOUGH_GOLD

    @cached_property
    def prefilled(self) -> list[tuple[str, float]]:
        """The methods whose proposals people corrected into this gold, each with its share of it."""
        links: Counter[str] = Counter()
        aided = _aided_links(self.scope)
        for gold in self.reviewed:
            if gold.prefilled_by in self.setups:
                links[self.setups[gold.prefilled_by].label] += min(gold.reviewed, aided.get(gold.layer, gold.reviewed))
        return [(label, count / self.gold["reviewed"]) for label, count in links.most_common() if count]

    @cached_property
    def offered_later(self) -> list[str]:
        """Other methods whose proposals were put into the reviewed documents."""
        runs = Run.objects.filter(document__corpus=self.scope.corpus, is_scored=False, gold_seen__isnull=False)
        reviewed, first = {gold.document for gold in self.reviewed}, {gold.prefilled_by for gold in self.reviewed}
        offered = {setup for document, setup in runs.values_list("document_id", "setup_id") if document in reviewed}
        return [setup.label for pk, setup in self.setups.items() if pk in offered - first]

    def signature(self, entries: Sequence[Entry] | None = None) -> str:
        entries = self.entries if entries is None else entries
        runs = digest_of([[run.run for run in entry.runs] for entry in entries])
        methods = ";".join(entry.signature for entry in entries)
        return sign(self.scope, self.reviewed, measure=self.measure, resamples=RESAMPLES, runs=runs, methods=methods)


def _aided_links(scope: Scope) -> dict[int, int]:
    """By gold layer, where people aligned with no proposals: its scorable links that did not come from them."""
    personal = Layer.objects.filter(document=OuterRef("document"), is_gold=False)
    unaided = scope.layers().filter(Exists(personal), ~Exists(personal.filter(proposals=True)))
    own = Q(links__how__in=(How.SINGLY, How.READ, How.AUDIT), links__source_count__gt=0, links__target_count__gt=0)
    return dict(unaided.values_list("pk").annotate(own=Count("links", filter=own)))


def scoreboard(
    scope: Scope, measure: str = "strict", *, patience: float | None = None, progress: Progress = quietly
) -> Scoreboard:
    """Up to date, unless `patience` seconds were not enough: then `waiting` says how many documents are left."""
    if measure not in MEASURES:
        raise InputError(f"There is no measure “{measure}”. Choose from: {', '.join(MEASURES)}.")
    settle(scope.corpus)
    return Scoreboard(scope, read_cards(scope, patience=patience, progress=progress), measure)
