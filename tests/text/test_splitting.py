"""The cases in splitting.json, like these, are model-written and model-labelled."""

import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aligners.errors import InputError
from aligners.text.languages import LANGUAGES, get_language
from aligners.text.scripts import script_share
from aligners.text.sentences import line_numbers, split_text
from tests.factories import TELUGU

CASES = json.loads((Path(__file__).parent / "splitting.json").read_text("utf-8"))


def sentences(content, lang, **options):
    return [sentence.text for sentence in split_text(content, lang, **options).sentences]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['lang']}: {case['why']}")
def test_cases(case):
    assert sentences(case["text"], case["lang"]) == case["sentences"]


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "He left the U.S. | Then he wrote. | The U.S. Senate met."),
        ("en", "J. K. Rao came, e.g. on foot. | No. 5 was shut. | He said no. | We left."),
        ("en", "1. Wash the rice. | 2. Boil it."),
        ("en", "See www.example.org or notes.txt today. | It is free."),
        ("en", "It rained.[3] | The river rose."),
        ("en", "“Who is it?” she asked. | Wait... what? | Nobody knew."),
        ("en", "it rained . | the river rose ."),
        ("de", "Er kam am 3. März an. | Es regnete."),
        ("fr", "« Tu viens ? » | M. Roux partit."),
        ("ta", "அவர் வந்தார். | iPhone வாங்கினார். | தினமலர்.காம் பார்த்தார்."),
        ("te", "వర్షం పడింది.. రోడ్లు మునిగాయి. | అనిల్ వచ్చాడు."),
        ("te", '"ఎక్కడికి వెళ్తున్నావు? " అన్నాడు. | "బడికి వెళ్తున్నాను! "'),
        ("kn", '"ಊಟ ಆಯ್ತಾ?" ಅಂತಾ ಕೇಳಿದಳು. | ನಾನು ನಕ್ಕೆ.'),
        ("en", "It runs on the .NET platform. | It is free."),
        ("sa", "धर्मक्षेत्रे कुरुक्षेत्रे ॥ १ ॥ | सञ्जय उवाच ॥"),
    ],
)
def test_harder_boundaries(lang, marked):
    assert sentences(marked.replace(" | ", " "), lang) == marked.split(" | ")


def test_the_space_may_come_before_the_stop_instead_of_after_it():
    typed = ["వర్షం పడింది .", "రోడ్లు మునిగాయి !", "అనిల్ వచ్చాడు ."]
    assert sentences("".join(typed), "te") == typed


def test_a_corpus_adds_abbreviations():
    assert len(sentences("Ask Thes. Rao today.", "en")) == 2
    assert len(sentences("Ask Thes. Rao today.", "en", abbreviations=["Thes."])) == 1


@pytest.mark.parametrize("width", [40, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_hard_wrapped_text_gives_the_same_sentences_and_paragraphs(width, line_end):
    paragraph = textwrap.fill(" ".join(TELUGU * 2), width)
    found = split_text(f"రాము కథ\n\n{paragraph}\n\n{paragraph}\n".replace("\n", line_end), "te").sentences
    assert [each.text for each in found] == ["రాము కథ", *TELUGU * 4]
    assert [each.paragraph for each in found] == [0] + [1] * 12 + [2] * 12


def test_lines_without_stops_stay_apart():
    lines = ["A headline of middling length without a stop", "Another headline of about the same length"] * 3
    assert sentences("\n".join(lines), "en") == lines


def test_paragraphs_are_lines_only_when_lines_hold_several_sentences():
    def paragraphs(content):
        return [each.paragraph for each in split_text(content, "en").sentences]

    assert paragraphs("It rained.\nWe left.\nThey stayed.") == [0, 0, 0]
    assert paragraphs("It rained. We left.\nThey stayed. It cleared.") == [0, 0, 1, 1]


def test_presplit_lines_keep_their_numbers():
    text = split_text("One. Two.\n\n \nThree\u2028four\x0cfive\n", "en", presplit=True)
    assert [each.text for each in text.sentences] == ["One. Two.", "Three\u2028four\x0cfive"]
    assert line_numbers(text) == [0, 3]


@given(st.text('aB 1.?!"”)\n\r\t…।॥மு்\u200c\xa0\u2028[]-', max_size=120), st.sampled_from(["en", "ta"]), st.booleans())
def test_sentences_are_trimmed_and_cover_the_text(content, lang, presplit):
    text = split_text(content, lang, presplit=presplit)
    assert all(each.text == text.content[each.start : each.end] == each.text.strip() != "" for each in text.sentences)
    assert "".join("".join(each.text for each in text.sentences).split()) == "".join(content.split())


def test_every_language_is_written_in_a_script_of_its_own_row():
    assert all(script_share(language.own_name, code) > 0.6 for code, language in LANGUAGES.items())


@pytest.mark.parametrize(("code", "message"), [("xx", "“xx” is not a known language code"), ("Telugu", "write te")])
def test_an_unknown_language_is_named(code, message):
    with pytest.raises(InputError, match=message):
        get_language(code)
