import random
from collections import defaultdict

import numpy as np
import pytest

from aligners.arrays import pack, unpack
from aligners.words import model1
from aligners.words.encoding import Vocabulary, distinct
from aligners.words.model1 import train_model1
from aligners.words.table import TranslationTable


def textbook(sources, targets, weights, iterations):
    probability = defaultdict(lambda: 1.0)
    for _ in range(iterations):
        counts, totals = defaultdict(float), defaultdict(float)
        for source, target, weight in zip(sources, targets, weights, strict=True):
            for word in target if source and weight else ():
                whole = sum(probability[given, word] for given in [None, *source])
                for given in [None, *source]:
                    counts[given, word] += weight * probability[given, word] / whole
                    totals[given] += weight * probability[given, word] / whole
        probability = {pair: count / totals[pair[0]] for pair, count in counts.items()}
    return probability


@pytest.mark.parametrize("chunk_cells", [7, 1 << 16])
def test_agrees_with_the_textbook_loops(monkeypatch, chunk_cells):
    monkeypatch.setattr(model1, "CHUNK_CELLS", chunk_cells)
    chance = random.Random(1)
    sources, targets = ([chance.choices("abcdefghij", k=chance.randrange(6)) for _ in range(40)] for _ in range(2))
    weights = chance.choices([0, 0.5, 1], k=40)
    words = Vocabulary()
    table = train_model1(words.encode(sources), words.encode(targets), weights=np.array(weights), iterations=4)
    for (given, word), expected in textbook(sources, targets, weights, 4).items():
        found = table.lookup(words.ids[given], words.ids[word]) if given else table.null[words.ids[word]]
        assert found == pytest.approx(expected, rel=1e-4)


def test_a_pruned_table_survives_storage_and_knows_no_unknown_word():
    english, tamil = Vocabulary(), Vocabulary()
    table = train_model1(
        english.encode([["big", "house"], ["big", "tree"], ["small", "house"]]),
        tamil.encode([["பெரிய", "வீடு"], ["பெரிய", "மரம்"], ["சிறிய", "வீடு"]]),
    )
    stored = TranslationTable.from_arrays(unpack(pack(table.pruned(top=1).to_arrays("t."))), "t.")
    pairs = {(english.words[s], tamil.words[t]) for s, t in zip(stored.source, stored.target, strict=True)}
    assert pairs == {("big", "பெரிய"), ("house", "வீடு"), ("tree", "மரம்"), ("small", "சிறிய")}
    assert not stored.lookup(english.number(["new"], grow=False), tamil.number(["வீடு", "புது"], grow=False)).any()


@pytest.mark.parametrize(("sources", "targets"), [([], []), ([[]], [["a"]]), ([["a"]], [[]])])
def test_nothing_to_learn_from_gives_an_empty_table(sources, targets):
    table = train_model1(Vocabulary().encode(sources), Vocabulary().encode(targets))
    assert len(table) == 0
    assert table.lookup(np.array([0]), np.array([0])).tolist() == [0]


def test_runs_of_sentences_are_taken_as_one():
    taken = Vocabulary().encode([["a"], ["b", "c"], [], ["d"]]).take(np.array([1, 0]), np.array([3, 0]))
    assert (taken.ids.tolist(), taken.lengths.tolist()) == ([1, 2, 3, 0], [3, 1])


@pytest.mark.parametrize("large", [9, 1 << 62])
def test_distinct_keys_can_be_put_back(large):
    keys = np.array([large, 3, 0, 3, large])
    values, inverse = distinct(keys)
    assert values.tolist() == [0, 3, large]
    assert values[inverse].tolist() == keys.tolist()
