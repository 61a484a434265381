"""Links and sentences as plain values, which operations compare, replace and log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from aligners.bitext import Kind
from alignui.corpora.spans import Span, SpanLink
from alignui.editor.models import DOUBTFUL_BELOW, State

SIDES = (0, 1)
MOST_ALTERNATIVES = 5
LEFT_OVER = "Left over by a correction."  # stored among a row's reasons, so its words must not change

Spans = tuple[Span, ...]
Sides = tuple[Spans, Spans]
Point = tuple[int, int]  # a side and an offset into its text
Alternative = tuple[Spans, Spans, float | None]


def key_of(source: Sequence[Span], target: Sequence[Span]) -> int:
    """A link's name within its layer: where its first sentence starts, and on which side."""
    return source[0][0] * 2 if source else target[0][0] * 2 + 1


def point_of(key: int) -> Point:
    return key % 2, key // 2


def as_spans(spans: Iterable[Sequence[int]]) -> Spans:
    return tuple([(start, end) for start, end in spans])


def alone(side: int, span: Span) -> Sides:
    return ((), (span,)) if side else ((span,), ())


class Piece(NamedTuple):
    """A sentence of a layer. Unless it was corrected, its text is exactly what its offsets cover."""

    side: int
    start: int
    end: int
    text: str
    original: str | None = None
    label: str = ""
    paragraph: int = 0
    kind: Kind = "text"

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def point(self) -> Point:
        return self.side, self.start


class Row(NamedTuple):
    """A link of a layer. Its first two items are its sides, so `row[side]` gives a side's spans."""

    source: Spans
    target: Spans
    state: str = State.UNALIGNED.value
    confidence: float | None = None
    reasons: Sequence[str] = ()
    alternatives: Sequence[Alternative] = ()
    run_id: int | None = None
    how: str = ""
    accepted_by_id: int | None = None
    mark: str = ""
    flagged: bool = False
    comment: str = ""
    words: Any = None
    version: int = 0

    @classmethod
    def stored(cls, values: Sequence[Any]) -> "Row":
        """From the database or the log, where tuples are lists."""
        return cls(as_spans(values[0]), as_spans(values[1]), *values[2:])

    @classmethod
    def proposal(cls, link: SpanLink, run_id: int | None = None) -> "Row":
        rivals = [(rival.source, rival.target, rival.confidence) for rival in link.alternatives[:MOST_ALTERNATIVES]]
        return cls(link.source, link.target, State.PROPOSED.value, link.confidence, link.reasons, rivals, run_id)

    @property
    def sides(self) -> Sides:
        return self.source, self.target

    @property
    def key(self) -> int:
        return key_of(self.source, self.target)

    @property
    def left_over(self) -> bool:
        """Whether it is what remains of a link that an edit took sentences from."""
        return self.state == State.UNALIGNED and LEFT_OVER in self.reasons

    @property
    def doubtful(self) -> bool:
        unsure = self.state == State.PROPOSED and self.confidence is not None and self.confidence < DOUBTFUL_BELOW
        return unsure or self.left_over

    @property
    def sure(self) -> str:
        """Rounded down, so that a doubtful link never reads 80%, nor any 100%."""
        return "" if self.confidence is None else f"{min(int(self.confidence * 100), 99)}%"

    @property
    def free(self) -> bool:
        """Whether a machine may change it: nobody has said anything about it."""
        remarked = self.flagged or self.mark or self.comment or self.words
        return self.state in (State.UNALIGNED, State.PROPOSED) and not remarked

    def touched(self) -> "Row":
        """As it stands once a person has worked inside it: pinned, unless they had settled it.

        The method's confidence and reasons were about the link as it stood before, so they go.
        """
        state = State.PINNED.value if self.state in (State.UNALIGNED, State.PROPOSED) else self.state
        return self._replace(state=state, confidence=None, reasons=())

    def points(self) -> Iterator[Point]:
        return ((side, start) for side in SIDES for start, _ in self.sides[side])

    def with_pieces(self, pieces: Mapping[Point, Piece]) -> "FullLink":
        source, target = (tuple(pieces[side, start] for start, _ in self.sides[side]) for side in SIDES)
        return FullLink(source, target, *(getattr(self, name) for name in FullLink._fields[2:]))


class Standing(NamedTuple):
    """The part of a link that accepting changes. Thousands are accepted at once, so only this is read and logged."""

    key: int
    state: str
    how: str
    accepted_by_id: int | None
    doubtful: bool
    version: int


class FullLink(NamedTuple):
    """A link with its sentences: all that is needed to export it, or to rebuild it in another layer."""

    source: tuple[Piece, ...]
    target: tuple[Piece, ...]
    state: str = State.ACCEPTED.value
    confidence: float | None = None
    how: str = ""
    accepted_by_id: int | None = None
    mark: str = ""
    flagged: bool = False
    comment: str = ""
    words: Any = None

    @property
    def source_text(self) -> str:
        return " ".join([piece.text for piece in self.source])

    @property
    def target_text(self) -> str:
        return " ".join([piece.text for piece in self.target])

    @property
    def sides(self) -> Sides:
        return tuple([piece.span for piece in self.source]), tuple([piece.span for piece in self.target])

    @property
    def key(self) -> int:
        return key_of(*self.sides)

    def row(self) -> Row:
        said = {name: getattr(self, name) for name in self._fields[2:]}
        return Row(*self.sides, **said)


def span_link(source: Iterable[Sequence[int]], target: Iterable[Sequence[int]]) -> SpanLink:
    """The characters that a link covers. A line that a person added covers none."""
    covered = [tuple([(start, end) for start, end in side if end > start]) for side in (source, target)]
    return SpanLink(covered[0], covered[1])
