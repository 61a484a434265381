"""Every refusal has one shape: `detail` in words and, where fields were wrong, `fields`."""

from typing import Any

from django.http import Http404
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from aligners.errors import InputError
from alignui.corpora.access import Person
from alignui.editor.edits import Conflict
from alignui.editor.missing import successor_of
from alignui.editor.models import Layer


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        code = status.HTTP_409_CONFLICT if isinstance(error, Conflict) else status.HTTP_400_BAD_REQUEST
        return Response({"detail": str(error).encode(errors="replace").decode()}, code)
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    if isinstance(error, Http404):
        error = exceptions.NotFound(_why_not_found(context["request"].user, **context["kwargs"]))
    response = exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError):
        response.data = {"detail": " ".join(_problems(error.detail)), "fields": error.detail}
    return response


def _why_not_found(user: Person, document_id: int = 0, layer_id: int = 0, **_: Any) -> str:
    of_layer = Layer.objects.filter(pk=layer_id).values_list("document", flat=True)
    if newer := successor_of(user, document_id or of_layer.first() or 0):
        return f"One side of that document has been replaced. Its new version is document {newer.pk}."
    return "It does not exist, or it has not been shared with you."


def _problems(detail: Any, field: str = "") -> list[str]:
    if isinstance(detail, dict):
        return [each for name, inner in detail.items() for each in _problems(inner, field or name)]
    if isinstance(detail, list):
        return [each for inner in detail for each in _problems(inner, field)]
    return [detail if field in ("", "non_field_errors") else f"{field}: {detail}"]
