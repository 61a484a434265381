import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from alignui.corpora import trash
from alignui.editor import tables
from alignui.editor.edits import Correct, Merge, Undo
from alignui.editor.layers import start_layer
from alignui.language.morphology import correct_word, forget_correction
from alignui.runs.jobs.running import run_waiting
from alignui.words import segments, upkeep
from alignui.words.concordance import Search
from alignui.words.models import Segment, WordModel
from tests.words.helpers import edit, index, link_words, make_layer
from tests.words.texts import ENGLISH, TAMIL

HOUSES = [
    ("Big houses fell.", "பெரிய வீடுகள் விழுந்தன.", "0-0 1-1 2-2"),
    ("The big house fell.", "பெரிய வீடு விழுந்தது.", "0-1 1-0 2-1 3-2"),
    ("The house, big and old.", "பழைய பெரிய வீடு.", "0-2 1-2 3-1 5-0"),
    ("House after house.", "இல்லம் தோறும்.", "0-0 1-1"),
]


@pytest.fixture
def houses(corpus, owner):
    english, tamil, links = zip(*HOUSES, strict=True)
    layer = make_layer(corpus, english, tamil, "Houses", accepted_by=owner)
    for number, each in enumerate(links):
        link_words(layer, owner, number, each)
    index(corpus)
    return layer


def search_in(corpus, query, **options):
    return Search(corpus, User.objects.get(username="owner"), query, **options)


def counts(corpus, query, **options):
    return {each.text: each.count for each in search_in(corpus, query, **options).renderings()[0]}


def marks(hit):
    return [[part.text for part in side if part.marked] for side in (hit.source, hit.target)]


def test_renderings_are_counted_by_stem_or_by_form(corpus, houses):
    assert counts(corpus, "HOUSE") == {"வீடு": 3, "இல்லம்": 1, "": 1}
    assert counts(corpus, "houses", by_stem=False) == {"வீடுகள்": 1}
    assert counts(corpus, "இல்லம்") == {"House": 1}


def test_a_phrase_must_be_unbroken_and_shared_partners_count_once(corpus, houses):
    assert counts(corpus, "big house") in ({"பெரிய வீடு": 2}, {"பெரிய வீடுகள்": 2})
    assert counts(corpus, "house big") == {}
    assert counts(corpus, "house, big") == {"பெரிய வீடு": 1}
    assert search_in(corpus, "the house").renderings()[0][0].code == search_in(corpus, "house").renderings()[0][0].code


def test_hits_mark_both_sides_and_can_be_narrowed_to_a_rendering(corpus, houses):
    search = search_in(corpus, "house")
    assert (search.occurrences, len(search)) == (5, 4)
    assert marks(search[3:4][0]) == [["House", "house"], ["இல்லம்"]]
    code = next(each.code for each in search.renderings()[0] if each.text == "இல்லம்")
    assert [marks(hit) for hit in search_in(corpus, "house", rendering=code)[:9]] == [[["House"], ["இல்லம்"]]]
    assert marks(search_in(corpus, "பெரிய வீடு")[1:2][0]) == [["The big house"], ["பெரிய வீடு"]]


@pytest.mark.parametrize("small", [0, 2_000])
def test_the_index_follows_edits_and_their_undoing(corpus, houses, owner, monkeypatch, small):
    monkeypatch.setattr(upkeep, "SMALL_CORPUS", small)
    learnt_at = WordModel.objects.get().learnt_at
    edit(houses, owner, Correct, 0, side=0, start=0, text="Big trees fell.")
    assert len(search_in(corpus, "house")[:9]) == 3, "a stale hit is never shown"
    index(corpus)
    assert (len(search_in(corpus, "house")), len(search_in(corpus, "tree"))) == (3, 1)
    assert (WordModel.objects.get().learnt_at == learnt_at) == (small == 0)
    edit(houses, owner, Undo)
    edit(houses, owner, Merge, 0, 1)
    index(corpus)
    assert (
        search_in(corpus, "house").occurrences,
        len(search_in(corpus, "house")),
        len(search_in(corpus, "tree")),
    ) == (5, 3, 0)
    assert Segment.objects.count() == 1
    assert upkeep.update_index(corpus, owner) is None


def test_many_segments_give_what_one_does(corpus, layer, monkeypatch):
    index(corpus)
    whole = counts(corpus, "the book"), search_in(corpus, "the")[:99]
    monkeypatch.setattr(segments, "MOST_LINKS", 7)
    index(corpus, relearn=True)
    assert Segment.objects.count() == 6
    assert (counts(corpus, "the book"), search_in(corpus, "the")[:99]) == whole


def test_the_trash_and_blind_layers_are_never_searched(corpus, houses, annotator):
    blind = start_layer(houses.document, owner=annotator)
    edit(blind, annotator, Correct, 0, side=0, start=0, text="Secret houses fell.")
    index(corpus, relearn=True)
    assert (len(search_in(corpus, "secret")), len(search_in(corpus, "house"))) == (0, 4)
    assert Search(corpus, annotator, "house").occurrences == 0, "nor the gold, by one who is aligning it blind"
    trash.delete_documents(corpus, [houses.document_id])
    assert search_in(corpus, "house").occurrences == 0
    index(corpus)
    trash.restore(houses.document)
    index(corpus)
    assert len(search_in(corpus, "house")) == 4


def test_the_page_asks_for_its_own_index(corpus, layer, viewer, outsider, client_of):
    client, address = client_of(viewer), reverse("words:concordance", args=[corpus.pk])
    update = reverse("words:update", args=[corpus.pk])
    assert update in client.get(address).text
    assert client.post(update, {"relearn": "on"}).status_code == 403
    client.post(update)
    run_waiting()
    page = client.get(address, {"q": "farmer"}).text
    assert "<mark>விவசாயி</mark>" in page and f"/documents/{layer.document_id}/?at=" in page and update not in page
    assert client_of(outsider).get(address).status_code == 404


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"q": "?!"}, "Punctuation alone"),
        ({"q": "a " * 13}, "12 words at most"),
        ({"q": "<b>tiger"}, "&lt;b&gt;tiger” was not found"),
        ({"q": "house", "side": "9", "rendering": "x", "page": "-1"}, "5 occurrences"),
    ],
)
def test_odd_queries_get_plain_answers(corpus, houses, owner, client_of, query, said):
    assert said in client_of(owner).get(reverse("words:concordance", args=[corpus.pk]), query).text


def test_the_page_makes_as_many_queries_for_many_documents_as_for_one(corpus, owner, client_of):
    client, made = client_of(owner), []
    for documents in (1, 5):
        for number in range(documents):
            make_layer(corpus, ENGLISH[number::60], TAMIL[number::60])
        index(corpus)
        with CaptureQueriesContext(connection) as queries:
            assert "<mark>" in client.get(reverse("words:concordance", args=[corpus.pk]), {"q": "the"}).text
        made.append(len(queries))
    assert made[0] == made[1]


def test_a_corrected_word_is_found_under_its_dictionary_form(corpus, houses):
    correct_word(corpus, "en", "fell", "fall", "VERB", [])
    assert upkeep.standing_of(corpus).behind
    index(corpus)
    assert [marks(hit)[0] for hit in search_in(corpus, "falling")[0:5]] == [["fell"], ["fell"]]
    forget_correction(corpus, "en", "fell")
    index(corpus)
    assert (len(search_in(corpus, "falling")), len(search_in(corpus, "fell"))) == (0, 2)


def test_a_segment_can_end_in_the_middle_of_a_long_document(corpus, owner, monkeypatch):
    """It is written while the document is being read, which the tests' SQLite refuses if a query is still open."""
    monkeypatch.setattr(tables, "BATCH", 10)
    monkeypatch.setattr(segments, "MOST_LINKS", 300)
    make_layer(corpus, ["A house fell."] * 1000, ["வீடு விழுந்தது."] * 1000, accepted_by=owner)
    index(corpus)
    assert len(search_in(corpus, "house")) == 1000 and Segment.objects.count() == 4


def test_after_a_failed_update_everybody_is_told_and_can_start_another(corpus, layer, owner, viewer, client_of):
    job = upkeep.update_index(corpus, owner)
    corpus.jobs.filter(pk=job.pk).update(state="failed")
    client = client_of(viewer)
    for view in ("words:concordance", "words:lexicon"):
        page = client.get(reverse(view, args=[corpus.pk]), {"q": "farmer"} if "conc" in view else {}).text
        assert "The last update of the words failed" in page and "will appear by" not in page
    client.post(reverse("words:update", args=[corpus.pk]))
    run_waiting()
    make_layer(corpus, ["Houses fell."], ["வீடுகள் விழுந்தன."])
    page = client.get(reverse("words:concordance", args=[corpus.pk])).text
    assert "not up to date" not in page and 'hx-trigger="load"' in page
