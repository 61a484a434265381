import numpy as np
import pytest

from aligners.search import band
from aligners.search.lattice import Lattice

SHAPES = [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]


def every_path(lattice, corner):
    if corner in lattice.firsts:
        yield []
    for k, before in enumerate(lattice.before[:, corner]):
        if before < lattice.size:
            yield from ([*path, (k, corner)] for path in every_path(lattice, before))


def test_best_path_and_posteriors_agree_with_trying_every_path():
    lattice = Lattice([band.whole(3, 4), band.diagonal(5, 4, 1).shifted(3, 4), band.whole(0, 2).shifted(8, 8)], SHAPES)
    scores = np.random.default_rng(0).normal(size=(len(SHAPES), lattice.size))
    expected, best = np.zeros_like(scores), []
    for last in lattice.lasts:
        paths = list(every_path(lattice, last))
        weights = np.exp([sum(scores[step] for step in path) for path in paths])
        best += paths[weights.argmax()]
        for path, weight in zip(paths, weights / weights.sum(), strict=True):
            for step in path:
                expected[step] += weight
    assert lattice.posteriors(scores) == pytest.approx(expected, abs=1e-5)
    assert list(zip(*lattice.best(scores), strict=True)) == best


@pytest.mark.parametrize(("rows", "columns"), [(0, 0), (0, 5), (5, 0), (1, 1), (3, 200), (200, 3), (60, 70)])
@pytest.mark.parametrize("radius", [1, 4])
def test_every_sentence_is_in_one_link_even_if_all_is_forbidden(rows, columns, radius):
    lattice = Lattice(band.diagonal(rows, columns, radius), SHAPES)
    links = lattice.links(np.full((len(SHAPES), lattice.size), -np.inf))
    assert [number for link in links for number in link.source] == list(range(rows))
    assert [number for link in links for number in link.target] == list(range(columns))


def test_fixed_beads_come_back_and_rejected_ones_do_not():
    lattice = Lattice(band.whole(12, 12), SHAPES)
    scores = np.full((len(SHAPES), lattice.size), -3.0)
    scores[0, lattice.rows == lattice.columns] = 2
    fixed = [((0,), (11,)), ((3, 5), (3,)), ((), (0,))]
    beads = [link.bead for link in lattice.links(scores, fixed, rejected={((7,), (7,))})]
    assert {*fixed, ((1,), (1,)), ((9,), (9,))} <= set(beads)
    assert ((7,), (7,)) not in beads
    for side in (0, 1):
        assert sorted(number for bead in beads for number in bead[side]) == list(range(12))


def test_a_band_follows_anchors_and_ignores_one_that_crosses():
    anchors = [((i,), (i + 300,)) for i in range(0, 500, 10)] + [((255,), (2,))]
    low, high, _ = band.around(anchors, 500, 800, 5)
    assert low[255] <= 555 <= high[255]
    assert (high - low).sum() < 12_000
