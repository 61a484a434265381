from django.core.files.uploadedfile import SimpleUploadedFile

from alignui.corpora.importing.models import Upload
from alignui.runs.jobs.running import run_waiting
from tests.factories import KANNADA, TELUGU

TE, KN = " ".join(TELUGU), " ".join(KANNADA)


def finished(api, response):
    assert response.status_code == 202, response.data
    run_waiting()
    return api.get(f"/api/jobs/{response.data['id']}/").data


def test_two_texts_become_an_aligned_document(api, corpus):
    texts = {"title": "Ramu", "source_text": TE, "target_text": KN, "genre": "Story"}
    [document] = finished(api, api.post(f"/api/corpora/{corpus.pk}/documents/", texts))["result"]["documents"]
    shown = api.get(f"/api/documents/{document}/").data
    assert (shown["title"], shown["genre"], shown["source_sentences"], shown["accepted"]) == ("Ramu", "Story", 6, 0)
    assert api.get(f"/api/documents/{document}/text/", {"side": 1, "start": 5, "length": 4}).data == {"text": "1998"}
    assert api.get(f"/api/layers/{shown['gold_layer']}/").data["is_gold"]


def test_text_in_the_wrong_script_is_refused_and_nothing_stays(api, corpus):
    job = finished(api, api.post(f"/api/corpora/{corpus.pk}/documents/", {"source_text": TE, "target_text": TE}))
    assert job["state"] == "failed"
    assert "Kannada" in job["message"]
    assert not corpus.documents.exists()
    assert not Upload.objects.exists()


def test_bad_files_are_named_and_the_others_go_in(api, corpus):
    contents = {"a.te.txt": TE, "a.kn.txt": KN, "empty.te.txt": "", "empty.kn.txt": KN, "alone.te.txt": TE}
    files = [SimpleUploadedFile(name, text.encode()) for name, text in contents.items()]
    result = finished(api, api.post(f"/api/corpora/{corpus.pk}/files/", {"files": files}, "multipart"))["result"]
    assert len(result["documents"]) == 1
    assert sorted(problem.partition(":")[0] for problem in result["problems"]) == ["alone.te.txt", "empty.te.txt"]


def test_refusals_name_their_cause(api, corpus):
    wrong = api.post("/api/corpora/", {"name": "x", "source_lang": "te", "target_lang": "zz"})
    assert (wrong.status_code, wrong.data["detail"]) == (400, "target_lang: “zz” is not a known language code.")
    deep = api.post("/api/corpora/", "[" * 100_000, content_type="application/json")
    assert (deep.status_code, deep.data["detail"]) == (400, "The JSON is nested too deeply.")
