"""A document's reviewed gold, and any run's links put into its terms.

A sentence of the gold layer is named by the offset at which it starts. A run may have been made before a sentence was
cut or joined, so its spans are matched by the characters that they cover. Where a link holds only a part of a
sentence, the part's name is a fraction above the sentence's: it is a different member, but of the same sentence.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aligners.metrics import AnyBead, Measure
from alignui.corpora.spans import Span, SpanLink
from alignui.editor.gold import accepted_spans
from alignui.editor.models import How, Layer, Link, Sentence, State
from alignui.editor.rows import SIDES
from alignui.evaluation.models import AuditItem


class Prediction(NamedTuple):
    source: tuple[float, ...]
    target: tuple[float, ...]
    confidence: float | None
    spans: SpanLink


class Sentences:
    """One side of a layer, without what was marked as not text."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans = sorted(span for span in spans if span[0] < span[1])
        self.whole = set(self.spans)
        self.starts = [start for start, _ in self.spans]
        self.ends = [end for _, end in self.spans]

    def number(self, member: float) -> int:
        return bisect_right(self.starts, member) - 1

    def under(self, span: Span) -> Sequence[Span]:
        return self.spans[bisect_right(self.ends, span[0]) : bisect_left(self.starts, span[1])]

    def members(self, links: Sequence[Sequence[Span]]) -> list[tuple[float, ...]]:
        """For each link's spans on this side, the sentences and parts of sentences that they cover."""
        odd = [span for spans in links for span in spans if span not in self.whole]
        shares = Counter(sentence for span in odd for sentence in self.under(span))
        return [
            tuple([start for start, _ in spans]) if self.whole.issuperset(spans) else self._covered(spans, shares)
            for spans in links
        ]

    def _covered(self, spans: Sequence[Span], shares: Counter[Span]) -> tuple[float, ...]:
        parts = defaultdict(list)
        for span in sorted(spans):
            for sentence in self.under(span):
                parts[sentence].append(span)
        return tuple(
            start
            if held[0][0] <= start and held[-1][1] >= end and len(held) >= shares[start, end]
            else start + (max(held[0][0] - start, 0) + 1) / (end - start + 2)
            for (start, end), held in parts.items()
        )


@dataclass
class Reference:
    sides: tuple[Sentences, Sentences]
    gold: list[AnyBead]  # those with no counterpart included
    # The accepted links, by how they came to be so: the names in `standing.KINDS`.
    accepted: dict[str, list[SpanLink]] = field(default_factory=lambda: defaultdict(list))

    def project(self, links: Sequence[SpanLink]) -> list[Prediction]:
        sources = self.sides[0].members([link.source for link in links])
        targets = self.sides[1].members([link.target for link in links])
        together = zip(sources, targets, links, strict=True)
        return [Prediction(source, target, link.confidence, link) for source, target, link in together]

    def judged(self, links: Sequence[SpanLink]) -> list[Prediction]:
        """The links that touch reviewed gold. Nothing is known of the rest."""
        return self.touching_gold(self.project(links))

    def touching_gold(self, links: Iterable[Prediction]) -> list[Prediction]:
        sources, targets = ({member for bead in self.gold for member in bead[side]} for side in SIDES)
        return [
            link
            for link in links
            if not (sources.isdisjoint(map(int, link.source)) and targets.isdisjoint(map(int, link.target)))
        ]


def beads_of(predictions: Iterable[Prediction], measure: Measure = "strict") -> list[AnyBead]:
    """Only the strict measure tells a part of a sentence from the whole."""
    if measure == "strict":
        return [(link.source, link.target) for link in predictions]
    return [(tuple(map(int, link.source)), tuple(map(int, link.target))) for link in predictions]


def read_references(layers: Sequence[Layer]) -> dict[int, Reference]:
    """By layer. Give a few dozen layers at a time."""
    spans: dict[tuple[int, int], set[Span]] = defaultdict(set)
    sentences = Sentence.objects.filter(layer__in=layers)
    for layer_id, side, start, end in sentences.values_list("layer_id", "side", "start", "end"):
        spans[layer_id, side].add((start, end))
    fields = "layer_id", "source", "target"
    for layer_id, *sides in Link.objects.filter(layer__in=layers, state=State.NOT_TEXT).values_list(*fields):
        for side in SIDES:
            spans[layer_id, side].difference_update(map(tuple, sides[side]))
    found = {
        layer.pk: Reference((Sentences(spans[layer.pk, 0]), Sentences(spans[layer.pk, 1])), []) for layer in layers
    }

    sampled: set[tuple[int, int, Span]] = set()
    for layer_id, *sides in AuditItem.scored().filter(layer__in=layers).values_list(*fields):
        for side in SIDES:
            under = found[layer_id].sides[side].under
            sampled.update((layer_id, side, sentence) for span in sides[side] for sentence in under(span))

    for layer_id, accepted in accepted_spans(layers).items():
        reference = found[layer_id]
        for link, how, stretch in accepted:
            if how == How.BULK:
                kind = "in_bulk"
            elif stretch is not None:
                kind = "read"
            else:
                is_sampled = any((layer_id, side, span) in sampled for side in SIDES for span in link[:2][side])
                kind = "audited" if is_sampled else "picked"
            reference.accepted[kind if link.source and link.target else "alone"].append(link)
            if kind in ("read", "audited"):
                reference.gold.append((tuple([s for s, _ in link.source]), tuple([s for s, _ in link.target])))
    return found
