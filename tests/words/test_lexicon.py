import pytest
from django.urls import reverse
from playwright.sync_api import expect

from aligners.formats.base import File
from aligners.formats.dictionary import read_dictionary
from alignui.corpora.importing.dictionaries import add_dictionary, remove_dictionary, uploaded_entries
from alignui.runs.jobs.running import run_waiting
from alignui.runs.resources import resources_for, resources_without_gold
from alignui.words.lexicon import Lexicon, judge
from alignui.words.models import WordModel
from tests.words.helpers import index, link_words, make_layer


@pytest.fixture
def taught(corpus, owner):
    english = ["A house fell.", "Houses fell.", "A home fell.", "The house stood."]
    tamil = ["வீடு விழுந்தது.", "வீடுகள் விழுந்தன.", "வீடு விழுந்தது.", "இல்லம் நின்றது."]
    layer = make_layer(corpus, english, tamil, accepted_by=owner)
    for number, links in enumerate(["1-0 2-1", "0-0 1-1", "1-0 2-1", "1-0 2-1"]):
        link_words(layer, owner, number, links)
    index(corpus)


def test_an_entry_has_counts_probabilities_examples_and_its_fellows(corpus, taught, owner):
    lexicon = Lexicon(corpus, "houses")
    entry = lexicon[:1][0]
    assert entry[:5] == ("house", "வீடு", 2, pytest.approx(2 / 3), pytest.approx(2 / 3))
    assert (entry.other_sources, entry.other_targets, len(lexicon)) == (["home"], ["இல்லம்"], 2)
    examples = lexicon.examples(owner, *entry[:2])
    assert [hit.shown.link.source_text for hit in examples] == ["A house fell.", "Houses fell."]


def test_verdicts_reach_the_sentence_aligners_and_can_be_taken_back(corpus, taught, annotator, client_of):
    def say(verdict, source="house"):
        data = {"source": source, "target": "வீடு", "verdict": verdict}
        return client_of(annotator).post(reverse("words:verdict", args=[corpus.pk]), data)

    assert "Confirmed" in say("confirmed").text
    assert resources_for(corpus).dictionary == (("house", "வீடு"),)
    assert [job.title for job in run_waiting()] == ["Learning from the whole corpus"]
    say("rejected", "Houses")
    assert (resources_for(corpus).dictionary, resources_for(corpus).not_translations) == ((), (("houses", "வீடு"),))
    assert [entry.count for entry in Lexicon(corpus, listing="rejected")[:9]] == [2]
    say("")
    assert not corpus.dictionary.exists()
    assert [say("maybe").status_code, say("confirmed", "=1+1").status_code] == [400, 400]


def test_viewers_read_and_export_but_do_not_judge(corpus, taught, viewer, outsider, client_of):
    client, address = client_of(viewer), reverse("words:lexicon", args=[corpus.pk])
    judge(corpus, "home", "வீடு", "rejected")
    assert "இல்லம்" in client.get(address).text and "Confirm<" not in client.get(address).text
    tsv = b"".join(client.get(address, {"download": "tsv"}).streaming_content)
    entries = read_dictionary(File("lexicon.tsv", tsv), corpus.langs)
    assert ("house", "வீடு") in entries and ("home", "வீடு") not in entries and len(entries) == 4
    assert client.post(reverse("words:verdict", args=[corpus.pk])).status_code == 403
    assert client_of(outsider).get(address).status_code == 404


def test_doubtful_links_teach_nothing(corpus):
    make_layer(corpus, ["Ramu came."], ["ராமு வந்தார்."]).links.update(confidence=0.4)
    index(corpus)
    assert len(Lexicon(corpus)) == 0


def test_words_left_untranslated_make_no_entry(corpus, owner):
    layer = make_layer(corpus, ["License: house fell."], ["License: வீடு விழுந்தது."], accepted_by=owner)
    link_words(layer, owner, 0, "0-0 2-2 3-3")
    index(corpus)
    assert {entry.source for entry in Lexicon(corpus)[:9]} == {"house", "fell"}


@pytest.mark.parametrize("uploaded_first", [True, False])
def test_verdicts_and_uploaded_entries_leave_each_other_alone(corpus, taught, uploaded_first):
    pair, file = ("house", "வீடு"), File("words.tsv", "house\tவீடு\n".encode())
    if uploaded_first:
        add_dictionary(corpus, file)
    judge(corpus, *pair, "confirmed")
    add_dictionary(corpus, file)
    for verdict in ("confirmed", "rejected", "", "", "confirmed"):
        assert judge(corpus, *pair, verdict).verdict == verdict
        assert list(uploaded_entries(corpus).values_list("source", "target")) == [pair]
        assert resources_without_gold(corpus).dictionary == (pair,)
        assert resources_for(corpus).dictionary == (() if verdict == "rejected" else (pair,))
    assert remove_dictionary(corpus) == 1
    assert Lexicon(corpus).entry(*pair).verdict == "confirmed"


def test_pressing_confirm_again_changes_nothing(page, corpus, taught):
    page.goto(reverse("words:lexicon", args=[corpus.pk]) + "?q=home")
    for _ in range(2):
        with page.expect_response("**/verdict/"):
            page.get_by_role("button", name="Confirm").click()
        expect(page.get_by_role("button", name="Confirmed")).to_be_visible()
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    assert corpus.dictionary.get().verdict == "confirmed" and WordModel.objects.get().corrections == 1
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_role("button", name="Confirm", exact=True)).to_be_visible()
    assert not corpus.dictionary.exists()
