from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from aligners.formats import limits
from alignui.corpora.importing import previews, storing, uploads
from alignui.corpora.importing.models import Draft, Part, StagedFile, Upload
from alignui.corpora.models import Document
from alignui.corpora.texts import read_texts
from alignui.editor.models import Link
from alignui.runs.jobs.running import run_waiting
from alignui.runs.resources import resources_for
from tests.factories import KANNADA, TELUGU
from tests.formats.helpers import zip_of
from tests.importing.helpers import change, confirm, send, uploaded

SOURCE, TARGET = " ".join(TELUGU), " ".join(KANNADA)
TEXTS = {"rain.te.txt": SOURCE, "rain.kn.txt": TARGET}
TABLE = {"pairs.tsv": f"{TELUGU[0]}\t{KANNADA[0]}\n{TELUGU[1]} {TELUGU[2]}\t{KANNADA[1]}\n"}


@pytest.fixture
def client(client_of, reviewer):
    return client_of(reviewer)


def titles(corpus):
    return sorted(corpus.live_documents().values_list("title", flat=True))


def test_nothing_is_stored_before_the_preview_is_confirmed(client, corpus):
    preview = send(client, corpus, TEXTS)
    assert "6 Telugu and 5 Kannada sentences" in preview.text and TELUGU[1] in preview.text
    assert not Document.objects.exists()
    confirm(client, genre="Magazine", **{f"title-{Draft.objects.get().pk}": "The rain"})
    document = corpus.live_documents().get()
    assert (document.title, document.genre) == ("The rain", "Magazine")
    assert [each.text for each in read_texts(document)[0].sentences] == TELUGU
    assert set(Link.objects.values_list("state", flat=True)) == {"proposed"}
    assert not StagedFile.objects.exists()


def test_a_numbered_file_is_titled_with_its_heading_too(client, corpus):
    sides = {"te": f"# వాన\n\n{SOURCE}", "kn": f"# ಮಳೆ\n\n{TARGET}"}
    send(client, corpus, {f"{name}.{lang}.md": sides[lang] for name in ("07", "rain") for lang in sides})
    assert sorted(Draft.objects.values_list("title", flat=True)) == ["07 వాన", "rain"]


def test_confirming_twice_adds_once(client, corpus):
    send(client, corpus, TEXTS)
    url, fields = Upload.objects.get().get_absolute_url() + "confirm/", {"draft": Draft.objects.get().pk}
    client.post(url, fields)
    again = client.post(url, fields, follow=True)
    assert "added already" in again.text
    assert titles(corpus) == ["rain"]


def test_pasted_texts(client, corpus):
    client.post(reverse("importing:add", args=[corpus.pk]), {"source": SOURCE, "target": TARGET, "title": "A/B <i>"})
    confirm(client)
    assert titles(corpus) == ["A/B <i>"]


def test_an_empty_pasted_side_stores_nothing_and_keeps_the_other(client, corpus):
    response = client.post(reverse("importing:add", args=[corpus.pk]), {"source": SOURCE, "target": " "})
    assert response.status_code == 400
    assert "The Kannada text is empty" in response.text and TELUGU[0] in response.text
    assert not Upload.objects.exists()


def test_bad_files_are_named_and_the_others_go_in(client, corpus):
    inside = {f"may/{name}": text for name, text in TEXTS.items()} | {"may/x.te": b"\0\1\2\3", "may/x.kn": TARGET}
    preview = send(client, corpus, {"all.zip": zip_of(inside), "broken.zip": "text", "old.doc": "text"} | TABLE)
    for cause in ("may/x.te: This is a binary file", "broken.zip: This is not a readable ZIP", "old.doc: alignui does"):
        assert cause in preview.text
    confirm(client)
    assert titles(corpus) == ["may/rain", "pairs"]


def test_the_second_file_may_come_later(client, corpus):
    assert "has no partner" in send(client, corpus, {"a.txt": SOURCE}).text
    assert "1 document found" in change(client, files=uploaded({"b.txt": TARGET})).text


def test_the_pairing_can_be_put_right(client, corpus):
    send(client, corpus, {"a.te": SOURCE, "a.kn": KANNADA[0], "other.txt": TARGET})
    assert "3 files have no partner" in change(client, unpair=Part.objects.get().pk).text
    assert "6 Telugu and 5 Kannada" in change(client, source="a.te", target="other.txt").text
    assert "two different files" in change(client, source="a.kn", target="a.kn").text


def test_the_wrong_script_is_left_out_unless_ticked(client, corpus):
    preview = send(client, corpus, {"a.te": SOURCE, "a.kn": "This is English."})
    assert "Kannada side is mostly in Latin script" in preview.text and 'aria-label="Add a">' in preview.text


def test_a_person_can_swap_the_sides(client, corpus):
    send(client, corpus, TEXTS)
    assert "5 Telugu and 6 Kannada" in change(client, swap=Part.objects.get().pk).text


def test_abbreviations_split_the_preview_again_and_stay_with_the_corpus(client, corpus):
    send(client, corpus, TEXTS)
    assert "5 Telugu and 5 Kannada" in change(client, lines="running", abbreviations="పుట్టాడు.").text
    corpus.refresh_from_db()
    assert corpus.abbreviations == ["పుట్టాడు."]


def test_a_third_text_joins_its_document(client, corpus):
    send(client, corpus, TEXTS | {"rain.en.txt": "Ramu was born."})
    change(client, lines="running", pivot_lang="en")
    confirm(client)
    assert read_texts(Document.objects.get())[2].content == "Ramu was born."


def test_files_with_equal_lines_are_offered_as_aligned(client, corpus):
    preview = send(client, corpus, {"a.te": "\n".join(TELUGU[:5] * 2), "a.kn": "\n".join(KANNADA * 2)})
    assert "keep their alignment" in preview.text
    assert "in 10 links" in change(client, parallel="").text


@pytest.mark.parametrize(
    ("links", "stored"), [("proposals", ("proposed", "", None)), ("gold", ("accepted", "import", "reviewer"))]
)
def test_imported_links_are_proposals_or_gold(client, corpus, links, stored):
    send(client, corpus, TABLE)
    confirm(client, links=links)
    assert list(Link.objects.values_list("state", "how", "accepted_by__username")) == [stored] * 2


def test_much_is_read_and_stored_in_the_background_and_survives_a_crash(client, corpus, monkeypatch):
    monkeypatch.setattr(previews, "_QUICK_BYTES", 0)
    monkeypatch.setattr(storing, "_QUICK_SENTENCES", 0)
    monkeypatch.setattr(storing, "_LINKS_A_TRANSACTION", 0)
    assert "Reading your files" in send(client, corpus, TABLE).text
    run_waiting()
    upload = Upload.objects.get()
    storing.confirm(upload, {Draft.objects.get().pk: ""}, as_gold=True)
    with monkeypatch.context() as broken, pytest.raises(TypeError):
        broken.setattr(storing, "start_layer", None)
        storing.store(upload, True, {})
    assert not corpus.documents.exists()
    run_waiting()
    assert titles(corpus) == ["pairs"] and Link.objects.filter(layer__document__corpus=corpus).count() == 2


def test_too_much_at_once_is_refused():
    with pytest.raises(ValueError, match="201 MB, and the limit is 200 MB"):
        (file,) = uploaded({"a.te": ""})
        file.size = limits.UPLOAD_BYTES + 1
        uploads.received([file])


def test_forgotten_uploads_expire(client, corpus):
    send(client, corpus, TEXTS)
    uploads.purge_expired()
    assert Upload.objects.update(changed_at=timezone.now() - timedelta(days=8)) == 1
    uploads.purge_expired()
    assert not StagedFile.objects.exists()


def test_only_reviewers_add_and_a_preview_is_private(client, client_of, corpus, owner, annotator, outsider):
    assert send(client_of(annotator), corpus, TEXTS).status_code == 403
    assert send(client_of(outsider), corpus, TEXTS).status_code == 404
    send(client, corpus, TEXTS)
    assert TELUGU[0] not in client_of(owner).get(Upload.objects.get().get_absolute_url(), follow=True).text


def test_the_preview_makes_as_many_queries_for_many_documents(client, corpus, django_assert_max_num_queries):
    send(client, corpus, {f"{n}.{name}": text for n in range(15) for name, text in TEXTS.items()})
    url = Upload.objects.get().get_absolute_url()
    with django_assert_max_num_queries(10):
        assert "15 documents found" in client.get(url).text


def test_a_dictionary_is_added_once_and_overrules_nobody(client, corpus):
    corpus.dictionary.create(source="నీరు", target="ಮನೆ", verdict="rejected")
    url = reverse("importing:dictionary", args=[corpus.pk])
    response = client.post(url, {"files": uploaded({"a.dic": "ನೀರು @ నీరు\nಮನೆ @ నీరు\n"})}, follow=True)
    assert "Entries added: 2." in response.text and resources_for(corpus).dictionary == (("నీరు", "ನೀರು"),)
    response = client.post(url, {"files": uploaded({"b.dic": "ನೀರು @ నీరు\nಮನೆ @ ఇల్లు\n"})}, follow=True)
    assert "Entries added: 1. Known already: 1." in response.text
    assert [job.title for job in run_waiting()] == ["Learning from the whole corpus"]
    client.post(url, {"remove": ""})
    assert corpus.dictionary.get().verdict == "rejected"


def test_a_document_that_was_added_before_is_not_ticked_again(client, corpus):
    first, second = ({f"{name}.te": " ".join(TELUGU), f"{name}.kn": " ".join(KANNADA)} for name in "ab")
    send(client, corpus, first)
    confirm(client)
    page = send(client, corpus, first | second).text
    assert 'aria-label="Add a">' in page and 'aria-label="Add b" checked>' in page


def test_an_empty_corpus_can_take_the_languages_of_its_first_files(client, client_of, owner, corpus):
    files = {"a.en.txt": "The train came late. We waited.", "a.ta.txt": "ரயில் தாமதமாக வந்தது. நாங்கள் காத்திருந்தோம்."}
    assert "Change languages" not in send(client, corpus, files).text
    assert change(client, source_lang="ta", target_lang="en").status_code == 403
    change(client, discard="")
    client = client_of(owner)
    assert "Change languages" in send(client, corpus, files).text
    page = change(client, source_lang="ta", target_lang="en").text
    assert "2 Tamil and 2 English sentences" in page and "Change languages" not in page and "mostly in" not in page
    confirm(client)
    assert list(corpus.documents.get(title="a").texts.order_by("side").values_list("lang", flat=True)) == ["ta", "en"]
    assert "Change languages" not in send(client, corpus, {"b.te": TELUGU[0], "b.kn": KANNADA[0]}).text
    assert "cannot change" in change(client, source_lang="te", target_lang="kn").text
