from dataclasses import replace

import pytest

from aligners.arrays import pack, unpack
from aligners.bitext import Bitext, Sentence
from aligners.learning.tuning import spread, tunable
from aligners.methods import MODULES, get_method
from aligners.methods.base import Resources
from aligners.running import align_corpus
from tests.methods.texts import dictionary, example, f1

# `neural` needs a model from the hub, and has tests of its own.
NAMES = [name for name in MODULES if name != "neural"]
every_method = pytest.mark.parametrize("name", NAMES)


def aligned(name, bitexts, **options):
    """Every sentence is in exactly one link, whatever else a test asks."""
    alignments = align_corpus(bitexts, method=name, **options).alignments
    for bitext, links in zip(bitexts, alignments, strict=True):
        assert sorted(n for link in links for n in link.source) == list(range(len(bitext.source)))
        assert sorted(n for link in links for n in link.target) == list(range(len(bitext.target)))
        assert all(any(link.bead) and 0 <= link.confidence <= 1 for link in links)
    return alignments


def small(source, target):
    sides = [[Sentence(text) for text in side] for side in (source, target, ["Un chat."])]
    return Bitext(sides[0], sides[1], ("en", "es"), pivot=sides[2], pivot_lang="fr")


ODD = [
    small([], []),
    small(["A cat."], []),
    small([], ["Un gato.", "Dos."]),
    small(["A cat."], ["Un gato."]),
    small(["***", ""], ["…"]),
    small(["One."], [f"Frase {n}." for n in range(40)]),
    small(["Again."] * 6, ["Otra vez."] * 6),
]


@every_method
def test_it_aligns_a_translation_and_reports_its_progress(name):
    examples, shares = [example(60, seed) for seed in range(3)], []
    alignments = aligned(name, [each.bitext for each in examples], progress=lambda share, doing: shares.append(share))
    assert f1(examples, alignments) > 0.7
    assert shares and all(0 <= share <= 1 for share in shares)


@every_method
def test_it_copes_with_empty_tiny_and_lopsided_texts(name):
    for bitexts in ([], ODD, *([each] for each in ODD)):
        aligned(name, bitexts)


@every_method
def test_it_finds_its_way_through_a_long_text_with_a_dictionary(name):
    made = example(400, omit=0.02)
    assert f1([made], aligned(name, [made.bitext], resources=Resources(dictionary=dictionary()))) > 0.7


@every_method
def test_fixed_links_come_back_and_rejected_ones_do_not(name):
    first, second = example(20, 1).bitext, example(30, 2, omit=0, merge=0).bitext
    fixed = [((2,), (25,)), ((5, 7), (5,)), ((9,), ()), ((), (12,))]
    rejected = {((15,), (15,)), ((16,), (16,)), ((20,), ())}
    beads = {link.bead for link in aligned(name, [first, replace(second, fixed=fixed, rejected=rejected)])[1]}
    assert beads >= set(fixed)
    assert not beads & rejected


@every_method
def test_its_parameters_work_at_both_ends_of_their_ranges(name):
    method = get_method(name)
    for parameter in method.parameters:
        assert parameter.parse(parameter.default) == parameter.default
        assert isinstance(parameter.default, bool | str) or parameter.low < parameter.high
    for end in (0, -1):
        parameters = {each.name: spread(each)[end] for each in tunable(method)}
        aligned(name, [example(12).bitext], parameters=parameters)


@pytest.mark.parametrize("name", [name for name in NAMES if get_method(name).train])
def test_if_it_trains_its_model_survives_a_file(name):
    model = unpack(pack(get_method(name).train([example(40, 1)], Resources(), lambda *_: None)))
    unseen = example(60, 2)
    assert f1([unseen], aligned(name, [unseen.bitext], resources=Resources(model=model))) > 0.7
