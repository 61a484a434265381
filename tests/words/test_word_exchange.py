import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from alignui.editor.edits import Undo
from alignui.runs.jobs.running import run_waiting
from tests.words.helpers import edit, link_words, words_at
from tests.words.texts import ENGLISH, TAMIL


def exported(client, corpus, **options):
    response = client.get(reverse("words:export", args=[corpus.pk]), options)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    return {name.removeprefix("words."): archive.read(name).decode() for name in archive.namelist()}


def send(client, corpus, source, target, links, **more):
    texts = {"source": source, "target": target, "links": links}
    files = {name: SimpleUploadedFile(f"{name}.txt", text.encode()) for name, text in texts.items()}
    response = client.post(reverse("words:files", args=[corpus.pk]), files | more)
    return " ".join(job.message for job in run_waiting()) or response


@pytest.mark.parametrize("notation", ["pharaoh", "naacl"])
def test_an_export_can_be_imported_and_the_import_undone(corpus, layer, owner, client_of, notation):
    client = client_of(owner)
    link_words(layer, owner, 2, "1-0 2?3")
    files = exported(client, corpus, format=notation)
    assert files["en"] == "The teacher found the book in the market .\n"
    edit(layer, owner, Undo)
    assert "1 of 1 pairs were found" in send(client, corpus, files["en"], files["ta"], files[notation])
    assert (words_at(layer, 2)["links"], words_at(layer, 2)["state"]) == ("1-0 2?3", "accepted")
    edit(layer, owner, Undo)
    assert words_at(layer, 2)["state"] == "proposed"


def test_proposals_are_exported_only_on_request(corpus, layer, viewer, client_of):
    assert set(exported(client_of(viewer), corpus).values()) == {""}
    files = exported(client_of(viewer), corpus, proposals="on")
    assert {text.count("\n") for text in files.values()} == {39}
    assert "1-0" in files["pharaoh"].split("\n")[0]


def test_an_import_maps_other_tokens_and_keeps_peoples_work(corpus, layer, owner, client_of):
    link_words(layer, owner, 1, "1-0")
    files = f"Other text\n{ENGLISH[0].lower()}\n{ENGLISH[5]}", f"வேறு\n{TAMIL[0]}\n{TAMIL[5]}", "0-0\n7-1\n2-3"
    report = send(client_of(owner), corpus, *files)
    assert "2 of 3 pairs" in report and "line 1" in report and "had: 1" in report
    assert [words_at(layer, number)["links"] for number in (0, 1)] == ["7-1 8-1", "1-0"]
    send(client_of(owner), corpus, *files, replace="on")
    assert words_at(layer, 1)["links"] == "2-3 2-4"


def test_a_bad_import_stores_nothing(corpus, layer, owner, annotator, client_of):
    assert "links.txt: Pair 1: The link 8-4 points" in send(client_of(owner), corpus, ENGLISH[0], TAMIL[0], "8-4").text
    assert "sides swapped" in send(client_of(owner), corpus, TAMIL[0], ENGLISH[0], "0-0")
    assert send(client_of(annotator), corpus, ENGLISH[0], TAMIL[0], "0-0").status_code == 403
    assert not layer.operations.exists()
