"""What an edit leaves behind shows no confidence that it has not earned, and can be found again."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from aligners.formats.base import File
from alignui.corpora.exporting.archive import archive
from alignui.corpora.importing.archive import import_archive
from alignui.editor import edits
from alignui.editor.adopting import Offer
from alignui.editor.layers import start_layer
from alignui.editor.models import Layer
from alignui.editor.operations import apply
from tests.editor.helpers import numbered_document, picture, rows, seen, span_links, spans
from tests.formats.helpers import unzip, zip_of


@pytest.fixture
def layer(corpus):
    document = numbered_document(corpus, 6, 6)
    return start_layer(document, span_links(document, [((n,), (n,), 0.97) for n in range(6)]))


def remarks(layer):
    return [(row.state, row.confidence, row.doubtful) for row in rows(layer) if not all(row.sides)]


@pytest.mark.parametrize("realign", [True, False])
def test_a_sentence_that_lost_its_partner_is_doubtful(realign, layer, owner):
    apply(layer, owner, edits.NotText(seen=seen(layer, 2), source=spans(layer, 0, 3)), realign=realign)
    assert picture(layer) == "1:1 2:2 :3 3: 4:4 5:5 6:6"
    assert remarks(layer)[0] == ("unaligned", None, True)
    assert layer.doubtful_count == 1
    apply(layer, owner, edits.Merge(seen=seen(layer, 0, 1)))
    assert remarks(layer)[0] == ("unaligned", None, True)


def test_a_partner_that_was_replaced_is_not_sure_to_have_none(corpus, owner):
    document = numbered_document(corpus, 3, 4)
    layer = start_layer(document, span_links(document, [((0,), (0,)), ((1,), (1,), 0.6), ((), (2,)), ((2,), (3,))]))
    apply(layer, owner, edits.Accept(seen=seen(layer, 0, 3)))
    apply(layer, owner, edits.Relink(seen=seen(layer, 1, 2), source=spans(layer, 0, 2), target=spans(layer, 1, 3)))
    assert (picture(layer), remarks(layer)) == ("1:1 :2 2:3 3:4", [("unaligned", None, True)])
    assert not apply(layer, owner, edits.AcceptSure(confidence=0.5))


@pytest.mark.parametrize("accepted", [True, False])
def test_a_link_that_was_worked_in_never_becomes_a_proposal_again(accepted, layer, owner):
    if accepted:
        apply(layer, owner, edits.Accept(seen=seen(layer, 0)))
    apply(layer, owner, edits.AddLine(seen=seen(layer, 0), side=1, text="ಹೊಸ ಸಾಲು."))
    apply(layer, owner, edits.Accept(seen=seen(layer, 0)))
    apply(layer, owner, edits.Unaccept(seen=seen(layer, 0)))
    assert (rows(layer)[0].state, rows(layer)[0].confidence, layer.changed_count) == ("pinned", None, 1)


def test_where_no_method_has_spoken_nothing_is_doubtful(document, owner, annotator):
    for layer in (start_layer(document), start_layer(document, owner=annotator, proposals=False)):
        apply(layer, owner, edits.NoCounterpart(seen=seen(layer, 1), source=spans(layer, 0, 2)), realign=False)
        assert not layer.doubtful_count


def test_a_later_run_does_not_make_a_left_over_sentence_sure(layer, owner):
    apply(layer, owner, edits.NotText(seen=seen(layer, 2), source=spans(layer, 0, 3)))
    assert not apply(layer, None, Offer(links=span_links(layer.document, [((), (2,), 0.99)]), run_id=1))


@pytest.mark.parametrize("source", ["database", "archive"])
def test_changed_links_are_counted_in_what_an_older_release_stored(source, layer, owner):
    apply(layer, owner, edits.Split(seen=seen(layer, 0), source=1, target=0))
    Layer.objects.update(changed_count=0)
    if source == "database":
        migration = import_module("alignui.editor.migrations.0002_changed_links_and_fingerprints")
        migration.count_changed_links(apps, connection.schema_editor())
    else:
        files = unzip(b"".join(archive(layer.document.corpus).chunks))
        manifest = json.dumps(json.loads(files["archive.json"]) | {"version": 1})
        import_archive(File("old.zip", zip_of(files | {"archive.json": manifest})), owner)
    assert Layer.objects.latest("pk").changed_count == 2
