"""Changes that come late, twice, or for a layer that is gone."""

import pytest

from aligners.errors import InputError
from alignui.corpora import trash
from alignui.editor import edits
from alignui.editor.layers import start_layer
from alignui.editor.operations import apply
from alignui.editor.showing import seen_of
from tests.editor.helpers import picture, rows, seen, states
from tests.factories import make_document


@pytest.fixture
def send(client_of, owner, layer):
    def post(*changes):
        sent = [{"id": str(number), "client": "tab", "since": 0} | change for number, change in changes]
        body = {"user": owner.pk, "changes": sent}
        answer = client_of(owner).post(f"/layers/{layer.pk}/changes/", body, content_type="application/json")
        return [result["ok"] for result in answer.json()["results"]]

    return post


def test_a_change_that_did_nothing_does_nothing_when_its_batch_comes_again(send, layer):
    link = [seen_of(rows(layer)[0])]
    batch = (1, {"kind": "mark", "seen": link, "mark": ""}), (2, {"kind": "mark", "seen": link, "mark": "loose"})
    assert send(*batch) == [True, True]
    assert send(*batch) == [False, True]
    assert rows(layer)[0].mark == "loose"


def test_an_undo_that_names_a_refused_change_takes_back_no_other(send, layer):
    first, second = (seen_of(row) for row in rows(layer)[:2])
    assert send((1, {"kind": "accept", "seen": [first]})) == [True]
    assert send((2, {"kind": "accept", "seen": [second | {"version": 9}]})) == [False]
    assert send((3, {"kind": "undo", "of": "2"}), (4, {"kind": "redo", "of": "2"})) == [True, True]
    assert states(layer).startswith("accepted proposed")


def test_nobody_undoes_anothers_operation_by_naming_it(layer, owner, annotator):
    apply(layer, owner, edits.Accept(seen=seen(layer, 0)), uid="theirs")
    assert apply(layer, annotator, edits.Undo(of="theirs")) is None
    assert states(layer).startswith("accepted")


def test_only_members_hear_what_became_of_a_layer(client_of, layer, corpus, annotator, outsider):
    def pulse(user, layer_id=layer.pk, **headers):
        answer = client_of(user).post(f"/layers/{layer_id}/pulse/", {}, "application/json", headers=headers)
        return answer.status_code, answer.text

    trash.delete_documents(corpus, [layer.document_id])
    assert pulse(annotator) == (404, "This document has been deleted. It can be restored from Deleted items.")
    assert pulse(outsider) == pulse(outsider, layer.pk + 1)
    assert pulse(outsider, **{"X-User-Id": str(annotator.pk)})[0] == 401


@pytest.mark.parametrize(
    "word",
    ["didn'|t", "didn|’t", "well-|known", "1998-|ல்", "ರಾಮು'|ಗೆ", "హైదరాబాద్\u200c|లో", "co\u00ad|op", "3.|14", "1,|000"],
)
def test_a_cut_never_divides_a_word(word, corpus, owner):
    layer = start_layer(make_document(corpus, [f"a {word.replace('|', '')} b"], ["c"]))
    with pytest.raises(InputError, match="only between words"):
        apply(layer, owner, edits.Cut(seen=seen(layer, 0), side=0, start=0, at=2 + word.index("|")))


@pytest.mark.parametrize("words", ["left.|Then", "wait--|no", "wait—|no", "1998.|ఆమె", "dogs' |food", "他来了|我走了"])
def test_a_cut_may_fall_where_a_space_is_missing(words, corpus, owner):
    layer = start_layer(make_document(corpus, [words.replace("|", "")], ["c"]))
    apply(layer, owner, edits.Cut(seen=seen(layer, 0), side=0, start=0, at=words.index("|")))
    assert picture(layer) == "1a,1b:1"
