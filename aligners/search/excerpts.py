"""Find the part of a long text that a much shorter one translates, such as one chapter of a book."""

from collections.abc import Callable

import numpy as np

LOPSIDED = 2  # times as many sentences on one side
RUNS, RUN = 40, 5  # of the short text's sentences, that are looked for
NEAR = 8  # sentences of the long text, within which neighbours agree
LEAST_AGREEING = 0.3
SLACK, MARGIN = 2, 2
FEW, MANY = 12, 60  # so few sentences are looked for all together, among at least so many
CLEAR = 0.5  # standard deviations for each sentence, by which their best place must beat any other
STEP_COSTS = (1, 0, 0.5, 1)  # of going on by none, one, two and three sentences of the long text


def excerpt(short: int, long: int, likeness: Callable[[np.ndarray], np.ndarray]) -> tuple[int, int]:
    """Where it begins and ends in the long text, which is all of it if that is not clear. `likeness` compares some
    of the short text's sentences with all of the long one's."""
    if not short or long <= LOPSIDED * short:
        return 0, long
    starts = np.linspace(0, max(short - RUN, 0), RUNS).astype(int)
    asked = np.unique((starts[:, None] + np.arange(RUN)).clip(max=short - 1))
    alike = likeness(asked)
    if short <= FEW and long >= MANY and (place := _end_of_passage(alike)) is not None:
        return max(place - SLACK * (short - 1) - MARGIN, 0), min(place + MARGIN + 1, long)
    best = alike.argmax(axis=1)
    steps, apart = np.abs(best[:, None] - best), np.abs(asked[:, None] - asked)
    agreeing = ((steps > 0) & (steps <= NEAR) & (apart < RUN)).sum(axis=1) >= min(short - 1, 2)
    if agreeing.mean() < LEAST_AGREEING:
        return 0, long
    asked, best = asked[agreeing], best[agreeing]
    first, last = best.argmin(), best.argmax()
    begin = best[first] - SLACK * asked[first] - MARGIN
    end = best[last] + SLACK * (short - 1 - asked[last]) + MARGIN + 1
    return max(int(begin), 0), min(int(end), long)


def _end_of_passage(alike: np.ndarray) -> int | None:
    """The sentences of a passage each match a little, one after the other, though each may match better elsewhere."""
    short, long = alike.shape
    totals = np.zeros(long)
    for row in alike:
        before = [np.pad(totals, (step, 0))[:long] - cost for step, cost in enumerate(STEP_COSTS)]
        totals = np.max(before, axis=0) + (row - row.mean()) / (row.std() + 1e-6)
    last = int(totals.argmax())
    elsewhere = totals[np.abs(np.arange(long) - last) > NEAR + short]
    return last if totals[last] - elsewhere.max() > CLEAR * short else None
