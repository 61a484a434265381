from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aligners
from aligners.translation.decoder import Option, decode
from aligners.translation.language_model import LanguageModel
from aligners.translation.phrases import FOLLOWS, PRECEDES, Aligned, extract
from aligners.translation.quality import learning_curve
from aligners.translation.spelling import detokenise
from aligners.translation.training import Material
from aligners.translation.translator import Translator
from tests.factories import GOLD, KANNADA, TELUGU

SUBJECTS = [("father", "அப்பா"), ("mother", "அம்மா"), ("brother", "அண்ணன்")]
VERBS = [("saw", "பார்த்தார்"), ("bought", "வாங்கினார்")]
OBJECTS = [("books", "புத்தகங்களை"), ("trees", "மரங்களை"), ("fruit", "பழம்")]


@pytest.fixture(scope="module")
def translator():
    pairs = [
        Aligned([who[0], verb[0], what[0], "."], [who[1], what[1], verb[1], "."], [(0, 0), (1, 2), (2, 1), (3, 3)])
        for who, verb, what in list(product(SUBJECTS, VERBS, OBJECTS))[1:]
    ]
    return Translator.train(pairs, ("en", "ta"), LanguageModel.train([pair.target for pair in pairs]))


def test_phrases_agree_with_the_links():
    assert set(extract(Aligned(["ate", "the", "rice"], ["X", "Y"], [(0, 1), (2, 0)]))) >= {
        ("ate the rice", "X Y", FOLLOWS),
        ("ate the", "Y", PRECEDES),
        ("the", "", FOLLOWS),
    }
    assert [each[:2] for each in extract(Aligned(["a", "b"], ["X"], [(0, 0), (1, 0)]))] == [("a b", "X")]


def test_an_unseen_sentence_is_put_in_the_order_of_the_target(translator):
    assert translator.translate("Father saw books.") == "அப்பா புத்தகங்களை பார்த்தார்."


def test_unknown_words_go_by_stem_or_sound_and_numbers_stay(translator):
    assert translator.translate("book") == "புத்தகங்களை"
    assert translator.translate("James, 1,500 (UNESCO)") == "ஜேம்ஸ், 1,500 (UNESCO)"
    assert translator.translate("James", {"james": "யாக்கோபு"}) == "யாக்கோபு"
    assert translator.translate("") == ""


@settings(max_examples=30)
@given(st.integers(1, 60), st.randoms(use_true_random=True))
def test_the_decoder_translates_every_word_once(size, chance):
    spans = [(first, end) for first in range(size) for end in range(first + 1, min(first + 4, size) + 1)]
    options = [
        Option(first, end, tuple(chance.choices("abz", k=chance.randrange(3))), chance.random(), [0, 1, 2])
        for first, end in spans
        if end == first + 1 or chance.random() < 0.3
    ]
    path = decode(options, LanguageModel.train(["abab", "ba"]), fluency=1, jump=0)
    assert sorted(word for option in path for word in range(option.first, option.end)) == list(range(size))


def test_punctuation_is_set_close():
    assert detokenise(["he", "said", ",", '"', "well", "-", "made", '"', "(", "it", "'", "s", ")", "."]) == (
        'He said, "well-made" (it\'s).'
    )


def test_quality_grows_with_the_corpus_and_is_never_measured_on_what_was_learnt(pairs):
    held_out = pairs[-7::2]
    points = [point for point in learning_curve(Material(("te", "kn"), pairs), held_out) if point.source == "te"]
    assert [point.pairs for point in points] == [11, 22, len(pairs) - len(held_out)]
    assert points[0].chrf < points[-1].chrf


def test_the_method_aligns_by_the_draft():
    links = aligners.align(TELUGU, KANNADA, langs=("te", "kn"), method="translate")
    assert [link.bead for link in links] == GOLD
