"""Links as offsets into the stored texts: the form that outlives any cutting or joining of sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from aligners.bitext import Link, Sentence

# Trimmed start and end, in code points.
Span = tuple[int, int]


class SpanLink(NamedTuple):
    source: tuple[Span, ...]
    target: tuple[Span, ...]
    confidence: float | None = None
    reasons: tuple[str, ...] = ()
    alternatives: tuple["SpanLink", ...] = ()


def to_spans(link: Link, source: Sequence[Sentence], target: Sequence[Sentence]) -> SpanLink:
    return SpanLink(
        tuple((source[number].start, source[number].end) for number in link.source),
        tuple((target[number].start, target[number].end) for number in link.target),
        link.confidence,
        link.reasons,
        tuple(to_spans(rival, source, target) for rival in link.alternatives),
    )
