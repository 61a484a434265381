"""The default word aligner: a weighted combination of clues."""

from collections.abc import Callable, Mapping

import numpy as np

from aligners.words.agreeing import agree, prior_of
from aligners.words.clues import ClueFinder
from aligners.words.grid import Batch, Grid, WordLink
from aligners.words.learnt import Learnt
from aligners.words.likeness import Comparer, Listed
from aligners.words.notation import Alignment
from aligners.words.weights import THRESHOLD, corrected_weights, starting_weights


def learn(
    grid: Grid,
    langs: tuple[str, str],
    listed: Listed,
    corrected: Mapping[int, Alignment],
    step: Callable[[float], None],
) -> tuple[list[list[WordLink]], Learnt | None]:
    """Each pair's links, and what was learnt on the way, unless there was no pair with words on both sides."""
    if not grid.batches:
        return grid.links([]), None
    comparer, likenesses = Comparer(grid, langs, listed), []
    for number, batch in enumerate(grid.batches):
        step(0.25 * number / len(grid.batches))
        likenesses.append(comparer.compare(batch))
    del comparer
    priors = list(map(prior_of, grid.batches, likenesses))
    corrections = [_corrections(batch, corrected) for batch in grid.batches]
    knowledge, own = agree(grid, priors, corrections, lambda share: step(0.25 + 0.45 * share))

    finder, found = ClueFinder(grid, knowledge), []
    for number, batch in enumerate(grid.batches):
        step(0.7 + 0.3 * number / len(grid.batches))
        found.append(finder.find(batch, likenesses.pop(0), priors.pop(0), own.pop(0)))
    candidates = np.hstack([clues for _, clues in found])
    weights = starting_weights(candidates)
    if corrected:
        said = np.concatenate([each.take(cells) for each, (cells, _) in zip(corrections, found, strict=True)])
        weights = corrected_weights(weights, candidates, said)
    chosen = (_chosen(batch, *each, weights) for batch, each in zip(grid.batches, found, strict=True))
    return grid.links(chosen), Learnt.of(grid, knowledge, weights, listed)


def apply(grid: Grid, langs: tuple[str, str], learnt: Learnt) -> list[list[WordLink]]:
    """Links for pairs that it did not learn from."""
    comparer, finder = Comparer(grid, langs, learnt.listed), ClueFinder(grid, learnt.recall(grid))
    chosen = []
    for batch in grid.batches:
        likeness = comparer.compare(batch)
        prior = prior_of(batch, likeness)
        chosen.append(_chosen(batch, *finder.find(batch, likeness, prior, np.zeros_like(prior)), learnt.weights))
    return grid.links(chosen)


def _chosen(batch: Batch, cells: np.ndarray, clues: np.ndarray, weights: np.ndarray) -> np.ndarray:
    mask = np.zeros(batch.entries.shape, bool)
    mask.put(cells[weights @ clues > THRESHOLD], True)
    return mask


def _corrections(batch: Batch, corrected: Mapping[int, Alignment]) -> np.ndarray:
    said = np.full(batch.entries.shape, -1, np.int8)
    for place, row in enumerate(batch.rows.tolist()):
        if row in corrected:
            said[:, :, place] = 0
            for i, j in corrected[row].links:
                said[i, j, place] = 1 if (i, j) in corrected[row].sure else -1
    return said
