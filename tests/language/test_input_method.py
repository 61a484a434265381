import random
import string

import numpy as np
import pytest

from aligners.input_method.decoder import MOST_OFFERED, suggest
from aligners.input_method.loanwords import align, learn_chances
from aligners.input_method.ngrams import from_compact, to_compact, train_pruned
from aligners.input_method.vocabulary import CorpusWords, is_word


def cases(**by_lang):
    return [(lang, *pair.split("=")) for lang, pairs in by_lang.items() for pair in pairs.split()]


@pytest.mark.parametrize(
    ("lang", "typed", "word"),
    cases(
        ta="tamizh=தமிழ் thamizh=தமிழ் Tamil=தமிழ் TAMIL=தமிழ் vanakkam=வணக்கம் nandri=நன்றி Amma=அம்மா",
        te="telugu=తెలుగు Telugu=తెలుగు pustakam=పుస్తకం krishna=కృష్ణ internet=ఇంటర్నెట్",
        kn="mane=ಮನೆ kannada=ಕನ್ನಡ bengaluru=ಬೆಂಗಳೂರು computer=ಕಂಪ್ಯೂಟರ್",
    ),
)
def test_a_word_is_offered_first_with_no_corpus(lang, typed, word):
    assert suggest(typed, lang)[0] == word


@pytest.mark.parametrize(
    ("lang", "typed", "word"),
    cases(ta="paLLi=பள்ளி maNam=மணம் kAl=கால் aRam=அறம்", te="pATa=పాట kaLa=కళ", kn="maNe=ಮಣೆ hELu=ಹೇಳು"),
)
def test_capitals_ask_for_retroflex_letters_and_long_vowels(lang, typed, word):
    assert suggest(typed, lang)[0] == word


def test_no_offer_ignores_a_capital_inside_the_word_whatever_the_corpus_has():
    assert all("ಣ" in word for word in suggest("maNe", "kn", [CorpusWords({"ಮನೆ": 900, "ಮನೆಗೆ": 900}, "kn")]))


def test_a_first_capital_is_read_both_ways():
    assert suggest("Adu", "te")[0] == "ఆడు"
    assert {"ಇದು", "ಈಡು"} <= set(suggest("Idu", "kn"))


def test_a_word_that_no_language_has_can_be_typed_exactly():
    assert "ಪುಸ್ತಕಗಲನ್ನು" in suggest("pustakagalannu", "kn")


def test_the_corpus_brings_its_words_forward_and_completes_them():
    assert suggest("kalam", "ta")[0] != "களம்" == suggest("kalam", "ta", [CorpusWords({"களம்": 40}, "ta")])[0]
    offers = suggest("mane", "kn", [CorpusWords({"ಮನೆಯವರೆಲ್ಲರೂ": 90, "ಮನೆಾ್": 90, "మనె": 90}, "kn")])
    assert (offers[0], offers[3]) == ("ಮನೆ", "ಮನೆಯವರೆಲ್ಲರೂ")
    assert all(is_word(word, "kn") for word in offers)


def test_a_word_goes_on_from_its_start_in_the_script():
    assert suggest("kku", "ta", before="வீட்டு")[0] == "வீட்டுக்கு"
    assert suggest("il", "ta", before="ஊர்")[0] == "ஊரில்"


@pytest.mark.parametrize("lang", ["ta", "te", "kn"])
def test_any_letters_give_distinct_well_formed_offers(lang):
    chance = random.Random(0)
    noise = ["".join(chance.choices(string.ascii_letters, k=chance.randint(2, 12))) for _ in range(25)]
    for typed in [*string.ascii_lowercase, *noise, "a" * 40, "M", "aMM"]:
        offers = suggest(typed, lang)
        assert 0 < len(set(offers)) == len(offers) <= MOST_OFFERED, typed
        assert all(is_word(word, lang) for word in offers), typed


def test_a_pruned_model_is_a_distribution_and_survives_packing():
    chance = random.Random(0)
    words = ["".join(chance.choices(["ka", "la", "mi", "ttu", "n"], k=4)) for _ in range(300)]
    model = train_pruned(words, 5, 120)
    size = len(model.vocabulary)
    assert 120 <= len(model.keys) < 130
    for state in range(model.bounds[-2]):
        assert (10 ** model.step(np.full(size, state), np.arange(size))[0]).sum() == pytest.approx(1, abs=1e-3)
    unpacked = from_compact(to_compact(model))
    assert (unpacked.keys == model.keys).all() and (unpacked.shorter == model.shorter).all()
    assert unpacked.perplexity(words) == pytest.approx(model.perplexity(words), rel=0.05)


def test_transliterations_are_told_from_translations():
    chance, sounds = random.Random(0), dict(zip("bdklmaio", "pṭkḷmāīō", strict=True))
    words = ["".join(chance.choices(list(sounds), k=6)) for _ in range(80)]
    pairs = [(word, "".join(map(sounds.get, word))) for word in words]
    found = list(align([*pairs, ("bodkil", "māmāḷō")], learn_chances(pairs)))
    assert found == [[letter + sounds[letter] for letter in word] for word in words]
