import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aligners.errors import InputError
from aligners.translation.damage import suspects
from aligners.translation.language_model import BEGIN, LanguageModel

corpora = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=6), min_size=1, max_size=25)


@settings(max_examples=40)
@given(corpora, st.integers(1, 4))
def test_the_probabilities_after_any_context_sum_to_one(sentences, order):
    model = LanguageModel.train(sentences, order)
    words = np.delete(np.arange(len(model.vocabulary)), BEGIN)
    for state in range(model.bounds[-2]):
        assert (10 ** model.step(np.full(len(words), state), words)[0]).sum() == pytest.approx(1, abs=1e-4)


@settings(max_examples=40)
@given(corpora, st.integers(1, 4), st.lists(st.sampled_from("abcz"), max_size=6))
def test_the_arpa_file_gives_the_same_scores(sentences, order, sentence):
    model = LanguageModel.from_arrays(LanguageModel.train(sentences, order).to_arrays())
    rows = [line.rstrip().split("\t") for line in model.arpa() if "\t" in line]
    grams = {tuple(row[1].split()): (float(row[0]), float(row[2]) if row[2:] else 0) for row in rows}

    def log(gram):
        return grams[gram][0] if gram in grams else grams.get(gram[:-1], (0, 0))[1] + log(gram[1:])

    words = ("<s>", *(word if (word,) in grams else "<unk>" for word in sentence), "</s>")
    expected = [log(words[max(0, end - order) : end]) for end in range(2, len(words) + 1)]
    assert model.score([sentence]).ids == pytest.approx(expected, abs=1e-4)
    assert math.log10(model.perplexity([sentence])) == pytest.approx(-np.mean(expected), abs=1e-4)


def test_a_word_with_many_neighbours_is_likelier_in_a_new_place_than_a_commoner_word_with_one():
    model = LanguageModel.train([["sri", "lanka"]] * 9 + [[before, "tea"] for before in "abcd"], 2)
    assert model.perplexity([["new", "tea"]]) < model.perplexity([["new", "lanka"]])


def test_there_must_be_text():
    with pytest.raises(InputError, match="no text"):
        LanguageModel.train([[]])


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("ெகாடு", "vowel sign"),
        ("படி8த்த", "digit"),
        ("மரtம்", "scripts"),
        ("ப\ufffdம்", "not be read"),
        ("ప్రಕಟన", "scripts"),
    ],
)
def test_impossible_spellings_are_pointed_out(word, reason):
    (found,) = suspects(["2010ல் COVID-19க்கு ரூ.5 தந்தார், கொடு.", f"அவர் {word} என்றார்."])
    assert (found.sentence, found.start, found.end) == (1, 5, 5 + len(word))
    assert reason in found.reason


def test_unlikely_letters_are_pointed_out_and_other_new_words_are_not():
    chance = random.Random(0)
    words = ["".join(chance.choice("ptkmn") + chance.choice("aiu") for _ in range(4)) for _ in range(4000)]
    assert [each.sentence for each in suspects(["pata kmtnaa", *words])] == [0]
