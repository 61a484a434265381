from collections.abc import Callable

from django.db import DataError
from django.http import HttpRequest, HttpResponse

from aligners.errors import InputError
from alignui.serving.error_pages import explain, server_error, wrong_method
from alignui.serving.faults import is_disk_full

View = Callable[[HttpRequest], HttpResponse]

# Values that pass for numbers or text until a database meets them.
_UNSTORABLE: dict[type, str] = {
    DataError: "A value is too long or too large, or holds a null character.",
    OverflowError: "A number is too large.",
    UnicodeEncodeError: "The text holds half of a character (a lone surrogate).",
}


class Faults:
    """Explains what a view did not, and keeps people's texts out of caches."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "%00" in request.META.get("QUERY_STRING", "") or "\0" in request.path:  # PostgreSQL cannot hold it
            return explain(request, 400, "That did not work", "The address holds a null character.")
        response = self.get_response(request)
        if response.status_code == 405 and not response.content:
            response = wrong_method(request, response["Allow"])
        # Back shows a page that was merely stale, with its old counts. One that was never stored is drawn anew.
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        message = str(error) if isinstance(error, InputError) else _UNSTORABLE.get(type(error))
        if message is not None:
            return explain(request, 400, "That did not work", message.encode(errors="replace").decode())
        return server_error(request) if is_disk_full(error) else None
