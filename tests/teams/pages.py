"""Read Team pages as a person would, and press their buttons."""

from typing import NamedTuple

from django.contrib.messages import get_messages
from django.urls import reverse
from lxml import html


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


class Version(NamedTuple):
    value: str | None  # of its button
    accepted: list[str]  # the text of each accepted link
    chosen: bool
    text: str


class Card(NamedTuple):
    fields: dict
    versions: dict[str, Version]  # by name
    decision: str

    def press(self, client, document, name):
        return post(client, "settle", document.pk, **self.fields, layer=self.versions[name].value)


def _version(element):
    links = [text_of(link) for link in element.find_class("link")]
    return Version(
        next(iter(element.xpath(".//button/@value")), None),
        [link for link in links if "Not accepted" not in link],
        "chosen" in element.classes,
        text_of(element),
    )


def differences(client, document, show="", **query):
    """The page's words, and its cards."""
    url = reverse("teams:differences", args=[document.pk])
    page = html.fromstring(client.get(url, {show: "", **query}, follow=True).text)
    cards = [
        Card(
            {name: value for name, value in form.fields.items() if name != "csrfmiddlewaretoken"},
            {text_of(each.find(".//strong")): _version(each) for each in form.xpath("./div[.//*[@class='who']]")},
            " ".join(map(text_of, form.find_class("decision"))),
        )
        for form in page.find_class("difference")
    ]
    return text_of(page.find(".//main")), cards


def offers(client, document):
    """To settle differences together: for each, its words, its group, and its buttons' values by their labels."""
    page = html.fromstring(client.get(reverse("teams:differences", args=[document.pk])).text)
    return [
        (text_of(form), form.fields["group"], {text_of(each): each.get("value") for each in form.iter("button")})
        for form in page.find_class("together")
    ]


def post(client, name, *arguments, **data):
    """What the person is told, with its level first: "error: …"."""
    client.cookies.pop("messages", None)
    response = client.post(reverse(f"teams:{name}", args=arguments), data)
    assert response.status_code == 302, response.status_code
    client.cookies.pop("messages", None)
    return " ".join(f"{each.level_tag}: {each}" for each in get_messages(response.wsgi_request))
