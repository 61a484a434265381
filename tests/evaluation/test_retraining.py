import io
import zipfile
from unittest.mock import Mock

import numpy as np
import pytest

from aligners.arrays import from_json, pack, to_json, unpack
from aligners.errors import InputError
from aligners.learning.model_file import write_model
from aligners.running import align_corpus
from alignui.cli import main
from alignui.corpora.documents import create_corpus
from alignui.editor.edits import Accept, AcceptAbove, AcceptSure, Flag, Merge, Undo
from alignui.editor.layers import start_layer
from alignui.editor.models import How, State
from alignui.runs import retraining, schedule, versions
from alignui.runs.jobs.running import run_waiting
from alignui.runs.offering import offer_proposals
from alignui.runs.resources import resources_for
from alignui.runs.storing import setup_for
from tests.evaluation.helpers import diagonal, edit, entries, invented, layer_of, plain, review, spans
from tests.factories import make_document


def two_reviewed(corpus, user, how=How.SINGLY):
    documents = [plain(corpus, 15, title) for title in "AB"]
    for document in documents:
        review(document, user, diagonal(15), how)
    return documents


def test_a_version_that_is_no_worse_is_used_and_one_click_goes_back(corpus, owner, client_of, parrot):
    documents = two_reviewed(corpus, owner)
    (version,) = retraining.retrain(corpus, ["parrot"], user=owner)
    assert (version.is_active, version.f1, version.rival_f1, version.link_count) == (True, 1, 1, 30)
    assert version.trained_on == {document.pk: 1 for document in documents}
    assert len(to_json(resources_for(corpus, "parrot").model["pairs"])) == 30
    client_of(owner).post(f"/corpora/{corpus.pk}/versions/parrot/0/use/")
    assert resources_for(corpus, "parrot").model is None


def test_statistics_are_learnt_again_with_the_version_in_use(corpus, stories, monkeypatch):
    before = corpus.statistics.get().pk
    (version,) = retraining.retrain(corpus, ["ranker"])
    versions.activate(corpus, "ranker", version)
    spy = Mock(wraps=align_corpus)
    monkeypatch.setattr("alignui.runs.running.align_corpus", spy)
    assert len(run_waiting()) == 1
    assert spy.call_args.kwargs["resources"].model is resources_for(corpus).model is not None
    assert corpus.statistics.get().pk != before


def test_a_worse_version_is_kept_but_not_used(corpus, owner, parrot):
    # What the first document teaches is wrong in the second.
    for own, order in ((100, [0, 1, 2]), (200, [2, 1, 0])):
        rest = range(own, own + 15)
        source, target = [f"వాక్యం {n}." for n in (0, 1, 2, *rest)], [f"ವಾಕ್ಯ {n}." for n in (*order, *rest)]
        review(make_document(corpus, source, target), owner, diagonal(18))
    (version,) = retraining.retrain(corpus, ["parrot"])
    assert version.f1 < version.rival_f1 == 1
    assert resources_for(corpus, "parrot").model is None
    assert "not put to use" in retraining.verdict(version)


def test_a_single_document_is_tested_part_by_part(corpus, owner, parrot):
    review(plain(corpus, 40), owner, diagonal(30))
    (version,) = retraining.retrain(corpus, ["parrot"])
    assert (version.tested_in_parts, version.tested_links) == (True, 30)
    assert entries(corpus)["Parrot, version 1"].tally == (30, 30, 30, 30)


def test_links_accepted_in_bulk_are_too_weak_to_retrain_on(corpus, owner, parrot):
    two_reviewed(corpus, owner, How.BULK)
    with pytest.raises(InputError, match="at least 20 links"):
        retraining.retrain(corpus, ["parrot"])
    assert not corpus.versions.exists()


def test_rejected_proposals_are_taught_unless_the_rejection_was_undone(corpus, owner, parrot):
    document = plain(corpus, 30)
    start_layer(document, spans(document, diagonal(30)))
    edit(document, owner, Merge, 0, 1)
    edit(document, owner, Merge, 5, 6)
    edit(document, owner, Undo)
    edit(document, owner, Accept, *range(29))
    (version,) = retraining.retrain(corpus, ["parrot"])
    assert sorted(to_json(unpack(version.model)["wrong"])[0]) == [[[0], [0]], [[1], [1]]]


def test_new_proposals_leave_alone_whatever_a_person_has_touched(corpus, owner):
    document, gold = invented(corpus, 1)
    start_layer(document, spans(document, diagonal(12)))
    edit(document, owner, Accept, 0)
    edit(document, owner, Flag, 11)
    layer = layer_of(document)
    touched = list(layer.links.filter(version__gt=0).order_by("key").values())
    assert offer_proposals(setup_for(corpus, "ranker")) == 1
    assert list(layer.links.filter(version__in=(1, 2)).order_by("key").values()) == touched
    merge = spans(document, [gold[3]])[0]
    assert layer.links.get(key=2 * merge.source[0][0], state=State.PROPOSED).source == list(map(list, merge.source))


def test_it_retrains_by_itself_after_enough_accepted_links(corpus, owner):
    schedule.set_schedule(corpus, 20)
    first, second = (invented(corpus, seed) for seed in (1, 2))
    review(first[0], owner, first[1])
    assert not run_waiting()
    review(second[0], owner, second[1])
    assert len(run_waiting()) == 1
    assert corpus.versions.get().method == "ranker"
    review(plain(corpus), owner, diagonal(10))
    assert not run_waiting()
    schedule.set_schedule(corpus, 0)
    review(plain(corpus, 30, "More"), owner, diagonal(30))
    assert not run_waiting()


def test_deleting_documents_does_not_put_off_the_next_retraining(corpus, owner):
    two_reviewed(corpus, owner)
    schedule.note_retraining(corpus)
    corpus.documents.update(deleted_at=corpus.created_at)
    schedule.set_schedule(corpus, 20)
    for title in "CDE":
        assert not corpus.jobs.exists()
        review(plain(corpus, 10, title), owner, diagonal(10))
    assert corpus.jobs.count() == 1


def test_accepting_as_read_counts_towards_retraining_and_bulk_teaches_nothing(corpus, owner):
    schedule.set_schedule(corpus, 20)
    for title in "AB":
        document = plain(corpus, 25, title)
        start_layer(document, spans(document, [(*bead, 0.99) for bead in diagonal(25)]))
        edit(document, owner, AcceptAbove, 24) if title == "A" else edit(document, owner, AcceptSure, confidence=0.9)
        assert (len(run_waiting()), corpus.versions.count()) == (1, 1)


def test_old_versions_can_be_used_again_but_are_no_longer_rescored(corpus, owner, parrot):
    two_reviewed(corpus, owner)
    first, *_ = [retraining.retrain(corpus, ["parrot"])[0] for _ in range(4)]
    assert sorted(entries(corpus)) == ["Parrot", *(f"Parrot, version {number}" for number in (2, 3, 4))]
    versions.activate(corpus, "parrot", first)
    (fifth,) = retraining.retrain(corpus, ["parrot"])
    assert (fifth.rival_number, fifth.tested_links) == (0, 30)


def test_the_command_retrains_and_writes_a_model_that_align_takes(
    corpus, owner, stories, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr("alignui.cli.corpus_choice.setup_django", lambda data: None)
    model = tmp_path / "ranker.npz"
    assert main(["retrain", "magazine", "-o", str(model)]) == 0
    assert "Ranker, version 1: out-of-fold F1" in capsys.readouterr().out
    with zipfile.ZipFile(model) as archive:
        assert all(np.load(io.BytesIO(archive.read(name))).dtype != object for name in archive.namelist())
    (tmp_path / "a.te").write_text("రాము 1998 లో పుట్టాడు.", "utf-8")
    (tmp_path / "a.kn").write_text("ರಾಮು 1998 ರಲ್ಲಿ ಹುಟ್ಟಿದನು.", "utf-8")
    assert (
        main(["align", str(tmp_path / "a.te"), str(tmp_path / "a.kn"), "--langs", "te", "kn", "--model", str(model)])
        == 0
    )
    assert "\tರಾಮು" in capsys.readouterr().out
    assert main(["retrain", "journal"]) == 2
    assert f"{corpus.pk} (Magazine)" in capsys.readouterr().err


def test_sample_gold_never_reaches_another_corpus(corpus, owner, parrot):
    sample = create_corpus(owner, "Sample", "te", "kn", is_sample=True)
    review(plain(sample, 30, "Sample"), owner, diagonal(30))
    (version,) = retraining.retrain(sample, ["parrot"])
    with pytest.raises(InputError, match="stays in the sample"):
        versions.export_version(version)
    assert resources_for(corpus, "parrot").model is None
    two_reviewed(corpus, owner)
    (own,) = retraining.retrain(corpus, ["parrot"])
    learnt = [{source for source, _ in to_json(unpack(each.model)["pairs"])} for each in (own, version)]
    assert learnt[0] and learnt[0].isdisjoint(learnt[1])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"not a model", "not a model file"),
        (pack({"weights": np.zeros(3)}), "not a model file"),
        (write_model({}, method="ranker", langs=("en", "ta")), "trained on English–Tamil"),
        (write_model({}, method="brown", langs=("te", "kn")), "takes no trained model"),
        (write_model({"other": from_json(1)}, method="ranker", langs=("te", "kn")), "model"),
    ],
    ids=["text", "other arrays", "other languages", "no learner", "wrong contents"],
)
def test_a_bad_model_file_is_refused(corpus, data, complaint):
    with pytest.raises(InputError, match=complaint):
        versions.import_version(corpus, "model.npz", data)
    assert not corpus.versions.exists()
