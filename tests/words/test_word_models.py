import random
from itertools import product

import numpy as np
import pytest

from aligners.arrays import pack, unpack
from aligners.errors import InputError
from aligners.words import aligning
from aligners.words.aligning import MODELS, align_words, apply_learnt, learn_words
from aligners.words.grid import Batch
from aligners.words.learnt import Learnt
from aligners.words.notation import Alignment
from aligners.words.order import Hmm
from aligners.words.scoring import score_pair, total
from aligners.words.symmetrising import SYMMETRISATIONS
from aligners.words.tokens import tokens
from tests.words.texts import CONTENT_LINKS, ENGLISH, TAMIL

LANGS = "en", "ta"
PAIRS = [(tokens(source), tokens(target)) for source, target in zip(ENGLISH, TAMIL, strict=True)]


def cipher(count, size=60, article=0.0):
    """Pairs in two made-up languages, word for word but for one swap and the source's articles, with their links."""
    chance = random.Random(3)
    lexicon = [["".join(chance.choices("bdfgklmnprstv", k=5)) for _ in range(2)] for _ in range(size)]
    pairs, gold = [], []
    for _ in range(count):
        words, source, links = chance.sample(lexicon, chance.randint(3, 9)), [], []
        order = [1, 0, *range(2, len(words))]
        for (word, _), place in zip(words, order, strict=True):
            for token in ["the", word] if chance.random() < article else [word]:
                links.append((len(source), place))
                source.append(token)
        pairs.append((source, [words[i][1] for i in order]))
        gold.append(Alignment.of(links))
    return pairs, gold


@pytest.mark.parametrize("model", MODELS)
def test_every_model_breaks_a_cipher(model):
    pairs, gold = cipher(300)
    assert total(map(score_pair, align_words(pairs, langs=LANGS, model=model), gold)).error_rate < 0.03


@pytest.mark.parametrize("model", MODELS)
def test_empty_sides_and_single_words_are_no_trouble(model):
    assert align_words([], langs=LANGS, model=model) == []
    assert align_words([([], ["a"]), (["a"], [])], langs=LANGS, model=model) == [[], []]
    links = align_words([([], []), (["7"], ["7"]), (["\u200d"], ["."])], langs=LANGS, model=model)
    assert links[0] == [] and {*links[1], *links[2]} <= {(0, 0)}


def test_the_hmm_agrees_with_a_sum_over_every_path():
    chance, hmm = np.random.default_rng(0), Hmm()
    source, target = np.array([[1], [2], [3], [0]]), np.array([[1], [2], [3], [0], [0]])
    batch = Batch(np.array([0]), source, target, np.zeros((4, 5, 1), int))
    emission, null = chance.random((4, 5, 1), np.float32) * batch.inside, chance.random((5, 1), np.float32)
    moves = hmm.moves(3) / hmm.moves(3).sum(1, keepdims=True)
    expected = np.zeros((4, 5))
    for path in product(range(4), repeat=3):  # 3 is NULL
        weight, here = 1.0, 0
        for j, i in enumerate(path):
            weight *= hmm.unlinked * null[j, 0] if i == 3 else (1 - hmm.unlinked) * moves[here, i] * emission[i, j, 0]
            here = here if i == 3 else i + 1
        expected[path, range(3)] += weight
    expected /= expected[:, 0].sum()
    expected[3] = 0
    assert hmm.posterior(batch, emission, null)[..., 0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("intersection", {(0, 0)}),
        ("union", {(0, 0), (0, 1), (1, 0), (3, 3), (0, 4)}),
        ("grow-diag-final-and", {(0, 0), (0, 1), (1, 0), (3, 3)}),
    ],
)
def test_symmetrisation(how, expected):
    assert SYMMETRISATIONS[how]({(0, 0), (0, 1), (3, 3), (0, 4)}, {(0, 0), (1, 0)}) == expected


def test_the_default_follows_another_word_order_in_a_small_corpus():
    assert sum(set(each) >= CONTENT_LINKS for each in align_words(PAIRS, langs=LANGS)) > 0.9 * len(PAIRS)


def test_an_article_joins_its_noun():
    pairs, gold = cipher(300, size=200, article=0.3)
    assert total(map(score_pair, align_words(pairs, langs=LANGS), gold)).recall > 0.9


def test_likeness_alone_aligns_a_single_pair():
    pair = tokens("Ramu went to Chennai in 1998"), tokens("௧௯௯௮ இல் ராமு சென்னைக்கு சென்றார்")
    assert {(0, 2), (3, 3), (5, 0)} <= set(align_words([pair], langs=LANGS)[0])


def test_the_dictionary_makes_links_and_a_rejection_breaks_them():
    pair = ["qqq", "xxx", "Chennai"], ["ஞொஞொ", "ஙௌஙௌ", "சென்னை"]
    assert (2, 2) in align_words([pair], langs=LANGS)[0]
    assert (0, 1) not in align_words([pair], langs=LANGS)[0]
    [links] = align_words([pair], langs=LANGS, dictionary=[("qqq", "ஙௌஙௌ")], not_translations=[("chennai", "சென்னை")])
    assert (0, 1) in links and (2, 2) not in links


def test_a_rejection_outweighs_an_entry_with_the_same_stems():
    pair, listed = (["houses", "xxx"], ["ஞொஞொ", "ஙௌஙௌ"]), [("houses", "ஙௌஙௌ")]
    assert (0, 1) in align_words([pair], langs=LANGS, dictionary=listed)[0]
    assert (0, 1) not in align_words([pair], langs=LANGS, dictionary=listed, not_translations=[("house", "ஙௌஙௌ")])[0]


def test_corrections_teach_a_convention_to_other_pairs():
    gold = Alignment.of(CONTENT_LINKS - {(8, 4)})  # this linguist leaves full stops unlinked
    before, after = (
        total(score_pair(each, gold) for each in align_words(PAIRS, langs=LANGS, corrected=corrected)[1::10])
        for corrected in ({}, dict.fromkeys(range(0, len(PAIRS), 10), gold))
    )
    assert after.error_rate < 0.02 < before.error_rate


def test_what_was_learnt_can_be_stored_and_used_on_new_pairs():
    pairs, gold = cipher(320)
    learnt = Learnt(unpack(pack(learn_words(pairs[:300], LANGS)[1].arrays)))
    assert total(map(score_pair, apply_learnt(learnt, pairs[300:], LANGS), gold[300:])).error_rate < 0.03


def test_a_large_corpus_is_aligned_in_parts(monkeypatch):
    monkeypatch.setattr(aligning, "MAX_CELLS", 8_000)
    pairs, gold = cipher(600)
    shares = []
    links = align_words(pairs, langs=LANGS, corrected={4: gold[4]}, progress=lambda share, _: shares.append(share))
    assert total(map(score_pair, links, gold)).error_rate < 0.03
    assert shares == sorted(shares) and shares[-1] <= 1


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        ([(["a"] * 501, ["b"])], {}, "Pair 1 has 501 words"),
        ([("a b", "c d")], {}, "not cut into words"),
        ([], {"model": "giza"}, "“giza” is not one of clues"),
        ([(["a"], ["b"])], {"corrected": {0: Alignment.of([(0, 1)])}}, "Pair 1: The link 0-1 points outside"),
    ],
)
def test_bad_input_is_named(pairs, options, message):
    with pytest.raises(InputError, match=message):
        align_words(pairs, langs=LANGS, **options)
