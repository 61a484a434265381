"""Weights for the clues, by logistic regression: first on links where the clues agree, then on corrected links."""

import numpy as np

from aligners.words.clues import Clues

MOST_EXAMPLES = 60_000
CAUTION = 0.005  # for each example; it spreads weight from the clues that chose the examples to the others
CAUTION_WITH_CORRECTIONS = 3.0
THRESHOLD = -0.2  # in log odds: missing a link is a little more common than inventing one


def starting_weights(candidates: np.ndarray) -> np.ndarray:
    sample = candidates[:, :: candidates.shape[1] // MOST_EXAMPLES + 1]
    clues = Clues(*sample)
    joins = np.max(
        [clues.source_joins_next, clues.source_joins_last, clues.target_joins_next, clues.target_joins_last], 0
    )
    one_way = np.maximum(clues.forward * (1 - clues.target_taken), clues.backward * (1 - clues.source_taken))
    beside = np.maximum(clues.source_beside, clues.target_beside)
    right = (clues.agreed > 0.5) | (joins > 0.55) | ((one_way > 0.7) & (beside > 0.3))
    wrong = (clues.agreed < 0.2) & (joins < 0.3) & (one_way < 0.4)
    sure = right | wrong
    doubt = -np.eye(len(clues))[Clues._fields.index("bias")]
    return _fit(sample[:, sure], right[sure], doubt, max(CAUTION * sure.sum(), 0.1))


def corrected_weights(weights: np.ndarray, candidates: np.ndarray, said: np.ndarray) -> np.ndarray:
    """`said` is 1 or 0 where a person has judged a candidate. The more of them, the further the weights move."""
    return _fit(candidates[:, said >= 0], said[said >= 0], weights, CAUTION_WITH_CORRECTIONS)


def _fit(examples: np.ndarray, right: np.ndarray, start: np.ndarray, caution: float) -> np.ndarray:
    """Newton's method, with weights drawn towards `start`. From zero, its steps do not overshoot."""
    examples, weights = examples.astype(float), np.zeros(len(start))
    for _ in range(12):
        chance = 0.5 + 0.5 * np.tanh(weights @ examples / 2)
        slope = examples @ (chance - right) + caution * (weights - start)
        curve = (examples * (chance * (1 - chance))) @ examples.T + caution * np.eye(len(start))
        step = np.linalg.solve(curve, slope)
        weights -= step
        if np.abs(step).max() < 1e-3:
            break
    return weights.astype(np.float32)
