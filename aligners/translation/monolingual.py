"""A file in one language: a text in any format, or a CoNLL-U treebank."""

import re
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import File, Reading, naming, one_line
from aligners.formats.texts import read_text
from aligners.morphology.conllu import read_conllu
from aligners.text.scripts import wrong_script

_FIRST_WORD = re.compile(rb"^1(?:-\d+)?(?:\t[^\t\n]+){9}$", re.MULTILINE)


class Monolingual(NamedTuple):
    content: str  # a sentence to a line, or CoNLL-U
    sentences: int
    is_treebank: bool


def read_monolingual(file: File, lang: str) -> Monolingual:
    if file.name.lower().endswith((".conllu", ".conll")) or _FIRST_WORD.search(file.data[:20_000]):
        with naming(file.name):
            treebank = read_conllu(content := file.text())
        found = Monolingual(content, len(treebank), True)
        sample = " ".join(word.form for sentence in treebank[:200] for word in sentence)
    else:
        lines = [one_line(sentence.text) for sentence in read_text(file, Reading(lang)).sentences]
        found, sample = Monolingual("\n".join(lines), len(lines), False), " ".join(lines[:: len(lines) // 200 + 1])
    if warning := wrong_script(sample, lang):
        raise InputError(f"{file.name}: {warning} Was the right language chosen?")
    return found
