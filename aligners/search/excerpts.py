"""Find the part of a long text that a much shorter one translates, such as one chapter of a book."""

from collections.abc import Callable

import numpy as np

LOPSIDED = 2  # times as many sentences on one side
RUNS, RUN = 40, 5  # of the short text's sentences, that are looked for
NEAR = 8  # sentences of the long text, within which neighbours agree
LEAST_AGREEING = 0.3
SLACK, MARGIN = 2, 2


def excerpt(short: int, long: int, likeness: Callable[[np.ndarray], np.ndarray]) -> tuple[int, int]:
    """Where it begins and ends in the long text, which is all of it if that is not clear. `likeness` compares some
    of the short text's sentences with all of the long one's."""
    if not short or long <= LOPSIDED * short:
        return 0, long
    starts = np.linspace(0, max(short - RUN, 0), RUNS).astype(int)
    asked = np.unique((starts[:, None] + np.arange(RUN)).clip(max=short - 1))
    best = likeness(asked).argmax(axis=1)
    steps, apart = np.abs(best[:, None] - best), np.abs(asked[:, None] - asked)
    agreeing = ((steps > 0) & (steps <= NEAR) & (apart < RUN)).sum(axis=1) >= min(short - 1, 2)
    if agreeing.mean() < LEAST_AGREEING:
        return 0, long
    asked, best = asked[agreeing], best[agreeing]
    first, last = best.argmin(), best.argmax()
    begin = best[first] - SLACK * asked[first] - MARGIN
    end = best[last] + SLACK * (short - 1 - asked[last]) + MARGIN + 1
    return max(int(begin), 0), min(int(end), long)
