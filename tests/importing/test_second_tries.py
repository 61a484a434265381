"""Two tabs, Back, a cancelled job: what a person saw is what they get, and what they typed is kept."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from alignui.corpora.importing import storing
from alignui.corpora.importing.models import Draft, Part, Upload
from alignui.runs.jobs import queue
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.running import run_waiting
from tests.importing.helpers import change, confirm, send, uploaded
from tests.importing.test_adding import SOURCE, TABLE, TARGET, TEXTS, titles
from tests.importing.test_in_the_browser import DROP, is_accessible

MORE = {"sun.te.txt": SOURCE, "sun.kn.txt": TARGET}


@pytest.fixture
def client(client_of, reviewer):
    return client_of(reviewer)


def test_a_preview_that_is_out_of_date_adds_nothing_and_discards_nothing(client, corpus):
    send(client, corpus, TEXTS)
    seen = {"stamp": Upload.objects.get().stamp, "draft": Draft.objects.get().pk}
    change(client, files=uploaded(MORE))
    assert "The preview has changed" in client.get(confirm(client, **seen).url).text
    assert (titles(corpus), Draft.objects.count()) == ([], 2)
    confirm(client, stamp=Upload.objects.get().stamp)
    assert titles(corpus) == ["rain", "sun"]


def test_swapping_twice_swaps_once(client, corpus):
    send(client, corpus, TEXTS)
    part = Part.objects.get().pk
    change(client, swap=part)
    assert "5 Telugu and 6 Kannada" in change(client, swap=part).text
    assert "6 Telugu and 5 Kannada" in change(client, unswap=part).text


def test_what_was_typed_in_a_preview_outlasts_its_buttons(page, corpus):
    page.goto(reverse("importing:add", args=[corpus.pk]))
    page.evaluate(DROP, {"rain.te.txt": TARGET, "rain.kn.txt": SOURCE, **MORE, **TABLE})
    rain = page.locator(".draft", has_text="rain.te.txt")
    rain.get_by_label("Title").fill("The rain")
    page.get_by_label("Add sun").uncheck()
    page.get_by_label("Gold: accept them all").check()
    page.get_by_text("Source, genre and licence").click()
    page.get_by_label("Genre").fill("Tale")
    for _ in range(2):
        with page.expect_navigation():
            rain.get_by_role("button", name="Swap sides").click()
    expect(page.get_by_label("Add sun")).not_to_be_checked()
    page.get_by_label("Genre").fill("Story")
    page.get_by_text("Split differently").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Read the files again").click()
    page.get_by_label("Licence").fill("CC0")
    with page.expect_navigation():
        page.evaluate(DROP, {"alone.te.txt": SOURCE})
    is_accessible(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Add to the corpus").click()
    assert titles(corpus) == ["The rain", "pairs"]
    assert {(each.genre, each.licence) for each in corpus.live_documents()} == {("Story", "CC0")}
    assert corpus.documents.get(title="pairs").layers.get().accepted_count == 2


def test_a_second_drop_waits_for_the_first(page, corpus):
    page.goto(reverse("importing:add", args=[corpus.pk]))
    page.evaluate(f"(files) => {{ const drop = {DROP}; drop(files); drop(files); }}", TEXTS)
    expect(page.get_by_text("1 document found")).to_be_visible()
    assert Upload.objects.count() == 1


def test_cancelling_the_adding_aligns_what_is_in_and_leaves_the_rest_waiting(client, corpus, monkeypatch):
    def store_and_cancel(*arguments):
        queue.cancel(Job.objects.get())
        return store(*arguments)

    store = storing._store
    send(client, corpus, TEXTS | MORE)
    upload = Upload.objects.get()
    with monkeypatch.context() as patch:
        patch.setattr(storing, "_QUICK_DOCUMENTS", 1)
        patch.setattr(storing, "_store", store_and_cancel)
        storing.confirm(upload, dict.fromkeys(Draft.objects.values_list("pk", flat=True), ""))
        assert run_waiting()[0].state == "cancelled"
    assert corpus.documents.get().layers.exists()
    assert "have not been added yet" in client.get(reverse("importing:add", args=[corpus.pk])).text
    confirm(client)
    assert titles(corpus) == ["rain", "sun"]


def test_a_page_drawn_earlier_keeps_the_abbreviations_that_others_added(client, corpus, document, gold):
    corpus.abbreviations = ["డా", "శ్రీ", "ప్రొ"]
    corpus.save()
    fields = {"breaks": "both", "shown": "డా శ్రీ", "abbreviations": "డా కి"}
    client.post(reverse("importing:revise", args=[document.pk]), fields)
    corpus.refresh_from_db()
    assert corpus.abbreviations == ["డా", "ప్రొ", "కి"]


def test_entries_that_a_person_never_saw_are_not_removed(client, corpus):
    url = reverse("importing:dictionary", args=[corpus.pk])
    client.post(url, {"files": uploaded({"words.tsv": "నీరు\tನೀರು\nఇల్లు\tಮನೆ\n"})})
    assert "Nothing was removed" in client.post(url, {"remove": "1"}, follow=True).text
    assert 'name="remove" value="2"' in client.get(url).text
    assert "Entries removed: 2" in client.post(url, {"remove": "2"}, follow=True).text


def test_the_dictionary_shows_which_of_its_entries_are_rejected(client, corpus):
    for source, verdict in [("నీరు", "uploaded"), ("ఇల్లు", "uploaded"), ("ఇల్లు", "rejected")]:
        corpus.dictionary.create(source=source, target="ನೀರು", verdict=verdict)
    rows = client.get(reverse("importing:dictionary", args=[corpus.pk])).text.split("<tr>")
    assert ["ఇల్లు" in row for row in rows if "Rejected" in row] == [True]
