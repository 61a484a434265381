"""Tuning and the scoreboard tell one story."""

import pytest

from alignui.corpora.texts import read_texts
from alignui.editor.edits import Join, Unaccept
from alignui.runs import studies
from alignui.runs.comparing import compare_methods
from alignui.runs.jobs.running import run_waiting
from tests.evaluation.helpers import edit, entries, invented, plain, review
from tests.factories import make_document


def shifted(corpus, user, title, shifts):
    """Each shift holds for twenty links."""
    document = plain(corpus, 20 * len(shifts) + 4, title)
    review(document, user, [((n,), (n + shifts[n // 20],)) for n in range(20 * len(shifts))])
    return document


def test_with_one_document_tuning_adds_its_row_and_keeps_ones_own(corpus, owner, parrot):
    shifted(corpus, owner, "A", [1, 1])
    compare_methods(corpus, ["parrot"], {"shift": 1})
    studies.tune(corpus, "parrot", {"shift": None})
    for _ in ("at once", "after comparing again"):
        rows = {label: (entry.tally.f1, entry.caveats) for label, entry in entries(corpus).items()}
        assert rows == {"Parrot (shift 1)": (1, ""), "Parrot, tuned (shift 1)": (1, "out-of-fold"), "Parrot": (0, "")}
        compare_methods(corpus, ["parrot"])


@pytest.mark.parametrize("titles", ["A", "AA"], ids=["alone", "with its copy"])
def test_no_part_of_a_document_chooses_its_own_settings(corpus, owner, parrot, titles):
    for title in titles:
        shifted(corpus, owner, title, [1, 1, 2, 2, 3])
    outcome = studies.tune(corpus, "parrot", {"shift": None}).outcome
    (tuned,) = (entry for entry in entries(corpus).values() if entry.setup.is_tuned)
    assert max(f1 for _, f1 in outcome["trials"]) > 0.39
    assert (tuned.complete, tuned.tally.f1, outcome["held_out"]) == (True, 0, 0)


@pytest.mark.parametrize(("method", "axes"), [("gale-church", {"mean": [1, 3]}), ("bootstrap", {"rounds": [0, 1]})])
def test_the_tuning_page_and_the_overview_give_one_f1(corpus, owner, client_of, method, axes):
    """With a sentence joined in the editor, a copy of a text, and a document that is not reviewed."""
    (document, gold), (other, other_gold), _ = (invented(corpus, seed, links=24) for seed in range(3))
    copy = make_document(corpus, *([each.text for each in text.sentences] for text in read_texts(other).values()))
    review(document, owner, [((0, 1), (0, 1)), *gold[2:]])
    for side in (0, 1):
        edit(document, owner, Join, 0, side=side, start=0)
    review(other, owner, other_gold)
    review(copy, owner, other_gold[:10])
    outcome = studies.tune(corpus, method, axes).outcome
    compare_methods(corpus, [method])
    usual, tuned = sorted(entries(corpus).values(), key=lambda entry: entry.setup.is_tuned)
    assert (outcome["untuned"], outcome["held_out"]) == (usual.tally.f1, tuned.tally.f1)
    assert outcome["links"] == usual.tally.gold == tuned.tally.gold
    assert usual.tally.f1 < 1

    client, page = client_of(owner), f"/corpora/{corpus.pk}/methods/{method}/"
    assert "may be out of date" not in client.get(page).text
    edit(document, owner, Unaccept, 20)
    assert "may be out of date" in client.get(page).text


def test_too_large_a_grid_is_refused_before_any_job(corpus, document, owner, client_of):
    form = {f"tune-vary_{name}": "on" for name in ("words", "skip", "merge", "association")}
    page = client_of(owner).post(
        f"/corpora/{corpus.pk}/methods/hunalign/", form | {"action": "tune", "tune-search": "grid"}
    )
    assert "hill climbing" in page.text and not corpus.jobs.exists()


def test_the_best_cell_leads_to_the_tuned_rows_links(corpus, owner, parrot, client_of):
    shifted(corpus, owner, "A", [1])
    studies.tune_in_background(corpus, owner, "parrot", {"shift": None})
    run_waiting()
    assert "F1 is 1.000 tuned and 0.000 with the usual" in corpus.jobs.get().message
    page = client_of(owner).get(f"/corpora/{corpus.pk}/methods/parrot/links/?shift=1").text
    assert f"method={corpus.setups.get(is_tuned=True).pk}" in page
