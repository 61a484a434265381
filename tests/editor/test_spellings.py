import pytest
from django.urls import reverse

from alignui.corpora.documents import create_corpus
from alignui.editor.layers import gold_layer
from alignui.editor.models import Layer
from alignui.editor.spelling import spellings
from tests.factories import make_document

NAME = "ಝಾಂಡೂಳಿ"  # made up, so only a corpus can know it


def test_both_sides_are_offered_words_that_the_corpus_lacks(client_of, viewer, layer):
    answer = client_of(viewer).get(reverse("editor:spellings", args=[layer.pk]), {"q": "samudra"}).json()
    assert {("సముద్ర", "te"), ("ಸಮುದ್ರ", "kn")} <= set(map(tuple, answer["words"]))


@pytest.mark.parametrize("typed", ["", "ಮನೆ", "ma ne", "12ab", "mané", "ఇంటిki"])
def test_nothing_is_offered_for_what_is_no_word_of_this_side(layer, typed):
    assert spellings(layer, 1, typed) == []


def test_the_start_of_a_word_is_kept_even_if_it_is_damaged(layer):
    assert spellings(layer, 1, "ಮನೆge")[0] == "ಮನೆಗೆ"
    assert {word[:4] for word in spellings(layer, 1, "ಮನೆಾge")} == {"ಮನೆಾ"}


def test_a_word_typed_in_a_correction_is_favoured_at_once(layer):
    assert NAME not in spellings(layer, 1, "janduli")
    layer.sentences.filter(side=1, start=0).update(text=NAME, original="ಹಳೆಯ")
    assert spellings(layer, 1, "janduli")[0] == NAME


def test_a_new_documents_words_are_favoured_unless_its_gold_is_hidden(corpus, layer, annotator):
    assert NAME not in spellings(layer, 1, "janduli")
    other = make_document(corpus, ["ఒకటి."], [f"{NAME}."], "Other")
    gold_layer(other)
    assert spellings(layer, 1, "janduli")[0] == NAME
    own = Layer.objects.create(document=other, owner=annotator, is_gold=False)
    assert NAME not in spellings(layer, 1, "janduli") + spellings(own, 1, "janduli")


def test_other_indic_scripts_are_offered_the_corpus_and_a_guess(owner):
    corpus = create_corpus(owner, "Hindi", "en", "hi")
    layer = gold_layer(make_document(corpus, ["India is large."], ["भारत बड़ा है।"]))
    assert (spellings(layer, 1, "Bhara")[0], spellings(layer, 1, "ram"), spellings(layer, 0, "ind")) == (
        "भारत",
        ["रम्"],
        [],
    )
