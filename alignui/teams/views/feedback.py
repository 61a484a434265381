"""For buttons that do one thing and lead back to the page they were on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from aligners.errors import InputError
from alignui.corpora.models import Document
from alignui.teams.work import FINISHED


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))


def checked(form: BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise InputError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


def back(request: HttpRequest, *otherwise: Any) -> HttpResponse:
    page = request.POST.get("next", "")
    safe = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return redirect(page) if safe else redirect(*otherwise)


def report_status(request: HttpRequest, document: Document, changed: bool) -> None:
    gold = document.layers.filter(is_gold=True).first()
    left = gold.link_count - gold.accepted_count if gold else 0
    note = f" Links not accepted, and so not gold: {left:,}." if left else "" if gold else " It has no links yet."
    note = note if document.status in FINISHED else ""
    said = f"“{document}” {'is' if changed else 'was already'} marked {document.get_status_display().lower()}.{note}"
    messages.add_message(request, messages.WARNING if note else messages.SUCCESS, said)
