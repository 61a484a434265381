"""How endpoints are described in the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from alignui.serving import repeats

_KEY = OpenApiParameter(
    repeats.HEADER,
    location=OpenApiParameter.HEADER,
    description="Any text of your own. The same request with the same key, within a day, gets the first answer again.",
)
_REFUSAL = {
    "description": "Refused. `detail` says why.",
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "required": ["detail"],
                "properties": {"detail": {"type": "string"}, "fields": {"description": "The problems of each field."}},
            }
        }
    },
}


class Schema(AutoSchema):
    """An endpoint is named after its class, and grouped with the others of its module."""

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2].capitalize()]

    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else [_KEY]

    def get_summary(self) -> str:
        return self.get_description().partition("\n")[0]

    def get_operation(self, *args: Any, **options: Any) -> Any:
        if operation := super().get_operation(*args, **options):
            operation["responses"]["4XX"] = _REFUSAL
        return operation
