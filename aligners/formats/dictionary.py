"""Bilingual dictionaries: a table with a column for each language, or hunalign's `target @ source`."""

from aligners.errors import InputError
from aligners.formats import identify
from aligners.formats.aligned import read_pairs
from aligners.formats.base import File, Pair, naming
from aligners.text.scripts import are_swapped, wrong_script

_SAMPLE = 500


def read_dictionary(file: File, langs: tuple[str, str]) -> list[tuple[str, str]]:
    """Source and target entries, each once."""
    with naming(file.name):
        listed = _word_list(file) if identify(file).name == "plain" else []
    pairs = listed or read_pairs(file, langs)
    entries = [(" ".join(pair.source.split()), " ".join(pair.target.split())) for pair in pairs]
    entries = list(dict.fromkeys(filter(all, entries)))
    with naming(file.name):
        if not entries:
            raise InputError("No entries were found. A dictionary has two columns, or lines like “target @ source”.")
        source, target = map(" ".join, zip(*entries[:: len(entries) // _SAMPLE + 1], strict=True))
        if are_swapped(source, target, langs):
            return [(second, first) for first, second in entries]
        if warning := wrong_script(source, langs[0]) or wrong_script(target, langs[1]):
            raise InputError(f"{warning} Is it a dictionary of other languages?")
    return entries


def _word_list(file: File) -> list[Pair]:
    """hunalign's lines, or two words a line with only a space between; nothing if the file is neither."""
    lines = [line for line in file.lines() if line.strip() and not line.startswith("#")]
    if 2 * sum("@" in line for line in lines) > len(lines):
        return [Pair(source, target) for target, _, source in (line.partition("@") for line in lines)]
    if all(len(line.split()) == 2 and not any(mark in line for mark in "\t,;|") for line in lines):
        return [Pair(*line.split()) for line in lines]  # type: ignore[arg-type]
    return []
