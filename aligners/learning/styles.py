"""How a made-up translation departs from its original.

Kinds and rates of edits are drawn anew for each corpus, so that weights learn the evidence and not one habit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any


@dataclass(frozen=True)
class Style:
    """Rates are for each line; a pair of them is for the source and the target."""

    omit: tuple[float, float] = (0, 0)
    run: float = 0  # that an omission goes on
    join: tuple[float, float] = (0, 0)
    cut: tuple[float, float] = (0, 0)
    cross: float = 0
    shorten: float = 0
    condense: tuple[float, float] = (0, 0)
    exclaim: float = 0  # that a cut leaves only a word or two
    dialogue: float = 0  # that a line is made into short sentences
    economy: float = 0  # how much likelier a short line is to be joined or left out
    reword: float = 0
    overlap: float = 0
    move: float = 0
    block: int = 1
    reach: int = 8
    headings: float = 0
    asides: float = 0  # captions, bylines and free titles
    repeat: float = 0  # that a line comes again, or is announced by its own first words
    gap: float = 0  # that a document lacks a long stretch
    split: float = 1  # that a line is split if one side has several sentences
    split_both: float = 0
    unquoted: int | None = None  # the side that has no quotation marks
    joiners: Sequence[str] = (", ",)
    paragraphs: float = 0  # how far the two sides agree on them; 0 for none

    @classmethod
    def drawn(cls, random: Random, kind: str) -> "Style":
        """`kind` is faithful, free, loose or comparable."""

        def rate(high: float, chance: float = 1) -> float:
            return random.uniform(0, high) * (random.random() < chance)

        def rates(high: float, chance: float = 1) -> tuple[float, float]:
            both = rate(high, chance)
            return (both, both) if random.random() < 0.6 else (both, rate(high, chance))

        common = {
            "run": rate(0.6),
            "joiners": random.choice([[", "], [", "], [", ", " "], [", ", "; ", " ", ". "], [", ", "; ", ": ", " — "]]),
            "split": random.choice([1, 1, 0]),
            "split_both": random.choice([0, 1]),
            "paragraphs": random.choice([0, 0, 0, 0.7, 0.9, 1]),
            "headings": rate(0.06, 0.4),
            "asides": rate(0.06, 0.3),
            "repeat": rate(random.choice([0.03, 0.03, 0.2]), 0.4),
            "gap": rate(0.3, 0.5),
            "exclaim": rate(0.5, 0.6),
            "economy": rate(1.2, 0.5) * (kind != "comparable"),
            "unquoted": random.choice([0, 1, *[None] * 10]),
        }
        own = {
            "faithful": {"omit": rates(0.08), "join": rates(0.08, 0.3), "cut": rates(0.08, 0.2), "split": 1}
            | {"cross": rate(0.02, 0.3), "move": rate(0.01, 0.2)},
            "free": {"omit": rates(0.08), "join": rates(0.14), "cut": rates(0.2), "cross": rate(0.05), "split": 1}
            | {"shorten": rate(0.25), "reword": rate(0.35, 0.8), "split_both": 1, "move": rate(0.01, 0.2)}
            | {"dialogue": rate(0.4, 0.5)}
            | {"condense": tuple(random.sample([rate(0.7, 0.6), rate(0.1, 0.5)], 2))},
            "loose": {"omit": rates(0.2), "join": rates(0.14), "cut": rates(0.1, 0.3), "cross": rate(0.03, 0.3)}
            | {
                "shorten": rate(0.15, 0.3),
                "reword": rate(0.2, 0.2),
                "move": rate(0.08),
                "block": random.choice([1, 1, 3]),
            }
            | {"reach": random.choice([4, 8, 20])},
            "comparable": kinship(random)
            | {"shorten": rate(0.1), "reword": rate(0.08), "move": rate(0.12), "block": 6, "reach": 60, "split": 0}
            | {"headings": rate(0.3), "asides": rate(0.2, 0.7), "split_both": 1},
        }[kind]
        return cls(**common | own)  # type: ignore[arg-type]


def kinship(random: Random) -> dict[str, Any]:
    """How much two comparable articles have in common."""
    distance = random.uniform(0.2, 1)
    omit = random.uniform(0.05, 0.6) * distance, random.uniform(0.05, 0.6) * distance
    return {"omit": omit, "run": random.uniform(0.3, 0.75), "overlap": random.uniform(0.45, 0.9) * distance}
