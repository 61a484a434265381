from datetime import date

import pytest
from django.urls import reverse

from alignui.corpora.models import Corpus
from alignui.corpora.spans import SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor.layers import start_layer
from tests.factories import make_document


def titles(response):
    return [document.title for document in response.context["page"]]


def accept_first_pair(document, user):
    source, target = (text.sentences[0] for text in read_texts(document).values())
    start_layer(document, [SpanLink(((source.start, source.end),), ((target.start, target.end),))], accepted_by=user)


def test_a_new_corpus_leads_on_to_adding_texts(client_of, outsider):
    response = client_of(outsider).post(reverse("corpora:new"), {"source_lang": "en", "target_lang": "ta"})
    corpus = Corpus.objects.get(members__user=outsider)
    assert corpus.name == "English–Tamil"
    assert response.url == reverse("importing:add", args=[corpus.pk])


@pytest.mark.parametrize(("target", "cause"), [("xx", "“xx” is not a known language"), ("te", "Both sides are Telugu")])
def test_wrong_languages_are_named_and_nothing_is_stored(client_of, outsider, target, cause):
    response = client_of(outsider).post(reverse("corpora:new"), {"source_lang": "te", "target_lang": target})
    assert cause in response.text
    assert not Corpus.objects.exists()


def test_people_see_only_their_own_corpora(client_of, corpus, viewer, outsider):
    assert "Magazine" in client_of(viewer).get("/").text
    assert "Magazine" not in client_of(outsider).get("/").text


def test_the_list_counts_gold_layers_only(client_of, corpus, document, owner, annotator):
    accept_first_pair(document, owner)
    start_layer(document, owner=annotator)
    [listed] = client_of(owner).get("/").context["page"]
    assert (listed.document_count, listed.accepted, listed.links) == (1, 1, 6)


def test_documents_are_searched_and_sorted(client_of, corpus, owner):
    made = [make_document(corpus, title=title) for title in ("b వాన", "C rain", "a Rain")]
    accept_first_pair(made[1], owner)
    client, url = client_of(owner), corpus.get_absolute_url()
    assert titles(client.get(url)) == ["b వాన", "C rain", "a Rain"]
    assert titles(client.get(url, {"sort": "title"})) == ["a Rain", "b వాన", "C rain"]
    assert titles(client.get(url, {"sort": "-progress"}))[0] == "C rain"
    assert titles(client.get(url, {"search": "RAIN", "sort": "nonsense"})) == ["C rain", "a Rain"]
    assert titles(client.get(url, {"search": "వాన"})) == ["b వాన"]


def test_list_pages_make_the_same_few_queries_for_any_number_of_documents(
    client_of, corpus, owner, django_assert_max_num_queries
):
    for _ in range(12):
        accept_first_pair(make_document(corpus), owner)
    client = client_of(owner)
    for url in ("/", corpus.get_absolute_url()):
        with django_assert_max_num_queries(9):
            assert client.get(url).status_code == 200


def test_a_document_is_renamed_and_described(client_of, document, reviewer):
    client_of(reviewer).post(reverse("corpora:details", args=[document.pk]), {"title": "రాము", "date": "2020-02-01"})
    document.refresh_from_db()
    assert (document.title, document.date) == ("రాము", date(2020, 2, 1))


def test_abbreviations_may_be_typed_with_any_separator(client_of, corpus, owner):
    data = {"name": "Magazine", "abbreviations": "Dept., approx.\r\nసం. ; Dept."}
    client_of(owner).post(reverse("corpora:settings", args=[corpus.pk]), data)
    corpus.refresh_from_db()
    assert corpus.abbreviations == ["Dept.", "approx.", "సం."]


def test_many_documents_are_described_at_once_and_keep_what_they_had(client_of, corpus, reviewer):
    first, second, _ = (make_document(corpus, licence=licence) for licence in ("", "CC0", ""))
    client, url = client_of(reviewer), reverse("corpora:describe", args=[corpus.pk])

    def described():
        return list(corpus.documents.order_by("pk").values_list("genre", "licence"))

    assert "2 documents have no licence" in client.get(reverse("exporting:export", args=[corpus.pk])).text
    client.post(f"{url}?document={first.pk}&document={second.pk}", {"genre": "Story", "licence": "CC BY"})
    assert described() == [("Story", "CC BY"), ("Story", "CC0"), ("", "")]
    client.post(url, {"licence": "CC BY", "replace": "on"})
    assert described() == [("Story", "CC BY"), ("Story", "CC BY"), ("", "CC BY")]
    assert "No document changed" in client.post(url, {"licence": "CC0"}, follow=True).text


def test_two_tabs_keep_each_others_changes(page_of, document, owner):
    def save(page, **fields):
        for label, value in fields.items():
            page.get_by_label(label).fill(value)
        with page.expect_navigation():
            page.get_by_role("button", name="Save").click()
        document.refresh_from_db()

    first, second = page_of(owner), page_of(owner)
    for page in (first, second):
        page.goto(reverse("corpora:details", args=[document.pk]))
    save(first, Title="రాము", Genre="Story", Date="2020-02-01")
    save(second, Licence="CC0", Genre="Tale")
    assert (document.genre, document.licence) == ("Story", "")
    assert "changed to “Story”" in second.get_by_role("alert").inner_text()
    save(second)
    assert (document.title, document.date, document.genre, document.licence) == ("రాము", date(2020, 2, 1), "Tale", "CC0")
