import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from alignui.runs.jobs.running import run_waiting


@pytest.fixture
def at(corpus):
    return lambda name: reverse(f"api:{name}", args=[corpus.pk])


def test_word_links_are_read_changed_scored_exported_and_imported(api, layer, at):
    address = reverse("api:link_words", args=[layer.pk, 0])
    words = api.get(address).json()
    assert (words["source"][1], words["state"]) == ("1998", "proposed") and "1-1" in words["links"].split()
    edit = {"kind": "words", "seen": [words["seen"]], "links": "0-0 1?1", "accept": True}
    assert api.post(reverse("api:operations", args=[layer.pk]), edit).status_code == 200
    assert api.post(reverse("api:operations", args=[layer.pk]), edit).status_code == 409

    assert api.post(at("word_scores")).status_code == 202
    run_waiting()
    assert {row["recall"] for row in api.get(at("word_scores")).json()["results"] if row["model"] == "clues"} == {1}

    archive = zipfile.ZipFile(io.BytesIO(b"".join(api.get(at("word_files"), {"proposals": "false"}).streaming_content)))
    assert archive.read("words.pharaoh") == b"0-0 1?1\n"
    texts = {"source": archive.read("words.te"), "target": archive.read("words.kn"), "links": b"1 3 3 S"}
    files = {name: SimpleUploadedFile(name, text) for name, text in texts.items()}
    assert api.post(at("word_files"), files | {"replace": True}, format="multipart").status_code == 202
    run_waiting()
    assert api.get(address).json()["links"] == "2-2"


def test_the_concordance_and_the_lexicon(api, layer, at):
    assert api.get(at("word_index")).json()["behind"]
    assert api.post(at("word_index")).status_code == 202
    run_waiting()
    assert api.post(at("word_index")).status_code == 204
    [hit] = api.get(at("concordance"), {"query": "సంగీతం"}).json()["results"]
    assert {"text": "ಸಂಗೀತ", "marked": True} in hit["target"]
    assert api.get(at("renderings"), {"query": "ಸಂಗೀತ"}).json()["renderings"][0]["text"] == "సంగీతం"
    assert api.get(at("concordance"), {"query": "?"}).status_code == 400

    verdict = {"source": "సంగీతం", "target": "ಸಂಗೀತ", "verdict": "confirmed"}
    assert api.post(at("lexicon"), verdict).json()["count"] == 1
    assert [row["target"] for row in api.get(at("lexicon"), {"listing": "confirmed"}).json()["results"]] == ["ಸಂಗೀತ"]
