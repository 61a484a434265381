"""What earlier releases stored, put through the data migrations."""

from importlib import import_module
from types import SimpleNamespace

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from alignui.corpora.exporting import gold
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits import AcceptSure, Flag
from alignui.editor.layers import start_layer
from alignui.editor.models import How
from alignui.evaluation.models import RunCard
from alignui.evaluation.verdicts import give_verdict
from alignui.runs.storing import setup_for, tuned_setup_for
from tests.evaluation.helpers import diagonal, edit, entries, layer_of, plain, predict, review, spans


def migrate(app, name):
    """Only its steps on data, since the tables are today's."""
    apps = MigrationLoader(connection).project_state().apps
    for operation in import_module(f"alignui.{app}.migrations.{name}").Migration.operations:
        if hasattr(operation, "code"):
            operation.code(apps, SimpleNamespace(connection=connection))


def test_links_found_wrong_by_an_earlier_release_leave_the_gold(corpus, owner):
    document = plain(corpus, 6)
    start_layer(document, [link._replace(confidence=0.6) for link in spans(document, diagonal(6))])
    edit(document, owner, AcceptSure, confidence=0)
    review(document, owner, diagonal(2, 1), How.BULK)  # which has no confidence
    review(document, owner, diagonal(4, 3))
    for row, comment in ((0, "Found wrong in an audit."), (1, "Mine"), (2, "Found wrong in an audit."), (4, "Mine")):
        edit(document, owner, Flag, row, comment=comment)
    layer, audit = layer_of(document), corpus.audits.create(population=6)
    rows = tables.rows_of(layer.links.order_by("place"))
    items = [
        audit.items.create(layer=layer, source=rows[row].source, target=rows[row].target, is_right=False)
        for row in (0, 1, 3)
    ]

    migrate("evaluation", "0003_reopen_wrong_links")

    layer.refresh_from_db()
    rows = tables.rows_of(layer.links.order_by("place"))
    assert [row.state for row in rows] == ["proposed", "pinned", "proposed", *["accepted"] * 3]
    assert gold.count(gold.Choice(corpus)).written == 3
    assert tables.counts_of(rows) == {name: getattr(layer, name) for name in tables.COUNTS}
    logged = [Change.unpack(each.change) for each in layer.operations.filter(kind="audit_wrong")]
    assert sorted(change.after[0] for change in logged) == rows[:3]
    give_verdict(items[0], owner, True)
    assert (layer.links.get(key=0).how, layer.links.get(key=0).flagged) == ("audit", False)


def test_counts_in_the_old_form_are_worked_out_again(corpus, owner):
    document = plain(corpus)
    review(document, owner, diagonal(10))
    predict(document, diagonal(10))
    interval = entries(corpus)["Guess"].interval
    RunCard.objects.update(blocks=bytes(48))
    migrate("evaluation", "0003_reopen_wrong_links")
    assert entries(corpus)["Guess"].interval == interval


def test_a_row_tuned_by_an_earlier_release_stays_the_tuned_one(corpus):
    old = setup_for(corpus, "gale-church", {"mean": 1.5})
    corpus.setups.update(is_tuned=True)
    migrate("runs", "0003_tuned_setups_apart")
    assert tuned_setup_for(corpus, "gale-church", {"mean": 1.5}, []) == old
    assert not setup_for(corpus, "gale-church", {"mean": 1.5}).is_tuned
