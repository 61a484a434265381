from dataclasses import replace

import numpy as np
import pytest

from aligners.arrays import from_json, pack, unpack
from aligners.bitext import Example
from aligners.errors import InputError
from aligners.evidence.lexicon import Teaching, entry_bags, learn_lexicon
from aligners.evidence.side import stems
from aligners.methods import ranker
from aligners.methods.base import Resources, quietly
from tests.aligners.samples import articles, beads_of, bitext, f1, links_of
from tests.methods import texts

NOTHING = entry_bags([])


def unknown(example):
    """In languages that have no vectors."""
    return replace(example, bitext=replace(example.bitext, langs=("fi", "sw")))


def shuffled_article():
    made = texts.example(12, seed=99, omit=0, merge=0).bitext
    source, target = ([each.text for each in side] for side in (made.source, made.target))
    return Example(bitext(source, target[::-1], ("fi", "sw")), [((n,), (11 - n,)) for n in range(12)])


def entries(own=(), taught=(), refused=()):
    lexicon = learn_lexicon(entry_bags(own), Teaching(entry_bags(taught), NOTHING, entry_bags(refused)))
    return set(zip(lexicon.source.tolist(), lexicon.target.tolist(), strict=True))


@pytest.fixture(scope="module")
def model():
    return unpack(pack(ranker.train(articles()[:2], Resources(), quietly)))


def test_a_link_never_vouches_for_itself_even_if_it_is_repeated_or_taught():
    link, entry = ("red house", "casa roja"), tuple(stems(["house", "casa"]).tolist())
    assert entries(own=[link]) == entries(own=[link, link]) == entries(own=[link], taught=[link]) == set()
    assert entry in entries(taught=[link])
    assert entries(own=[link, ("big house", "casa grande")]) == {entry}
    assert entry not in entries(taught=[link], refused=[("house", "casa")])


def test_accepted_links_teach_the_words_of_other_documents():
    taught = ranker.train([unknown(texts.example(300))], Resources(), quietly)
    assert f1([shuffled_article()], resources=Resources(model=taught)) > f1([shuffled_article()]) + 0.3


def test_a_dictionary_teaches_them_too():
    assert f1([shuffled_article()], resources=Resources(dictionary=texts.dictionary())) > f1([shuffled_article()]) + 0.3


def test_rejected_proposals_make_their_like_less_sure():
    example = unknown(texts.example(300, merge=0.3))
    merges = [bead for bead in example.gold if len(bead[1]) == 2]
    partial = replace(example, gold=[bead for bead in example.gold if bead not in merges])

    def belief_in_merges(examples):
        resources = Resources(model=ranker.train(examples, Resources(), quietly))
        links = links_of(unknown(texts.example(60, seed=5, merge=0.3)).bitext, resources=resources)
        return sum(link.confidence for link in links if len(link.target) == 2)

    assert belief_in_merges([replace(partial, wrong=merges)]) < belief_in_merges([partial]) - 1


def test_a_little_training_does_no_harm_and_serves_both_directions(model):
    held_out = articles()[2:]
    assert f1(held_out, resources=Resources(model=model)) >= f1(held_out)
    one = held_out[0].bitext
    flipped = replace(one, source=one.target, target=one.source, langs=("ta", "en"))
    assert ((1,), (1,)) in beads_of(flipped, resources=Resources(model=model))


def test_there_must_be_something_to_learn_from():
    with pytest.raises(InputError, match="no accepted links"):
        ranker.train([replace(articles()[0], gold=[])], Resources(), quietly)


@pytest.mark.parametrize(
    "damage",
    [
        lambda arrays: {},
        lambda arrays: arrays | {"about": from_json({"method": "svm", "langs": ["en", "ta"]})},
        lambda arrays: arrays | {"about": np.zeros(3)},
        lambda arrays: arrays | {"vectors.link.2": arrays["vectors.link.2"][1:]},
        lambda arrays: arrays | {"vectors.link.2": arrays["vectors.link.2"] * np.nan},
        lambda arrays: arrays | {"sizes.0": arrays["sizes.0"][1:]},
    ],
)
def test_a_damaged_model_is_refused(model, damage):
    with pytest.raises(InputError, match="damaged"):
        beads_of(articles()[0].bitext, resources=Resources(model=damage(model)))


def test_a_model_of_other_languages_is_refused(model):
    with pytest.raises(InputError, match="trained for en–ta, not for te–kn"):
        beads_of(articles("te-kn")[0].bitext, resources=Resources(model=model))
