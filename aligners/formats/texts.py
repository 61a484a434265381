"""From a file of any text format to its sentences."""

from collections.abc import Iterable, Sequence

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.formats import format_of, identify, limits
from aligners.formats.base import File, Reading, naming
from aligners.text.languages import get_language
from aligners.text.scripts import refuse_garbled
from aligners.text.sentences import Block, split_blocks, split_text


def read_text(file: File, reading: Reading) -> SplitText:
    return read_side([file], reading)


def read_side(files: Sequence[File], reading: Reading) -> SplitText:
    """One language's text: a file, or the pictures of its pages."""
    get_language(reading.lang)
    with naming(files[0].name):
        row = identify(files[0])
        if row.holds != "text":
            raise InputError(f"This is an alignment ({row.title}), not the text of one side.")
        if len(files) > 1 and any(format_of(file.name).name != "image" for file in files):
            raise InputError("Only pictures of pages can be put together as one text.")
        found = row.module.read_pages(files, reading) if len(files) > 1 else row.module.read_text(files[0], reading)
        return split_checked(found, reading, presplit=row.name in ("snt", "xces"))


def split_checked(found: str | Iterable[Block], reading: Reading, *, presplit: bool = False) -> SplitText:
    presplit = presplit or reading.presplit
    found = found if isinstance(found, str) else list(found)
    whole = found if isinstance(found, str) else "".join(block.text for block in found)
    if sum(map(whole.count, ".?!।。")) > limits.LINES:
        raise InputError(f"It has more than {limits.LINES:,} sentences, which is the limit. Divide it into parts.")
    if isinstance(found, str):
        text = split_text(found, reading.lang, presplit=presplit, abbreviations=reading.abbreviations)
    else:
        text = split_blocks(found, reading.lang, presplit=presplit, abbreviations=reading.abbreviations)
    check_text(text, reading.lang)
    return text


def check_text(text: SplitText, lang: str) -> None:
    if not text.sentences:
        raise InputError(f"The {get_language(lang).name} text is empty.")
    longest = max((sentence.text for sentence in text.sentences), key=len)
    refuse_garbled(text.sentences, lang)
    if len(longest) > limits.SENTENCE_LENGTH:
        raise InputError(
            f"The sentence that begins “{longest[:40]}” runs to {len(longest):,} characters, and the limit is "
            f"{limits.SENTENCE_LENGTH:,}. Break it with full stops or blank lines."
        )
