import json
from typing import IO, Any

from rest_framework.parsers import JSONParser


class UnicodeJSONParser(JSONParser):
    """JSON can spell half of a character, which no database or file can hold. That is refused before any work."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        data = super().parse(stream, media_type, parser_context)
        json.dumps(data, ensure_ascii=False).encode()
        return data
