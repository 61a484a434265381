import numpy as np
import pytest

from aligners.search.excerpts import excerpt
from tests.aligners.samples import beads_of, bitext
from tests.methods import texts


def matching(partners, long):
    return lambda asked: np.eye(long)[np.array(partners)[asked]]


def test_a_chapter_is_found_in_spite_of_a_few_stray_matches():
    partners = [900 if n == 7 else 3 if n == 30 else 400 + n for n in range(50)]
    begin, end = excerpt(50, 1000, matching(partners, 1000))
    assert 390 <= begin <= 400
    assert 450 <= end <= 460


def test_two_chapters_far_apart_are_both_kept():
    begin, end = excerpt(50, 1000, matching([*range(700, 740), *range(100, 110)], 1000))
    assert begin <= 100
    assert end >= 740


def test_a_passage_is_found_though_each_of_its_lines_matches_better_elsewhere():
    alike = np.random.default_rng(0).normal(size=(5, 1000))
    alike[range(5), [600, 601, 603, 604, 605]] = 4
    alike[range(5), [20, 900, 300, 750, 150]] = 5
    begin, end = excerpt(5, 1000, alike.__getitem__)
    assert 590 <= begin <= 600
    assert 605 < end <= 615


def test_a_few_lines_from_all_over_a_text_narrow_nothing():
    assert excerpt(5, 1000, matching([20, 150, 300, 750, 900], 1000)) == (0, 1000)


def test_scattered_matches_narrow_nothing():
    assert excerpt(50, 1000, matching(np.random.default_rng(0).permutation(1000)[:50], 1000)) == (0, 1000)


@pytest.mark.parametrize("short_side", [0, 1])
@pytest.mark.parametrize("size", [4, 40])
def test_a_few_lines_are_linked_to_their_place_in_a_book(size, short_side):
    book = [each.text for each in texts.example(1500, omit=0, merge=0).bitext.source]
    sides = [book, book]
    sides[short_side] = book[900 : 900 + size]
    found = {bead if short_side else bead[::-1] for bead in beads_of(bitext(*sides, ("fi", "sw"))) if all(bead)}
    assert found == {((900 + n,), (n,)) for n in range(size)}
