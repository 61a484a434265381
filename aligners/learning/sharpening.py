"""Tune a distilled table on parallel text, so that a sentence's sum lies closest to that of its translation.

Most of the gain comes from learning how much each piece should count, which carries over to other languages.
The pieces themselves move only a little, for they would soon forget every genre but that of the text.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch.nn import functional

from aligners.evidence.vectors import Table
from aligners.learning.distilling import Pieces
from aligners.learning.parallel import Parallel
from aligners.methods.base import Progress, quietly
from aligners.text.words import words
from aligners.words.encoding import Vocabulary

STEPS = 220
TEMPERATURE = 0.04
MOVE_RATE, WEIGHT_RATE, CAUTION = 0.15, 0.05, 100.0
RUN = 8  # neighbouring lines are the hardest to tell apart
DROPOUT = 0.1


def sharpen(
    pieces: Pieces, texts: Sequence[Parallel], dictionaries: Sequence[Parallel], progress: Progress = quietly
) -> Table:
    torch.manual_seed(0)
    random, plain = np.random.default_rng(0), pieces.table()
    sources = [
        [_bags(plain, each, lang) for lang in each.langs if lang in pieces.langs] for each in (*texts, *dictionaries)
    ]
    traits = np.array([(np.log(len(key.lstrip("#"))), key[0] == "#", max(key) < "ɐ") for key in pieces.keys])
    traits = np.column_stack([traits, np.log1p(pieces.ranks / 5000)])
    traits = torch.tensor((traits - traits.mean(axis=0)) / (traits.std(axis=0) + 1e-6), dtype=torch.float32)
    base = torch.tensor(pieces.vectors)
    by_traits = torch.nn.Sequential(torch.nn.Linear(4, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
    by_meaning, stretch = (torch.zeros(base.shape[1], requires_grad=True) for _ in range(2))
    shared = torch.optim.Adam([*by_traits.parameters(), by_meaning, stretch], 0.01)
    # Each piece's own move and, last, its own log weight. Only the pieces of a batch are touched, by AdaGrad.
    own, seen = torch.zeros(len(base), base.shape[1] + 1), torch.full((len(base), 2), CAUTION)

    def vectors(used: torch.Tensor, moves: torch.Tensor) -> torch.Tensor:
        weights = by_traits(traits[used]) + (base[used] @ by_meaning)[:, None] + moves[:, -1:]
        return (base[used] + moves[:, :-1]) * weights.exp()

    for step in range(STEPS):
        progress(step / STEPS, "Tuning on parallel text")
        batches = [_batch(source, 1 if n >= len(texts) else RUN, random) for n, source in enumerate(sources)]
        bags = vstack([each for batch in batches for each in batch], format="csr")
        numbers, places = np.unique(bags.indices, return_inverse=True)
        used, sizes = torch.tensor(numbers).long(), np.diff(bags.indptr)
        moves = own[used].requires_grad_()
        kept = torch.tensor((random.random(len(places)) > DROPOUT) | (np.repeat(sizes, sizes) < 8)).float()
        starts = torch.tensor(bags.indptr[:-1]).long()
        sums = functional.embedding_bag(
            torch.tensor(places), vectors(used, moves), starts, mode="sum", per_sample_weights=kept
        )
        parts = iter((sums * stretch.exp()).split([each.shape[0] for batch in batches for each in batch]))
        losses = [_contrast([next(parts) for _ in batch]) for batch in batches]
        shared.zero_grad()
        sum(losses, torch.zeros(())).backward()
        shared.step()
        seen[used] += torch.stack([moves.grad[:, :-1].square().sum(dim=1), moves.grad[:, -1].square()], dim=1)
        own[used, :-1] -= MOVE_RATE * moves.grad[:, :-1] / seen[used, :1].sqrt()
        own[used, -1] -= WEIGHT_RATE * moves.grad[:, -1] / seen[used, 1].sqrt()
    with torch.no_grad():
        tuned = (vectors(torch.arange(len(base)), own) * stretch.exp()).numpy()
    tuned[0] = 0
    return Table.from_vectors(pieces.keys, tuned / np.median(np.linalg.norm(tuned, axis=1)), pieces.langs)


def _bags(table: Table, text: Parallel, lang: str) -> csr_array:
    vocabulary = Vocabulary()
    ids, starts = vocabulary.encode([words(line[lang]) for line in text.lines])
    spelt = table.spell(vocabulary.words)[ids]
    return csr_array((spelt.data, spelt.indices, spelt.indptr[starts]), shape=(len(starts) - 1, spelt.shape[1]))


def _batch(source: list[csr_array], run: int, random: np.random.Generator) -> list[csr_array]:
    """More lines from a longer text, but not in proportion."""
    if not source:
        return []
    size = source[0].shape[0]
    starts = random.integers(size, size=int(1.8 * size**0.5 / run) + 1)
    rows = np.unique((starts[:, None] + np.arange(run)) % size)
    return [bags[rows] for bags in source]


def _contrast(sums: list[torch.Tensor]) -> torch.Tensor:
    units = [functional.normalize(each - each.mean(dim=0)) for each in sums]
    cosines = [first @ second.T / TEMPERATURE for first, second in combinations(units, 2)]
    return -sum(each.log_softmax(axis).diagonal().sum() for each in cosines for axis in (0, 1))
