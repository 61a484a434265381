"""The pages of docs/, inside the product, so that they need no network and describe this very release."""

import re
from itertools import pairwise
from urllib.parse import urlsplit

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, re_path, reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

DOCS = settings.ASSETS / "docs"
CONTENTS = {
    "guide": "Guide",
    "editor": "Editor",
    "formats": "Files",
    "scores": "Scores",
    "learning": "Learning",
    "methods": "Methods",
    "words": "Words",
    "language": "Language",
    "teams": "Teams",
    "server": "Server",
    "command-line": "Command line",
    "api": "API",
}


@require_safe
def page(request: HttpRequest, topic: str = "guide") -> HttpResponse:
    if not (file := DOCS / f"{topic}.md").is_file():
        raise Http404
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(file.read_text(encoding="utf-8"))
    for token, following in pairwise(tokens):
        token.attrs.pop("style", None)  # the content policy forbids it
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w\- ]", "", following.content.lower()).replace(" ", "-"))
        for child in token.children or ():
            _point_here(child)
    body = mark_safe(markdown.renderer.render(tokens, markdown.options, {}))
    return render(
        request, "help.html", {"title": tokens[1].content, "body": body, "contents": CONTENTS, "topic": topic}
    )


def _point_here(token: Token) -> None:
    """A link to a file that is not among these pages is left as plain words."""
    if token.type == "image":
        token.attrSet("src", reverse("help:image", args=[str(token.attrs["src"]).removeprefix("images/")]))
    elif token.type == "link_open" and not (url := urlsplit(str(token.attrs["href"]))).scheme and url.path:
        del token.attrs["href"]
        if topic := re.fullmatch(r"([\w-]+)\.md", url.path):
            token.attrSet("href", reverse("help:page", args=[topic[1]], fragment=url.fragment or None))
        elif script := re.fullmatch(r"examples/([\w-]+\.py)", url.path):
            token.attrSet("href", reverse("help:example", args=[script[1]]))


@require_safe
def image(request: HttpRequest, picture: str) -> FileResponse:
    if not (file := DOCS / "images" / picture).is_file():
        raise Http404
    return FileResponse(file.open("rb"))


@require_safe
def example(request: HttpRequest, script: str) -> FileResponse:
    if not (file := DOCS / "examples" / script).is_file():
        raise Http404
    return FileResponse(file.open("rb"), content_type="text/plain; charset=utf-8")


app_name = "help"
urlpatterns = [
    path("", page, name="guide"),
    re_path(r"^images/(?P<picture>[a-z-]+\.\w+)$", image, name="image"),
    re_path(r"^examples/(?P<script>[\w-]+\.py)$", example, name="example"),
    path("<slug:topic>/", page, name="page"),
]
