"""Read CoNLL-U, the format of Universal Dependencies, as the words that a reader sees."""

import re
from typing import NamedTuple

from aligners.errors import InputError
from aligners.morphology.labels import PARTS_OF_SPEECH

_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?")
_TAGS = {*PARTS_OF_SPEECH, "PUNCT", "SYM", "_"}


class TaggedWord(NamedTuple):
    form: str
    lemma: str
    pos: str  # "" if it is not given
    case: str = ""


def read_conllu(text: str) -> list[list[TaggedWord]]:
    """A word that the file divides (a noun and its clitic) is kept whole, with the analysis of its first part."""
    sentences: list[list[TaggedWord]] = []
    whole, covered, previous = "", range(0), 1 << 30
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        cells = [cell.strip() for cell in line.strip().split("\t" if "\t" in line else None)]
        found = _ID.fullmatch(cells[0])
        if not found or len(cells) < 4:
            raise InputError(f"Line {number} is not CoNLL-U, which has a number, word, lemma and tag parted by tabs.")
        place, pos = int(found[1]), cells[3].upper()
        if found[2] == ".":  # an empty node
            continue
        if place <= previous:
            sentences.append([])
            covered = range(0)
        previous = place - (found[2] == "-")
        if found[2]:
            whole, covered = cells[1], range(place, int(found[3]) + 1)
        elif pos not in _TAGS:
            raise InputError(f"Line {number}: “{cells[3][:20]}” is not a Universal Dependencies part of speech.")
        elif place not in covered[1:]:
            case = re.search(r"\bCase=(\w+)", "".join(cells[5:6]))
            form = whole if place in covered else cells[1]
            sentences[-1].append(TaggedWord(form, cells[2], pos.strip("_"), case[1] if case else ""))
    if not any(word.pos for sentence in sentences for word in sentence):
        raise InputError("There are no tagged words in this CoNLL-U file.")
    return sentences
