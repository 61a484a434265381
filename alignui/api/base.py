"""What every endpoint shares."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib.auth.models import User
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.metadata import BaseMetadata
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.response import Response

from alignui.runs.jobs.models import Job

A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


class JobSerializer(serializers.ModelSerializer):
    """Work in the background. Ask for it again until `active` is false."""

    active = serializers.BooleanField()

    class Meta:
        model = Job
        fields = ["id", "corpus", "title", "state", "active", "progress", "doing", "message", "result", "created_at"]


A_JOB = {202: JobSerializer}


class _AnyAccept(DefaultContentNegotiation):
    """A program that asks for a TSV by its media type is not refused for not wanting JSON."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class _Description(BaseMetadata):
    """The answer to OPTIONS, beside its Allow header. The schema has the rest."""

    def determine_metadata(self, request: Any, view: Any) -> dict[str, str]:
        return {"name": view.get_view_name()}


class Endpoint(GenericAPIView):
    content_negotiation_class = _AnyAccept
    metadata_class = _Description

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def body(self, serializer: type[serializers.Serializer], *, partial: bool = False) -> dict[str, Any]:
        return _checked(serializer(data=self.request.data, partial=partial))

    def query(self, serializer: type[serializers.Serializer]) -> dict[str, Any]:
        return _checked(serializer(data=self.request.query_params.dict()))

    def page(
        self, serializer: type[serializers.Serializer], items: Any, read: Callable[[Any], Iterable[Any]] = iter
    ) -> Response:
        """The page that was asked for. `read` turns that page's items into what `serializer` takes."""
        return self.get_paginated_response(serializer(read(self.paginate_queryset(items)), many=True).data)


def started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


def _checked(serializer: serializers.Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
