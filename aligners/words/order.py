"""Models of word order: IBM Model 1 (none), Model 2 with a diagonal prior, and the HMM with a NULL word.

Each takes P(target word | source word) by cell and P(target word | NULL) by target place, both 0 on padding,
and gives the posterior of each cell. What a target word's cells lack of 1 is its chance of having no partner.
"""

from typing import Protocol

import numpy as np

from aligners.words.grid import Batch

TINY = np.float32(1e-30)
MAX_JUMP = 40


class Order(Protocol):
    def posterior(self, batch: Batch, emission: np.ndarray, null: np.ndarray) -> np.ndarray: ...

    def update(self) -> None:
        """Learn from the posteriors given since the last update."""


class AnyOrder:
    def posterior(self, batch: Batch, emission: np.ndarray, null: np.ndarray) -> np.ndarray:
        return emission / (emission.sum(0) + null + TINY)

    def update(self) -> None:
        pass


def off_diagonal(batch: Batch) -> np.ndarray:
    """How far apart the two words of each cell stand, as a share of their sentences."""
    source, target = (
        ((np.arange(len(words))[:, None] + 0.5) / lengths).astype(np.float32)
        for words, lengths in zip((batch.source, batch.target), batch.lengths, strict=True)
    )
    return np.abs(source[:, None] - target)


class Diagonal:
    """Dyer, Chahuneau and Smith's Model 2: one number, the tension, says how closely links hug the diagonal."""

    def __init__(self, tension: float = 4.0, unlinked: float = 0.08) -> None:
        self.tension, self.unlinked = tension, unlinked
        self._slope = self._curve = 0.0

    def posterior(self, batch: Batch, emission: np.ndarray, null: np.ndarray) -> np.ndarray:
        distance = off_diagonal(batch)
        prior = np.exp(-self.tension * distance) * batch.inside
        prior /= prior.sum(0) + TINY
        posterior = emission * prior
        posterior /= posterior.sum(0) + null * (self.unlinked / (1 - self.unlinked)) + TINY
        linked, mean = posterior.sum(0), (prior * distance).sum(0)
        self._slope += float((linked * mean).sum() - (posterior * distance).sum())
        self._curve += float((linked * ((prior * distance * distance).sum(0) - mean * mean)).sum())
        return posterior

    def update(self) -> None:
        self.tension = min(max(self.tension + self._slope / (self._curve + 1), 0.1), 14)  # a step of Newton's method
        self._slope = self._curve = 0.0


class Hmm:
    """Each link depends on the jump from the last one. NULL keeps the place, as in Och and Ney's version."""

    def __init__(self, jumps: np.ndarray | None = None, unlinked: float = 0.2) -> None:
        widths = np.arange(-MAX_JUMP, MAX_JUMP + 1)
        self._first_guess = 1 / (1 + np.abs(widths - 1.0)) ** 1.5
        self._first_guess /= self._first_guess.sum()
        self.jumps = self._first_guess if jumps is None else jumps
        self.unlinked = unlinked
        self._counts = np.zeros(len(widths))

    def moves(self, length: int) -> np.ndarray:
        """The weight of going from each place (row 0 is before the sentence) to each word."""
        return self.jumps[_jump_numbers(length)].astype(np.float32)

    def posterior(self, batch: Batch, emission: np.ndarray, null: np.ndarray) -> np.ndarray:
        length, steps, pairs = emission.shape
        moves = self.moves(length)
        leaving = (1 - self.unlinked) / (moves @ (batch.source > 0).astype(np.float32))
        staying = np.where(batch.target > 0, null * self.unlinked + np.float32(1e-20), 1)

        posterior = np.empty((steps, length, pairs), np.float32)
        departures = np.empty((steps, length + 1, pairs), np.float32)
        scales = np.empty((steps, pairs), np.float32)
        here = np.zeros((length + 1, pairs), np.float32)
        here[0] = 1
        for step in range(steps):
            np.multiply(here, leaving, out=departures[step])
            np.multiply(moves.T @ departures[step], emission[:, step], out=posterior[step])
            here *= staying[step]
            here[1:] += posterior[step]
            scales[step] = 1 / here.sum(0)
            here *= scales[step]

        ahead = np.ones((length + 1, pairs), np.float32)
        taken = np.zeros_like(moves)
        for step in reversed(range(steps)):
            ahead *= scales[step]
            posterior[step] *= ahead[1:]
            arrivals = emission[:, step] * ahead[1:]
            taken += departures[step] @ arrivals.T
            ahead *= staying[step]
            ahead += (moves @ arrivals) * leaving
        self._counts += np.bincount(_jump_numbers(length).ravel(), (taken * moves).ravel(), len(self._counts))
        return posterior.swapaxes(0, 1)

    def update(self) -> None:
        learnt = self._counts + 50 * self._first_guess
        self.jumps = 0.8 * learnt / learnt.sum() + 0.2 / len(learnt)
        self._counts = np.zeros(len(learnt))


def _jump_numbers(length: int) -> np.ndarray:
    return np.clip(np.arange(length) - np.arange(-1, length)[:, None], -MAX_JUMP, MAX_JUMP) + MAX_JUMP
