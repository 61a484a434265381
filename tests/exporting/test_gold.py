import csv

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from aligners.text.sentences import split_text
from alignui.corpora.importing.replacing import replace_side
from alignui.corpora.trash import delete_documents
from alignui.editor.edits.wording import Correct
from alignui.teams.assignments import assign
from tests.exporting.helpers import edit, layer_with
from tests.factories import GOLD, KANNADA, TELUGU, make_document
from tests.formats.helpers import unzip
from tests.importing.helpers import download


@pytest.fixture
def client(client_of, viewer):
    return client_of(viewer)


@pytest.fixture
def mixed(document, owner):
    """Two pairs of gold, a mistranslation, a sentence with no counterpart, a proposal and an unaligned sentence."""
    layer = layer_with(document, [*GOLD[:3], ((4,), ()), GOLD[4]], owner)
    links = list(layer.links.order_by("place"))
    layer.links.filter(pk=links[2].pk).update(mark="mistranslated")
    layer.links.filter(pk=links[-1].pk).update(state="proposed", how="", accepted_by=None)
    edit(layer, owner, Correct, 0, side=0, start=0, text='"రాము\tపుట్టాడు\u2028ఇక్కడ.')


def rows(client, corpus, **query):
    return [line.split("\t") for line in download(client, corpus, **query).decode().splitlines()]


def test_the_gold_tsv_has_corrected_text_on_one_line_with_no_quoting(client, corpus, mixed):
    assert download(client, corpus).decode() == (
        f'"రాము పుట్టాడు ఇక్కడ.\t{KANNADA[0]}\n{TELUGU[1]} {TELUGU[2]}\t{KANNADA[1]}\n'
    )


def test_the_page_says_what_is_left_out(client, corpus, mixed):
    make_document(corpus)
    page = client.get(reverse("exporting:export", args=[corpus.pk])).text
    for line in ("2 links<", "2 links not accepted", "1 with no counterpart", "1 marked as mistr", "1 document not al"):
        assert line in page


@pytest.mark.parametrize(
    ("switch", "row"),
    [
        ("one_sided", [TELUGU[4], ""]),
        ("mistranslated", [TELUGU[3], KANNADA[2]]),
        ("unaccepted", [TELUGU[5], KANNADA[4]]),
    ],
)
def test_more_can_be_asked_for(client, corpus, mixed, switch, row):
    assert rows(client, corpus, **{switch: "on"})[2:] == [row]
    assert ">3 links<" in client.get(reverse("exporting:export", args=[corpus.pk]), {switch: "on"}).text


def test_details(client, corpus, gold):
    header, _, second, *_ = rows(client, corpus, details="on")
    details = dict(zip(header, second, strict=True))
    spans = [map(int, span.split("-")) for span in details.pop("source_offsets").split()]
    assert ["\n".join(TELUGU)[start:end] for start, end in spans] == TELUGU[1:3]
    expected = {"document": "Ramu", "shape": "2-1", "mark": "", "accepted_by": "owner", "accepted_how": "import"}
    assert expected.items() <= details.items()


def test_a_selection_and_never_the_trash(client, corpus, gold, owner):
    others = [make_document(corpus, TELUGU[n : n + 1], KANNADA[:1]) for n in range(2)]
    for document in others:
        layer_with(document, GOLD[:1], owner)
    assert [row[0] for row in rows(client, corpus, document=[each.pk for each in others])] == TELUGU[:2]
    delete_documents(corpus, [gold.document_id])
    assert len(rows(client, corpus)) == 2
    assert (
        client.get(reverse("exporting:download", args=[corpus.pk]), {"document": gold.document_id}).status_code == 400
    )


def test_outsiders_get_nothing_and_only_owners_the_archive(client_of, corpus, outsider, reviewer):
    for view in ("export", "download", "release", "archive"):
        assert client_of(outsider).get(reverse(f"exporting:{view}", args=[corpus.pk])).status_code == 404
    assert client_of(reviewer).get(reverse("exporting:archive", args=[corpus.pk])).status_code == 403


def test_a_release_is_split_by_document_with_no_pair_in_two_splits(client, corpus, owner):
    for number in range(10):
        source = [TELUGU[0] + "!" * number, *(f"కథ {number} వాక్యం {n}." for n in range(3)), "ఇది జత లేనిది."]
        target = [KANNADA[0], *(f"ಕಥೆ {number} ವಾಕ್ಯ {n}." for n in range(3))]
        document = make_document(corpus, source, target, genre="News" if number else "A|B", licence="CC0")
        layer_with(document, [((n,), (n,)) for n in range(4)], owner)
    files = {name: data.decode() for name, data in unzip(download(client, corpus, "release")).items()}
    lines = {name: text.splitlines() for name, text in files.items()}
    splits = ("train", "dev", "test")
    assert [(len(lines[f"{split}.te"]), len(lines[f"{split}.kn"])) for split in splits] == [(24, 24), (3, 3), (4, 4)]
    stories = [{line.split()[1] for line in lines[f"{split}.te"] if line.startswith("కథ")} for split in splits]
    assert sum(map(len, stories)) == len(set().union(*stories)) == 10
    assert lines["monolingual/train.te"].count("ఇది జత లేనిది.") == 8
    for line in ("| train | 8 | 24 |", "| News | 9 |", "| A\\|B | 1 |", "| CC0 | 10 | 31 |", "that reason: 9."):
        assert line in files["README.md"]


def test_a_release_needs_gold(client, corpus):
    assert "no accepted links" in client.get(reverse("exporting:release", args=[corpus.pk])).text


def test_a_link_that_was_corrected_but_not_accepted_is_counted_apart(client, corpus, document):
    layer_with(document, GOLD).links.filter(key=0).update(state="pinned")
    page = client.get(reverse("exporting:export", args=[corpus.pk])).text
    assert "1 link corrected but not accepted" in page
    assert f"{len(GOLD) - 1} other links not accepted yet" in page


def test_no_cell_of_a_releases_list_runs_as_a_formula(client, corpus, owner):
    layer_with(make_document(corpus), GOLD, owner)
    corpus.documents.update(title="=1+1", genre='"=2+2"', source="@home", licence="-")
    listed = unzip(client.get(reverse("exporting:release", args=[corpus.pk])).getvalue())["documents.tsv"]
    (row,) = csv.DictReader(listed.decode().splitlines(), dialect="excel-tab")
    assert (row["title"], row["genre"], row["source"], row["licence"]) == ("'=1+1", '"=2+2"', "'@home", "'-")


def test_the_file_is_the_one_that_the_page_counted(page, corpus, mixed):
    def counted_and_written():
        with page.expect_download() as started:
            page.get_by_role("button", name="Download gold TSV").click()
        return page.locator(".stat").inner_text(), len(started.value.path().read_bytes().splitlines())

    page.goto(reverse("exporting:export", args=[corpus.pk]))
    page.get_by_text("Include more").click()
    unaccepted = page.get_by_label("Links that nobody has accepted yet")
    unaccepted.check()
    expect(page.locator(".stat")).to_have_text("3 links")
    page.goto("/")
    page.go_back()
    expect(unaccepted).to_be_checked()
    assert counted_and_written() == ("3 links", 3)

    page.context.set_offline(True)
    unaccepted.uncheck()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    assert counted_and_written() == ("3 links", 3)


def test_the_page_says_that_independent_work_must_be_settled_first(client, corpus, document, owner, annotator):
    url = reverse("exporting:export", args=[corpus.pk])
    assert "settled them" not in client.get(url).text
    assign(corpus, [document], [annotator, owner], by=owner, independent=True)
    page = client.get(url).text
    assert "1 document was given out" in page and "accept the links that are right" not in page


def test_a_revised_document_keeps_its_place_in_the_file(client, corpus, document, gold, owner):
    layer_with(make_document(corpus, TELUGU[-1:], KANNADA[-1:], title="Second"), GOLD[:1], owner)
    replace_side(document, 1, split_text("\n".join([*KANNADA, "ಮುಗಿಯಿತು."]), "kn", presplit=True))
    assert rows(client, corpus)[0] == [TELUGU[0], KANNADA[0]]
