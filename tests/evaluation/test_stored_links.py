"""Downloading, removing and proposing a method's links."""

import io
import zipfile

import pytest

from aligners.formats.base import File
from alignui.corpora import trash
from alignui.editor.layers import start_layer
from alignui.runs import offering
from alignui.runs.jobs.panel import panel
from alignui.runs.jobs.running import run_waiting
from alignui.runs.outside import add_outside
from alignui.runs.storing import new_run, save_runs
from alignui.runs.voting import voters
from tests.evaluation.helpers import diagonal, entries, layer_of, plain, predict, review, spans
from tests.factories import GOLD, KANNADA, TELUGU

BEADS = "[0]:[0]:0.90\n[1, 2]:[1]:0.50\n[3]:[]:0.25\n"


@pytest.fixture
def uploaded(corpus, document, owner):
    review(document, owner, GOLD)
    return add_outside(corpus, "Theirs", [File("out.beads", BEADS.encode())])[0]


def download(client, setup, **query):
    return client.get(f"/corpora/{setup.corpus_id}/setups/{setup.pk}/links/", query)


def members(response):
    with zipfile.ZipFile(io.BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_methods_links_come_back_as_they_went_in(corpus, uploaded, viewer, client_of):
    client = client_of(viewer)
    assert f"/setups/{uploaded.pk}/links/?format=beads" in client.get(f"/corpora/{corpus.pk}/methods/").text
    files = members(download(client, uploaded, format="beads"))
    assert (files["Ramu.beads"], files["Ramu.te"].splitlines()) == (BEADS, list(TELUGU))
    rows = [line.split("\t") for line in download(client, uploaded).getvalue().decode().splitlines()]
    assert rows[2:] == [
        [f"{TELUGU[1]} {TELUGU[2]}", KANNADA[1], "Ramu", "0.5", "no"],
        [TELUGU[3], "", "Ramu", "0.25", "no"],
    ]
    assert "[Content_Types].xml" in members(download(client, uploaded, format="xlsx"))
    assert download(client, uploaded, format="pdf").status_code == 400


def test_sentences_that_another_aligner_cut_are_downloaded_as_it_cut_them(corpus, document, owner, client_of):
    father, mother = KANNADA[1].split(", ")
    pairs = f"{TELUGU[1]}\t{father},\n{TELUGU[2]}\t{mother}\n"
    setup, _ = add_outside(corpus, "Theirs", [File("out.tsv", pairs.encode())])
    files = members(download(client_of(owner), setup, format="beads"))
    assert files["Ramu.kn"].splitlines() == [KANNADA[0], f"{father},", mother, *KANNADA[2:]]
    assert files["Ramu.beads"] == "[1]:[1]\n[2]:[2]\n"


def test_a_download_leaves_out_deleted_documents_and_those_that_one_is_aligning(corpus, annotator, client_of):
    kept, deleted, blind = (plain(corpus, 3, title) for title in "ABC")
    (setup,) = {predict(document, diagonal(3)) for document in (kept, deleted, blind)}
    trash.delete_documents(corpus, [deleted.pk])
    start_layer(blind, owner=annotator)
    client = client_of(annotator)
    assert set(members(download(client, setup, format="beads"))) == {"A.te", "A.kn", "A.beads"}
    assert [download(client, setup, document=each.pk).status_code for each in (kept, deleted, blind)] == [200, 404, 403]


def test_removing_scores_keeps_the_links_and_can_be_taken_back(corpus, uploaded, owner, client_of):
    client, address = client_of(owner), f"/corpora/{corpus.pk}/setups/{uploaded.pk}/"
    before = entries(corpus)["Theirs"].tally
    assert "Put back" in client.post(address, {"action": "withdraw"}, follow=True).text
    assert not entries(corpus) and not voters(corpus)
    assert "Put back" not in client.post(address, {"action": "restore"}, follow=True).text
    assert entries(corpus)["Theirs"].tally == before

    client.post(address, {"action": "withdraw"})
    add_outside(corpus, "Theirs", [File("out.beads", b"[0]:[0]")])
    assert entries(corpus)["Theirs"].tally.predicted == 1


def test_uploading_again_sets_the_earlier_links_aside(corpus, uploaded, owner, client_of):
    for _ in range(2):
        add_outside(corpus, "theirs", [File("out.beads", b"[0]:[0]")])
    aside = corpus.setups.get(is_removed=True)
    client_of(owner).post(f"/corpora/{corpus.pk}/setups/{aside.pk}/", {"action": "restore"})
    assert {label[:19]: each.tally.predicted for label, each in entries(corpus).items()} == {
        "Theirs": 1,
        "Theirs, as uploaded": 2,
    }


def test_proposing_says_how_many_links_really_changed(corpus, owner, client_of):
    same, rescored, changed = documents = [plain(corpus, 4, title) for title in "ABC"]
    for document in documents:
        start_layer(document, [link._replace(confidence=0.9) for link in spans(document, diagonal(4))])
        setup = predict(document, [])
    offers = {same: (diagonal(4), 0.9), rescored: (diagonal(4), 0.5), changed: ([((0, 1), (0, 1))], 0.9)}
    for document, (beads, sure) in offers.items():
        save_runs(
            setup, [new_run(document, setup, [link._replace(confidence=sure) for link in spans(document, beads)])]
        )
    for _ in range(2):
        client_of(owner).post(f"/corpora/{corpus.pk}/setups/{setup.pk}/", {"action": "offer"})
        run_waiting()
    assert [job.message for job in corpus.jobs.order_by("pk")] == [
        "Proposed 1 new link in 1 document, only where nobody had been at work. "
        "In 1 other document, the same proposals got new confidences.",
        "No link changed.",
    ]
    assert layer_of(changed).link_count == 3
    review(same, owner, diagonal(4))
    assert not entries(corpus)["Guess"].board.offered_later


def test_asking_again_takes_away_the_last_answer(corpus, owner):
    for _ in range(2):
        job = offering.offer_in_background(corpus, owner)
        run_waiting()
    assert panel(owner, corpus, refresh=False)["ended"] == [job]
