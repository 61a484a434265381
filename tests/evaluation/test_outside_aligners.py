import io
import unicodedata
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from aligners.errors import InputError
from aligners.formats.base import File
from alignui.runs.outside import add_outside, sentence_files
from tests.evaluation.helpers import diagonal, entries, plain, review
from tests.factories import GOLD, KANNADA, TELUGU, make_document

BEADS = "".join(f"{list(source)}:{list(target)}:0.9\n" for source, target in GOLD)
LADDER = "0\t0\t0.3\n1\t1\t1.2\n3\t2\t-0.1\n4\t3\t0.5\n5\t4\t0.5\n6\t5\t0\n"


def table(joint=" ", beads=GOLD):
    return "".join(f"{joint.join(TELUGU[n] for n in s)}\t{joint.join(KANNADA[n] for n in t)}\n" for s, t in beads)


@pytest.fixture
def ramu(document, owner):
    review(document, owner, GOLD)
    return document


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("out.beads", BEADS),
        ("out.txt", BEADS.replace("\n", "\r\n")),
        ("out.ladder", LADDER),
        ("out.tsv", LADDER),
        ("out.tsv", table()),
        ("hunalign.txt", table(" ~~~ ").replace("\n", "\t0.42\n")),
        ("shuffled.tsv", table(beads=GOLD[::-1])),
        ("tokenised.tsv", unicodedata.normalize("NFD", table().replace(".", " .").replace("\u200c", ""))),
    ],
    ids=lambda each: each[:12],
)
def test_every_form_of_the_same_alignment_scores_the_same(corpus, ramu, name, content):
    add_outside(corpus, "Theirs", [File(name, content.encode())])
    assert entries(corpus)["Theirs"].tally == (5, 5, 5, 5)


def test_pairs_cut_otherwise_or_out_of_order_are_judged_by_their_characters(corpus, ramu):
    father, mother = KANNADA[1].split(", ")
    rows = [f"{TELUGU[1]}\t{father},", f"{TELUGU[2]}\t{mother}", f"{TELUGU[0]} {TELUGU[3]}\t{KANNADA[0]}"]
    add_outside(corpus, "Theirs", [File("out.tsv", ("\n".join(rows) + "\n" + table(beads=GOLD[3:])).encode())])
    assert entries(corpus)["Theirs"].tally == (2, 5, 2, 5)
    assert entries(corpus, "lax")["Theirs"].tally == (5, 5, 4, 5)


def test_repeated_sentences_are_taken_in_turn(corpus, owner):
    source, target = ["అవును.", "రా.", "అవును.", "అవును."], ["ಹೌದು.", "ಬಾ.", "ಹೌದು.", "ಹೌದು."]
    review(make_document(corpus, source, target), owner, diagonal(4))
    rows = "".join(f"{one}\t{other}\n" for one, other in zip(source, target, strict=True))
    add_outside(corpus, "Theirs", [File("out.tsv", rows.encode())])
    assert entries(corpus)["Theirs"].tally == (4, 4, 4, 4)


def test_the_downloaded_sentences_name_the_files_to_upload(corpus, owner, client_of):
    for title in ("Rain: 1.5", "rain: 1.5", "వాన"):
        review(plain(corpus, 3, title), owner, diagonal(3))
    upload = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(b"".join(sentence_files(corpus)))) as given, zipfile.ZipFile(upload, "w") as made:
        for name in given.namelist()[::2]:
            lines = range(given.read(name).count(b"\n"))
            made.writestr(f"out/{name}.beads", "".join(f"[{n}]:[{n}]:-3.5\n" for n in lines))
    files = [SimpleUploadedFile("out.zip", upload.getvalue())]
    client_of(owner).post(f"/corpora/{corpus.pk}/outside/", {"name": "Theirs", "files": files})
    assert entries(corpus)["Theirs"].tally == (9, 9, 9, 9)


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("Ramu.beads", b"[0]:[0]\n[6]:[1]\n", "source sentence 6, but those of “Ramu” go from 0 to 5"),
        ("Ramu.beads", b"[0]:[0]\nrubbish\n", "Line 2"),
        ("Ramu.txt", b"1 1\n2 3\n", "starts with the rung"),
        ("Ramu.txt", b"0,0\n1,1\n", "Line 1"),
        ("Ramu.beads", b"\n", "no links"),
        ("Ramu.tsv", (table() + "వేరే వాక్యం.\tಬೇರೆ.\n").encode(), "source side of pair 6"),
        ("Ramu.txt", bytes(range(256)), "binary"),
        ("Somu.beads", BEADS.encode(), "No document is called “Somu”"),
        ("plain.txt", b"[0]:[0]", "are both for"),
    ],
    ids=["too high", "no bead", "no ladder", "commas", "empty", "other text", "binary", "other document", "twice"],
)
def test_a_bad_file_is_named_and_nothing_is_stored(corpus, ramu, name, content, complaint):
    plain(corpus)
    with pytest.raises(InputError, match=complaint):
        add_outside(corpus, "Theirs", [File("Plain.beads", b"[0]:[0]"), File(name, content)])
    assert not corpus.setups.exists()
