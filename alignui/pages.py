"""Filters and tags that every template has."""

from typing import Any

from aligners.text.languages import get_language
from django import template
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html

register = template.Library()

PAGE_SIZE = 50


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
    try:
        url = reverse(view, args=[context["corpus"].pk])
    except NoReverseMatch:
        url = ""
    here = context["request"].resolver_match
    lit = context["tab"] == label if "tab" in context else view.startswith(f"{here.namespace}:")
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if lit else "false", label)
