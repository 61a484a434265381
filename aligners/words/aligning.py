"""Align the words of sentence pairs. The command line, the pages and the API all come through here."""

from collections.abc import Sequence

from aligners.methods.base import Progress, quietly
from aligners.words import generative
from aligners.words.grid import Grid, Pair, Side, WordLink, flip
from aligners.words.symmetrising import grow_diag_final_and


def align_words(
    pairs: Sequence[Pair],
    *,
    langs: tuple[str, str],
    model: str = "hmm",
    dictionary: Sequence[tuple[str, str]] = (),
    progress: Progress = quietly,
) -> list[list[WordLink]]:
    grid = Grid.of(*(Side.of([pair[side] for pair in pairs], lambda word: word[:5]) for side in (0, 1)))
    forward, backward = (
        map(generative.best_links, generative.train(way, generative.hmm(way), lambda share: None))
        for way in (grid, grid.flipped())
    )
    both = zip(grid.links(forward), grid.links(map(flip, backward)), strict=True)
    return [sorted(grow_diag_final_and(set(one), set(other))) for one, other in both]
