"""What people have said of a link's words. It is a field of the link, so it is logged and undone with the link."""

from bisect import bisect_right
from typing import Any, Literal, NamedTuple

from aligners.words.notation import Alignment
from aligners.words.tokens import token_spans, tokens
from alignui.editor.rows import FullLink

# Only accepted word links are gold. They become partial when a sentence edit breaks some, or brings in new words.
WordState = Literal["partial", "changed", "accepted"]


class Said(NamedTuple):
    alignment: Alignment
    state: WordState
    broken: tuple[tuple[str, str], ...] = ()  # the words of the links that sentence edits broke
    raised_flag: bool = False  # whether the link's flag is there only for those


def pair_of(link: FullLink) -> tuple[list[str], list[str]]:
    return tokens(link.source_text), tokens(link.target_text)


def is_gold(link: FullLink) -> bool:
    return bool(link.words) and link.words["state"] == "accepted"


def gold_of(link: FullLink) -> Alignment | None:
    said = said_of(link)
    return said.alignment if said and said.state == "accepted" else None


def said_of(link: FullLink) -> Said | None:
    if not link.words:
        return None
    sources, targets = _starts(link)
    sure, possible = (
        [(bisect_right(sources, i) - 1, bisect_right(targets, j) - 1) for i, j in link.words[kind]]
        for kind in ("sure", "possible")
    )
    broken = tuple((source, target) for source, target in link.words["broken"])
    return Said(Alignment.of(sure, possible), link.words["state"], broken, link.words["raised_flag"])


def to_field(said: Said, link: FullLink) -> dict[str, Any]:
    """Each word is stored as the offset at which it starts in its side of the link."""
    sources, targets = _starts(link)
    sure, possible = ([[sources[i], targets[j]] for i, j in sorted(links)] for links in said.alignment)
    return {
        "sure": sure,
        "possible": possible,
        "state": said.state,
        "broken": [list(words) for words in said.broken],
        "raised_flag": said.raised_flag,
    }


def _starts(link: FullLink) -> list[list[int]]:
    return [[start for start, _ in token_spans(text)] for text in (link.source_text, link.target_text)]
