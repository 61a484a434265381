from dataclasses import replace

import pytest

from aligners.errors import InputError
from aligners.learning.tuning import tune
from aligners.methods.base import Resources
from tests.methods.texts import displaced, example


def tune_window(examples, axes, **options):
    words = Resources(dictionary=[("yes", "sí")])
    parameters = {"window": 12, "threshold": 0.6, "learn": False}
    return tune(examples, "dictionary-window", axes, parameters=parameters, resources=words, **options)


@pytest.mark.parametrize("search", ["grid", "climb"])
def test_it_finds_a_wide_enough_window_and_the_gain_holds_on_other_documents(search):
    found = tune_window([displaced(seed) for seed in range(3)], {"window": None}, search=search)
    assert found.best["window"] >= 20
    assert (found.untuned.f1, found.held_out.f1, found.held_out.gold) == (0, 1, 120)
    assert found.gain.p_value < 0.01


def test_no_document_chooses_its_own_values():
    found = tune_window([displaced(0), displaced(1, decoys=True)], {"window": [12, 30], "threshold": [0.6, 0.7]})
    assert [found.choices[fold]["window"] for fold in (0, 1)] == [12, 30]
    assert found.held_out.f1 == 0 < found.tuned.f1
    assert [tuple(trial.parameters.values()) for trial in found.trials] == [(12, 0.6), (12, 0.7), (30, 0.6), (30, 0.7)]


def test_one_document_is_held_out_by_stretches():
    found = tune_window([displaced(0)], {"window": [2, 30]})
    assert (found.folds, found.choices, found.best) == (5, {}, {"window": 30})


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
