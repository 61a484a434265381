"""What the page's requests say, checked once."""

import json
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from aligners.errors import InputError
from alignui.editor.filters import FILTERS
from alignui.editor.parsing import checker
from alignui.editor.windows import END, MOST_ROWS, View

MOST_CHANGES = 50


def _whole(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=END, **options)


class ViewAsked(serializers.Serializer):
    lead = serializers.ChoiceField((0, 1), default=0)
    filter = serializers.ChoiceField(tuple(FILTERS), allow_blank=True, default="")
    latin = serializers.BooleanField(default=False)
    script = serializers.ChoiceField((0, 1), allow_null=True, default=None)

    def validate(self, attrs: dict[str, Any]) -> View:
        return View(**attrs)


class Edge(serializers.Serializer):
    """A row of the page. Rows can move, so its place is used only if it is gone."""

    key = _whole(default=None, allow_null=True)
    place = _whole()


class PageHeld(serializers.Serializer):
    """The page's unbroken stretches, each from its first row to its last, and the version of each row."""

    view = ViewAsked()
    stretches = serializers.ListField(child=Edge(many=True, min_length=2, max_length=2), max_length=MOST_ROWS)  # type: ignore[call-arg]
    versions = serializers.DictField()


class ChangesSent(serializers.Serializer):
    user = _whole()
    changes = serializers.ListField(child=serializers.DictField(), max_length=MOST_CHANGES)
    page = PageHeld(required=False)


class Sender(serializers.Serializer):
    id = serializers.CharField(max_length=64)
    client = serializers.CharField(max_length=64, allow_blank=True, default="")
    realign = serializers.BooleanField(default=True)
    since = _whole(default=None, help_text="The layer's revision, as far as the tab knew it when the change was made.")


class RowsAsked(serializers.Serializer):
    """One of: round a character; round the next row that passes a filter; after a row, before one, or between two."""

    view = ViewAsked()
    at = _whole(required=False)
    seek = serializers.ChoiceField(tuple(FILTERS), required=False)
    after = Edge(required=False)
    before = Edge(required=False)
    folded = serializers.BooleanField(default=False)


class Pulse(serializers.Serializer):
    at = _whole(required=False)


def checked(form: type[serializers.Serializer], data: Any) -> Any:
    try:
        return checker(form).run_validation(data)
    except serializers.ValidationError as error:
        fields = ", ".join(map(str, error.detail)) if isinstance(error.detail, dict) else "all of it"
        raise InputError(f"The page sent something that makes no sense ({fields}). Reload it.") from None


def sent(form: type[serializers.Serializer], request: HttpRequest) -> Any:
    try:
        data = json.loads(request.body)
    except (ValueError, RecursionError):
        raise InputError("The page sent something that is not JSON. Reload it.") from None
    return checked(form, data)


def number_in(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 11 else None
