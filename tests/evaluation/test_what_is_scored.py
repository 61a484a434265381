import pytest

from aligners import metrics
from alignui.corpora.models import Document
from alignui.corpora.texts import read_texts
from alignui.editor.edits import Cut, Join, NotText, Relink, Unaccept
from alignui.editor.layers import start_layer
from alignui.editor.models import How
from alignui.evaluation import cards
from alignui.evaluation.cards import Scope
from alignui.evaluation.scores import scoreboard
from alignui.runs.voting import vote, voters
from tests.evaluation.helpers import diagonal, edit, entries, invented, plain, predict, review, spans
from tests.exporting.helpers import imported_copy


@pytest.mark.parametrize(
    ("measure", "expected"), [("strict", (2, 4, 2, 5)), ("lax", (4, 4, 5, 5)), ("pairs", (5, 8, 5, 6))]
)
def test_each_measure_counts_as_it_says(corpus, owner, measure, expected):
    document = plain(corpus, 6)
    review(document, owner, [*diagonal(4), ((4,), (4, 5)), ((5,), ())])
    predict(document, [((0, 1), (0, 1)), *diagonal(4, 2), ((4, 5), (4,)), ((), (5,))])
    assert entries(corpus, measure)["Guess"].tally == expected


def test_links_that_nobody_reviewed_are_neither_right_nor_wrong(corpus, owner):
    document = plain(corpus)
    start_layer(document, spans(document, diagonal(10)))
    predict(document, [*diagonal(4), ((4,), (9,)), ((8,), (7,)), ((9,), (8,))])
    assert not entries(corpus)
    review(document, owner, diagonal(5))
    assert entries(corpus)["Guess"].tally == (4, 5, 4, 5)


@pytest.mark.parametrize(("how", "left_out"), [(How.BULK, "in_bulk"), (How.PICKED, "picked")])
def test_links_accepted_in_bulk_or_picked_out_stay_out(corpus, owner, how, left_out):
    document = plain(corpus, 12)
    predict(document, diagonal(12))
    review(document, owner, diagonal(4))
    review(document, owner, diagonal(11, 6), how)
    board = scoreboard(Scope(corpus))
    assert (board.entries[0].tally.gold, board.gold[left_out], board.too_little) == (4, 5, True)


def test_a_finished_document_is_one_stretch(corpus, owner):
    document = plain(corpus)
    predict(document, diagonal(10))
    review(document, owner, diagonal(2))
    assert not entries(corpus)
    Document.objects.update(status=Document.Status.DONE)
    assert entries(corpus)["Guess"].tally.gold == 2


def test_a_run_from_before_a_cut_is_still_right(corpus, owner):
    document = plain(corpus, 5)
    predict(document, diagonal(5))
    review(document, owner, diagonal(5))
    first = read_texts(document)[0].sentences[0]
    edit(document, owner, Cut, 0, side=0, start=0, at=first.text.index(" "))
    assert document.layers.get().sentences.count() == 11
    assert entries(corpus)["Guess"].tally == (5, 5, 5, 5)


def test_after_a_join_only_a_run_that_covers_the_whole_sentence_is_right(corpus, owner):
    document = plain(corpus, 5)
    gold = [((0, 1), (0, 1)), *diagonal(5, 2)]
    predict(document, gold, "Whole")
    predict(document, diagonal(5), "Halves")
    review(document, owner, gold)
    for side in (0, 1):
        edit(document, owner, Join, 0, side=side, start=0)
    assert document.layers.get().sentences.count() == 8
    scored = entries(corpus)
    assert (scored["Whole"].tally, scored["Halves"].tally) == ((4, 4, 4, 4), (3, 5, 3, 4))
    errors = dict(zip(metrics.ERROR_KINDS, scored["Halves"].counts["errors"][0], strict=True))
    assert (errors["missed merge"], sum(errors.values())) == (1, 1)
    assert entries(corpus, "lax")["Halves"].tally.f1 == 1


def test_what_is_not_text_counts_for_nothing(corpus, owner):
    document = plain(corpus, 5)
    predict(document, diagonal(5))
    review(document, owner, diagonal(5, 1))
    (header,) = spans(document, diagonal(1))
    edit(document, owner, NotText, 0, source=header.source, target=header.target)
    assert entries(corpus)["Guess"].tally == (4, 4, 4, 4)


def test_an_edit_shows_at_once_and_rescores_only_its_document(corpus, owner, monkeypatch):
    documents = [plain(corpus, title=title) for title in "ABC"]
    for document in documents:
        review(document, owner, diagonal(10))
        predict(document, diagonal(10))
    before = scoreboard(Scope(corpus))
    counted, count_run = [], cards.count_run
    monkeypatch.setattr(cards, "count_run", lambda *given: counted.append(1) or count_run(*given))
    (merged,) = spans(documents[1], [((0, 1), (0, 1))])
    edit(documents[1], owner, Relink, 0, 1, source=merged.source, target=merged.target)
    after = scoreboard(Scope(corpus))
    assert (before.entries[0].tally, after.entries[0].tally) == ((30, 30, 30, 30), (28, 30, 28, 29))
    assert len(counted) == 1
    assert before.signature() != after.signature() == scoreboard(Scope(corpus)).signature()


def test_gold_that_is_taken_back_or_trashed_is_gone(corpus, owner):
    kept, reopened, trashed = (plain(corpus, 4, title) for title in "ABC")
    for document in (kept, reopened, trashed):
        review(document, owner, diagonal(4))
        predict(document, diagonal(4))
    assert entries(corpus)["Guess"].tally.gold == 12
    edit(reopened, owner, Unaccept, 0, 1, 2, 3)
    Document.objects.filter(pk=trashed.pk).update(deleted_at=trashed.created_at)
    assert entries(corpus)["Guess"].tally.gold == 4


def test_a_method_that_skipped_documents_is_not_ranked_above_those_that_did_not(corpus, owner):
    easy, hard = plain(corpus, title="Easy"), plain(corpus, title="Hard")
    for document in (easy, hard):
        review(document, owner, diagonal(10))
    predict(easy, diagonal(10), "Choosy")
    predict(easy, diagonal(10), "Thorough")
    predict(hard, diagonal(5), "Thorough")
    assert [(name, entry.complete) for name, entry in entries(corpus).items()] == [
        ("Thorough", True),
        ("Choosy", False),
    ]


def test_a_real_difference_is_told_from_none_and_a_perfect_score_is_not_certain(corpus, owner):
    document = plain(corpus, 200)
    review(document, owner, diagonal(200))
    predict(document, diagonal(200), "Perfect")
    predict(document, diagonal(199), "Nearly")
    predict(document, diagonal(200)[::2], "Half")
    scored = entries(corpus)
    assert (
        scored["Perfect"].against(scored["Half"]).p_value < 0.05 < scored["Perfect"].against(scored["Nearly"]).p_value
    )
    assert scored["Perfect"].interval == pytest.approx((0.975, 1), abs=0.001)


def test_scoring_that_takes_long_goes_on_where_it_stopped(corpus, owner, monkeypatch):
    monkeypatch.setattr(cards, "_LAYERS_A_BATCH", 1)
    for seed in range(3):
        document, gold = invented(corpus, seed)
        review(document, owner, gold)
        predict(document, gold)
    assert [scoreboard(Scope(corpus), patience=0).waiting for _ in range(3)] == [2, 1, 0]


def test_a_few_stretches_that_happen_to_be_alike_still_leave_doubt(corpus, owner):
    document = plain(corpus, 40)
    review(document, owner, diagonal(40))
    predict(document, diagonal(40)[::2], "Half")
    assert entries(corpus)["Half"].interval == pytest.approx((0.461, 0.824), abs=0.002)


@pytest.mark.parametrize(("links", "scraps"), [(100, 0), (30, 0), (200, 20)])
def test_a_useless_method_is_told_from_a_good_one_on_one_document(corpus, owner, client_of, links, scraps):
    """A few links in each of many other documents must not make the long one count as one among them."""
    document = plain(corpus, links)
    review(document, owner, diagonal(links))
    predict(document, diagonal(links - 1), "Good")
    predict(document, [*diagonal(2), *(((n,), (n + 1,)) for n in range(2, links - 1))], "Useless")
    for title in range(scraps):
        scrap = plain(corpus, 3, str(title))
        review(scrap, owner, diagonal(3))
        for name in ("Good", "Useless"):
            predict(scrap, diagonal(3), name)
    good, useless = entries(corpus).values()
    assert good.against(useless).p_value < 0.01
    assert useless.interval.high < good.interval.low
    assert "Its lead is more than chance" in client_of(owner).get(Scope(corpus).url("scores")).text


def test_no_lead_is_claimed_over_a_method_that_does_as_well_on_fewer_documents(corpus, owner, client_of):
    for title in "AB":
        document = plain(corpus, 60, title)
        review(document, owner, diagonal(60))
        predict(document, diagonal(60), "Good")
        predict(document, diagonal(2), "Useless")
    predict(document, diagonal(60), "Partial")
    page = client_of(owner).get(Scope(corpus).url("scores")).text
    assert "not clearly better than Partial (1 of 2 documents)" in page and "Its lead is" not in page


def test_a_vote_taken_again_in_an_imported_copy_keeps_its_row(corpus, owner):
    document = plain(corpus, 10)
    for name in "AB":
        predict(document, diagonal(10), name)
    vote(corpus, list(voters(corpus)), 2)
    copy = imported_copy(corpus, owner)
    vote(copy, list(voters(copy)), 2)
    assert [setup.title for setup in copy.setups.filter(method="vote")] == ["Vote: 2 of A + B"]
