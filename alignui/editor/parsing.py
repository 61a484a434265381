"""Edits from JSON. Each edit's fields and their types are all that is needed to check it."""

from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from rest_framework import serializers

from aligners.errors import InputError
from alignui.editor.edits import EDITS, Edit, Seen
from alignui.editor.edits.base import MOST_SEEN
from alignui.editor.rows import Spans, as_spans

LARGEST_OFFSET = 2**30


class SpansField(serializers.ListField):
    """Sentences, each as its start and end in the text, in code points."""

    child = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_OFFSET), min_length=2, max_length=2
    )

    def to_internal_value(self, data: Any) -> Any:
        return as_spans(super().to_internal_value(data))


class SeenSerializer(serializers.Serializer):
    source = SpansField()  # type: ignore[assignment]
    target = SpansField()
    version = serializers.IntegerField(min_value=0, allow_null=True, default=None)


class SeenLinksField(serializers.ListField):
    child = SeenSerializer()

    def to_internal_value(self, data: Any) -> Any:
        return tuple(Seen(**link) for link in super().to_internal_value(data))


def _field(kind: Any, **options: Any) -> serializers.Field:
    if isinstance(kind, UnionType) and NoneType in get_args(kind):
        return _field(get_args(kind)[0], allow_null=True, **options)
    if get_origin(kind) is Literal:
        return serializers.ChoiceField(get_args(kind), **options)
    if kind == tuple[Seen, ...]:
        return SeenLinksField(max_length=MOST_SEEN, **options)
    if kind == Spans:
        return SpansField(**options)
    if kind is int:
        return serializers.IntegerField(min_value=0, max_value=LARGEST_OFFSET, **options)
    if kind is str:
        return serializers.CharField(allow_blank=True, trim_whitespace=False, **options)
    return {bool: serializers.BooleanField, float: serializers.FloatField}.get(kind, serializers.JSONField)(**options)


def public_edits() -> dict[str, type[Edit]]:
    return {kind: edit for kind, edit in EDITS.items() if edit.public}


@cache
def serializer_of(edit: type[Edit]) -> type[serializers.Serializer]:
    types = get_type_hints(edit)
    declared = {each.name: _field(types[each.name], required=each.default is MISSING) for each in fields(edit)}
    return type(f"{edit.__name__}Serializer", (serializers.Serializer,), {"__doc__": edit.__doc__, **declared})


@cache
def checker(form: type[serializers.Serializer]) -> serializers.Serializer:
    """One for all requests: making its fields takes longer than checking, and `run_validation` keeps no state."""
    return form()


def parse_edit(data: Any) -> Edit:
    """From `{"kind": "merge", "seen": [...], ...}`."""
    known = public_edits()
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in known:
        raise InputError(f"There is no operation “{kind}”. There are: {', '.join(sorted(known))}.")
    try:
        values = checker(serializer_of(known[kind])).run_validation(data)  # type: ignore[arg-type]
    except serializers.ValidationError as error:
        problem: Any
        name, problem = next(iter(serializers.as_serializer_error(error).items()))
        while not isinstance(problem, str):
            problem = next(iter(problem.values() if isinstance(problem, dict) else problem))
        raise InputError(f"“{name}” of “{kind}”: {problem}") from None
    return known[kind](**values)
