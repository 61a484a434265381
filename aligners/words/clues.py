"""The clues by which a possible link is judged."""

from typing import NamedTuple

import numpy as np

from aligners.words.agreeing import UNLINKED, both, ways
from aligners.words.grid import Batch, Grid, Side, flip
from aligners.words.learnt import Habits, Knowledge
from aligners.words.likeness import Likeness
from aligners.words.order import AnyOrder, Diagonal, Hmm, off_diagonal

WORTH_A_LOOK = 0.05


class Clues(NamedTuple):
    """Each has a number for every candidate. Many-to-one links rest on `joins`, `beside` and `spare`."""

    forward: np.ndarray  # the HMMs' posteriors
    backward: np.ndarray
    agreed: np.ndarray
    model1: np.ndarray
    model2: np.ndarray
    off_diagonal: np.ndarray
    in_order: np.ndarray  # the words before, or after, are linked to each other
    crossing: np.ndarray
    frequency_gap: np.ndarray
    bias: np.ndarray
    sound: np.ndarray
    spelling: np.ndarray
    meaning: np.ndarray
    same: np.ndarray
    unlike: np.ndarray
    listed: np.ndarray
    source_joins_next: np.ndarray  # an article or the like, left over before a word with this partner
    source_joins_last: np.ndarray  # a postposition or the like, left over after one
    source_beside: np.ndarray  # any word left over beside one
    source_spare: np.ndarray  # left over, and one direction would link it here
    source_taken: np.ndarray  # linked elsewhere
    source_frequency: np.ndarray
    target_joins_next: np.ndarray
    target_joins_last: np.ndarray
    target_beside: np.ndarray
    target_spare: np.ndarray
    target_taken: np.ndarray
    target_frequency: np.ndarray


class _Traits(NamedTuple):
    """By word."""

    is_word: np.ndarray
    frequency: np.ndarray  # 1 from one word in a hundred
    leans_forward: np.ndarray
    leans_back: np.ndarray

    @classmethod
    def of(cls, side: Side, habits: Habits) -> "_Traits":
        frequency = np.minimum(np.sqrt(100 * habits.seen / max(habits.seen[0], 500)), 1)
        often_unlinked = np.clip((1 - habits.linked / np.maximum(habits.seen, 1)) / 0.4, 0, 1)
        forward = habits.leaning(habits.closes)
        back = habits.leaning(habits.opens) * (1 - forward)
        leanings = [(leaning * often_unlinked)[side.stem_of] * side.is_word for leaning in (forward, back)]
        return cls(side.is_word, frequency[side.stem_of], *leanings)

    def at(self, words: np.ndarray) -> "_Traits":
        return _Traits(*[trait[words] for trait in self])


class ClueFinder:
    def __init__(self, grid: Grid, knowledge: Knowledge) -> None:
        self.grid, self.knowledge = grid, knowledge
        self.hmms = [Hmm(jumps, UNLINKED) for jumps in knowledge.jumps]
        self.source, self.target = map(_Traits.of, grid[:2], knowledge.habits)

    def find(
        self, batch: Batch, likeness: Likeness, prior: np.ndarray, own: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The batch's candidates, as numbers of cells, and a row for each of `Clues`."""
        there, back = ways(self.grid, batch, prior, own, self.knowledge)
        forward, backward = both(self.hmms, there, back)
        agreed = np.sqrt(np.multiply(forward, backward, order="C"))
        model1, model2 = (np.sqrt(np.multiply(*both([order] * 2, there, back))) for order in (AnyOrder(), Diagonal()))
        source, target = self.source.at(batch.source), self.target.at(batch.target)
        source_links, target_links = agreed.sum(1), agreed.sum(0)
        source_free, target_free = np.maximum(1 - source_links, 0), np.maximum(1 - target_links, 0)

        # A grammatical word joins a word of substance, not another of its kind.
        heads = agreed * (source.is_word[:, None] & target.is_word)
        heads *= 1 - 0.6 * source.frequency[:, None] * target.frequency
        source_joins = _joins(heads, source_free, source)
        target_joins = [flip(each) for each in _joins(flip(heads), target_free, target)]

        hopeful = np.zeros(agreed.shape, bool)
        for clue in (forward, backward, model2, *source_joins, *target_joins):
            hopeful |= clue > WORTH_A_LOOK
        cells = np.flatnonzero(hopeful)
        at = i, j, pair = np.unravel_index(cells, agreed.shape)
        framed = np.pad(agreed, ((1, 1), (1, 1), (0, 0)))

        def around(down: int, across: int) -> np.ndarray:
            return framed[i + 1 + down, j + 1 + across, pair] + framed[i + 1 - down, j + 1 - across, pair]

        clues = Clues(
            forward=forward[at],
            backward=backward[at],
            agreed=agreed[at],
            model1=model1[at],
            model2=model2[at],
            off_diagonal=off_diagonal(batch)[at],
            in_order=around(1, 1),
            crossing=around(1, -1),
            frequency_gap=np.abs(source.frequency[i, pair] - target.frequency[j, pair]),
            bias=np.ones(len(cells)),
            **{name: clue[at] for name, clue in likeness._asdict().items()},
            source_joins_next=source_joins[0][at],
            source_joins_last=source_joins[1][at],
            source_beside=around(1, 0) * source_free[i, pair],
            source_spare=backward[at] * source_free[i, pair],
            source_taken=np.minimum(source_links[i, pair] - agreed[at], 1),
            source_frequency=source.frequency[i, pair],
            target_joins_next=target_joins[0][at],
            target_joins_last=target_joins[1][at],
            target_beside=around(0, 1) * target_free[j, pair],
            target_spare=forward[at] * target_free[j, pair],
            target_taken=np.minimum(target_links[j, pair] - agreed[at], 1),
            target_frequency=target.frequency[j, pair],
        )
        return cells, np.array(clues, np.float32)


def _joins(links: np.ndarray, free: np.ndarray, words: _Traits) -> list[np.ndarray]:
    """The links that left-over source words would take from the word after them, and from the word before."""
    return [
        _from_next(links, free * words.leans_forward),
        _from_next(links[::-1], (free * words.leans_back)[::-1])[::-1],
    ]


def _from_next(links: np.ndarray, readiness: np.ndarray) -> np.ndarray:
    taken = np.zeros_like(links)
    for place in reversed(range(len(links) - 1)):
        taken[place] = readiness[place] * (links[place + 1] + taken[place + 1])
    return taken
