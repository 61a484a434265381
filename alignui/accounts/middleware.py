from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware, LoginRequiredMiddleware
from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from alignui.accounts.people import with_ids
from alignui.serving.error_pages import explain, is_from_script


class Recognise(AuthenticationMiddleware):
    """Finds a person who is in good standing by a prepared query, and leaves every other case to Django."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _person(request))  # type: ignore[assignment]


def _person(request: HttpRequest) -> User | AnonymousUser:
    if user_id := request.session.get(auth.SESSION_KEY):
        password_then = request.session.get(auth.HASH_SESSION_KEY, "")
        for user in with_ids(int(user_id)):
            if user.is_active and constant_time_compare(password_then, user.get_session_auth_hash()):
                return user
    return auth.get_user(request)


class SignInRequired(LoginRequiredMiddleware):
    """A script is refused, not redirected: it would take the sign-in page for a change saved."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_from_script(request):
            return explain(request, 401, "Signed out", "You have been signed out. Reload the page to sign in again.")
        if request.method in ("GET", "HEAD"):
            return super().handle_no_permission(request, view_func)
        # A form's address may have no page, so the way back is to the page that held the form.
        came_from = urlsplit(request.headers.get("Referer", ""))
        back = came_from._replace(scheme="", netloc="").geturl() or "/"
        return redirect(reverse("accounts:sign_in", query={"next": back, "unsent": 1}))
