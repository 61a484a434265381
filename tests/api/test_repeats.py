from django.core.files.uploadedfile import SimpleUploadedFile

from alignui.corpora.models import Corpus

CORPUS = {"name": "Once", "source_lang": "en", "target_lang": "ta"}
KEY = {"Idempotency-Key": "first"}


def test_a_repeat_gets_the_first_answer_and_other_contents_are_refused(api):
    first = api.post("/api/corpora/", CORPUS, headers=KEY)
    again = api.post("/api/corpora/", dict(reversed(CORPUS.items())), headers=KEY)
    assert (again.status_code, again.json()) == (201, first.json())
    other = api.post("/api/corpora/", CORPUS | {"name": "Another"}, headers=KEY)
    assert (other.status_code, Corpus.objects.count()) == (422, 1)
    assert "new key" in other.json()["detail"]


def test_an_empty_key_is_no_key(api):
    for name in ("One", "Two"):
        assert api.post("/api/corpora/", CORPUS | {"name": name}, headers={"Idempotency-Key": ""}).status_code == 201


def test_a_refused_request_can_be_put_right_under_its_key(api):
    assert api.post("/api/corpora/", CORPUS | {"source_lang": "?"}, headers=KEY).status_code == 400
    assert api.post("/api/corpora/", CORPUS, headers=KEY).status_code == 201


def test_files_sent_twice_are_added_once(api, corpus):
    def send():
        files = [SimpleUploadedFile("a.te", "ఒకటి.".encode()), SimpleUploadedFile("a.kn", "ಒಂದು.".encode())]
        return api.post(f"/api/corpora/{corpus.pk}/files/", {"files": files}, format="multipart", headers=KEY)

    assert send().json()["id"] == send().json()["id"] == corpus.jobs.get().pk


def test_the_schema_offers_the_key_wherever_something_changes(api):
    for path, methods in api.get("/api/schema/").json()["paths"].items():
        for method, call in methods.items():
            offered = "Idempotency-Key" in [each["name"] for each in call.get("parameters", ())]
            assert offered == (method != "get"), path
