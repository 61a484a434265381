"""Errors in words: a page for a person, plain text for a script on a page, JSON for the API."""

import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from alignui.serving.faults import DATABASE_AWAY, DISK_FULL, is_database_away, is_disk_full


def is_from_script(request: HttpRequest) -> bool:
    """Browsers send Sec-Fetch-Dest only over HTTPS or to their own computer, so our scripts also name themselves."""
    headers = request.headers
    return "HX-Request" in headers or "X-Requested-With" in headers or headers.get("Sec-Fetch-Dest") == "empty"


def explain(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/") and "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"detail": message}, status=status)
    if is_from_script(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context = {"title": title, "message": message}
    if status >= 500:  # without the request, which would ask the database who is signed in
        return HttpResponse(render_to_string("errors/page.html", context), status=status)
    return render(request, "errors/page.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    limits: dict[type, str] = {
        RequestDataTooBig: f"That is over {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20} MB of text. Send it in parts.",
        TooManyFilesSent: f"That is over {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files. Send them in one zip file.",
        TooManyFieldsSent: f"That is over {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} items. Choose fewer at a time.",
    }
    message = limits.get(type(exception), "The request could not be understood, or came to the wrong address.")
    return explain(request, 400, "That did not work", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "Not allowed", str(exception) or "Your role does not allow that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 404, "Nothing here", "It may have been deleted, or it has not been shared with you.")


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    message = "This address only takes a form, so nothing was changed. Go back to the page and press its button."
    response = explain(request, 405, "Nothing to show", message if request.method == "GET" else f"Use {allowed}.")
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        return explain(request, 507, "The disk is full", DISK_FULL)
    if is_database_away(sys.exception()):
        return explain(request, 503, "The database is away", DATABASE_AWAY)
    message = (
        "This is a fault in alignui. Everything saved before is safe. "
        "The details are in alignui.log, in the server’s data folder."
    )
    return explain(request, 500, "Something went wrong", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Nothing was changed. Reload the page and try again. Your browser must allow cookies for this site."
    return explain(request, 403, "That page was out of date", message)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    message = f"Wait {minutes} minutes and try again, or ask an administrator for a link to set a new password."
    return explain(request, 429, "Too many wrong passwords", message)
