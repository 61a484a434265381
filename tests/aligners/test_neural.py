"""With real models. The small one comes from the hub, so these run only where the neural extra is installed."""

import numpy as np
import pytest

from aligners.errors import InputError
from aligners.evidence import encoder
from aligners.evidence.vectors import read_table
from alignui.cli import main
from tests.aligners.samples import beads_of, bitext, links_of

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
