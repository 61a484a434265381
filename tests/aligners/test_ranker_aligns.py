from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from aligners.arrays import pack, unpack
from aligners.methods.base import Resources
from aligners.running import align_corpus
from tests.aligners.samples import articles, beads_of, bitext, f1, links_of, pairs
from tests.methods import texts

ENGLISH, TAMIL = map(list, zip(*pairs(), strict=True))


def diagonal(size, shift=0):
    return {((n,), (n + shift,)) for n in range(size)}


@pytest.mark.parametrize("pair", ["en-ta", "te-kn"])
@pytest.mark.parametrize(("vectors", "least"), [(True, 0.9), (False, 0.7)])
def test_it_aligns_articles_with_merges_omissions_and_moves(pair, vectors, least):
    assert f1(articles(pair), parameters={"vectors": vectors}) >= least


def test_it_finds_a_sentence_that_moved_far_and_says_so():
    links = links_of(bitext(ENGLISH, TAMIL[:3] + TAMIL[4:] + TAMIL[3:4]), explain=True)
    (moved,) = [link for link in links if link.source == (3,)]
    assert moved.target == (len(TAMIL) - 1,)
    assert "It stands elsewhere in the translation." in moved.reasons


@pytest.mark.parametrize("size", [2, 3, 4])
def test_it_links_several_sentences_to_one(size):
    joined = ", ".join(text.rstrip(".") for text in TAMIL[4 : 4 + size]) + "."
    assert (tuple(range(4, 4 + size)), (4,)) in beads_of(bitext(ENGLISH, [*TAMIL[:4], joined, *TAMIL[4 + size :]]))


def test_texts_about_different_things_get_few_links_and_no_sure_one():
    unrelated = [
        replace(one.bitext, target=other.bitext.target)
        for pair in ("en-ta", "te-kn")
        for one, other in permutations(articles(pair), 2)
    ]
    confidences = [link.confidence for each in unrelated for link in links_of(each) if all(link.bead)]
    assert len(confidences) < 0.04 * sum(len(each.source) for each in unrelated)
    assert max(confidences, default=0) < 0.9


def test_it_finds_an_excerpt_in_a_text_ten_times_as_long():
    assert {bead for bead in beads_of(bitext(ENGLISH[20:23], TAMIL)) if all(bead)} == diagonal(3, 20)


def test_line_numbers_that_drift_apart_change_nothing():
    target = TAMIL[:5] + TAMIL[7:]
    numbered = ([f"{n}. {text}" for n, text in enumerate(side, 1)] for side in (ENGLISH, target))
    assert beads_of(bitext(*numbered)) == beads_of(bitext(ENGLISH, target))


def test_a_refrain_is_linked_in_its_place_each_time():
    source, target = ([line for text in side[6:16] for line in (text, side[3])] for side in (ENGLISH, TAMIL))
    assert set(beads_of(bitext(source, target))) == diagonal(20)


def test_it_follows_a_long_text_in_unknown_languages_across_a_missing_chapter():
    made = texts.example(700, omit=0.02)
    source, target = ([each.text for each in side] for side in (made.bitext.source, made.bitext.target))
    found = set(beads_of(bitext(source[:200] + source[400:], target, ("fi", "sw"))))
    wanted = [((i - 200,), j) for (i,), j in made.gold if i >= 400 and j]
    assert len(found.intersection(wanted)) > 0.9 * len(wanted)


def test_links_give_their_evidence_and_their_rivals():
    links = links_of(articles()[1].bitext, explain=True)
    assert any("Same numbers: 1988." in link.reasons for link in links)
    assert any(
        reason.startswith("Sound alike") and "neelankarai" in reason for link in links for reason in link.reasons
    )
    assert all(link.reasons for link in links)
    assert any(link.alternatives for link in links)
    for link in links:
        confidences = [other.confidence for other in link.alternatives]
        assert confidences == sorted(confidences, reverse=True)[:5]
        for other in link.alternatives:
            assert other.bead != link.bead
            assert {*other.source} & {*link.source} or {*other.target} & {*link.target}


def test_a_sentence_said_to_have_a_counterpart_gets_one():
    unrelated = bitext([*ENGLISH[:3], ENGLISH[30], *ENGLISH[3:6]], TAMIL[:6])
    assert ((3,), ()) in beads_of(unrelated)
    assert ((3,), ()) not in beads_of(unrelated, rejected={((3,), ())})


@pytest.mark.parametrize("seed", range(12))
def test_any_fixed_links_come_back_and_no_rejected_one_does(seed):
    random, example = Random(seed), articles("te-kn")[seed % 3]
    rows, columns = (random.sample(range(len(side)), 5) for side in (example.bitext.source, example.bitext.target))
    fixed = [
        (tuple(sorted(rows[:2])), (columns[0],)),
        ((rows[2],), ()),
        ((), (columns[1],)),
        ((rows[3],), (columns[2],)),
    ]
    rejected = set(random.sample([bead for bead in example.gold if all(bead)], 3)) - set(fixed)
    beads = beads_of(example.bitext, fixed=fixed, rejected=rejected, explain=True)
    assert set(fixed) <= set(beads)
    assert not rejected & set(beads)
    for n, side in enumerate((example.bitext.source, example.bitext.target)):
        assert sorted(number for bead in beads for number in bead[n]) == list(range(len(side)))


def test_a_few_rows_are_realigned_by_the_statistics_of_their_corpus():
    made = texts.example(500, omit=0, merge=0)
    source, target = ([each.text for each in side] for side in (made.bitext.source, made.bitext.target))
    statistics = unpack(pack(align_corpus([bitext(source, target, ("fi", "sw"))]).statistics))
    window = bitext(source[:10], target[:10][::-1], ("fi", "sw"))
    reversal = {((n,), (9 - n,)) for n in range(10)}
    assert len(reversal.intersection(beads_of(window, resources=Resources(statistics=statistics)))) >= 7
    assert len(reversal.intersection(beads_of(window))) <= 5


def test_a_higher_threshold_gives_fewer_links():
    counts = [
        sum(map(all, beads_of(articles()[0].bitext, parameters={"threshold": each, "vectors": False})))
        for each in (0.3, 0.99)
    ]
    assert counts[0] > counts[1]


def test_two_sentences_given_as_a_text_and_its_translation_are_linked():
    assert all(beads_of(bitext([source], [target])) == [((0,), (0,))] for source, target in pairs()[:12])


def test_a_freely_rendered_title_is_linked_by_its_place():
    monsoon = articles("te-kn")[0].bitext
    assert (monsoon.source[0].text, monsoon.target[0].text) == ("తొలకరి వానలు", "ಮುಂಗಾರಿನ ಮೊದಲ ಮಳೆ")
    assert ((0,), (0,)) in beads_of(monsoon)
