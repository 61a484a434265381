import pytest

from aligners.errors import InputError
from alignui.editor.edits import Accept
from alignui.editor.layers import start_layer
from alignui.editor.models import How, State
from alignui.evaluation import audits
from alignui.evaluation.cards import Scope
from tests.evaluation.helpers import diagonal, edit, entries, layer_of, plain, predict, review, spans


@pytest.fixture
def proposed(corpus):
    document = plain(corpus, 100)
    start_layer(document, spans(document, diagonal(100)))
    predict(document, diagonal(100))
    return document


def sample(corpus, owner, monkeypatch, rows):
    monkeypatch.setattr(audits.random, "sample", lambda population, size: [sorted(population)[row] for row in rows])
    return audits.draw(Scope(corpus), len(rows), owner)


def test_a_sample_is_drawn_from_what_nobody_looked_at(corpus, owner, proposed):
    review(proposed, owner, diagonal(90))
    review(proposed, owner, diagonal(95, 90), How.BULK)
    audit = audits.draw(Scope(corpus), 30, owner)
    unseen = [list(map(list, link.source)) for link in spans(proposed, diagonal(100, 90))]
    assert (audit.population, sorted(item.source for item in audit.items.all())) == (10, unseen)
    review(proposed, owner, diagonal(100, 90))
    with pytest.raises(InputError, match="nothing to sample"):
        audits.draw(Scope(corpus), 30, owner)


def test_the_estimate_waits_for_every_verdict(corpus, owner, proposed):
    audit = audits.draw(Scope(corpus), 20, owner)
    for place, item in enumerate(audits.items_of(audit)):
        assert audits.estimate(audit) is None
        audits.give_verdict(item, owner, place >= 2)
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
