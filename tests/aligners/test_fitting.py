from random import Random

import numpy as np
import pytest

from aligners.errors import InputError
from aligners.evidence.corpus import Corpus
from aligners.evidence.lexicon import Teaching, entry_bags
from aligners.learning.drills import KINDS, drills
from aligners.learning.editing import Editor
from aligners.learning.fitting import fit_weights
from aligners.learning.model import WITHOUT_VECTORS, shipped_weights
from aligners.learning.network import Network, labelled_batches
from aligners.learning.parallel import Parallel, read_parallel
from aligners.learning.styles import Style
from aligners.ranking import rank
from tests.aligners.samples import pairs
from tests.methods import texts


@pytest.mark.parametrize("kind", KINDS)
def test_edited_documents_have_every_sentence_in_one_gold_link(kind):
    for seed in range(10):
        random = Random(seed)
        made = Editor(Style.drawn(random, kind), [("rain", "மழை")], [["a"], ["ஒரு"]], random).edit(
            pairs(), ("en", "ta")
        )
        for n, side in enumerate((made.bitext.source, made.bitext.target)):
            assert sorted(number for bead in made.gold for number in bead[n]) == list(range(len(side)))


def test_gold_follows_its_sentences_through_moves_and_omissions():
    made = Editor(Style(omit=(0.2, 0.2), move=0.3, split=0), [], [], Random(0)).edit(pairs(), ("en", "ta"))
    linked = [(made.bitext.source[i[0]].text, made.bitext.target[j[0]].text) for i, j in filter(all, made.gold)]
    assert 10 < len(linked) < len(pairs())
    assert set(linked) <= set(pairs())


def test_a_network_learns_what_no_line_can_separate():
    random = np.random.default_rng(0)
    features = random.normal(size=(2000, 2)).astype(np.float32)
    labels = features[:, 0] * features[:, 1] > 0
    network = Network.untrained(features, (16,), random).trained(
        labelled_batches(features, labels, 64, random), 500, 0.03
    )
    assert ((network(features) > 0) == labels).mean() > 0.95


def test_a_network_can_be_made_to_ignore_new_features():
    random = np.random.default_rng(0)
    features = random.normal(size=(50, 6)).astype(np.float32)
    old = features[:, 1:4]
    network = Network.untrained(old, (8,), random)
    assert network.ignoring(1, 2)(features) == pytest.approx(network(old), abs=1e-6)


def test_weights_fitted_from_nothing_align_and_have_the_shipped_form(monkeypatch):
    trained = Network.trained
    monkeypatch.setattr(
        Network,
        "trained",
        lambda self, batches, steps, *more, **named: trained(self, batches, min(steps, 120), *more, **named),
    )
    made = texts.example(400, omit=0, merge=0).bitext
    lines = [{"en": a.text, "es": b.text} for a, b in zip(made.source, made.target, strict=True)]
    weights = fit_weights(
        list(drills([Parallel(["en", "es"], [lines[n : n + 20] for n in range(0, 400, 20)])], 2000, 0)), None
    )
    for stage, shipped in shipped_weights()[WITHOUT_VECTORS].items():
        assert [layer.shape for layer in weights[stage].layers] == [layer.shape for layer in shipped.layers]
    fresh = texts.example(150, seed=1)
    ranking = rank(Corpus([fresh.bitext], None), weights, Teaching(*[entry_bags([])] * 3))
    assert ranking.spans.take(ranking.probabilities > 0.5).among(fresh.gold).sum() > 110


def test_parallel_text_is_read_by_its_header(tmp_path):
    path = tmp_path / "text.tsv"
    path.write_bytes("\ufeffDocument\tEN\tta\r\na\tOne.\tஒன்று.\r\n\r\nb\tTwo.\tஇரண்டு.\r\n".encode())
    assert read_parallel([path]) == [
        Parallel(["en", "ta"], [[{"en": "One.", "ta": "ஒன்று."}], [{"en": "Two.", "ta": "இரண்டு."}]])
    ]
    path.write_text("en,ta\nOne,Two\n", "utf-8")
    with pytest.raises(InputError, match="with tabs"):
        read_parallel([path])
