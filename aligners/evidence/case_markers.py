"""Case suffixes, postpositions and prepositions, and which of them correspond in two languages."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from aligners.bitext import Example, Link
from aligners.evidence.shared_words import two_way_odds
from aligners.evidence.terms import Terms
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.markers import bearer, case_marker
from aligners.search.cells import Corners
from aligners.search.documents import Documents
from aligners.words.model1 import train_model1

SHIPPED = Path(__file__).with_name("data") / "case-markers.json"
UNMARKED = "no marker"
ENDING = 5  # in code points
MIN_COUNT = 0.5
SMOOTHING = 5  # so that a marker seen a few times says little

Counts = dict[str, dict[str, float]]  # how often each marker is answered by each of the other language's


class Correspondence(NamedTuple):
    source: str
    target: str
    share: float  # of the source marker's uses
    uses: float


def markers_of(documents: Documents) -> Terms:
    """Analysing words is slow, and long ones that end alike are marked alike, so the first stands for the rest."""
    first_met: dict[str, str] = {}
    both_analysed = all(lang in LANGUAGES for lang in documents.langs)  # else the other side could not answer in kind

    def marker(word: str, lang: str) -> str:
        alike = word if len(word) <= ENDING + 1 or word.isascii() else first_met.setdefault(word[-ENDING:], word)
        found = case_marker(alike, lang) or UNMARKED
        return f"{found} ({kind})" if both_analysed and (kind := bearer(alike, lang)) else found

    return Terms.of(documents).keyed(marker)


def count_correspondences(examples: Sequence[Example]) -> tuple[Counts, Counts]:
    """From source to target and back, by IBM Model 1 over the markers in gold links."""
    documents = Documents([example.bitext for example in examples])
    markers = markers_of(documents)
    sides = markers.linked(Link(*bead) for bead in documents.joined(example.gold for example in examples))
    names, found = markers.vocabulary.words, []
    for given, made in (sides, sides[::-1]):
        table = train_model1(given, made, iterations=30, null=0).pruned(min_count=MIN_COUNT)
        counts: Counts = {}
        for source, target, count in zip(table.source, table.target, table.count.tolist(), strict=True):
            counts.setdefault(names[source], {})[names[target]] = round(count, 1)
        found.append(counts)
    return found[0], found[1]


def correspondences(counts: Counts, at_least: float = 0.05) -> list[Correspondence]:
    """A table to show: the commonest markers first, each with what answers it, likeliest first."""
    totals = Counter({source: sum(row.values()) for source, row in counts.items() if UNMARKED not in source})
    return [
        Correspondence(source, target, count / total, count)
        for source, total in totals.most_common()
        for target, count in Counter(counts[source]).most_common()
        if count >= at_least * total
    ]


def shipped_counts(langs: tuple[str, str]) -> tuple[Counts, Counts]:
    """Empty for a language whose markers are not known."""
    return _shipped().get("-".join(langs), {}), _shipped().get("-".join(langs[::-1]), {})


@cache
def _shipped() -> dict[str, Counts]:
    return json.loads(SHIPPED.read_text("utf-8"))


def added(parts: Iterable[tuple[Counts, float]]) -> Counts:
    """The weighted sum."""
    total: Counts = {}
    for counts, weight in parts:
        for source, row in counts.items():
            sums = total.setdefault(source, {})
            sums.update({target: sums.get(target, 0) + weight * count for target, count in row.items()})
    return total


def marker_odds(corners: Corners, markers: Terms, counts: tuple[Counts, Counts], noise: float = 0.2) -> np.ndarray:
    """For every bead, the log odds that each side's markers were made by the other's."""
    return two_way_odds(corners, markers, (_table(markers, counts[0]), _table(markers, counts[1])), noise)


def _table(markers: Terms, counts: Counts) -> csr_array:
    table, numbers = np.zeros((markers.size, markers.size), np.float32), markers.vocabulary.ids
    for source in counts.keys() & numbers.keys():
        total = sum(counts[source].values()) + SMOOTHING
        for target in counts[source].keys() & numbers.keys():
            table[numbers[source], numbers[target]] = counts[source][target] / total
    return csr_array(table)
