import csv
import html
import io
import re
import sys
from dataclasses import replace
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import etree

from aligners.methods import MODULES
from alignui.editor.layers import start_layer
from alignui.evaluation.cards import Scope
from alignui.evaluation.cases import Cases
from alignui.evaluation.scores import scoreboard
from alignui.evaluation.selections import Selection
from alignui.runs.jobs.running import run_waiting
from tests.evaluation.helpers import beads, diagonal, entries, plain, predict, review

HOSTILE = '=1+1 <b>&"50%_\\'
SCORES = ["", "errors/", "documents/", "pair/", "confidence/", "learning/", "audit/", "progress/"]
GOLD = beads("[0]:[0] [1,2]:[1] [3]:[2] [4]:[3] [5]:[] [6]:[9] [7]:[4] [8]:[5] [9]:[6] []:[7] []:[8]")
GUESS = beads("[0]:[0]:0.95 [1]:[1]:0.6 [2]:[] [3,4]:[2,3]:0.55 [5]:[4]:0.2 [6]:[] [7]:[7]:0.4 [8]:[] [9]:[6]:1 []:[8]")


@pytest.fixture
def judged(corpus, owner):
    documents = [plain(corpus, title=title) for title in (HOSTILE, "B")]
    for document in documents:
        review(document, owner, GOLD)
        predict(document, GUESS, HOSTILE)
        predict(document, [*GOLD[:4], ((5,), (4,))], "Other")
    return documents


def pages(corpus, document):
    own = ["", "path/", "errors/", "pair/", "confidence/", "audit/"]
    rest = ["methods/", "vote/", "outside/", *(f"methods/{name}/" for name in MODULES)]
    return [
        *(f"/corpora/{corpus.pk}/scores/{page}" for page in SCORES),
        *(f"/documents/{document.pk}/scores/{page}" for page in own),
        *(f"/corpora/{corpus.pk}/{page}" for page in rest),
    ]


def addresses(response, pattern):
    found = re.findall(rf'href="([^"]*{pattern}[^"]*)"', response.text)
    return {urljoin(response.request["PATH_INFO"], html.unescape(each)) for each in found}


def test_every_page_has_something_to_say_of_a_new_corpus(corpus, document, owner, viewer, outsider, client_of):
    for person, status in ((owner, 200), (viewer, 200), (outsider, 404)):
        client = client_of(person)
        assert {client.get(page).status_code for page in pages(corpus, document)} == {status}


def test_only_reviewers_run_or_retrain_and_viewers_do_not_audit(corpus, judged, annotator, viewer, client_of):
    setup = corpus.setups.first().pk
    actions = "compare", "retrain", "retrain/schedule", "propose", "vote", "outside", "methods/brown", f"setups/{setup}"
    for action in (*actions, "versions/import", "versions/ranker/0/use"):
        assert client_of(annotator).post(f"/corpora/{corpus.pk}/{action}/").status_code == 403
    assert client_of(viewer).post(f"/corpora/{corpus.pk}/scores/draw/", {"size": 30}).status_code == 403


def test_errors_are_told_apart(corpus, judged):
    board = scoreboard(Scope(corpus, judged[1]))
    entry = next(each for each in board.entries if each.label == HOSTILE)
    kinds = {
        "missed merge": 1,
        "false merge": 2,
        "missed omission": 2,
        "false omission": 1,
        "moved sentence": 1,
        "wrong partner": 1,
    }
    assert {kind: len(Cases(Selection(entry, kind))) for kind in kinds} == kinds
    (case,) = Cases(Selection(entry, "missed merge"))[0:5]
    (_, gold), (_, predicted) = case.columns
    assert [[piece.label for piece in link.source] for link in (*gold, *predicted)] == [["2", "3"], ["2"], ["3"]]


@pytest.mark.parametrize("measure", ["strict", "lax", "pairs"])
def test_every_number_leads_to_exactly_the_links_behind_it(corpus, judged, owner, client_of, measure, monkeypatch):
    monkeypatch.setattr("alignui.evaluation.views.CASES_A_PAGE", 100)
    client = client_of(owner)
    shown = [client.get(f"/corpora/{corpus.pk}/scores/{page}?measure={measure}") for page in SCORES]
    links = {each for page in shown for each in addresses(page, "/links/") if measure == "strict" or measure in each}
    assert len(links) > 5
    for address in links:
        page = client.get(address)
        assert page.text.count('class="card case"') == page.context["page"].paginator.count, address
    assert client.get(addresses(client.get(f"/corpora/{corpus.pk}/scores/pair/"), "/layers/").pop()).status_code == 200


def test_pages_of_links_run_on_across_documents(corpus, judged):
    cases = Cases(Selection(entries(corpus)[HOSTILE], "gold"))
    assert [case.url for start in range(0, 16, 3) for case in cases[start : start + 3]] == [
        case.url for case in cases[0:16]
    ]
    assert len({case.url for case in cases[0:16]}) == 16


def test_every_download_is_well_formed_signed_and_keeps_text_as_text(corpus, judged, owner, client_of):
    client, suffixes = client_of(owner), set()
    for page in map(client.get, pages(corpus, judged[0])[:14]):
        assert "<b>&" not in page.text
        for address in addresses(page, "download="):
            text, suffix = client.get(address).text, address.rpartition(".")[2]
            suffixes.add(suffix)
            assert "|gold:r" in text
            if suffix == "svg":
                assert etree.fromstring(text).tag.endswith("svg")
            elif suffix == "csv":
                rows = list(csv.reader(io.StringIO(text)))
                assert len(set(map(len, rows))) == 1
                assert not any(cell.startswith("=") for row in rows for cell in row)
            else:
                assert "50%" not in text.split("\n", 2)[2]
    assert suffixes == {"csv", "tex", "svg"}
    best = next(csv.DictReader(io.StringIO(client.get(f"/corpora/{corpus.pk}/scores/?download=ranking.csv").text)))
    assert (best["Precision"], best["Recall"]) == ("0.8", "0.5")


def test_the_overview_says_what_it_rests_on(corpus, stories, owner, client_of):
    text = client_of(owner).get(Scope(corpus).url("scores")).text
    for said in ("48 reviewed links", "Pre-filled by Ranker", "too little gold", "no counterpart are not counted"):
        assert said in text
    assert (
        "correcting the proposals of Ranker"
        in client_of(owner).get(Scope(corpus).url("scores", download="ranking.tex")).text
    )


def test_the_overview_makes_no_more_queries_for_more_documents(corpus, owner, client_of):
    client, queries = client_of(owner), []
    for batch in ("AB", "CDEF"):
        for title in batch:
            document = plain(corpus, title=title)
            review(document, owner, diagonal(10))
            predict(document, diagonal(9))
        client.get(Scope(corpus).url("scores"))
        with CaptureQueriesContext(connection) as made:
            client.get(Scope(corpus).url("scores"))
        queries.append(len(made))
    assert queries[0] == queries[1]


def test_a_method_runs_with_its_parameters_and_refuses_bad_ones(corpus, judged, owner, client_of, parrot):
    client, address = client_of(owner), f"/corpora/{corpus.pk}/methods/parrot/"
    assert "less than or equal to 4" in client.post(address, {"action": "run", "shift": 5}).text
    client.post(address, {"action": "run", "shift": 3})
    run_waiting()
    entry = entries(corpus)["Parrot (shift 3)"]
    assert entry.tally.right == 2
    assert "parrot(shift=3)" in entry.board.signature()
    client.post(f"/corpora/{corpus.pk}/setups/{entry.setup.pk}/", {"action": "withdraw"})
    assert "Parrot (shift 3)" not in entries(corpus)


def test_a_missing_extra_says_how_to_get_it(corpus, document, owner, client_of, parrot):
    sys.modules["aligners.methods.parrot"].METHOD = replace(parrot, missing=lambda: "Install a perch.")
    client = client_of(owner)
    assert "Install a perch." in client.get(f"/corpora/{corpus.pk}/methods/").text
    assert "Install a perch." in client.post(f"/corpora/{corpus.pk}/compare/", {"method": "parrot"}, follow=True).text
    assert not corpus.jobs.exists()


def test_a_vote_keeps_what_the_chosen_runs_share(corpus, judged, owner, client_of):
    client_of(owner).post(f"/corpora/{corpus.pk}/vote/", {"setups": [each.pk for each in corpus.setups.all()]})
    run_waiting()
    assert entries(corpus)[f"Vote: 2 of {HOSTILE} + Other"].tally == (2, 4, 2, 16)


@pytest.mark.parametrize(("search", "title"), [("grid", "Every setting tried"), ("climb", "The climb")])
def test_tuning_shows_what_it_tried(corpus, stories, owner, client_of, search, title):
    client, address = client_of(owner), f"/corpora/{corpus.pk}/methods/gale-church/"
    form = {"action": "tune", "tune-search": search, "tune-vary_mean": "on", "tune-vary_variance": "on"}
    assert "must be a number" in client.post(address, form | {"tune-values_mean": "one"}).text
    client.post(address, form | {"tune-values_mean": "0.8, 1", "tune-values_variance": "3 7"})
    run_waiting()
    page = client.get(address)
    assert title in page.text and "settings chosen on other documents" in page.text
    assert search == "climb" or len(page.context["grid"].rows) == 4


@pytest.mark.parametrize(
    ("name", "said"), [("bootstrap", "F1 after each round"), ("case-marker", "from this corpus’s gold")]
)
def test_a_method_shows_its_own_study(corpus, stories, owner, client_of, name, said):
    client, address = client_of(owner), f"/corpora/{corpus.pk}/methods/{name}/"
    assert said not in client.get(address).text
    client.post(address, {"action": "study"})
    run_waiting()
    assert said in client.get(address).text


def test_gold_stays_hidden_from_whoever_is_aligning_the_document_independently(corpus, judged, annotator, client_of):
    start_layer(judged[1], owner=annotator)
    client, setup = client_of(annotator), corpus.setups.first()
    assert client.get(Scope(corpus, judged[1]).url("path")).status_code == 403
    page = client.get(Scope(corpus).url("links", method=setup.pk, show="gold"))
    assert {case.title for case in page.context["page"]} == {judged[0].title}
    assert "left out of this list" in page.text


def test_the_path_is_drawn_whole_and_close_up(corpus, owner, client_of):
    document = plain(corpus, 130)
    review(document, owner, diagonal(124))
    predict(document, [*diagonal(122), ((122,), (123,)), ((129,), (129,))])
    whole, close = client_of(owner).get(Scope(corpus, document).url("path", page=3)).context["exhibits"]
    assert len(whole.rows) == 124 + 124
    assert [(kind, x.value, y.value) for kind, x, y in close.rows[-4:]] == [
        ("Gold", 123, 123),
        ("Wrong", 123, 124),
        ("Gold", 124, 124),
        ("Not reviewed yet", 130, 130),
    ]


@pytest.mark.parametrize(
    ("method", "form"),
    [
        ("bootstrap", {"action": "study"}),
        ("gale-church", {"action": "tune", "tune-search": "grid", "tune-vary_mean": "on", "tune-values_mean": "1 3"}),
    ],
)
def test_a_figure_of_a_study_leads_to_the_links_that_gave_it(corpus, stories, owner, client_of, method, form):
    client, page = client_of(owner), f"/corpora/{corpus.pk}/methods/{method}/"
    client.post(page, form)
    run_waiting()
    shown = client.get(page).context
    figure = shown["grid"].rows[-1][-1] if "grid" in shown else shown["study"].rows[0][-1]
    assert "Run and show the links" in client.get(figure.url).text
    client.post(figure.url)
    run_waiting()
    assert client.get(figure.url, follow=True).context["selection"].entry.tally.f1 == pytest.approx(figure.value)


def test_each_count_of_the_progress_page_leads_to_that_many_links(corpus, stories, owner, client_of):
    client = client_of(owner)
    exhibits = client.get(Scope(corpus).url("progress")).context["exhibits"]
    counts = [cell for exhibit in exhibits for row in exhibit.cells for cell in row[1:]]
    assert sum(cell.value > 0 for cell in counts) >= 5
    for cell in counts:
        assert len(client.get(cell.url).context["page"].paginator.object_list[0:1000]) == cell.value


def test_every_chart_and_download_keeps_a_rows_caveats(corpus, judged, owner, client_of):
    name = "A method whose name is much too long to stand on one line of a chart, with its end"
    setup = predict(judged[0], GUESS, name)
    setup.runs.update(out_of_fold=True)
    client, seen = client_of(owner), set()
    for page in ("", "errors/", "documents/", "pair/", "confidence/"):
        for address in addresses(client.get(f"/corpora/{corpus.pk}/scores/{page}?method={setup.pk}"), "download="):
            text = client.get(address).text
            if address.endswith(".svg"):
                text = " ".join(etree.fromstring(text).xpath("//*[local-name() = 'text']/text()"))
            assert name in text and "out-of-fold, 1 of 2 documents" in text, address
            seen.add(address.rpartition("=")[2])
    assert {"ranking.svg", "calibration.svg", "methods-precision-recall.svg", "shapes.csv", "documents.tex"} <= seen
    assert "[documents=1/2,out-of-fold]" in scoreboard(Scope(corpus)).signature()
