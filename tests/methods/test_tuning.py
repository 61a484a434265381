from dataclasses import replace

import pytest

from aligners.bitext import Sentence
from aligners.errors import InputError
from aligners.learning.tuning import tune
from tests.methods.texts import example


def stretched(seed, times=3, size=30):
    """With a target that is this many times as long."""
    made = example(size, seed, omit=0, merge=0.3)
    return replace(made, bitext=replace(made.bitext, target=[Sentence(s.text * times) for s in made.bitext.target]))


@pytest.mark.parametrize("search", ["grid", "climb"])
def test_it_finds_the_ratio_and_the_gain_holds_on_other_documents(search):
    found = tune([stretched(seed) for seed in range(5)], "gale-church", {"mean": None}, search=search)
    assert 2.3 < found.best["mean"] < 4
    assert found.held_out.f1 > found.untuned.f1 + 0.2
    assert found.held_out.gold == found.untuned.gold


def test_no_document_chooses_its_own_values():
    found = tune([stretched(0, 3), stretched(1, 1)], "gale-church", {"mean": [1, 3], "variance": [6.8, 7]})
    assert [found.choices[fold]["mean"] for fold in (0, 1)] == [1, 3]
    assert found.held_out.f1 < found.tuned.f1
    assert [tuple(trial.parameters.values()) for trial in found.trials] == [(1, 6.8), (1, 7), (3, 6.8), (3, 7)]


def test_one_document_is_held_out_by_stretches():
    found = tune([stretched(0, size=60)], "gale-church", {"mean": [1, 3]})
    assert (found.folds, found.choices, found.best) == (5, {}, {"mean": 3})


def test_fixed_links_are_withheld_and_links_beyond_the_gold_are_not_judged():
    made = example(60, omit=0, merge=0)
    scrambled = [((n,), ((n + 7) % 60,)) for n in range(60)]
    told = replace(made, gold=scrambled, bitext=replace(made.bitext, fixed=scrambled))
    assert tune([told], "gale-church", {"mean": [1]}).tuned.f1 == 0
    assert tune([replace(made, gold=made.gold[:20])], "gale-church", {"mean": [1]}).tuned == (20, 20, 20, 20)


def test_too_little_gold_or_too_large_a_grid_is_refused():
    with pytest.raises(InputError, match="at least 10 gold links"):
        tune([example(5)], "gale-church", {"mean": None})
    with pytest.raises(InputError, match="hill climbing"):
        tune([example(20)], "hunalign", dict.fromkeys(["words", "skip", "merge", "association"]))
