import numpy as np
import pytest

from aligners.arrays import pack
from aligners.errors import InputError
from aligners.evidence.vectors import BUNDLED, Table, normalise, table_for


def test_the_bundled_table_covers_its_languages_in_25_megabytes():
    assert table_for(["ta", "te", "kn", "ml", "hi", "en", "es", "fr", "de"])
    assert table_for(["en", "fi"]) is None
    assert BUNDLED.stat().st_size < 25_000_000


@pytest.mark.parametrize(
    "words",
    [
        "நீர் பள்ளி அரசு",
        "నీరు పాఠశాల ప్రభుత్వం",
        "ನೀರು ಶಾಲೆ ಸರ್ಕಾರ",
        "വെള്ളം സ്കൂൾ സർക്കാർ",
        "पानी विद्यालय सरकार",
        "agua escuela gobierno",
    ],
)
def test_a_word_lies_closest_to_its_translation(words):
    vectors = table_for(["en"]).embed(["water", "school", "government", *words.split()])
    normalise(vectors)
    assert (vectors[:3] @ vectors[3:].T).argmax(axis=1).tolist() == [0, 1, 2]


def test_four_bits_keep_a_vector_nearly_whole():
    vectors = np.random.default_rng(0).normal(size=(50, 64)) * np.linspace(1, 5, 64)
    vectors[0] = 0
    pieces = ["[UNK]", *(f"w{n}" for n in range(48)), "##s"]
    found = Table.from_vectors(pieces, vectors, ["en"]).embed(["w1", "w2s", "nothing"])
    expected = np.array([vectors[2], vectors[3] + vectors[49], vectors[0]])
    assert np.linalg.norm(found - expected) < 0.15 * np.linalg.norm(expected)


def test_a_table_of_ones_own_serves_its_languages(tmp_path, monkeypatch):
    path = tmp_path / "finnish.npz"
    path.write_bytes(pack(Table.from_vectors(["[UNK]", "vesi"], np.eye(2), ["en", "fi"]).arrays))
    monkeypatch.setenv("ALIGNUI_VECTORS", str(path))
    assert table_for(["en", "fi"]).pieces == ["[UNK]", "vesi"]
    assert "ta" in table_for(["en", "ta"]).langs


def test_another_file_is_no_table(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("hello", "utf-8")
    monkeypatch.setenv("ALIGNUI_VECTORS", str(tmp_path / "notes.txt"))
    with pytest.raises(InputError, match="not a table of vectors"):
        table_for(["en", "ta"])
