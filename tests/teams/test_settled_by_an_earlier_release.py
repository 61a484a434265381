"""The files hold four documents that two people aligned, with two differences each, as release 0.1.0 left them.

The reviewer took the colleague's version of the first difference in all but "Handed in". Their own answer to the second
was accepted in the gold before anybody handed in, except in "Settled", where it came while settling.
"""

import lzma
import subprocess
from pathlib import Path

import pytest

from aligners.formats.base import File
from aligners.text.sentences import split_text
from alignui.corpora.exporting.archive import archive
from alignui.corpora.importing.archive import import_archive
from alignui.corpora.importing.replacing import replace_side
from alignui.teams import status
from benchmarks.harness import ALIGNUI
from benchmarks.server import environment_for
from tests.factories import KANNADA
from tests.teams.helpers import OMITTING, align, gold_of, sides
from tests.teams.pages import differences, post

RELEASED = Path(__file__).parents[1] / "released"
SETTLED = [*OMITTING[:4], ((4,), (3, 4)), ((5,), ())]


@pytest.fixture
def from_archive(owner):
    corpus = import_archive(File.at(RELEASED / "settled.zip"), owner)
    return {document.title: document for document in corpus.documents.all()}


def check(documents, client):
    left = {title: len(differences(client, document)[1]) for title, document in documents.items()}
    assert left == {"Reviewed": 0, "Settled": 0, "Accepted earlier": 1, "Handed in": 2}
    for document in (documents["Reviewed"], documents["Settled"]):
        page = differences(client, document)[0]
        assert "2 of 2 settled" in page and "not been taken" not in page
        revision = document.layers.get(is_gold=True).revision
        assert "marked reviewed" in post(client, "finish", document.pk)
        assert (gold_of(document), document.layers.get(is_gold=True).revision) == (sides(document, SETTLED), revision)


def test_in_a_database(tmp_path, owner, client_of):
    """Opening it migrates it. The archive that is written then is of today's format, and so is read as it is."""
    (tmp_path / "alignui.sqlite3").write_bytes(lzma.decompress((RELEASED / "settled.sqlite3.xz").read_bytes()))
    command = [*ALIGNUI, "export", "--corpus", "1", "--format", "archive", "-o", tmp_path / "migrated.zip"]
    subprocess.run(command, env=environment_for(tmp_path), check=True)
    corpus = import_archive(File.at(tmp_path / "migrated.zip"), owner)
    check({document.title: document for document in corpus.documents.all()}, client_of(owner))


def test_in_an_archive(from_archive, owner, client_of):
    check(from_archive, client_of(owner))


def test_in_an_archive_that_is_written_again(from_archive, owner, client_of):
    again = import_archive(File("a.zip", b"".join(archive(from_archive["Settled"].corpus).chunks)), owner)
    check({document.title: document for document in again.documents.all()}, client_of(owner))


def test_such_a_decision_lapses_like_any_other(from_archive, owner, client_of):
    document, client = from_archive["Reviewed"], client_of(owner)
    layer = document.layers.get(owner__username="colleague")
    document.corpus.members.create(user=layer.owner, role=2)
    status.hand_back(document, layer.owner_id)
    align(layer, layer.owner, [((1,), ()), ((2,), (1,))])
    status.hand_in(document, layer.owner)
    assert "1 of 2 settled" in differences(client, document)[0]

    align(document.layers.get(is_gold=True), owner, [((0,), ())])
    assert "The gold has changed here since" in differences(client, document)[1][0].decision


def test_it_outlasts_a_revision(from_archive, owner, client_of):
    text = split_text("\n".join([f"ಹೊಸ {KANNADA[0]}", *KANNADA[1:]]), "kn", presplit=True)
    new, _ = replace_side(from_archive["Reviewed"], 1, text)
    assert "2 of 2 settled" in differences(client_of(owner), new)[0]
