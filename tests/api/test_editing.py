from alignui.editor.layers import start_layer
from alignui.runs.jobs.running import run_waiting
from tests.factories import KANNADA, TELUGU


def links(api, layer, **query):
    return api.get(f"/api/layers/{layer.pk}/links/", query).json()["results"]


def send(api, layer, **edit):
    return api.post(f"/api/layers/{layer.pk}/operations/", edit)


def test_links_are_merged_accepted_and_exported(api, corpus, layer):
    first, second, *_ = links(api, layer)
    [merged] = [
        each
        for each in send(api, layer, kind="merge", seen=[first, second]).json()["links"]
        if each["state"] == "pinned"
    ]
    assert merged["target_sentences"] == KANNADA[:2]
    send(api, layer, kind="accept", seen=[merged])
    assert [link["source"] for link in links(api, layer, state="accepted")] == [merged["source"]]
    tsv = api.get(f"/api/corpora/{corpus.pk}/export/", headers={"Accept": "text/tab-separated-values"})
    assert tsv.getvalue().decode() == f"{' '.join(merged['source_sentences'])}\t{' '.join(KANNADA[:2])}\n"
    assert merged["source_sentences"][0] == TELUGU[0]


def test_a_request_sent_twice_is_applied_once_and_a_stale_one_conflicts(api, layer):
    seen = links(api, layer)[:2]
    answers = [send(api, layer, kind="merge", seen=seen, uid=uid) for uid in ("a", "a", "b")]
    assert [answer.status_code for answer in answers] == [200, 200, 409]
    send(api, layer, kind="undo")
    assert links(api, layer)[:2] == seen
    log = api.get(f"/api/layers/{layer.pk}/operations/", {"since": 1}).data["results"]
    assert [(entry["kind"], entry["user"]) for entry in log] == [("undo", "owner")]


def test_a_uid_cannot_name_two_operations(api, api_of, layer, annotator):
    first, second, *_ = links(api, layer)
    assert send(api, layer, kind="accept", seen=[first], uid="a").status_code == 200
    assert send(api, layer, uid="a", how="singly", seen=[first], kind="accept").json()["revision"] == 1
    for sender, link, problem in ((api, second, "other contents"), (api_of(annotator), first, "someone else")):
        answer = send(sender, layer, kind="accept", seen=[link], uid="a")
        assert answer.status_code == 422 and problem in answer.json()["detail"]
    assert layer.operations.count() == 1


def test_links_come_a_page_at_a_time_in_a_fixed_number_of_queries(api, layer, django_assert_max_num_queries):
    every = links(api, layer)
    with django_assert_max_num_queries(6):
        second = api.get(f"/api/layers/{layer.pk}/links/", {"page_size": 2, "page": 2}).json()
    assert (second["count"], second["results"]) == (len(every), every[2:4])


def test_following_next_skips_no_link_when_each_page_is_accepted(api, layer):
    address, met = f"/api/layers/{layer.pk}/links/?state=proposed&page_size=2", 0
    first = api.get(address).json()
    second = api.get(first["next"]).json()
    assert (second["count"], api.get(second["previous"]).json()) == (layer.link_count, first)
    while address:
        page = api.get(address).json()
        send(api, layer, kind="accept", seen=page["results"])
        address, met = page["next"], met + len(page["results"])
    assert met == layer.link_count and not links(api, layer, state="proposed")


def test_someone_aligning_independently_sees_no_run(api_of, document, layer, annotator):
    api, url = api_of(annotator), f"/api/documents/{document.pk}/runs/{layer.started_from_id}/links/"
    assert api.get(url).data["count"] == layer.link_count
    start_layer(document, owner=annotator, proposals=False)
    assert api.get(url).status_code == 403


def test_methods_are_run_and_scored(api, corpus, layer):
    send(api, layer, kind="accept", seen=links(api, layer))
    api.post(f"/api/corpora/{corpus.pk}/runs/", {"methods": ["gale-church"]})
    run_waiting()
    board = api.get(f"/api/corpora/{corpus.pk}/scores/").json()
    scores = {score["method"]: score["f1"] for score in board["scores"]}
    assert scores.keys() == {"ranker", "gale-church"}
    assert (scores["ranker"], board["too_little"]) == (1, True)
