import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from alignui.editor.edits import Cut
from alignui.editor.operations import apply
from alignui.teams import members
from alignui.teams.agreement import agreements, visible_layers
from tests.factories import GOLD, TELUGU
from tests.teams.helpers import OMITTING, align, gold_of, rows, seen, sides


def agreement(user):
    (only,) = agreements(visible_layers(user))
    return only


def test_agreement_on_known_alignments(handed_in, owner):
    handed_in(GOLD, [((0, 1), (0,)), ((2,), (1,)), *GOLD[2:]])
    assert agreement(owner).links.f1 == pytest.approx(3 / 5)
    # Of nine gaps between sentences, both start a link at seven, and each at one more.
    by_chance = (8 / 9) ** 2 + (1 / 9) ** 2
    assert agreement(owner).kappa == pytest.approx((7 / 9 - by_chance) / (1 - by_chance))
    assert agreement(owner).differences == 1


def test_links_that_were_not_accepted_earn_no_agreement(handed_in, owner):
    handed_in(GOLD, GOLD[:1])
    assert (agreement(owner).links.gold, agreement(owner).unfinished) == (1, 4)


def test_links_are_equal_however_their_sentences_were_cut(document, layers, handed_in, owner, annotator):
    align(layers[0], annotator, GOLD)
    apply(layers[0], annotator, Cut(seen=seen(rows(layers[0])[:1]), side=0, start=0, at=5))
    handed_in([], GOLD)
    assert (agreement(owner).links.f1, agreement(owner).kappa, agreement(owner).differences) == (1, 1, 0)


def test_work_that_was_handed_in_outlasts_its_author(corpus, handed_in, owner, annotator):
    handed_in(GOLD, OMITTING)
    members.remove_member(corpus, annotator)
    assert agreement(owner).differences == 1


def test_from_assigning_to_reviewed_in_a_browser(page_of, corpus, document, gold, reviewer, annotator, colleague):
    def accessible(page):
        assert not Axe().run(page).response["violations"]

    page = page_of(reviewer)
    page.goto(reverse("teams:assignments", args=[corpus.pk]))
    page.get_by_label("Tick Ramu").check()
    page.get_by_role("button", name="Assign ticked").click()
    for label in ("annotator", "colleague", "Independently, with no proposals"):
        page.get_by_label(label, exact=True).check()
    page.get_by_role("button", name="Assign", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Gave 1 document")
    accessible(page)

    for user, beads in ((annotator, GOLD), (colleague, OMITTING)):
        align(user.layers.get(), user, beads)
        theirs = page_of(user)
        theirs.goto(reverse("teams:my_work"))
        theirs.get_by_role("button", name="Hand in").click()
        theirs.get_by_role("dialog").get_by_role("button", name="Hand in").click()
        expect(theirs.get_by_text("Nothing in hand")).to_be_visible()

    page.get_by_role("link", name="Ramu").click()
    expect(page.locator(".figures")).to_contain_text("0.800")
    accessible(page)
    page.route("**/agreed/", lambda route: route.fulfill(status=204), times=1)  # the page stays, as if it were slow
    with page.expect_response("**/agreed/"):
        page.get_by_role("button", name="Settle the differences").click()
    expect(page.get_by_role("status")).to_contain_text("Putting the agreed links into the gold")
    page.get_by_role("button", name="Settle the differences").click()
    expect(page.locator(".difference")).to_have_count(1)
    expect(page.locator(".neighbour")).to_contain_text([TELUGU[0], TELUGU[3]])
    accessible(page)
    page.keyboard.press("1")
    page.get_by_role("button", name="Mark the document reviewed").click()
    expect(page.get_by_role("status")).to_contain_text("is marked reviewed")
    assert gold_of(document) == sides(document, GOLD)


def test_a_key_settles_the_difference_in_view(document, handed_in, reviewer, page_of):
    handed_in(GOLD, [])
    page = page_of(reviewer)
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto(reverse("teams:differences", args=[document.pk]) + "#difference-3")
    expect(page.locator(".keyed")).to_contain_text(TELUGU[3])
    page.keyboard.press("1")
    expect(page.locator(".difference")).to_have_count(4)
    expect(page.locator(".keyed")).to_contain_text(TELUGU[4])
    assert gold_of(document) == sides(document, GOLD[2:3])
