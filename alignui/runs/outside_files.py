"""Read what another aligner wrote for one document."""

import re

from aligners.bitext import Bitext, Link
from aligners.errors import InputError
from aligners.formats import FORMATS, identify
from aligners.formats.aligned import read_pairs
from aligners.formats.base import File, naming
from alignui.corpora.spans import SpanLink, to_spans
from alignui.runs.locating import locate_pairs

_WORD = re.compile(r"[^\W\deE]")  # any letter but that of a number such as 1e-5


def read_alignment(file: File, bitext: Bitext, title: str) -> list[SpanLink]:
    with naming(file.name):
        numbered = _numbered(file)
        links = [to_spans(link, bitext.source, bitext.target) for link in _checked(numbered or [], bitext, title)]
    if numbered is None:
        pairs = read_pairs(file, bitext.langs)
        with naming(file.name):
            links = locate_pairs(pairs, bitext)
    if not links:
        raise InputError(f"{file.name}: There are no links in it.")
    return links


def _numbered(file: File) -> list[Link] | None:
    """Beads or a ladder; None for pairs of text. Aligners name their output as they like, so the content decides."""
    row = identify(file)
    if row.name in ("plain", "tsv"):
        lines = [line for line in file.lines()[:200] if line.strip() and not line.startswith("#")]
        numbers = [line for line in lines if not _WORD.search(line)]
        if 2 * len(numbers) > len(lines):
            row = FORMATS["beads" if "[" in numbers[0] else "ladder"]
    if row.name not in ("beads", "ladder"):
        return None
    links = row.module.read_links(file)
    if row.name == "ladder" and links and any(side and side[0] for side in links[0].bead):
        raise InputError("A ladder starts with the rung “0 0”. Write pairs of line numbers as beads, such as [3]:[4].")
    return links


def _checked(links: list[Link], bitext: Bitext, title: str) -> list[Link]:
    for side, sentences in enumerate((bitext.source, bitext.target)):
        highest = max((number for link in links for number in link.bead[side]), default=0)
        if highest >= len(sentences):
            raise InputError(
                f"It names {('source', 'target')[side]} sentence {highest:,}, but those of “{title}” go from "
                f"0 to {len(sentences) - 1:,}. Run the aligner on the sentences downloaded from this page."
            )
    # Many aligners write a cost or a similarity where a probability would stand.
    if all(link.confidence is None or 0 <= link.confidence <= 1 for link in links):
        return links
    return [link._replace(confidence=None) for link in links]
