"""What the best few methods say of a document, and where they disagree. It scores nothing, so the editor can ask."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

import numpy as np
from django.db.models import QuerySet

from aligners.methods import MODULES
from aligners.metrics import Tally
from alignui.corpora.models import Document
from alignui.corpora.spans import Span, SpanLink
from alignui.evaluation.counting import COUNTS
from alignui.evaluation.models import RunCard
from alignui.prepared import prepared
from alignui.runs.models import Run, Setup
from alignui.runs.packing import unpack_links

BEST = 3
LEAST_GOLD = 50  # links; with fewer, the order of the table of methods is the better guide
FAR_BEHIND = 0.15  # a third method this far below the best would dispute good links all day


class Opinions:
    def __init__(self, labels: Sequence[str], alignments: Sequence[Sequence[SpanLink]]) -> None:
        self.labels = labels
        self._holders = [
            [sorted((span, number) for number, link in enumerate(links) for span in link[:2][side]) for side in (0, 1)]
            for links in alignments
        ]
        self._alignments = alignments
        said = [{link[:2] for link in links if link.source and link.target} for links in alignments]
        contested = set.union(*said) - set.intersection(*said) if said else set()
        self.disputed: list[list[Span]] = [
            sorted({span for link in contested for span in link[side]}) for side in (0, 1)
        ]

    def about(self, side: int, offset: int) -> list[tuple[str, SpanLink]]:
        """Each method's link for the sentence that holds this character."""
        found = []
        for label, links, holders in zip(self.labels, self._alignments, self._holders, strict=True):
            place = bisect_right(holders[side], offset, key=lambda holder: holder[0][0]) - 1
            if place >= 0 and offset < holders[side][place][0][1]:
                found.append((label, links[holders[side][place][1]]))
        return found


@prepared
def _runs(document_id: int) -> QuerySet:
    runs = Run.objects.filter(document=document_id, is_scored=True, setup__is_removed=False)
    return runs.exclude(setup__kind=Setup.Kind.VOTE).values_list("pk", "setup_id", "created_at")


def opinions_on(document: Document) -> Opinions:
    """`labels` has fewer than two methods until they have been compared."""
    return _opinions(document.corpus_id, tuple(sorted(map(tuple, _runs(document.pk)))))


@lru_cache(maxsize=64)  # a document for each person of a large team
def _opinions(corpus_id: int, runs: tuple[tuple[int, int, datetime], ...]) -> Opinions:
    run_of = {setup: run for run, setup, _ in runs}
    if len(run_of) < 2:
        return Opinions([], [])
    best = _best(corpus_id, list(Setup.objects.filter(pk__in=run_of).defer("seen")))
    links = dict(Run.objects.filter(pk__in=[run_of[setup.pk] for setup in best]).values_list("setup_id", "links"))
    best = [setup for setup in best if setup.pk in links]
    return Opinions([setup.label for setup in best], [unpack_links(links[setup.pk]) for setup in best])


def _best(corpus_id: int, setups: list[Setup]) -> list[Setup]:
    """One setup of each of the best methods, by the scores as they were last worked out."""
    cards = defaultdict(list)
    scored = RunCard.objects.filter(run__setup__corpus=corpus_id, run__is_scored=True, run__document__deleted_at=None)
    for setup_id, counts in scored.values_list("run__setup_id", "counts"):
        cards[setup_id].append(counts)
    tallies = {
        pk: Tally(*np.frombuffer(b"".join(each), COUNTS)["measures"][:, 0].sum(axis=0)) for pk, each in cards.items()
    }
    f1 = defaultdict(float, {pk: tally.f1 for pk, tally in tallies.items() if tally.gold >= LEAST_GOLD})
    order = {name: place for place, name in enumerate(MODULES)}
    firsts: dict[str, Setup] = {}
    for setup in sorted(setups, key=lambda setup: (-f1[setup.pk], order.get(setup.method, len(order)), -setup.pk)):
        firsts.setdefault(setup.method or setup.title, setup)
    best = list(firsts.values())[:BEST]
    return best[:2] + [setup for setup in best[2:] if f1[best[0].pk] - f1[setup.pk] < FAR_BEHIND]
