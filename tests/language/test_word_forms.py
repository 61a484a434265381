import pytest
from hypothesis import given
from hypothesis import strategies as st

from aligners.errors import InputError
from aligners.morphology.analyser import Analyser
from aligners.morphology.analysis import readings
from aligners.morphology.generation import inflect
from aligners.morphology.grammar import END, LANGUAGES, grammar
from aligners.morphology.labels import LABELS
from aligners.morphology.markers import case_marker
from aligners.morphology.segmenter import Segmenter
from aligners.text.stems import stem

FORMS = [
    ("ta", "மரங்களுக்கு", "மரம்", "Plur Dat"),
    ("ta", "வீட்டிலிருந்து", "வீடு", "Loc Abl"),
    ("ta", "கல்லை", "கல்", "Acc"),
    ("ta", "பள்ளிக்கு", "பள்ளி", "Dat"),
    ("ta", "எனக்கு", "நான்", "Dat"),
    ("ta", "விமானத்தில்", "விமானம்", "Loc"),
    ("ta", "புத்தகங்களையும்", "புத்தகம்", "Plur Acc Also"),
    ("ta", "படித்தான்", "படி", "Past 3 Sing Masc"),
    ("ta", "வருகிறேன்", "வா", "Pres 1 Sing"),
    ("ta", "கேட்டார்கள்", "கேள்", "Past 3 Plur"),
    ("ta", "பேசுவோம்", "பேசு", "Fut 1 Plur"),
    ("te", "పుస్తకాలలో", "పుస్తకం", "Plur Loc"),
    ("te", "ఇంటికి", "ఇల్లు", "Dat"),
    ("te", "పులులు", "పులి", "Plur"),
    ("te", "రాముడితో", "రాముడు", "Com"),
    ("te", "విమానానికి", "విమానం", "Dat"),
    ("te", "చేశాను", "చేయు", "Past 1 Sing"),
    ("te", "తింటాడు", "తిను", "Fut 3 Sing Masc"),
    ("te", "వచ్చింది", "వచ్చు", "Past 3 Sing Neut"),
    ("kn", "ಮರದಲ್ಲಿ", "ಮರ", "Loc"),
    ("kn", "ಮನೆಗಳಿಗೆ", "ಮನೆ", "Plur Dat"),
    ("kn", "ಸರ್ಕಾರವನ್ನು", "ಸರ್ಕಾರ", "Acc"),
    ("kn", "ಊರಿನಲ್ಲಿ", "ಊರು", "Loc"),
    ("kn", "ಹುಡುಗನಿಗೆ", "ಹುಡುಗ", "Sing Dat"),
    ("kn", "ಮಾಡುತ್ತಾಳೆ", "ಮಾಡು", "Pres 3 Sing Fem"),
    ("kn", "ಬಂದನು", "ಬರು", "Past 3 Sing Masc"),
]


@pytest.mark.parametrize(("lang", "word", "lemma", "labels"), FORMS)
def test_a_word_is_taken_apart_and_put_together_again(lang, word, lemma, labels):
    best = readings(word, lang)[0]
    assert (best.lemma, best.labels) == (lemma, tuple(labels.split()))
    assert inflect(lemma, labels.split(), lang) == word


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_rules_have_known_labels_and_no_dead_ends(lang):
    rules = grammar(lang)
    reached = {suffix.after for suffix in rules.suffixes}
    reached |= {state for paradigm in rules.paradigms.values() for _, state, _ in paradigm.stems}
    assert reached == {*rules.following, END}
    assert {label for suffix in rules.suffixes for label in suffix.labels} <= set(LABELS)
    assert [lemma for lemma, each in rules.lexicon.items() if not all(lemma.endswith(p.ending) for p in each)] == []


@pytest.mark.parametrize(
    ("lemma", "labels", "message"),
    [
        ("மரம்", ["dativ"], "“dativ” is not a label"),
        ("tree", [], "not one word in Tamil"),
        ("மரம்", ["Acc", "Dat"], "no form"),
    ],
)
def test_a_word_that_cannot_be_built_is_explained(lemma, labels, message):
    with pytest.raises(InputError, match=message):
        inflect(lemma, labels, "ta")


@pytest.mark.parametrize(
    ("lang", "same", "other"),
    [
        ("ta", "மரம் மரத்தில் மரங்களுக்கு", "மனம்"),
        ("te", "పుస్తకం పుస్తకాలు పుస్తకానికి", "పులి"),
        ("kn", "ಮನೆ ಮನೆಗೆ ಮನೆಯಿಂದ", "ಮರ"),
        ("en", "Running runs run", "rung"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(lang, same, other):
    stems = {stem(word, lang) for word in same.split()}
    assert len(stems) == 1
    assert stem(other, lang) not in stems


@pytest.mark.parametrize(
    ("word", "lang", "marker"),
    [("அவருக்கு", "ta", "dative"), ("గురించి", "te", "about"), ("ಮರ", "kn", ""), ("Of", "en", "of"), ("de", "es", "")],
)
def test_case_markers(word, lang, marker):
    assert case_marker(word, lang) == marker


@given(st.text("கமரில்ுைஅஃ్కలాుంಕಲ್ಿa1:\u200c ", max_size=12), st.sampled_from([*LANGUAGES, "en", "zz"]))
def test_any_text_is_harmless(word, lang):
    assert Analyser(lang).analyse(word).lemma or not word.strip("\u200c")
    assert stem(word, lang) or not word.strip("\u200c")


def test_the_corpus_settles_what_the_rules_cannot():
    assert Analyser("ta").analyse("கற்பனை").lemma != "கற்பனை"
    corpus = ["கற்பனைக்கு", "கற்பனையின்", "கற்பனையை", "கற்பனையுடன்", "கற்பனைகள்", "கற்பனையால்"]
    assert Analyser.from_arrays(Analyser.train(corpus, "ta").to_arrays()).analyse("கற்பனை").lemma == "கற்பனை"


def test_the_segmenter_finds_the_pieces_of_an_unseen_word():
    roots, endings = ["talo", "kirja", "koulu", "metsa", "kukka"], ["", "ssa", "lle", "sta", "ksi"]
    words = [root + ending for root in roots for ending in endings if (root, ending) != ("kirja", "lle")]
    assert Analyser.train(words, "fi").morphemes("kirjalle") == ["kirja", "+lle"]
    assert Segmenter({}).segment("kirjalle") == ("kirjalle",)
