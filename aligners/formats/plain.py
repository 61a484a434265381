"""Plain text: running, hard-wrapped or one sentence a line."""

from aligners.formats.base import File, Reading


def read_text(file: File, reading: Reading) -> str:
    return file.text()
