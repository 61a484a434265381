"""Each candidate among the others: its rivals, its neighbours, and the habits of its document.

Order is evidence here and not a rule, which is how moved sentences and comparable articles are dealt with.
"""

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.habits import Habits
from aligners.learning.network import logit, squash
from aligners.ragged import find, offsets
from aligners.search.picking import best_rivals
from aligners.search.spans import Pairs, Spans


class Field:
    """Candidates that compete for the same sentences."""

    def __init__(self, corpus: Corpus, spans: Spans) -> None:
        self.corpus, self.spans, self.pairs = corpus, spans, Pairs(spans)
        self.members = [spans.members(side) for side in (0, 1)]
        self.firsts = [offsets(spans.size[side])[:-1] for side in (0, 1)]
        self.first_cells = offsets(spans.size[0] * spans.size[1])[:-1]

    def mass(self, side: int, values: np.ndarray) -> np.ndarray:
        return self.spans.mass(side, values, self.corpus.sides[side].size)

    def greatest(self, side: int, of_members: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(of_members, self.firsts[side])

    def shares(self, scores: np.ndarray) -> np.ndarray:
        """A belief that ignores order: the least share that a candidate has of any of its sentences."""
        weights = np.exp(np.clip(scores.astype(np.float64), -30, 60))
        totals = [self.greatest(n, self.mass(n, weights)[self.members[n][1]]) for n in (0, 1)]
        return weights / (np.maximum(*totals) + 1)

    def coherent(self, beliefs: np.ndarray) -> np.ndarray:
        """Scaled down wherever the links of one sentence come to more than certainty."""
        totals = [self.greatest(n, self.mass(n, beliefs)[self.members[n][1]]) for n in (0, 1)]
        return beliefs / np.maximum(*totals).clip(min=1)

    def standing(self, values: np.ndarray) -> list[np.ndarray]:
        """For scores on any scale: each candidate's lead over its rivals."""
        return [values - best_rivals(self.spans, side, values, values.min(initial=0)) for side in (0, 1)]

    def contest(self, beliefs: np.ndarray) -> list[np.ndarray]:
        """How far its sentences are believed to belong together, or with others."""
        pairs = self.pairs
        together = np.bincount(pairs.of_cell, beliefs[pairs.link], len(pairs.keys))
        cells = together[pairs.of_cell]
        columns = [logit(beliefs), beliefs]
        columns += [reduce.reduceat(cells, self.first_cells) for reduce in (np.minimum, np.maximum)]
        for side, (_, sentence) in enumerate(self.members):
            linked, within = self.mass(side, beliefs)[sentence], np.zeros(len(sentence))
            np.maximum.at(within, self.firsts[side][pairs.link] + pairs.steps[side], cells)
            columns += [best_rivals(self.spans, side, beliefs, 0), self.greatest(side, linked - within)]
            columns.append(self.greatest(side, -linked))
        for i, j in (self.spans.first - 1, self.spans.end):
            columns.append(np.append(together, 0)[find(pairs.keys, i << 24 | j)])
        return columns

    def neighbours(self, beliefs: np.ndarray) -> list[np.ndarray]:
        """How far off the likely links before it and after it lie, on each side."""
        spans, corpus = self.spans, self.corpus
        anchors = Spans.joined([spans.take(beliefs > 0.5), Spans.from_beads(corpus.fixed)])
        bounds = np.stack([side.bounds for side in corpus.sides])
        # The edges of the documents count as links of no sentences.
        starts, ends = np.hstack([bounds, anchors.first]), np.hstack([bounds, anchors.end])
        columns = []
        for side in (0, 1):
            by_end, by_start = np.lexsort((ends[1 - side], ends[side])), np.lexsort((starts[1 - side], starts[side]))
            before = by_end[np.searchsorted(ends[side, by_end], spans.first[side], side="right") - 1]
            after = by_start[np.searchsorted(starts[side, by_start], spans.end[side])]
            for gaps in (spans.first - ends[:, before], starts[:, after] - spans.end):
                gaps = gaps.clip(-60, 60)
                columns += [np.arcsinh(gaps[side]), np.arcsinh(np.abs(gaps[1 - side])), gaps[1 - side] < 0]
        return columns


def context(
    field: Field, fidelity: np.ndarray, scores: np.ndarray, posteriors: np.ndarray, beliefs: np.ndarray | None
) -> list[np.ndarray]:
    """`beliefs` are the verdicts of an earlier round, if there was one."""
    columns = [squash(scores), *map(squash, field.standing(scores)), *field.contest(posteriors)]
    if beliefs is None:
        shares = field.shares(scores)
        habits = Habits(field.corpus, field.spans, np.maximum(posteriors, shares * (scores > 3)), "first")
        columns += field.contest(shares) + field.neighbours(posteriors)
    else:
        habits = Habits(field.corpus, field.spans, beliefs, "second")
        columns += field.contest(beliefs) + field.neighbours(beliefs)
    return columns + habits.columns(fidelity, scores, posteriors)
