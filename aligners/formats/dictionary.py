"""Bilingual dictionaries: two columns, or hunalign's `target @ source`."""

from aligners.errors import InputError
from aligners.formats.base import File, naming


def read_dictionary(file: File, langs: tuple[str, str]) -> list[tuple[str, str]]:
    """Source and target entries."""
    with naming(file.name):
        lines = [line for line in file.lines() if line.strip()]
        rows = [line.split(" @ ")[::-1] if " @ " in line else line.split("\t") for line in lines]
        entries = [(row[0].strip(), row[1].strip()) for row in rows if len(row) > 1 and tuple(row[:2]) != langs]
        if not entries:
            raise InputError("No entries were found. A dictionary has two columns, or lines like “target @ source”.")
        return entries
