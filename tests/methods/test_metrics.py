import random

import numpy as np
import pytest

from aligners import metrics
from aligners.metrics import Boundaries, Judged, Tally


def beads(text):
    """'01:a 2:' is sentences 0 and 1 with a, and 2 alone."""
    return [tuple(tuple(side) for side in bead.split(":")) for bead in text.split()]


GOLD = beads("0:a 12:b 3: 4:c 5:d")
PREDICTED = beads("0:a 1:b 2: 3:c 4: 5:d")


@pytest.mark.parametrize(
    ("measure", "tally"), [("strict", (2, 4, 2, 4)), ("lax", (3, 4, 3, 4)), ("pairs", (3, 4, 3, 5))]
)
def test_each_measure_counts_as_defined_and_blocks_add_up_to_it(measure, tally):
    assert metrics.count(GOLD, PREDICTED, measure) == tally
    blocks = metrics.count_in_blocks(GOLD, PREDICTED, measure, size=2)
    assert len(blocks) == 2
    assert metrics.total(blocks) == tally


def test_scores_are_micro_averaged():
    tally = metrics.total([Tally(1, 1, 1, 1), Tally(1, 3, 1, 7)])
    assert (tally.precision, tally.recall, tally.f1) == pytest.approx((0.5, 0.25, 1 / 3))
    assert metrics.total([]).f1 == 0


def test_the_order_of_members_does_not_matter():
    assert metrics.count(beads("12:a"), beads("21:a")).f1 == 1


def test_shapes_count_sentences_without_a_counterpart_singly():
    assert metrics.count_by_shape(beads("0:a 12:"), beads("0:a 1: 2:")) == {"1-0": (2, 2, 2, 2), "1-1": (1, 1, 1, 1)}


@pytest.mark.parametrize(
    ("gold", "predicted", "kinds"),
    [
        ("01:a", "0:a 1:", ["missed merge"]),
        ("0:a 1:b", "01:ab", ["false merge", "false merge"]),
        ("0: :a", "0:a", ["missed omission", "missed omission"]),
        ("0:a", "0: :a", ["false omission"]),
        ("0:c 1:a 2:b", "0: 1:a 2:b :c", ["moved sentence"]),
        ("0:a 1:b", "0:b 1:a", ["wrong partner", "wrong partner"]),
        ("0:a 1:", "0:a", []),
    ],
)
def test_kinds_of_error(gold, predicted, kinds):
    assert [mistake.kind for mistake in metrics.mistakes(beads(gold), beads(predicted))] == kinds


def test_an_interval_holds_the_score_and_narrows_with_more_documents():
    documents = [Tally(right, 10, right, 10) for right in (5, 7, 9, 10, 4)]
    few, many = metrics.interval(documents), metrics.interval(documents * 20)
    assert few.low < many.low < 0.7 < many.high < few.high
    assert metrics.interval(documents[:1]) == (0, 1)


def test_the_paired_test_sees_a_small_steady_gain_but_not_noise_or_two_documents():
    base = [Tally(right, 20, right, 20) for right in (5, 12, 18, 9, 15) * 4]
    better = [Tally(right + 1, 20, right + 1, 20) for right, *_ in base]
    assert metrics.compare(better, base).difference == pytest.approx(0.05)
    assert metrics.compare(better, base).p_value < 0.01
    assert metrics.compare(base[::-1], base).p_value > 0.5
    assert metrics.compare(better[:2], base[:2]).p_value >= 0.5


def test_calibration():
    links = [(*bead, sure) for bead, sure in zip(PREDICTED, (0.95, 0.25, 0.9, 0.25, 0.9, 1.0), strict=True)]
    judged = metrics.judge(GOLD, links)
    assert [(each.links, each.accuracy) for each in metrics.calibration(judged)] == [(2, 0), (2, 1)]
    assert metrics.calibration_error(metrics.calibration(judged)) == pytest.approx((0.5 + 0.05) / 4)
    assert metrics.errors_in_least_sure([Judged(0.1, False), Judged(0.9, False), *[Judged(0.8, True)] * 3]) == 0.5


def test_kappa_on_boundaries():
    assert metrics.count_boundaries(GOLD, PREDICTED) == Boundaries(both=7, second_only=1)
    assert metrics.kappa([Boundaries(20, 5, 10, 15)]) == pytest.approx(0.4)
    assert metrics.kappa([metrics.count_boundaries(GOLD, GOLD)]) == 1
    assert metrics.kappa([Boundaries(both=9)]) is None


def simulated(chance, links, wrong, burst):
    """Blocks of one document in which a share of the links is wrong, in runs of this mean length."""
    rows, is_wrong = [], chance.random() < wrong
    for _ in range(links):
        rows.append((not is_wrong, 1, not is_wrong, 1))
        is_wrong = chance.random() < (1 - 1 / burst if is_wrong else wrong / (1 - wrong) / burst)
    return metrics.in_blocks(np.array(rows), metrics.block_size_for(links))


@pytest.mark.parametrize(("links", "wrong", "burst"), [(100, 0.03, 1), (100, 0.2, 3), (1000, 0.2, 10)])
def test_equal_methods_seldom_differ_and_intervals_hold_the_truth_though_errors_come_in_runs(links, wrong, burst):
    chance = random.Random(0)
    pairs = [[simulated(chance, links, wrong, burst) for _ in "ab"] for _ in range(400)]
    tests = [metrics.compare(*pair) for pair in pairs]
    assert np.mean([test.p_value < 0.05 for test in tests]) <= 0.07
    assert all((test.p_value < 0.05) != (test.interval.low <= 0 <= test.interval.high) for test in tests)
    assert np.mean([low <= 1 - wrong <= high for low, high in (metrics.interval(a) for a, _ in pairs)]) >= 0.92
