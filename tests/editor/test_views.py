"""The page's requests."""

import unicodedata

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from alignui.editor import edits
from alignui.editor.layers import start_layer
from alignui.editor.operations import apply
from alignui.editor.showing import seen_of
from alignui.runs.aligning import align_in_background
from alignui.runs.comparing import compare_methods
from tests.editor.helpers import numbered_document, rows, seen, span_links, states
from tests.factories import make_document


def post(client, layer, name, **body):
    return client.post(f"/layers/{layer.pk}/{name}/", body, content_type="application/json")


def test_a_personal_layer_is_blind(client_of, layer, annotator, reviewer, viewer):
    own = start_layer(layer.document, owner=annotator, proposals=False)

    def sees(user):
        return [client_of(user).get(each.get_absolute_url()).status_code == 200 for each in (layer, own)]

    assert (sees(annotator), sees(reviewer), sees(viewer)) == ([False, True], [True, True], [True, False])
    assert post(client_of(reviewer), own, "changes", user=reviewer.pk, changes=[]).status_code == 403
    assert client_of(annotator).get(layer.document.get_absolute_url()).context["layer"] == own
    start_layer(layer.document, owner=reviewer)
    assert sees(reviewer) == [False, False]


def test_waiting_changes_are_never_saved_in_someone_elses_name(client_of, layer, owner, annotator):
    change = {"kind": "accept", "id": "1", "seen": [seen_of(rows(layer)[0])]}
    assert post(client_of(owner), layer, "changes", user=annotator.pk, changes=[change]).status_code == 401
    assert not layer.operations.exists()


def test_an_undo_typed_after_a_refused_change_takes_back_nothing_else(client_of, layer, owner):
    first, second = (seen_of(row) for row in rows(layer)[:2])
    changes = [
        {"kind": "accept", "id": "1", "seen": [first]},
        {"kind": "accept", "id": "2", "seen": [second | {"version": 9}]},
        {"kind": "undo", "id": "3"},
    ]
    results = post(client_of(owner), layer, "changes", user=owner.pk, changes=changes).json()["results"]
    assert [result["ok"] for result in results] == [True, False, True]
    assert states(layer).startswith("accepted proposed")


@pytest.mark.parametrize("name", ["changes", "refresh", "rows", "pulse"])
@pytest.mark.parametrize("body", ["", "[]", '{"at": -1}', '{"at": 1e99, "view": {}}'])
def test_nonsense_is_a_plain_error(name, body, client_of, layer, owner):
    assert (
        client_of(owner).post(f"/layers/{layer.pk}/{name}/", body, content_type="application/json").status_code == 400
    )


def test_search_is_blind_to_joiners_and_to_how_vowel_signs_are_composed(client_of, corpus, owner):
    apart = unicodedata.normalize("NFD", "ಬೆಂಗಳೂರಿಗೆ ಹೋದನು")
    layer = start_layer(make_document(corpus, ["హైదరాబాద్\u200cలో Ramu", "ఏమీ లేదు"], [apart, "ಇಲ್ಲ"]))

    def matches(query):
        hits = client_of(owner).get(f"/layers/{layer.pk}/search/", {"q": query}).json()["hits"]
        return [hit["excerpt"][1] or hit["label"] for hit in hits]

    assert matches("బాద్లో") == ["బాద్\u200cలో"]
    assert matches(unicodedata.normalize("NFC", "ಹೋದನು")) == [apart.split()[1]]
    assert (matches("RAMU"), matches("2"), matches("%")) == (["Ramu"], ["2", "2"], [])


def test_the_filter_for_methods_that_disagree(client_of, corpus, layer, owner):
    def shown():
        return post(client_of(owner), layer, "rows", view={"filter": "disputed"}).json()["items"]

    assert not shown()
    compare_methods(corpus, ["ranker", "dictionary-window"])
    assert "Ranker" in shown()


def test_pages_make_no_more_queries_for_more_rows(client_of, corpus, owner):
    client, counts = client_of(owner), []
    for size in (4, 200):
        document = numbered_document(corpus, size, size)
        layer = start_layer(document, span_links(document, [((n,), (n,), 0.5) for n in range(size)]))
        for at in range(min(size // 4, 10)):
            apply(layer, owner, edits.Accept(seen=seen(layer, at)))
        with CaptureQueriesContext(connection) as queries:
            for address in (f"/layers/{layer.pk}/", f"/layers/{layer.pk}/history/", f"/corpora/{corpus.pk}/review/"):
                assert client.get(address).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_doubtful_row_is_never_folded_away(client_of, corpus, owner):
    document = numbered_document(corpus, 1, 41)
    beads = [((0,), (0,)), *[((), (n,), 0.5 if n == 20 else 0.95) for n in range(1, 41)]]
    layer = start_layer(document, span_links(document, beads))
    text = client_of(owner).get(layer.get_absolute_url()).text
    assert (text.count("data-folded"), text.count('data-sure="50%"')) == (2, 1)


def test_an_acceptance_makes_few_queries(client_of, corpus, owner, django_assert_max_num_queries):
    document = numbered_document(corpus, 30, 30)
    layer = start_layer(document, span_links(document, [((n,), (n,), 0.9) for n in range(30)]))
    apply(layer, owner, edits.Accept(seen=seen(layer, 0)))
    client, change = client_of(owner), {"id": "a", "kind": "accept", "seen": [seen(layer, 1)[0]._asdict()]}
    with django_assert_max_num_queries(11):
        answer = client.post(
            f"/layers/{layer.pk}/changes/", {"user": owner.pk, "changes": [change]}, "application/json"
        )
    assert answer.json()["layer"]["accepted_count"] == 2


def test_the_map_counts_links_by_state(client_of, corpus, owner):
    document = numbered_document(corpus, 3, 3)
    layer = start_layer(document, span_links(document, [((n,), (n,), (0.9, 0.5, 0.75)[n]) for n in range(3)]))
    apply(layer, owner, edits.Accept(seen=seen(layer, 0)))
    apply(layer, owner, edits.Flag(seen=seen(layer, 2)))
    bands = client_of(owner).get(f"/layers/{layer.pk}/map/").json()["bands"]
    assert [band[1:] for band in bands] == [[1, 1, 0, 0, 0, 90], [1, 0, 0, 1, 0, 50], [1, 0, 0, 1, 1, 75]]


def test_a_document_being_aligned_asks_for_nothing(client_of, corpus, document, owner):
    align_in_background(corpus, [document], owner)
    text = client_of(owner).get(document.get_absolute_url()).text
    assert "is on its way" in text and "Align it now" not in text


def test_a_document_can_be_started_by_hand(client_of, document, annotator):
    client = client_of(annotator)
    assert "is not aligned yet" in client.get(document.get_absolute_url()).text
    assert "not aligned yet" not in client.post(f"/documents/{document.pk}/by-hand/", follow=True).text
    assert states(document.layers.get()) == " ".join(["unaligned"] * 6)
