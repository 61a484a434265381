"""Gold that pairs sentences at random can be matched only by a method that has seen it."""

import random

import pytest

from aligners.text.sentences import split_text
from alignui.corpora.documents import create_corpus
from alignui.corpora.importing.replacing import replace_side
from alignui.corpora.models import DictionaryEntry
from alignui.corpora.texts import read_texts
from alignui.editor.edits import Unaccept
from alignui.evaluation.reference import beads_of, read_references
from alignui.runs import studies, versions
from alignui.runs.aligning import align_documents
from alignui.runs.comparing import compare_methods
from alignui.runs.offering import offer_proposals
from alignui.runs.retraining import retrain, trainable_methods
from alignui.runs.storing import setup_for
from alignui.runs.voting import vote, voters
from tests.evaluation.helpers import edit, entries, layer_of, plain, review

SIZE = 30
HIGH = 0.25  # with four of five parts known, the last few sentences can be guessed by what is left


def scrambled(corpus, user, title):
    document, targets = plain(corpus, SIZE, title), list(range(SIZE))
    random.Random(title).shuffle(targets)
    review(document, user, [((source,), (target,)) for source, target in enumerate(targets)])
    return document


def highest(corpus):
    return max(entry.tally.f1 for entry in entries(corpus).values())


@pytest.mark.parametrize("titles", ["ABC", "A", "AABB", "AA"], ids=["several", "one", "copies", "one and its copy"])
@pytest.mark.parametrize("plenty", [1000, 10], ids=["by fold", "by halves"])
def test_nothing_scores_high_by_any_route(corpus, owner, parrot, monkeypatch, titles, plenty):
    monkeypatch.setattr("alignui.runs.lessons.PLENTY", plenty)
    documents = [scrambled(corpus, owner, title) for title in titles]
    (version,) = retrain(corpus, ["parrot"])
    versions.activate(corpus, "parrot", version)

    # The model does know the gold by heart: its working run is perfect.
    (run, *_) = align_documents(corpus, documents, method="parrot")
    (reference,) = read_references([layer_of(documents[0])]).values()
    assert set(beads_of(reference.judged(run.span_links()))) == set(reference.gold)

    for document in documents:
        edit(document, owner, Unaccept, SIZE - 1)
    offer_proposals(setup_for(corpus, "parrot"))
    align_documents(corpus, documents, method="parrot", parameters={"shift": 1})
    compare_methods(corpus, ["parrot"])
    compare_methods(corpus, ["parrot"], {"shift": 2})
    (second,) = retrain(corpus, ["parrot"])
    vote(corpus, list(voters(corpus)), 1)
    assert "Parrot, version 1" in entries(corpus)
    assert max(highest(corpus), version.f1, second.f1, second.rival_f1) < HIGH


def test_a_model_brought_from_elsewhere_is_not_scored_on_texts_that_it_learnt(corpus, owner, parrot):
    scrambled(corpus, owner, "A")
    (version,) = retrain(corpus, ["parrot"])
    other = create_corpus(owner, "Other", "te", "kn")
    scrambled(other, owner, "A")
    fresh = scrambled(other, owner, "B")
    versions.activate(other, "parrot", versions.import_version(other, "parrot.npz", versions.export_version(version)))
    compare_methods(other, ["parrot"])
    assert entries(other)["Parrot, version 1"].documents == [fresh.pk]
    assert max(retrain(other, ["parrot"])[0].rival_f1, highest(other)) < HIGH


def test_a_revised_text_is_still_known_for_one_that_was_learnt(corpus, owner, parrot):
    document = scrambled(corpus, owner, "A")
    (version,) = retrain(corpus, ["parrot"])
    versions.activate(corpus, "parrot", version)
    for side, lang in enumerate(corpus.langs):
        revised = split_text(f"{read_texts(document)[side].content}\n{side}.", lang, presplit=True)
        document, _ = replace_side(document, side, revised)
    compare_methods(corpus, ["parrot"])
    assert list(entries(corpus)) == ["Parrot"]
    assert highest(corpus) < HIGH


def test_dictionary_entries_confirmed_from_the_gold_do_not_reach_a_scored_run(corpus, owner, parrot):
    document = scrambled(corpus, owner, "A")
    texts = read_texts(document)
    for link in layer_of(document).links.all():
        source, target = (
            texts[side].content[slice(*spans[0])] for side, spans in enumerate((link.source, link.target))
        )
        corpus.dictionary.create(source=source, target=target, verdict=DictionaryEntry.Verdict.CONFIRMED)
    compare_methods(corpus, ["parrot"])
    align_documents(corpus, [document], method="parrot")
    assert highest(corpus) < HIGH


def test_tuned_settings_are_scored_only_on_documents_that_did_not_choose_them(corpus, owner, parrot):
    scrambled(corpus, owner, "Earlier")
    versions.activate(corpus, "parrot", *retrain(corpus, ["parrot"]))
    corpus.documents.update(deleted_at=corpus.created_at)
    for shift, size in ((1, 40), (2, 20), (3, 20)):
        document = plain(corpus, size, f"Shifted by {shift}")
        review(document, owner, [((number,), (number + shift,)) for number in range(size - shift)])
    study = studies.tune(corpus, "parrot", {"shift": None})
    (note,) = compare_methods(corpus, ["parrot"], {"shift": 1})
    assert "is not scored on the 3 documents whose gold chose" in note
    assert (study.outcome["best"], study.outcome["held_out"]) == ({"shift": 1}, 0)
    assert max(f1 for _, f1 in study.outcome["trials"]) > 0.45
    assert entries(corpus)["Parrot, tuned (shift 1)"].tally.f1 == highest(corpus) == 0


def test_no_real_method_scores_high_after_training(corpus, owner):
    for title in "AB":
        scrambled(corpus, owner, title)
    methods = [method.name for method in trainable_methods() if not method.needs_extra]
    made = retrain(corpus, methods)
    assert {"ranker", "svm", "maxent"} <= {version.method for version in made}
    assert highest(corpus) < HIGH
