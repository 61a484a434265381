import pytest

from aligners.text.transliteration import convert_script, from_latin, loose_key, romanise, to_latin, to_script


@pytest.mark.parametrize(("text", "latin"), [("தமிழ், 2020!", "tamizh, 2020!"), ("ಬೆಂಗಳೂರು", "bengaḷūru"), ("Ok", "Ok")])
def test_readable_latin(text, latin):
    assert to_latin(text) == latin


@pytest.mark.parametrize(("word", "lang"), [("சிபிஐ", "ta"), ("அஃது", "ta"), ("వాక్హతి", "te"), ("ಕೃಷ್ಣಃ", "kn")])
def test_romanising_can_be_reversed(word, lang):
    assert to_script(romanise(word), lang) == word


def test_telugu_and_kannada_go_letter_for_letter():
    assert convert_script("ఆంధ్రప్రదేశ్ 5", "kn") == "ಆಂಧ್ರಪ್ರದೇಶ್ 5"
    assert convert_script("ಆಂಧ್ರಪ್ರದೇಶ್", "te") == "ఆంధ్రప్రదేశ్"


def test_names_from_english():
    assert [from_latin("James Smith", "ta"), from_latin("Trump", "te")] == ["ஜேம்ஸ் ஸ்மித்", "ట్రంప్"]


@pytest.mark.parametrize(("word", "typed"), [("தமிழ்", "tamizh thamil Tamil"), ("நன்றி", "nandri"), ("తెలుగు", "telugu")])
def test_a_typed_word_finds_its_like(word, typed):
    assert {loose_key(each) for each in typed.split()} == {loose_key(word)} != {loose_key("maram")}
