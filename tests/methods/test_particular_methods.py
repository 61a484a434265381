import math
from dataclasses import replace

import numpy as np
import pytest

from aligners.arrays import from_json
from aligners.bitext import Bitext, Example, Link, Sentence
from aligners.errors import InputError
from aligners.evidence.length_models import normal_difference
from aligners.evidence.shared_words import overlap, translation_odds
from aligners.evidence.terms import Terms
from aligners.evidence.word_tables import copies, listed, present
from aligners.formats.base import File, Reading
from aligners.formats.texts import read_text
from aligners.methods import case_marker, gale_church, get_method, pivot, vote
from aligners.methods.base import Resources
from aligners.methods.bootstrap import each_round
from aligners.running import align_corpus
from aligners.search.cells import Cells
from aligners.search.documents import Documents
from tests.methods.texts import dictionary, example, f1


def bitext(source, target, langs=("en", "es")):
    return Bitext([Sentence(text) for text in source], [Sentence(text) for text in target], langs)


def links(method, made, resources=None, **parameters):
    return align_corpus([made], method=method, parameters=parameters, resources=resources).alignments[0]


def linked(*arguments, **parameters):
    return {link.bead: link.confidence for link in links(*arguments, **parameters) if all(link.bead)}


@pytest.mark.parametrize(("source", "target"), [(100, 100), (100, 130), (400, 0)])
def test_gale_church_follows_the_formula_even_far_out(source, target):
    delta = abs(source - target) / math.sqrt((source + target) / 2 * 6.8)
    score = normal_difference(Cells(np.array([1]), np.array([1])), (np.array([source]), np.array([target])), 1, 6.8)
    assert score.item() == pytest.approx(math.log(math.erfc(delta / math.sqrt(2))), abs=0.005)


def test_gale_church_can_estimate_its_mean():
    made = example(100, omit=0).bitext
    longer = replace(made, target=[Sentence(each.text * 2) for each in made.target])
    mean, variance = gale_church.estimated(Documents([longer]))
    assert mean == pytest.approx(2, abs=0.05) and variance < 2
    assert links("gale-church", longer, estimate=True) == gale_church.by_length(Documents([longer]), mean, variance)


def test_paragraphs_settle_what_lengths_cannot():
    for first, wanted in ((0, ((0, 1), (0,))), (1, ((1, 2), (1,)))):
        source = [Sentence("x" * 40, paragraph=n) for n in (0, first, 1)]
        target = [Sentence("x" * 60, paragraph=n) for n in (0, 1)]
        assert wanted in linked("gale-church", Bitext(source, target, ("en", "es")))


def test_word_scores_equal_their_definitions():
    terms = Terms.of(Documents([bitext(["cat cat 7", "dog"], ["gato 7 7 y", "perro gato"])]))
    table = present(listed(terms, [("cat", "gato"), ("dog", "perro")]) + copies(terms))
    cells = Cells(np.array([1, 2]), np.array([1, 2]), [(1, 1), (2, 2)])
    assert overlap(cells, terms, table)[:, 1].tolist() == [1, 4]
    # gato, 7, 7 and y: what the three source words give each, over its share of the target's six words.
    by_hand = sum(
        math.log(0.1 + 0.9 * given / share) for given, share in [(2 / 3, 2 / 6), *[(1 / 3, 2 / 6)] * 2, (0, 1)]
    )
    assert translation_odds(cells, terms, table, noise=0.1)[0, 0] == pytest.approx(by_hand, abs=1e-4)


def test_bootstrap_improves_with_its_rounds():
    made = example(200, omit=0.15, merge=0.15)
    scores = [f1([made], alignments) for alignments in each_round([made.bitext], parameters={"rounds": 2})]
    assert len(scores) == 3 and scores[2] > scores[0] + 0.03


@pytest.mark.parametrize(
    "method", ["hunalign", "champollion", "ibm", "bootstrap", "dictionary-window", "svm", "maxent"]
)
def test_a_dictionary_carries_a_long_text_over_a_missing_chapter(method):
    made = example(500, omit=0, merge=0)
    shorter = replace(made.bitext, target=[*made.bitext.target[:200], *made.bitext.target[300:]])
    gold = [((n if n < 200 else n + 100,), (n,)) for n in range(400)]
    assert f1([Example(shorter, gold)], [links(method, shorter, Resources(dictionary=dictionary()))]) > 0.75


def test_the_window_the_threshold_and_refused_entries_each_stop_a_pair():
    made = bitext(["red house", *"abcdefghi"], [*"jklmnopqr", "casa vieja"])
    words = Resources(dictionary=[("house", "casa")])
    assert linked("dictionary-window", made, words, window=20) == {((0,), (9,)): 0.5}
    assert not linked("dictionary-window", made, words, window=3)
    assert not linked("dictionary-window", made, words, window=20, threshold=0.6)
    assert not linked("dictionary-window", made, replace(words, not_translations=words.dictionary), window=20)


def test_case_markers_that_correspond_are_learnt_from_gold():
    pairs = [("He went to the house", "அவன் வீட்டுக்கு போனான்"), ("He sat in the house", "அவன் வீட்டில் இருந்தான்")] * 10
    made = Example(bitext(*zip(*pairs, strict=True), ("en", "ta")), [((n,), (n,)) for n in range(20)])
    table = {(row.source, row.target) for row in case_marker.table_of(("en", "ta"), [made])}
    assert {("to", "dative"), ("in", "locative")} <= table
    assert ("to", "locative") not in table
    assert ("dative", "dative") in {(row.source, row.target) for row in case_marker.table_of(("te", "kn"))}


def test_case_markers_settle_what_lengths_cannot():
    telugu = {"to": "ఇంటికి బడికి గుడికి", "in": "ఇంటిలో బడిలో గుడిలో"}
    kannada = {"to": "ಮನೆಗೆ ಶಾಲೆಗೆ ಪೇಟೆಗೆ", "in": "ಮನೆಯಲ್ಲಿ ಶಾಲೆಯಲ್ಲಿ"}
    cases = ["to", "in"] * 8
    made = bitext([telugu[case] for case in cases], [kannada[case] for case in cases[1:]], ("te", "kn"))
    assert ((8,), (7,)) in linked("case-marker", made)
    made = replace(made, target=[Sentence(kannada[case]) for case in cases[:-1]])
    assert ((8,), (8,)) in linked("case-marker", made)


def wiki(text, lang):
    return read_text(File("article.wiki", text.encode()), Reading(lang)).sentences


def test_maxent_follows_shared_link_targets_in_wikitext():
    source = wiki("== Life ==\nShe lived in [[Chennai|the city]] for years.", "en")
    sentences = ["Vivió en [[{}|la ciudad]] durante años.", "Vivió en [[{}|la ciudad]] durante años."]
    for titles, wanted in ((("Chennai", "Madrid"), 1), (("Madrid", "Chennai"), 2)):
        target = wiki("== Vida ==\n" + " ".join(sentences).format(*titles), "es")
        assert set(linked("maxent", Bitext(source, target, ("en", "es")))) == {((0,), (0,)), ((1,), (wanted,))}


@pytest.mark.parametrize("markup", ["== {} ==", "* {}", "[[File:a.jpg|thumb|{}]]"])
def test_maxent_pairs_headings_lists_and_captions_with_their_like(markup):
    source = wiki(markup.format("The old harbour"), "en")
    for wanted in (0, 1):
        blocks = ["El puerto viejo"]
        blocks.insert(wanted, markup.format("El puerto viejo"))
        made = Bitext(source, wiki("\n\n".join(blocks), "es"), ("en", "es"))
        assert set(linked("maxent", made, threshold=0.05)) == {((0,), (wanted,))}


@pytest.mark.parametrize("method", ["svm", "maxent"])
def test_retraining_learns_words_and_from_rejected_proposals(method):
    train, unseen = get_method(method).train, example(25, 9, omit=0.15, merge=0)

    def surety(model):
        found = linked(method, unseen.bitext, Resources(model=model), threshold=0.05)
        return sum(found.get(bead, 0) for bead in unseen.gold)

    assert surety(train([example(200, 1, merge=0)], Resources())) > surety(None)
    turned_down = Example(unseen.bitext, [], wrong=[bead for bead in unseen.gold if all(bead)])
    assert surety(train([turned_down], Resources())) < surety(None) - 1


@pytest.mark.parametrize("method", ["svm", "maxent", "case-marker"])
def test_a_foreign_model_is_refused(method):
    with pytest.raises(InputError, match="not a model for"):
        links(method, example(5).bitext, Resources(model={method: from_json([1])}))


def test_the_bridge_joins_links_through_their_pivot_sentences():
    first = [Link((0,), (0, 1), 0.5), Link((1,), ()), Link((2,), (2,), 1.0)]
    second = [Link((0,), (0,), 0.5), Link((1,), (1,), 1.0), Link((2,), (), 0.9)]
    assert pivot.bridge(first, second) == [Link((0,), (0, 1), 0.25), Link((2,), (), 0.9)]


def test_the_bridge_filters_the_lexicon():
    direct = [("cat", "gato"), ("cat", "perro"), ("owl", "búho")]
    verdicts = pivot.filter_lexicon(direct, [("cat", "chat")], [("chat", "gato"), ("chien", "perro")])
    assert verdicts == ([("cat", "gato")], [("cat", "perro")])


def test_a_pivot_links_texts_that_have_nothing_in_common():
    source, target = ["alpha bravo 11", "delta gamma 22", "kilo sierra 33"], ["uuuu oooo 77", "iiii aaaa 88"]
    third = [Sentence(text) for text in ("alpha bravo 11 77", "delta gamma 22 99", "kilo sierra 33 88")]
    made = replace(bitext(source, target), pivot=third, pivot_lang="fr")
    assert set(linked("pivot", made, base="bootstrap")) == {((0,), (0,)), ((2,), (1,))}


def test_a_vote_on_stored_runs_whose_sentences_are_spans():
    a, b, x, y = (0, 5), (6, 9), (0, 4), (5, 9)
    apart, merged = [((a,), (x,)), ((b,), (y,))], [((a, b), (x, y))]
    assert vote.agreed([apart, merged, apart]) == [Link((a,), (x,), 2 / 3), Link((b,), (y,), 2 / 3)]
    assert [link.bead for link in vote.agreed([apart, merged], 1)] == [((), (x,)), ((), (y,)), ((a,), ()), ((b,), ())]
    with pytest.raises(InputError, match="two or more other methods"):
        links("vote", example(5).bitext, methods="vote,brown")
