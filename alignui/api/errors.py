"""Every refusal has one shape: `detail` in words and, where fields were wrong, `fields`."""

from typing import Any

from django.http import Http404
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from aligners.errors import InputError
from alignui.editor.edits import Conflict


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        code = status.HTTP_409_CONFLICT if isinstance(error, Conflict) else status.HTTP_400_BAD_REQUEST
        return Response({"detail": str(error).encode(errors="replace").decode()}, code)
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    if isinstance(error, Http404):
        error = exceptions.NotFound("It does not exist, or it has not been shared with you.")
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError):
        response.data = {"detail": " ".join(_problems(error.detail)), "fields": error.detail}
    return response


def _problems(detail: Any, field: str = "") -> list[str]:
    if isinstance(detail, dict):
        return [each for name, inner in detail.items() for each in _problems(inner, field or name)]
    if isinstance(detail, list):
        return [each for inner in detail for each in _problems(inner, field)]
    return [detail if field in ("", "non_field_errors") else f"{field}: {detail}"]
