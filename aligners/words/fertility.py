"""The HMM with fertility: how many target words each source word tends to give, as in IBM Models 3 to 5.

No exact sum exists, so links are drawn by Gibbs sampling (Zhao and Gildea), starting from the HMM's.
"""

import numpy as np

from aligners.words.grid import Batch, Side
from aligners.words.order import TINY, Hmm

MAX_FERTILITY = 8
FIRST_GUESS = np.array([0.2, 0.65, 0.1, 0.03, 0.012, 0.005, 0.002, 0.001, 0.0002])
BORROWED = 4  # how many sightings the habits of all words count for, beside a word's own


class Fertility:
    def __init__(self, hmm: Hmm, source: Side, sweeps: int = 4) -> None:
        self.hmm, self.stem_of, self.sweeps = hmm, source.stem_of, sweeps
        self._counts = np.zeros((len(source.stems), MAX_FERTILITY + 1))
        self._chance = np.random.default_rng(0)
        self.update()

    def posterior(self, batch: Batch, emission: np.ndarray, null: np.ndarray) -> np.ndarray:
        start = self.hmm.posterior(batch, emission, null)
        length, steps, pairs = emission.shape
        each, stems = np.arange(pairs), self.stem_of[batch.source]
        # Places count from 1 here; 0 is NULL, or the edge of the sentence.
        moves = np.ones((length + 1, length + 1), np.float32)
        moves[:, 1:] = self.hmm.moves(length)
        leaving = 1 / (moves[:, 1:] @ (batch.source > 0).astype(np.float32))
        links = np.where(start.sum(0) > 0.5, start.argmax(0) + 1, 0)
        fertility = np.bincount((links * pairs + each).ravel(), minlength=(length + 1) * pairs).reshape(-1, pairs)
        rows = np.vstack([np.zeros(pairs, int), stems]) * (MAX_FERTILITY + 1)
        gains = self._gains.take(rows + np.minimum(fertility, MAX_FERTILITY))
        null = null * (self.hmm.unlinked / (1 - self.hmm.unlinked)) + TINY
        posterior = np.zeros((steps, length + 1, pairs), np.float32)
        odds = np.empty((length + 1, pairs), np.float32)

        def count(places: np.ndarray, change: int) -> None:
            cells = places * pairs + each
            now = fertility.take(cells) + change
            fertility.put(cells, now)
            gains.put(cells, self._gains.take(rows.take(cells) + np.minimum(now, MAX_FERTILITY)))

        for _ in range(self.sweeps):
            before, following = np.zeros(pairs, int), _next_linked(links)
            draws = self._chance.random((steps, pairs), np.float32)
            for step, after in enumerate(following):
                count(links[step], -1)
                onward = np.where(after > 0, moves.take(after, 1) * leaving, 1)
                odds[1:] = emission[:, step] * gains[1:] * moves.T[1:].take(before, 1) * onward[1:]
                odds[0] = null[step] * onward[before, each] / leaving[before, each]
                odds /= odds.sum(0)
                posterior[step] += odds
                links[step] = (odds.cumsum(0) > draws[step] * 0.9999).argmax(0)
                count(links[step], 1)
                before = np.where(links[step] > 0, links[step], before)
        np.add.at(self._counts, (stems, np.minimum(fertility[1:], MAX_FERTILITY)), 1)
        return posterior[:, 1:].swapaxes(0, 1) / self.sweeps

    def update(self) -> None:
        overall = self._counts[1:].sum(0) + 100 * FIRST_GUESS
        habits = self._counts + BORROWED * overall / overall.sum()
        # What one more target word does to the probability, by stem and present fertility.
        self._gains = np.full(habits.shape, 0.05, np.float32)
        self._gains[:, :-1] = habits[:, 1:] / habits[:, :-1]
        self._counts[:] = 0


def _next_linked(links: np.ndarray) -> np.ndarray:
    """For each target word, the source place of the first linked word after it."""
    following = np.zeros_like(links)
    for step in reversed(range(len(links) - 1)):
        following[step] = np.where(links[step + 1] > 0, links[step + 1], following[step + 1])
    return following
