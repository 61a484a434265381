import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from alignui.api.tokens import make_token
from alignui.runs.jobs.running import run_waiting


@pytest.fixture
def call(corpus, owner):
    client = APIClient(headers={"Authorization": f"Bearer {make_token(owner, 'test')}"})

    def call(method, path, form="json", **data):
        sent = {"data": data} if method == "get" else {"data": data, "format": form}
        return getattr(client, method)(f"/api/corpora/{corpus.pk}/language/{path}", **sent)

    return call


def test_from_training_to_a_draft(call, layer, pairs):
    assert "Accept some links" in call("post", "translate/", lang="te", text="పాట").json()["detail"]
    upload = call("post", "uploads/", "multipart", lang="te", file=SimpleUploadedFile("a.txt", "అతను వ4చ్చాడు.".encode()))
    assert (upload.json()["sentences"], call("post", "").status_code) == (1, 202)
    run_waiting()
    assert {point["source"] for point in call("get", "").json()["curve"]} == {"te", "kn"}
    assert call("post", "translate/", lang="te", text=pairs[0][0]).json()[0]["draft"] == pairs[0][1]
    assert call("post", "perplexity/", lang="kn", text=pairs[0][1]).json()[0]["unknown"] == 0
    assert call("get", "arpa/kn/morphemes/").getvalue().startswith(b"\\data\\")
    assert call("get", "glossary/", search="haidarabad").json()["results"][0]["target"] == "ಹೈದರಾಬಾದ್"
    assert "ಹೈದರಾಬಾದ್" in call("get", "glossary/file/tmx/").getvalue().decode()
    assert call("get", "damage/").json()["count"] == 0
    assert call("delete", f"uploads/{upload.json()['id']}/").status_code == 204


def test_words_and_names_can_be_corrected(call):
    def lemma():
        return call("post", "analyse/", lang="kn", text="ಮನೆಗೆ").json()[0]["lemma"]

    assert call("post", "inflect/", lang="kn", lemma=lemma(), labels=["Plur"]).json()["word"] == "ಮನೆಗಳು"
    call("put", "corrections/", lang="kn", word="ಮನೆಗೆ", lemma="ಗೃಹ", pos="NOUN", labels=["Dat"])
    assert (lemma(), call("get", "corrections/").json()["count"]) == ("ಗೃಹ", 1)
    call("delete", "corrections/?lang=kn&word=ಮನೆಗೆ")
    assert lemma() == "ಮನೆ"
    call("put", "names/", lang="kn", name="ಕಮಲ", kind="person")
    assert call("post", "names/", lang="kn", text="ಇದು ಕಮಲಕ್ಕೆ").json() == [
        {"start": 4, "end": 11, "kind": "person", "text": "ಕಮಲ"}
    ]
    assert call("put", "glossary/", source="కమల", target="ಕಮಲ", kind="flower").status_code == 400
    assert call("post", "analyse/", lang="fr", text="un mot").status_code == 400
