"""Tune a distilled table on parallel text. A sentence's sum should lie closest to that of its translation, and each
of its words should find a better match there than in the lines around.

How much each piece counts carries over to other languages. The pieces themselves move only a little, for they would
soon forget every genre but that of the text.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch.nn import functional

from aligners.evidence.vectors import Table
from aligners.learning.distilling import Pieces
from aligners.learning.parallel import Parallel
from aligners.methods.base import Progress, quietly
from aligners.text.words import words
from aligners.words.encoding import Encoded, Vocabulary

STEPS = 160
SENTENCE_TEMPERATURE, WORD_TEMPERATURE = 0.04, 0.08
WORD_SHARE = 0.3  # of the loss, for each word against each sentence
UNTRANSLATED = 0.3  # words without a counterpart, which should not be forced on one
MOVE_RATE, WEIGHT_RATE, CAUTION = 0.15, 0.05, 100.0
RUN, RIVALS = 8, 16  # neighbouring lines are the hardest to tell apart
LONGEST = 40  # words
DROPOUT = 0.1


class Lines(NamedTuple):
    """Of one language."""

    words: Encoded
    spellings: csr_array  # the pieces of each distinct word


def sharpen(
    pieces: Pieces, texts: Sequence[Parallel], dictionaries: Sequence[Parallel], progress: Progress = quietly
) -> Table:
    torch.manual_seed(0)
    random, plain = np.random.default_rng(0), pieces.table()
    sources = [
        [_lines(plain, each, lang) for lang in each.langs if lang in pieces.langs] for each in (*texts, *dictionaries)
    ]
    table = _Tunable(pieces)
    for step in range(STEPS):
        progress(step / STEPS, "Tuning on parallel text")
        batches = [_batch(source, 1 if n >= len(texts) else RUN, random) for n, source in enumerate(sources)]
        sides = [side for batch in batches for side in batch]
        spelt = vstack([side.spellings[side.words.ids] for side in sides], format="csr")
        vectors = iter(table.embed(spelt).split([len(side.words.ids) for side in sides]))
        loss = torch.zeros(())
        for number, batch in enumerate(batches):
            embedded = [(side.words, next(vectors)) for side in batch]
            loss = loss + _sentence_loss(embedded, random) + (_word_loss(embedded) if number < len(texts) else 0)
        table.improve(loss)
    tuned = table.tuned()
    return Table.from_vectors(pieces.keys, tuned / np.median(np.linalg.norm(tuned, axis=1)), pieces.langs)


class _Tunable:
    def __init__(self, pieces: Pieces) -> None:
        traits = np.array([(np.log(len(key.lstrip("#"))), key[0] == "#", max(key) < "ɐ") for key in pieces.keys])
        traits = np.column_stack([traits, np.log1p(pieces.ranks / 5000)])
        self.traits = torch.tensor((traits - traits.mean(axis=0)) / (traits.std(axis=0) + 1e-6), dtype=torch.float32)
        self.base = torch.tensor(pieces.vectors)
        count, width = self.base.shape
        self.by_traits = torch.nn.Sequential(torch.nn.Linear(4, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
        self.by_meaning, self.stretch = (torch.zeros(width, requires_grad=True) for _ in range(2))
        self.shared = torch.optim.Adam([*self.by_traits.parameters(), self.by_meaning, self.stretch], 0.01)
        # Each piece's own move and, last, its own log weight. Only the pieces of a batch are touched, by AdaGrad.
        self.own, self.seen = torch.zeros(count, width + 1), torch.full((count, 2), CAUTION)

    def _vectors(self, used: torch.Tensor, moves: torch.Tensor) -> torch.Tensor:
        base = self.base[used]
        weights = self.by_traits(self.traits[used]) + (base @ self.by_meaning)[:, None] + moves[:, -1:]
        return (base + moves[:, :-1]) * weights.exp() * self.stretch.exp()

    def embed(self, spelt: csr_array) -> torch.Tensor:
        numbers, places = np.unique(spelt.indices, return_inverse=True)
        self.used = torch.tensor(numbers).long()
        self.moves = self.own[self.used].requires_grad_()
        starts = torch.tensor(spelt.indptr[:-1]).long()
        return functional.embedding_bag(torch.tensor(places), self._vectors(self.used, self.moves), starts, mode="sum")

    def improve(self, loss: torch.Tensor) -> None:
        """By the loss of what was last embedded."""
        self.shared.zero_grad()
        loss.backward()
        self.shared.step()
        used, slopes = self.used, self.moves.grad
        self.seen[used] += torch.stack([slopes[:, :-1].square().sum(dim=1), slopes[:, -1].square()], dim=1)
        self.own[used, :-1] -= MOVE_RATE * slopes[:, :-1] / self.seen[used, :1].sqrt()
        self.own[used, -1] -= WEIGHT_RATE * slopes[:, -1] / self.seen[used, 1].sqrt()

    def tuned(self) -> np.ndarray:
        vectors = self._vectors(torch.arange(len(self.base)), self.own).detach().numpy()
        vectors[0] = 0
        return vectors


def _lines(table: Table, text: Parallel, lang: str) -> Lines:
    vocabulary = Vocabulary()
    encoded = vocabulary.encode([words(line[lang])[:LONGEST] or ["-"] for line in text.lines])
    return Lines(encoded, table.spell(vocabulary.words))


def _batch(source: list[Lines], run: int, random: np.random.Generator) -> list[Lines]:
    """More lines from a longer text, but not in proportion."""
    if not source:
        return []
    size = len(source[0].words.lengths)
    starts = random.integers(size, size=int(1.8 * size**0.5 / run) + 1)
    rows = np.unique((starts[:, None] + np.arange(run)) % size)
    return [side._replace(words=side.words.take(rows)) for side in source]


Embedded = tuple[Encoded, torch.Tensor]  # lines, and a vector for each of their words


def _sentence_loss(sides: list[Embedded], random: np.random.Generator) -> torch.Tensor:
    units = []
    for lines, vectors in sides:
        kept = torch.tensor((random.random(len(vectors)) > DROPOUT) | (lines.lengths[lines.owners] < 5))
        sums = vectors.new_zeros(len(lines.lengths), vectors.shape[1])
        sums = sums.index_add(0, torch.tensor(lines.owners), vectors * kept[:, None])
        units.append(functional.normalize(sums - sums.mean(dim=0)))
    cosines = [first @ second.T / SENTENCE_TEMPERATURE for first, second in combinations(units, 2)]
    return -sum(each.log_softmax(axis).diagonal().sum() for each in cosines for axis in (0, 1))


def _word_loss(sides: list[Embedded]) -> torch.Tensor:
    """Each word picks a line of the other language, among a few, by the closest word that each has."""
    groups, loss = [_in_groups(*side) for side in sides], torch.zeros(())
    for one, other in combinations(groups, 2):
        for (first_lines, first), (second_lines, second) in zip(one, other, strict=True):
            cosines = first @ second.T
            for matrix, own, rivals in ((cosines, first_lines, second_lines), (cosines.T, second_lines, first_lines)):
                closest = matrix.new_full((len(own), RIVALS), -1).scatter_reduce(
                    1, rivals.expand_as(matrix), matrix, "amax"
                )
                right = (closest / WORD_TEMPERATURE).softmax(1).gather(1, own[:, None])
                loss = loss - WORD_SHARE * (right + UNTRANSLATED / RIVALS).log().sum()
    return loss


def _in_groups(lines: Encoded, vectors: torch.Tensor) -> list[tuple[torch.Tensor, torch.Tensor]]:
    """For each few lines: which of them each word is in, and its direction."""
    sizes = np.bincount(lines.owners // RIVALS).tolist()
    return list(
        zip(torch.tensor(lines.owners % RIVALS).split(sizes), functional.normalize(vectors).split(sizes), strict=True)
    )
