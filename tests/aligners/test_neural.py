"""With real models. The small one comes from the hub, so these run only where the neural extra is installed."""

from functools import partial

import numpy as np
import pytest

from aligners.errors import InputError
from aligners.evidence import encoder
from aligners.evidence.vectors import normalise, read_table, table_for
from aligners.learning.drills import drills
from aligners.learning.model import WITH_VECTORS, shipped_weights
from aligners.learning.network import Network
from aligners.learning.neural_fitting import fit_neural, fit_second_opinion
from aligners.learning.parallel import Parallel
from aligners.methods.base import quietly
from alignui.cli import main
from tests.aligners.samples import beads_of, bitext, links_of, pairs

SMALL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = [
    "The harbour was closed on Monday because of the storm.",
    "Fishermen pulled their boats ashore.",
    "They covered them with canvas.",
    "My grandmother keeps bees.",
    "Schools will open again next week.",
    "Nobody was hurt.",
]
SPANISH = [
    "El puerto se cerró el lunes a causa de la tormenta.",
    "Los pescadores sacaron sus barcas a tierra y las cubrieron con lona.",
    "Las escuelas volverán a abrir la próxima semana.",
    "Nadie resultó herido.",
]
RUSSIAN = [
    "В понедельник порт закрыли из-за шторма.",
    "Рыбаки вытащили лодки на берег и накрыли их брезентом.",
    "Школы снова откроются на следующей неделе.",
    "Никто не пострадал.",
]
GOLD = [((0,), (0,)), ((1, 2), (1,)), ((3,), ()), ((4,), (2,)), ((5,), (3,))]

needs_extra = pytest.mark.skipif(bool(encoder.missing()), reason="needs the neural extra")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALIGNUI_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def tiny_model(tmp_path):
    """An untrained BERT in a folder, with WordPiece pieces."""
    from transformers import BertConfig, BertModel, BertTokenizer

    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "vesi",
        "talo",
        "Talo",
        "##ssa",
        "மழை",
        "மரம்",
        "##யில்",
        "##கள்",
        "unused",
    ]
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(
        tmp_path / "model"
    )
    config = BertConfig(
        vocab_size=len(pieces), hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8
    )
    BertModel(config).save_pretrained(tmp_path / "model")
    return str(tmp_path / "model")


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[neural\]"'):
        beads_of(bitext(ENGLISH, SPANISH, ("en", "es")), method="neural")


@needs_extra
def test_it_aligns_with_a_model_from_the_hub_and_embeds_nothing_twice(monkeypatch):
    one, options = bitext(ENGLISH, SPANISH, ("en", "es")), {"method": "neural"}
    monkeypatch.setenv("ALIGNUI_ENCODER", SMALL)
    links = links_of(one, **options)
    assert [link.bead for link in links] == GOLD
    assert [link.confidence for link in links] != [link.confidence for link in links_of(one)]
    monkeypatch.setattr(encoder, "load", lambda name: pytest.fail("the cache was not used"))
    assert links_of(one, **options) == links


@needs_extra
def test_it_aligns_languages_that_the_bundled_vectors_lack(monkeypatch):
    monkeypatch.setenv("ALIGNUI_ENCODER", SMALL)
    assert beads_of(bitext(ENGLISH, RUSSIAN, ("en", "ru")), method="neural") == GOLD


@needs_extra
def test_each_word_is_read_in_its_place():
    texts = ["1,200 boats, one storm!", "Una tormenta y 1,200 barcas.", "* * *", "word " * 400]
    reading = encoder.read_texts(SMALL, texts)
    assert len(reading.words) == 4 + 5 + 1 + 300
    words = reading.words[:9].astype(np.float32)
    normalise(words)
    assert (words[:4] @ words[4:].T).argmax(axis=1)[[0, 1, 3]].tolist() == [3, 4, 1]


@needs_extra
@pytest.mark.parametrize("sides", [(ENGLISH, []), ([], SPANISH), (ENGLISH[:1], SPANISH[:1]), (["…"], ["?"])])
def test_hardly_any_text_is_no_trouble(tiny_model, monkeypatch, sides):
    monkeypatch.setenv("ALIGNUI_ENCODER", tiny_model)
    beads = beads_of(bitext(*sides, ("en", "es")), method="neural")
    assert [[n for bead in beads for n in bead[side]] for side in (0, 1)] == [list(range(len(each))) for each in sides]


@needs_extra
def test_its_weights_can_be_fitted_anew_in_the_shipped_form(tiny_model, monkeypatch):
    trained = Network.trained
    monkeypatch.setattr(
        Network, "trained", lambda self, batches, _, *more, **named: trained(self, batches, 30, *more, **named)
    )
    lines = [{"en": english, "ta": tamil} for english, tamil in pairs()]
    made = list(drills([Parallel(["en", "ta"], [lines[n : n + 5] for n in range(0, len(lines), 5)])], 600, 0))
    read, tables = partial(encoder.read_texts, tiny_model), [table_for(["en", "ta"])] * 2
    weights = fit_neural(made, tables, read, quietly)
    weights["opinion"] = fit_second_opinion(made, tables, shipped_weights()[WITH_VECTORS] | weights, read)
    for stage, shipped in shipped_weights("neural")[WITH_VECTORS].items():
        assert [layer.shape for layer in weights[stage].layers] == [layer.shape for layer in shipped.layers]


@needs_extra
def test_a_folder_without_a_model_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("ALIGNUI_ENCODER", str(tmp_path))
    with pytest.raises(InputError, match="could not be loaded"):
        beads_of(bitext(ENGLISH, SPANISH, ("en", "es")), method="neural")


@needs_extra
@pytest.mark.parametrize("tuned", [False, True])
def test_a_table_is_distilled_from_a_model_in_a_folder(tiny_model, tmp_path, tuned):
    (tmp_path / "fi.txt").write_text("Vesi talossa.", "utf-8")
    (tmp_path / "text.tsv").write_text("fi\tta\nvesi\tமழை\ntalossa\tமழையில்\n", "utf-8")
    command = ["distil", "--langs", "fi", "ta", "--sample", "fi", tmp_path / "fi.txt", "--encoder", tiny_model]
    command += ["-o", tmp_path / "table.npz", *["--parallel", tmp_path / "text.tsv"] * tuned]
    assert main([str(part) for part in command]) == 0
    table = read_table(tmp_path / "table.npz")
    assert set(table.pieces) == {"[UNK]", "vesi", "talo", "##ssa", "மழை", "மரம்", "##யில்", "##கள்"}
    assert np.abs(table.embed(["talossa", "மழையில்", "zzz"])).any(axis=1).tolist() == [True, True, False]
