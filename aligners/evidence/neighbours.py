"""A pair of sentences among its rivals, and beside the links before and after it."""

import numpy as np

from aligners.learning.linear import Features, squashed
from aligners.learning.network import sigmoid
from aligners.ragged import find, owners
from aligners.search.documents import Documents
from aligners.search.picking import best_rivals
from aligners.search.spans import Spans

REACH = 4  # sentences


def context(documents: Documents, pairs: Spans, odds: np.ndarray) -> Features:
    """From each pair's log odds when judged alone."""
    rivals = [best_rivals(pairs, side, odds, floor=-10) for side in (0, 1)]
    leads = odds - np.maximum(*rivals), odds - np.minimum(*rivals)
    chances = sigmoid(odds) * sigmoid(2 * leads[0])
    home = owners(np.diff(documents.source_starts))[pairs.first[0]]
    chances[pairs.among(documents.fixed)] = 1
    # Articles are set apart, so that none lends its links to the next.
    rows, columns = pairs.first + REACH * (home + 1)
    keys = rows << 32 | columns
    order = np.argsort(keys)
    keys, padded = keys[order], np.append(chances[order], 0)

    def chance(down: int, across: int) -> np.ndarray:
        return padded[find(keys, (rows + down) << 32 | (columns + across))]

    steps = [(down, across) for down in range(1, REACH + 1) for across in range(1, REACH + 1)][1:]
    before, after = (np.max([chance(way * a, way * b) for a, b in steps], axis=0) for way in (-1, 1))
    linked = np.bincount(home, chances, len(documents.sizes)) / np.maximum(np.min(documents.sizes, axis=1), 1)
    return {
        "lesser lead": squashed(leads[0]),
        "greater lead": squashed(leads[1]),
        "best for both": leads[0] > 0,
        "follows the previous link": np.sqrt(chance(-1, -1)),
        "precedes the next link": np.sqrt(chance(1, 1)),
        "soon after a link": np.sqrt(before),
        "soon before a link": np.sqrt(after),
        "how parallel the article is": np.sqrt(linked[home]),
    }
