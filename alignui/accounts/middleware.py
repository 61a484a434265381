from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest

from alignui.serving.error_pages import explain, is_from_script


class SignInRequired(LoginRequiredMiddleware):
    """A script is refused, not redirected: it would take the sign-in page for a change saved."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_from_script(request):
            return explain(request, 401, "Signed out", "You have been signed out. Reload the page to sign in again.")
        return super().handle_no_permission(request, view_func)
