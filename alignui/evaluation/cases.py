"""The links behind a number: each with the gold beside what was predicted."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from aligners.metrics import AnyBead
from alignui.editor.models import Layer
from alignui.editor.rows import SIDES
from alignui.evaluation.passages import Passages, Shown, Sides, editor_url
from alignui.evaluation.reference import Prediction, Reference, beads_of, read_references
from alignui.evaluation.selections import Selection, alone
from alignui.runs.models import Run
from alignui.runs.packing import unpack_links


class Case(NamedTuple):
    title: str  # of its document
    url: str
    columns: list[tuple[str, list[Shown]]]  # the gold, and then each method


class ByDocument:
    """A lazy list of cases, for a paginator: a slice reads only the documents that it falls in."""

    def __init__(self, sizes: Iterable[tuple[int, int]], hidden: Collection[int]) -> None:
        self.sizes = [(document, size) for document, size in sizes if size and document not in hidden]

    def __len__(self) -> int:
        return sum(size for _, size in self.sizes)

    def __getitem__(self, wanted: slice) -> list[Case]:
        cases, passed = [], 0
        for document, size in self.sizes:
            if passed + size > wanted.start and passed < wanted.stop:
                cases += self._read(document, slice(max(wanted.start - passed, 0), min(wanted.stop - passed, size)))
            passed += size
        return cases

    def _read(self, document: int, wanted: slice) -> list[Case]:
        raise NotImplementedError


Judged = tuple[Layer, Reference, list[list[Prediction]]]
Reader = Callable[[int, tuple[int, ...]], Judged]


def gold_layer_of(document: int) -> Layer:
    return Layer.objects.select_related("document").get(document=document, is_gold=True)


def read_judged(document: int, setups: tuple[int, ...]) -> Judged:
    """A document's gold, and each setup's links that touch it."""
    layer = gold_layer_of(document)
    reference = read_references([layer])[layer.pk]
    stored = dict(Run.objects.filter(document=document, is_scored=True, setup__in=setups).values_list("setup", "links"))
    return layer, reference, [reference.judged(unpack_links(stored[setup])) for setup in setups]


class Cases(ByDocument):
    def __init__(self, selection: Selection, hidden: Collection[int] = (), reader: Reader = read_judged) -> None:
        super().__init__(zip(selection.entry.documents, selection.counts(), strict=True), hidden)
        self.selection, self.read_judged = selection, reader

    def _read(self, document: int, wanted: slice) -> list[Case]:
        entries = [entry for entry in (self.selection.entry, self.selection.other) if entry]
        layer, reference, runs = self.read_judged(document, tuple(entry.setup.pk for entry in entries))
        gold, known = _Index(reference.gold), set(reference.gold) | alone(reference.gold)
        indexes = [_Index(beads_of(run)) for run in runs]

        found = []
        for focus in self.selection.pick(reference.gold, runs)[wanted]:
            said = [[run[place] for place in index.touching([focus])] for run, index in zip(runs, indexes, strict=True)]
            near = gold.touching([focus, *(bead for links in said for bead in beads_of(links))])
            found.append((focus, [_spans(reference, reference.gold[place]) for place in near], said))
        needed = [
            link for _, golds, said in found for link in (*golds, *(each.spans[:2] for run in said for each in run))
        ]
        passages = Passages(layer, needed)

        def shown(link: Prediction) -> Shown:
            right = (link[:2] in known) if link.source and link.target else alone([link[:2]]) <= known
            return passages.show(link.spans[:2], "right" if right else "wrong", link.confidence)

        return [
            Case(
                layer.document.title,
                editor_url(layer.pk, _spans(reference, focus)),
                [
                    ("Gold", [passages.show(link) for link in golds]),
                    *((entry.label, list(map(shown, links))) for entry, links in zip(entries, said, strict=True)),
                ],
            )
            for focus, golds, said in found
        ]


class _Index:
    """Which links hold each sentence."""

    def __init__(self, beads: Iterable[AnyBead]) -> None:
        self.holders = defaultdict(list)
        for place, bead in enumerate(beads):
            for side in SIDES:
                for member in bead[side]:
                    self.holders[side, int(member)].append(place)

    def touching(self, beads: Iterable[AnyBead]) -> list[int]:
        points = [(side, int(member)) for bead in beads for side in SIDES for member in bead[side]]
        return sorted({place for point in points for place in self.holders.get(point, ())})


def _spans(reference: Reference, bead: AnyBead) -> Sides:
    return [
        [reference.sides[side].spans[reference.sides[side].number(member)] for member in bead[side]] for side in SIDES
    ]
