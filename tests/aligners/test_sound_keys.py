import pytest

from aligners.text.sounds import fine_key, sound_alike, sound_key, sound_keys


@pytest.mark.parametrize(
    "spellings",
    ["london லண்டன் లండన్ ಲಂಡನ್ लंदन лондон", "trump டிரம்ப் ట్రంప్ ಟ್ರಂಪ್", "police போலீஸ் పోలీస్", "2018 ೨೦೧೮ ௨௦௧௮"],
)
def test_a_word_has_one_key_in_every_script(spellings):
    assert len(set(sound_keys(spellings.split()))) == 1


def test_a_case_suffix_does_not_hide_a_name():
    assert sound_alike(sound_key("london"), sound_key("லண்டனில்"))
    assert not sound_alike(sound_key("london"), sound_key("டிரம்ப்"))


def test_the_fine_key_keeps_what_telugu_and_kannada_both_write():
    assert fine_key("విద్యార్థి") == fine_key("ವಿದ್ಯಾರ್ಥಿ")
    assert fine_key("గది") != fine_key("కథ")
