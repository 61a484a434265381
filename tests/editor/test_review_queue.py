"""The review queues: their pages, and the way through them in the editor."""

import html
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from alignui.editor import edits
from alignui.editor.layers import start_layer
from alignui.editor.models import Layer, Link
from alignui.editor.operations import apply
from alignui.editor.queues import Entry
from tests.editor.helpers import numbered_document, seen, span_links, spans


@pytest.fixture
def address(corpus):
    """Of a queue of 50 links in two documents, with many ties."""
    for _ in range(2):
        document = numbered_document(corpus, 25, 25)
        start_layer(document, span_links(document, [((n,), (n,), (0.5, 1e-7, 0.1 + 0.2)[n % 3]) for n in range(25)]))
    return f"/corpora/{corpus.pk}/review/"


def follow(client, address, page, label):
    link = re.search(rf'href="([^"]*)">{label}\b', page.text)
    return link and client.get(address + html.unescape(link[1]))


def accept(case, user):
    apply(case.layer, user, edits.Accept(seen=(edits.Seen(*case.link.row.sides),)))


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_next_shows_every_link_once_however_many_are_accepted(share, address, client_of, owner):
    client, chance, met = client_of(owner), random.Random(1), []
    page = client.get(address)
    while page:
        for case in page.context["cases"]:
            met.append(case.entry)
            if chance.random() < share:
                accept(case, owner)
        page = follow(client, address, page, "Next")
    assert met == sorted(set(met)) and len(met) == 50


def test_previous_and_the_end(address, client_of, owner):
    client = client_of(owner)
    second = follow(client, address, client.get(address), "Next")
    third = follow(client, address, second, "Next")
    assert "40 before this page, 0 after it" in third.text
    assert follow(client, address, third, "Previous").context["entries"] == second.context["entries"]
    for case in third.context["cases"]:
        accept(case, owner)
    assert "40 doubtful links are left further up" in follow(client, address, second, "Next").text


def test_the_way_through_the_editor_skips_nothing_when_links_leave(address, client_of, owner):
    client, met, query = client_of(owner), [], {}
    while "entry" in (found := parse_qs(urlsplit(client.get(f"{address}next/", query).url).query)):
        met.append(entry := Entry.parse(found["entry"][0]))
        if len(met) == 5:  # a colleague accepts those that were passed over
            for case in client.get(address).context["cases"][:5]:
                accept(case, owner)
        query = {"after": str(entry)}
    assert len(set(met)) == len(met) == Link.objects.count()
    assert f"at={met[-2].key}&" in client.get(f"{address}next/", {"before": str(met[-1])}).url


def test_a_correction_moves_a_link_to_another_queue_and_never_out_of_sight(client_of, layer, owner):
    def page(show):
        return client_of(owner).get(f"/corpora/{layer.document.corpus_id}/review/", {"show": show})

    apply(layer, owner, edits.Correct(seen=seen(layer, 1), side=0, start=spans(layer, 0, 2)[0][0], text="మారింది."))
    apply(layer, owner, edits.NoCounterpart(seen=seen(layer, 2), source=spans(layer, 0, 3)), realign=False)
    assert page("changed").context["counts"] == {"doubtful": 2, "changed": 1, "flagged": 0}
    assert "మారింది." in page("changed").text and "% sure" not in page("changed").text
    assert page("doubtful").context["cases"][0].link.row.left_over
    assert "1 link was changed, but not accepted" in page("flagged").text


@pytest.mark.parametrize("value", ["x", "nan_1_1_1", "0.5_1_9999999999999999999_1", "0.5_1_1_9999999999", "0.5_1_1"])
@pytest.mark.parametrize("name", ["after", "before", "held"])
def test_a_position_that_makes_no_sense_breaks_nothing(name, value, client_of, layer, owner):
    value = value.replace("0.5_1_", f"0.5_{layer.pk}_")
    for page in ("", "cards/", "next/"):
        address = f"/corpora/{layer.document.corpus_id}/review/{page}"
        assert client_of(owner).get(address, {name: value}).status_code in (200, 302)


def test_cards_are_drawn_only_of_gold_that_the_person_may_read(client_of, layer, annotator, reviewer):
    theirs = start_layer(layer.document, owner=reviewer)

    def drawn(each):
        address = f"/corpora/{layer.document.corpus_id}/review/cards/"
        return "<article" in client_of(annotator).get(address, {"held": f"0.5_{each.pk}_0_0"}).json()["html"]

    assert (drawn(layer), drawn(theirs)) == (True, False)
    start_layer(layer.document, owner=annotator)
    assert not any(map(drawn, Layer.objects.all()))
