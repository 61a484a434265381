from datetime import timedelta

import pytest
from django.utils import timezone

from aligners.errors import InputError
from aligners.text.sentences import split_text
from alignui.corpora import trash
from alignui.corpora.exporting import gold
from alignui.corpora.importing.replacing import replace_side
from alignui.corpora.texts import read_texts
from alignui.editor.edits import Accept, AcceptAbove, AcceptSure, Cut, Flag, MarkQuality, Redo, Undo
from alignui.editor.layers import start_layer
from alignui.editor.models import How, State
from alignui.editor.operations import apply
from alignui.evaluation import audits
from alignui.evaluation.cards import Scope
from alignui.evaluation.verdicts import give_verdict
from alignui.runs.offering import offer_proposals
from tests.evaluation.helpers import diagonal, edit, entries, layer_of, plain, predict, review, spans
from tests.exporting.helpers import imported_copy


@pytest.fixture
def proposed(corpus):
    document = plain(corpus, 100)
    start_layer(document, spans(document, diagonal(100)))
    predict(document, diagonal(100))
    return document


def sample(corpus, owner, monkeypatch, rows, **options):
    monkeypatch.setattr(audits.random, "sample", lambda population, size: [sorted(population)[row] for row in rows])
    return audits.draw(Scope(corpus), len(rows), owner, **options)


def test_a_sample_is_drawn_from_what_nobody_looked_at(corpus, owner, proposed):
    review(proposed, owner, diagonal(90))
    review(proposed, owner, diagonal(95, 90), How.BULK)
    audit = audits.draw(Scope(corpus), 30, owner)
    unseen = [list(map(list, link.source)) for link in spans(proposed, diagonal(100, 90))]
    assert (audit.population, sorted(item.source for item in audit.items.all())) == (10, unseen)
    audits.cancel(audit)
    review(proposed, owner, diagonal(100, 90))
    with pytest.raises(InputError, match="nothing to sample"):
        audits.draw(Scope(corpus), 30, owner)


def test_the_estimate_waits_for_every_verdict(corpus, owner, proposed):
    audit = audits.draw(Scope(corpus), 20, owner)
    for place, item in enumerate(audits.items_of(audit)):
        assert audits.estimate(audit) is None
        give_verdict(item, owner, place >= 2)
    estimate, links = audits.estimate(audit), layer_of(proposed).links
    assert (estimate.errors_left, estimate.errors_between) == (8, (2, 25))
    assert estimate.interval == pytest.approx((0.0279, 0.3010), abs=1e-4)
    assert (links.filter(state=State.ACCEPTED).count(), links.filter(flagged=True).count()) == (18, 2)


def test_a_sample_joins_the_scores_only_with_its_wrong_links_mended(corpus, owner, proposed, monkeypatch, client_of):
    audit = sample(corpus, owner, monkeypatch, [10, 20, 30])
    client = client_of(owner)
    for item, verdict in zip(audits.items_of(audit), ("right", "right", "wrong"), strict=True):
        assert "Is the marked link right?" in client.get(Scope(corpus).url("audit")).text
        client.post(f"/corpora/{corpus.pk}/scores/audit/{item.pk}/", {"verdict": verdict})
    assert "1 of 3" in client.get(Scope(corpus).url("audit")).text
    assert ",100,3,1,0.333333," in client.get(Scope(corpus).url("audit", download="audits.csv")).text
    assert not entries(corpus)
    review(proposed, owner, [((30, 31), (30, 31))], How.PICKED)
    assert "3 come from audit samples" in client.get(Scope(corpus).url("scores")).text
    assert entries(corpus)["Guess"].tally == (2, 4, 2, 3)


def test_work_in_the_editor_gives_verdicts_too(corpus, owner, proposed, monkeypatch):
    audit = sample(corpus, owner, monkeypatch, [10, 20, 30])
    edit(proposed, owner, Accept, 10)
    review(proposed, owner, [((20,), ()), ((), (20,))])
    review(proposed, owner, diagonal(31, 30), How.BULK)
    assert len(audits.catch_up(audit)) == 1
    assert [item.is_right for item in audits.items_of(audit)] == [True, False, None]


@pytest.fixture
def in_bulk(proposed, owner):
    review(proposed, owner, diagonal(100), How.BULK)
    return proposed


def exported(corpus):
    return sum(bool(pair.source and pair.target) for pair in gold.pairs(gold.Choice(corpus)))


def link_at(document, row):
    return layer_of(document).links.order_by("place")[row]


def judge(client, item, verdict, **more):
    address = f"/corpora/{item.audit.corpus_id}/scores/audit/{item.pk}/"
    return client.post(address, {"verdict": verdict, **more}, follow=True).text


def verdicts(audit):
    return list(audit.items.order_by("pk").values_list("is_right", flat=True))


@pytest.mark.parametrize("cut", [False, True], ids=["as drawn", "cut since"])
def test_a_link_accepted_in_bulk_and_found_wrong_leaves_the_gold(corpus, owner, in_bulk, monkeypatch, client_of, cut):
    (item,) = sample(corpus, owner, monkeypatch, [0]).items.all()
    if cut:
        edit(in_bulk, owner, Cut, 0, side=0, start=0, at=read_texts(in_bulk)[0].content.index(" "))
    assert exported(corpus) == 100
    client = client_of(owner)
    assert "to be corrected" in judge(client, item, "wrong")
    edit(in_bulk, owner, AcceptSure, confidence=0)
    assert exported(corpus) == layer_of(in_bulk).accepted_count == 99
    assert (
        layer_of(in_bulk).operations.latest("number").summary == "Reopened and flagged a link found wrong in an audit"
    )
    assert "Found wrong in an audit." in client.get(f"/corpora/{corpus.pk}/review/?show=flagged").text
    assert audits.unreviewed(Scope(corpus)).count() == 99


@pytest.mark.parametrize("flagged", [False, True])
def test_a_changed_verdict_changes_the_gold_and_keeps_peoples_remarks(
    corpus, owner, in_bulk, monkeypatch, client_of, flagged
):
    edit(in_bulk, owner, Flag, 5, flagged=flagged, comment="A proverb?")
    audit, client = sample(corpus, owner, monkeypatch, [5]), client_of(owner)
    item = audit.items.get()
    assert "Change to Wrong" in judge(client, item, "right")
    assert entries(corpus)["Guess"].tally.gold == 1
    judge(client, item, "wrong", was="right")
    assert (exported(corpus), link_at(in_bulk, 5).flagged, verdicts(audit), entries(corpus)) == (99, True, [False], {})
    judge(client, item, "right", was="wrong")
    link = link_at(in_bulk, 5)
    assert (exported(corpus), link.flagged, link.comment, verdicts(audit)) == (100, flagged, "A proverb?", [True])


def test_undo_in_the_editor_takes_a_verdict_back(corpus, owner, in_bulk, monkeypatch):
    audit = sample(corpus, owner, monkeypatch, [5])
    for is_right in (False, True):
        give_verdict(audit.items.get(), owner, is_right)
    states = []
    for kind in (Undo, Undo, Redo):
        edit(in_bulk, owner, kind)
        states.append((*verdicts(audit), link_at(in_bulk, 5).how))
    assert states == [(False, ""), (None, "bulk"), (False, "")]


def test_a_wrong_link_whose_flag_was_cleared_is_not_accepted_in_bulk_again(corpus, owner, in_bulk, monkeypatch):
    audit = sample(corpus, owner, monkeypatch, [5])
    give_verdict(audit.items.get(), owner, False)
    edit(in_bulk, owner, Flag, 5, flagged=False)
    edit(in_bulk, owner, AcceptAbove, 99, how="bulk")
    assert (exported(corpus), link_at(in_bulk, 5).flagged) == (99, True)
    for _ in ("the verdict", "the accepting"):
        edit(in_bulk, owner, Undo)
    assert (exported(corpus), link_at(in_bulk, 5).flagged, verdicts(audit)) == (99, False, [None])


def test_a_verdict_from_a_stale_page_changes_nothing_and_says_so(corpus, owner, in_bulk, monkeypatch, client_of):
    audit, client = sample(corpus, owner, monkeypatch, [1, 2, 3]), client_of(owner)
    first, second, third = audits.items_of(audit)
    judge(client, first, "right")
    assert "meanwhile" not in judge(client, first, "right")
    assert "changed meanwhile" in judge(client, first, "wrong")
    edit(in_bulk, owner, Accept, 2)
    assert "in the editor meanwhile" in judge(client, second, "wrong")
    trash.delete_documents(corpus, [in_bulk.pk])
    assert "was not recorded" in judge(client, third, "wrong")
    assert (verdicts(audit), layer_of(in_bulk).accepted_count) == ([True, True, None], 100)


def test_deleting_documents_leaves_an_audits_record_as_it_was(corpus, owner, proposed, monkeypatch, client_of):
    other = plain(corpus, 10, "Other")
    start_layer(other, spans(other, diagonal(10)))
    audit = sample(corpus, owner, monkeypatch, [0, 1, 2, 105])
    for item in audits.items_of(audit):
        give_verdict(item, owner, item.layer.document == proposed)
    client, before = client_of(owner), audits.estimate(audit)
    table = client.get(Scope(corpus).url("audit", download="audits.csv")).text
    assert "have been deleted" not in client.get(Scope(corpus).url("audit")).text
    trash.delete_documents(corpus, [proposed.pk])
    for _ in ("in the trash", "purged"):
        assert "have been deleted" in client.get(Scope(corpus).url("audit")).text
        assert client.get(Scope(corpus).url("audit", download="audits.csv")).text == table
        assert audits.estimate(audit) == before
        monkeypatch.setattr(trash, "KEPT_FOR", timedelta())
        trash.purge_expired()
    assert not corpus.documents.filter(deleted_at__lt=timezone.now()).exists()


def test_an_audit_ends_without_the_links_of_a_deleted_document(corpus, owner, proposed, monkeypatch, client_of):
    other = plain(corpus, 10, "Other")
    start_layer(other, spans(other, diagonal(10)))
    audit, client = sample(corpus, owner, monkeypatch, [0, 1, 105]), client_of(owner)
    trash.delete_documents(corpus, [other.pk])
    for item in audits.items_of(audit):
        page = judge(client, item, "wrong")
    assert "2 of 2" in page and "1 more could not be checked" in page
    trash.restore(other)
    assert "2 of 2" in client.get(Scope(corpus).url("audit")).text


def test_an_audit_goes_on_in_a_revised_document(corpus, owner, in_bulk, monkeypatch):
    audit = sample(corpus, owner, monkeypatch, [50])
    revised, _ = replace_side(in_bulk, 0, split_text(f"కొత్త మాట.\n{read_texts(in_bulk)[0].content}", "te", presplit=True))
    give_verdict(audits.items_of(audit).get(), owner, False)
    assert (exported(corpus), layer_of(revised).flagged_count) == (99, 1)


def test_no_acceptance_is_promised_for_a_link_that_was_proposed_anew(corpus, owner, proposed, monkeypatch, client_of):
    client, url = client_of(owner), Scope(corpus).url("audit")
    first, _ = audits.items_of(sample(corpus, owner, monkeypatch, [10, 20]))
    predict(proposed, [*diagonal(10), ((10, 11), (10, 11)), *diagonal(100, 12)], "Other")
    offer_proposals(corpus.setups.get(title="Other"), owner)
    page = client.get(url).text
    assert "changes no link" in page and "Right accepts it" not in page
    page = judge(client, first, "right")
    assert "Right accepts it" in page and "Change to Wrong" in page and exported(corpus) == 0


def test_a_documents_own_audit_outlasts_a_revision(corpus, owner, proposed, client_of):
    audit = audits.draw(Scope(corpus, proposed), 30, owner)
    for item in audits.items_of(audit):
        give_verdict(item, owner, True)
    revised, _ = replace_side(proposed, 0, split_text(f"కొత్త.\n{read_texts(proposed)[0].content}", "te", presplit=True))
    predict(revised, [((n + 1,), (n,)) for n in range(100)])
    page = client_of(owner).get(Scope(corpus, revised).url("audit")).text
    assert "0 of 30" in page and "revised since the sample was drawn" in page
    assert entries(corpus)["Guess"].tally.gold == 30


def test_undoing_a_verdict_in_an_imported_copy_changes_that_copys_audit(corpus, owner, proposed, monkeypatch):
    audit = sample(corpus, owner, monkeypatch, [10, 20])
    for item in audits.items_of(audit):
        give_verdict(item, owner, True)
    copy = imported_copy(corpus, owner)
    apply(layer_of(copy.documents.get()), owner, Undo())
    assert [item.is_right for item in audits.items_of(copy.audits.get())] == [True, None]
    assert [item.is_right for item in audits.items_of(audit)] == [True, True]


def test_an_audit_can_be_cancelled_by_whoever_drew_it_or_a_reviewer(corpus, owner, annotator, in_bulk, client_of):
    scope, client = Scope(corpus), client_of(owner)
    client.post(scope.url("draw"), {"size": 30})
    assert "under way here already" in client.post(scope.url("draw"), {"size": 30}, follow=True).text
    audit = corpus.audits.get()
    first, second, *_ = audits.items_of(audit)
    judge(client, first, "wrong")
    assert client_of(annotator).post(scope.url("cancel"), {"audit": audit.pk}).status_code == 403
    assert "Draw a sample" in client.post(scope.url("cancel"), {"audit": audit.pk}, follow=True).text
    assert "has been cancelled" in judge(client, second, "wrong")
    assert exported(corpus) == 99

    client_of(annotator).post(scope.url("draw"), {"size": 30})
    assert "cancelled already" in client.post(scope.url("cancel"), {"audit": audit.pk}, follow=True).text
    client_of(annotator).post(scope.url("cancel"), {"audit": corpus.audits.get().pk})
    assert not corpus.audits.exists()


def test_an_audit_of_what_is_exported_in_bulk_never_joins_the_scores(corpus, owner, proposed, client_of):
    review(proposed, owner, [*diagonal(10), ((10,), ())], How.BULK)
    edit(proposed, owner, MarkQuality, 0, mark="mistranslated")
    client = client_of(owner)
    client.post(Scope(corpus).url("draw"), {"size": 30, "among": "bulk"})
    audit = corpus.audits.get()
    assert audit.population == audit.items.count() == exported(corpus) == 9
    for item in audits.items_of(audit):
        page = judge(client, item, "right")
    assert "stays out of the scores" in page
    assert not entries(corpus)


def test_an_audit_shows_no_link_of_a_document_that_one_is_aligning(corpus, owner, annotator, in_bulk, client_of):
    first, second, *_ = audits.items_of(audits.draw(Scope(corpus), 30, owner))
    give_verdict(first, owner, True)
    start_layer(in_bulk, owner=annotator)
    assert 'class="reading"' not in client_of(annotator).get(Scope(corpus).url("audit")).text
    address = f"/corpora/{corpus.pk}/scores/audit/{second.pk}/"
    assert client_of(annotator).post(address, {"verdict": "right"}).status_code == 403
    assert client_of(annotator).get(f"/api/documents/{in_bulk.pk}/scores/").status_code == 403
