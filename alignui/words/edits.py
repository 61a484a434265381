"""Edits of word links. They pass through the editor's one door, so they have its history, undo and permissions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from aligners.errors import InputError
from aligners.words.grid import Pair
from aligners.words.notation import Alignment, from_pharaoh
from aligners.words.tokens import retokenised, squeezed
from alignui.editor import tables
from alignui.editor.changes import Change
from alignui.editor.edits.base import Desk, Edit, counted
from alignui.editor.gold import all_links
from alignui.editor.rows import SIDES, FullLink, Row
from alignui.words.stored import Said, is_gold, pair_of, said_of, to_field

MOST_WORD_LINKS = 5_000


@dataclass(frozen=True, kw_only=True)
class LinkWords(Edit):
    """Set all the word links of a link, in Pharaoh form: “0-0 1-2 2?3”. Accepted ones are gold."""

    kind = "words"

    links: str
    accept: bool = False

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        [row] = rows
        pieces = tables.pieces_at(desk.layer, row.points())
        source, target = (tuple(pieces[side, start] for start, _ in row.sides[side]) for side in SIDES)
        link = FullLink(source, target, words=row.words)
        if self.links.count(" ") >= MOST_WORD_LINKS:
            raise InputError(f"A link can have {MOST_WORD_LINKS:,} word links at most.")
        alignment = from_pharaoh(self.links)
        alignment.check(*map(len, pair_of(link)))
        if not (all(row.sides) or row.words):
            raise InputError("This sentence has no counterpart, so its words have nothing to be linked to.")
        new = _with_words(row, link, alignment, self.accept)
        summary = "Accepted the word links of a link" if self.accept else "Changed the word links of a link"
        return Change([row], [new], summary=summary) if new != row else Change()


class Given(NamedTuple):
    """Word links from a file, between that file's own tokens."""

    pair: Pair
    alignment: Alignment


@dataclass(frozen=True, kw_only=True)
class ImportWords(Edit):
    """Accept word links from a file, for the links that have the same text, white space apart."""

    kind = "import_words"
    takes = (0, 0)
    public = False

    given: Mapping[tuple[str, str], Given]  # by `text_key`
    replace: bool  # even what people have linked

    def plan(self, desk: Desk, rows: list[Row]) -> Change:
        links = {
            link.key: link
            for link in all_links(desk.layer)
            if text_key(link) in self.given and (self.replace or not link.words)
        }
        before, after = [], []
        for key, row in tables.rows_by_key(desk.layer, links).items():
            link = links[key]
            pair, alignment = self.given[text_key(link)]
            sources, targets = map(retokenised, pair, pair_of(link))
            sure, possible = ([(s, t) for i, j in kind for s in sources[i] for t in targets[j]] for kind in alignment)
            if (new := _with_words(row, link, Alignment.of(sure, possible), accept=True)) != row:
                before.append(row)
                after.append(new)
        return Change(before, after, summary=f"Imported the word links of {counted(len(after), 'link')}")


def text_key(link: FullLink) -> tuple[str, str]:
    return squeezed(link.source_text), squeezed(link.target_text)


def _with_words(row: Row, link: FullLink, alignment: Alignment, accept: bool) -> Row:
    """Broken links stay named, and the link flagged, until the word links are accepted again."""
    old = said_of(link) or Said(Alignment(), "partial")
    if accept or is_gold(link):
        said = Said(alignment, "accepted")
        row = row._replace(flagged=row.flagged and (bool(row.comment) or not old.raised_flag))
    else:
        said = old._replace(alignment=alignment, state="changed")
    return row.touched()._replace(words=to_field(said, link))
