"""A request that is sent twice is applied once, and both get its answer.

A form is known again by its contents, which include a CSRF token that differs each time a page is drawn. A program
sends an Idempotency-Key header. The editor's operations carry ids of their own, and do not come this way.
"""

import hashlib
import json
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from alignui.serving.error_pages import explain, is_from_script
from alignui.serving.models import Receipt

HEADER = "Idempotency-Key"
KEY_KEPT = timedelta(days=1)
FORM_KEPT = timedelta(seconds=10)  # any later, and the person went back to send it again on purpose
LONGEST_HANDLING = timedelta(minutes=5)
PATIENCE = 30
UNANSWERED = "The same request is still being handled, or was cut short. See if it took effect before repeating it."
KEY_REUSED = f"That {HEADER} came with other contents before, so nothing was done. Give each new request a new key."


class KeepAnswer(MiddlewareMixin):
    """Stands outside the middleware that sets cookies."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if digest := getattr(request, "receipt", None):
            # Whatever the view stored must be acknowledged, even if the receipt cannot be kept.
            with suppress(DatabaseError):
                _keep(digest, response, has_key=bool(request.headers.get(HEADER)))
        return response


class AnswerRepeat(MiddlewareMixin):
    """Stands inside the middleware that refuses requests."""

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if not (digest := _digest(request, view)):
            return None
        Receipt.objects.filter(digest=digest, expires_at__lt=timezone.now()).delete()
        fingerprint = _sealed(_contents(request))
        for _attempt in range(PATIENCE * 10):
            pending = {"fingerprint": fingerprint, "expires_at": timezone.now() + LONGEST_HANDLING}
            receipt, is_first = Receipt.objects.get_or_create(digest=digest, defaults=pending)
            if is_first:
                request.receipt = digest  # type: ignore[attr-defined]
                return None
            if receipt.fingerprint not in ("", fingerprint):
                return explain(request, 422, "That did not work", KEY_REUSED)
            if receipt.status:
                response = HttpResponse(bytes(receipt.content), status=receipt.status, headers=receipt.headers)
                for cookie in receipt.cookies:
                    response.cookies.load(cookie)
                return response
            time.sleep(0.1)
        return explain(request, 409, "Sent twice", UNANSWERED)


def _digest(request: HttpRequest, view: Any) -> str | None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if request.headers.get(HEADER):
        known_by: Any = request.headers[HEADER]
    elif getattr(view, "csrf_exempt", False) or is_from_script(request) or "csrfmiddlewaretoken" not in request.POST:
        return None
    else:
        known_by = _contents(request)
    sender = request.headers.get("Authorization"), request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return _sealed((sender, request.method, request.get_full_path(), known_by))


def _contents(request: HttpRequest) -> Any:
    """What a request says, whatever the boundaries between its parts or the order of its JSON."""
    if request.content_type == "application/json":
        with suppress(ValueError, RecursionError):  # the view will refuse it
            return hashlib.sha256(json.dumps(json.loads(request.body), sort_keys=True).encode()).hexdigest()
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    return [*request.POST.lists(), *files]


def _sealed(described: Any) -> str:
    return salted_hmac("receipt", ascii(described), algorithm="sha256").hexdigest()


def _keep(digest: str, response: HttpResponse, *, has_key: bool) -> None:
    """Only a success is kept, which for a form is a redirect. Anything else may be tried again."""
    receipt = Receipt.objects.filter(digest=digest)
    if response.streaming or response.status_code >= 400 or not (has_key or "Location" in response):
        receipt.delete()
        return
    receipt.update(
        status=response.status_code,
        headers=dict(response.headers),
        cookies=[cookie.OutputString() for cookie in response.cookies.values()],
        content=response.content,
        expires_at=timezone.now() + (KEY_KEPT if has_key else FORM_KEPT),
    )
