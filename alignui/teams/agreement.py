"""How far people who aligned the same documents independently agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from aligners import metrics
from alignui.corpora.access import Person
from alignui.corpora.models import Document
from alignui.editor.access import layers_of
from alignui.editor.models import How, Layer
from alignui.teams.comparing import compare
from alignui.teams.independent import independent_layers


class Counts(NamedTuple):
    """Of two people in one document, over the passages that both have finished."""

    document: Document
    links: metrics.Tally
    boundaries: metrics.Boundaries
    differences: int
    unfinished: int  # passages that only one of them has finished
    in_bulk: int  # identical links that neither of them looked at

    @property
    def kappa(self) -> float | None:
        return metrics.kappa([self.boundaries])


class Agreement(NamedTuple):
    people: tuple[User, User]
    documents: Sequence[Counts]

    @property
    def links(self) -> metrics.Tally:
        return metrics.total(each.links for each in self.documents)

    @property
    def kappa(self) -> float | None:
        return metrics.kappa(each.boundaries for each in self.documents)

    @property
    def differences(self) -> int:
        return sum(each.differences for each in self.documents)

    @property
    def unfinished(self) -> int:
        return sum(each.unfinished for each in self.documents)

    @property
    def in_bulk(self) -> int:
        return sum(each.in_bulk for each in self.documents)


def visible_layers(user: Person) -> QuerySet[Layer]:
    """The independent layers that this person may see. Agreement would give the others away."""
    visible = independent_layers().filter(pk__in=layers_of(user).values("pk"))
    return visible.select_related("owner", "document").order_by("document_id", "owner_id")


def agreements(layers: Iterable[Layer]) -> list[Agreement]:
    """One for each two people who have a document in common."""
    by_document: dict[int, list[Layer]] = defaultdict(list)
    for layer in layers:
        by_document[layer.document_id].append(layer)
    found: dict[tuple, list[Counts]] = defaultdict(list)
    for group in by_document.values():
        for first, second in combinations(group, 2):
            stamp = [(layer.revision, layer.changed_at) for layer in (first, second)]
            found[first.owner, second.owner].append(Counts(first.document, *_count(first, second, tuple(stamp))))
    return [Agreement(people, documents) for people, documents in found.items()]


@lru_cache(maxsize=5000)
def _count(first: Layer, second: Layer, stamp: tuple) -> tuple[metrics.Tally, metrics.Boundaries, int, int, int]:
    every = compare([first, second]).passages
    finished = [passage for passage in every if passage.finished]
    beads = [[each.bead for passage in finished for each in passage.versions[person]] for person in (0, 1)]
    return (
        metrics.count(beads[0], beads[1]),
        metrics.count_boundaries(beads[0], beads[1]),
        sum(not passage.agreed for passage in finished),
        len(every) - len(finished),
        sum(each.agreed and each.how == How.BULK and all(each.versions[0][0].bead) for each in finished),
    )
