import pytest

from aligners.errors import InputError
from aligners.text.sentences import split_text
from alignui.corpora.models import DictionaryEntry
from alignui.runs import aligning, running
from alignui.runs.aligning import align_documents, align_in_background
from alignui.runs.comparing import compare_in_background, compare_methods
from alignui.runs.jobs.running import run_waiting
from alignui.runs.opinions import opinions_on
from alignui.runs.resources import resources_for
from tests.evaluation.helpers import diagonal, entries, invented, plain, predict, review, spans
from tests.factories import GOLD, make_document


def test_aligning_starts_the_gold_layer_and_can_be_repeated(corpus, owner):
    document, gold = invented(corpus, 1)
    for _ in range(2):
        align_in_background(corpus, [document], owner)
        run_waiting()
    layer = document.layers.get()
    links = layer.started_from.span_links()
    assert [link[:2] for link in links] == [link[:2] for link in spans(document, gold)]
    assert links[0].reasons
    assert (layer.link_count, document.runs.filter(is_scored=True).count()) == (len(gold), 1)


def test_a_small_document_is_aligned_without_reading_a_large_corpus(corpus, owner, monkeypatch):
    monkeypatch.setattr(aligning, "SMALL_CORPUS", 100)
    align_documents(corpus, [invented(corpus, seed)[0] for seed in range(5)])
    given, align_corpus = [], running.align_corpus
    monkeypatch.setattr(
        running, "align_corpus", lambda texts, **more: given.append(len(texts)) or align_corpus(texts, **more)
    )
    for seed in range(5, 8):
        align_in_background(corpus, [invented(corpus, seed)[0]], owner)
        run_waiting()
    assert given == [1, 1, 1, 8]  # the last is a job of its own, once the corpus has grown by half


def test_resources_are_reused_until_they_change(corpus, stories):
    first, second = resources_for(corpus), resources_for(corpus)
    assert first.statistics and first.statistics is second.statistics
    entry = corpus.dictionary.create(source="ఇల్లు", target="ಮನೆ", verdict=DictionaryEntry.Verdict.CONFIRMED)
    assert resources_for(corpus).dictionary == (("ఇల్లు", "ಮನೆ"),)
    entry.verdict = DictionaryEntry.Verdict.REJECTED
    entry.save()
    assert (resources_for(corpus).dictionary, resources_for(corpus).not_translations) == ((), (("ఇల్లు", "ಮನೆ"),))


def test_comparing_again_replaces_runs_and_leaves_the_editor_alone(corpus, stories):
    before = list(stories[2].layers.get().links.values())
    compare_methods(corpus, ["gale-church", "ranker"])
    assert list(stories[2].layers.get().links.values()) == before
    assert stories[2].runs.filter(setup__method="gale-church").count() == 1
    assert stories[2].layers.get().started_from


def test_the_best_methods_say_where_they_disagree(corpus, owner):
    reviewed, fresh = plain(corpus, 60, "Reviewed"), plain(corpus, 6, "Fresh")
    review(reviewed, owner, diagonal(60))
    for name, right, beads in (
        ("Poor", 10, [((0,), (5,))]),
        ("Good", 58, [*diagonal(2), ((2, 3), (2, 3)), *diagonal(6, 4)]),
        ("Best", 60, diagonal(6)),
    ):
        predict(reviewed, diagonal(right), name)
        predict(fresh, beads, name)
    assert len(entries(corpus)) == 3
    opinions, (merged,) = opinions_on(fresh), spans(fresh, [((2, 3), (2, 3))])
    assert opinions.labels == ["Best", "Good"]
    assert opinions.disputed == [list(merged.source), list(merged.target)]
    assert [len(link.source) for _, link in opinions.about(0, merged.source[1][0] + 1)] == [1, 2]


def test_pivot_runs_only_on_documents_that_have_a_third_text(corpus, owner, document):
    review(document, owner, GOLD)
    with pytest.raises(InputError, match="third language"):
        compare_in_background(corpus, owner, ["pivot"])
    third = "en", split_text("Ramu was born in Hyderabad in 1998. His father is a teacher. He loves music.", "en")
    bridged = make_document(corpus, title="Bridged", pivot=third)
    review(bridged, owner, GOLD)
    assert not compare_methods(corpus, ["pivot"])
    (entry,) = entries(corpus).values()
    assert (entry.documents, entry.complete) == ([bridged.pk], False)
