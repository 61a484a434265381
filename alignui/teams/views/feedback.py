"""For buttons that do one thing and lead back to the page they were on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from aligners.errors import InputError
from alignui.corpora.access import get_latest_version
from alignui.corpora.models import Document, Role
from alignui.teams.work import FINISHED


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))


def unless_replaced(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view of one document, whose page may have stood open while a side of it was replaced."""

    @wraps(view)
    def guarded(request: HttpRequest, document_id: int, **more: int) -> HttpResponse:
        try:
            return view(request, document_id, **more)
        except Http404:
            if (newer := get_latest_version(request.user, document_id, Role.VIEWER)).pk == document_id:
                raise
        undone = ", so what you pressed was not done" if request.method == "POST" else ""
        messages.warning(request, f"The text of “{newer}” has been revised{undone}. This is its new version.")
        return redirect("teams:document", newer.pk)

    return guarded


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
