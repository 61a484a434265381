import pytest

from aligners.errors import InputError
from aligners.morphology.analyser import Analyser
from aligners.morphology.conllu import TaggedWord, read_conllu
from aligners.morphology.tagger import Lesson, train_tagger
from aligners.text.names.finder import NameFinder
from aligners.text.names.pairing import glossary, pair_names
from aligners.toolkit import train_names
from aligners.translation.phrases import Aligned

CONLLU = """# text = அவன் புத்தகங்களையும் படித்தான்
1\tஅவன்\tஅவன்\tPRON\t_\tCase=Nom\t_\t_\t_\t_
2-3\tபுத்தகங்களையும்\t_\t_\t_\t_\t_\t_\t_\t_
2\tபுத்தகங்களை\tபுத்தகம்\tNOUN\t_\tCase=Acc|Number=Plur\t_\t_\t_\t_
3\tஉம்\tஉம்\tPART\t_\t_\t_\t_\t_\t_
3.1\t_\t_\t_\t_\t_\t_\t_\t_\t_

1\tவா\tவா\tVERB\t_\t_\t_\t_\t_\t_
"""
FINDERS = NameFinder("en"), NameFinder("ta")


def test_conllu_keeps_words_whole():
    first, second = read_conllu(CONLLU)
    assert first[1:] == [TaggedWord("புத்தகங்களையும்", "புத்தகம்", "NOUN", "Acc")]
    assert second == [TaggedWord("வா", "வா", "VERB")]


@pytest.mark.parametrize(("text", "message"), [("hello", "Line 1"), ("1\ta\ta\tNN", "“NN”"), ("# only", "no tagged")])
def test_what_is_not_conllu_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_conllu(text)


def test_the_tagger_learns_from_the_rules_the_other_side_and_a_treebank():
    words = ["அவன்", "கமலா", "டக்கென்", "மரங்களை", "பார்த்தான்"]
    lessons = [Lesson(words, ["", "PROPN", "", "", ""])] * 4
    tagger = train_tagger(Analyser("ta"), lessons, [[TaggedWord("டக்கென்", "டக்கென்", "ADV")]] * 4)
    assert tagger.tag([*words, "."]) == ["PRON", "PROPN", "ADV", "NOUN", "VERB", "PUNCT"]


@pytest.mark.parametrize(
    ("lang", "text", "names"),
    [
        (
            "en",
            "Yesterday, Dr. Meena Rao left Anna University.",
            [("Meena Rao", "person"), ("Anna University", "organisation")],
        ),
        ("en", "Rain Brings Joy To Farmers", []),
        ("ta", "டாக்டர் கமலா மதுரையில் வசிக்கிறார்.", [("கமலா", "person"), ("மதுரை", "place")]),
        ("ta", "க. அன்பழகன் வந்தார்.", [("க. அன்பழகன்", "person")]),
        ("te", "సుజాత గారు ప్రకాశం జిల్లాలో ఉన్నారు.", [("సుజాత", "person"), ("ప్రకాశం", "place")]),
        ("kn", "ಅವರು ಬೆಂಗಳೂರಿನಲ್ಲಿ ಕೆನರಾ ಬ್ಯಾಂಕ್ ನೋಡಿದರು.", [("ಬೆಂಗಳೂರು", "place"), ("ಕೆನರಾ", "organisation")]),
    ],
)
def test_rules_find_names_by_their_cues(lang, text, names):
    assert [(name.text, name.kind) for name in NameFinder(lang).find(text)] == names


def test_a_name_found_on_one_side_is_found_by_sound_on_the_other():
    texts = "We met Mr Gopal in Madurai.", "மதுரையில் கோபால் வந்தார்."
    assert {(one.text, other.text, other.kind) for one, other in pair_names(texts, FINDERS)} == {
        ("Gopal", "கோபால்", "person"),
        ("Madurai", "மதுரை", "place"),
    }
    assert glossary([texts, texts], FINDERS)[0] == ("Gopal", "கோபால்", "person", 2)


def test_the_english_side_teaches_the_classifier():
    pair = Aligned(["கமலா", "வெண்டைக்காய்", "வாங்கினார்"], ["then", "Kamala", "bought", "okra"], [(0, 1), (1, 3), (2, 2)])
    taught = NameFinder.from_arrays(train_names(FINDERS[1], FINDERS[0], [pair] * 4).to_arrays(), "ta")
    assert FINDERS[1].find("கமலா வெண்டைக்காய்") == []
    assert [name.text for name in taught.find("கமலா வெண்டைக்காய்")] == ["கமலா"]


def test_corrections_overrule_and_keep_to_the_name_that_was_meant():
    finder = FINDERS[0].corrected({"delhi daily": "none", "bill": "person"})
    assert [name.text for name in finder.find("Bill paid the bill of the Delhi Daily in Delhi.")] == ["Bill", "Delhi"]
