"""What every method takes and gives: sentences in, links out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["text", "heading", "list", "caption"]

# The sentence numbers that a link joins, from 0 and ascending on each side. Either side may be empty.
Bead = tuple[tuple[int, ...], tuple[int, ...]]


class Sentence(NamedTuple):
    text: str
    start: int = 0  # trimmed offsets into the whole text, in code points
    end: int = 0
    paragraph: int = 0  # the same throughout when the text has no paragraphs
    kind: Kind = "text"
    markup: tuple[str, ...] = ()  # the targets of its hyperlinks


class SplitText(NamedTuple):
    """A whole text. Its sentences are in order and cover every character that is not white space."""

    content: str
    sentences: Sequence[Sentence]


class Link(NamedTuple):
    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float | None = None
    reasons: tuple[str, ...] = ()  # the evidence, in words that a linguist can read
    alternatives: tuple["Link", ...] = ()  # rivals for the same sentences, likeliest first

    @property
    def bead(self) -> Bead:
        return self.source, self.target


@dataclass(frozen=True, slots=True)
class Bitext:
    """A text and its translation, with whatever a person has already said of them."""

    source: Sequence[Sentence]
    target: Sequence[Sentence]
    langs: tuple[str, str]
    fixed: Sequence[Bead] = ()  # come back unchanged; only the rest is aligned
    rejected: Collection[Bead] = ()  # never proposed
    pivot: Sequence[Sentence] = ()
    pivot_lang: str = ""
    explained_already: Collection[Bead] = ()  # if proposed again, these may come without reasons and alternatives


@dataclass(frozen=True, slots=True)
class Example:
    """A bitext to learn from. Nothing is known of the sentences that `gold` leaves out."""

    bitext: Bitext
    gold: Sequence[Bead]
    wrong: Sequence[Bead] = ()  # proposals that a person turned down
