"""What all pages share: a few helpers for views, and the filters and tags that every template has."""

from typing import Any

from django import template
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html

from aligners.text.languages import get_language

register = template.Library()

PAGE_SIZE = 50


class SignedIn(HttpRequest):
    """The type of a request that the login middleware has let through."""

    user: User


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None when the form is only being shown."""
    return request.POST if request.method == "POST" else None


def page_of(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    """The page that the address asks for; parts/pages.html draws the way to the others."""
    return Paginator(items, size).get_page(request.GET.get("page"))


@register.filter
def lang_name(code: str) -> str:
    return get_language(code).name


@register.filter
def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, view: str) -> str:
    """A tab of a corpus. It is lit on every page of its app, or where a view passes its label as `tab`."""
    url = reverse(view, args=[context["corpus"].pk])
    here = context["request"].resolver_match
    lit = context["tab"] == label if "tab" in context else view.startswith(f"{here.namespace}:")
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if lit else "false", label)


@register.simple_tag(takes_context=True)
def sort_heading(context: template.Context, label: str, column: str, css_class: str = "") -> str:
    """A column heading that sorts by `column`, or the other way round if the page's `sort` already does."""
    order = {column: "ascending", f"-{column}": "descending"}.get(context["sort"], "none")
    query = context["request"].GET.copy()
    query["sort"] = f"-{column}" if order == "ascending" else column
    query.pop("page", None)
    return format_html(
        '<th class="{}" aria-sort="{}"><a href="?{}">{}</a></th>', css_class, order, query.urlencode(), label
    )
