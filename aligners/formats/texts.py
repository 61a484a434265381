"""From a file of any text format to its sentences."""

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.formats import format_of
from aligners.formats.base import File, Reading, naming
from aligners.text.languages import get_language
from aligners.text.sentences import split_blocks, split_text


def read_text(file: File, reading: Reading) -> SplitText:
    get_language(reading.lang)
    with naming(file.name):
        row = format_of(file.name)
        if row.holds != "text":
            raise InputError(f"This is an alignment ({row.title}), not the text of one side.")
        found = row.module.read_text(file, reading)
        presplit = reading.presplit or row.name == "snt"
        if isinstance(found, str):
            text = split_text(found, reading.lang, presplit=presplit, abbreviations=reading.abbreviations)
        else:
            text = split_blocks(found, reading.lang, presplit=presplit, abbreviations=reading.abbreviations)
        if not text.sentences:
            raise InputError("There is no text in it.")
        return text
