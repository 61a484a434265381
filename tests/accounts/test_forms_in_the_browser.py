"""What every page does when its sign-in or its server has gone, and after Back."""

from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from alignui.corpora.models import Corpus
from tests.conftest import PASSWORD


def fill_in_settings(page, corpus):
    page.goto(reverse("corpora:settings", args=[corpus.pk]))
    page.get_by_label("Description").fill("చందమామ కథలు")


def save(page):
    page.get_by_role("button", name="Save").click()


def sign_in_again(page, name):
    with page.expect_popup() as opened:
        page.get_by_role("alert").get_by_role("link", name="Sign in").click()
    opened.value.get_by_label("User name").fill(name)
    opened.value.get_by_label("Password", exact=True).fill(PASSWORD)
    opened.value.get_by_role("button", name="Sign in").click()
    expect(opened.value.get_by_role("link", name="My work")).to_be_visible()


def test_a_form_outlives_its_sign_in(page, corpus):
    fill_in_settings(page, corpus)
    Session.objects.all().delete()
    save(page)
    sign_in_again(page, "owner")
    save(page)
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert Corpus.objects.get().description == "చందమామ కథలు"


def test_a_form_is_not_sent_in_the_name_of_whoever_signed_in_next(page, corpus, reviewer):
    fill_in_settings(page, corpus)
    Session.objects.all().delete()
    save(page)
    sign_in_again(page, "reviewer")
    save(page)
    expect(page.get_by_role("alert")).to_contain_text("Someone else has signed in")


def test_a_form_waits_in_its_page_while_the_server_is_away(page, corpus):
    fill_in_settings(page, corpus)
    page.context.set_offline(True)
    save(page)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    save(page)
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert Corpus.objects.get().description == "చందమామ కథలు"


def test_back_shows_what_is_stored_now(page, corpus):
    page.goto("/")
    page.get_by_role("link", name="Help").click()
    page.wait_for_url("**/help/")
    Corpus.objects.update(name="Renamed meanwhile")
    page.go_back()
    expect(page.get_by_text("Renamed meanwhile")).to_be_visible()


def test_signing_in_after_a_lost_form_leads_to_the_page_that_held_it(client, corpus):
    page = reverse("corpora:settings", args=[corpus.pk])
    asked = client.post(reverse("corpora:delete", args=[corpus.pk]), headers={"Referer": f"http://testserver{page}"})
    assert "nothing was changed" in client.get(asked.url).text
    assert client.post(asked.url, {"username": "owner", "password": PASSWORD}).url == page


def test_an_address_that_only_takes_a_form_says_so(client_of, owner, corpus):
    answer = client_of(owner).get(reverse("corpora:delete", args=[corpus.pk]))
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert "only takes a form" in answer.text


def test_every_tab_that_was_sent_to_sign_in_can_do_so(page, corpus):
    Session.objects.all().delete()
    tabs = [page, page.context.new_page()]
    page.goto(reverse("corpora:settings", args=[corpus.pk]))
    tabs[1].goto(page.url)
    for tab in tabs:
        tab.get_by_label("User name").fill("owner")
        tab.get_by_label("Password", exact=True).fill(PASSWORD)
        tab.get_by_role("button", name="Sign in").click()
        expect(tab.get_by_label("Description")).to_be_visible()
