"""Carry word links through a sentence edit. Those that it breaks are dropped, named and flagged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple, get_args

from aligners.words.grid import WordLink
from aligners.words.notation import Alignment
from aligners.words.tokens import tokens
from alignui.editor.rows import SIDES, FullLink
from alignui.words.stored import Said, WordState, pair_of, said_of, to_field

Place = tuple[int, int]  # which link, and which of its words on one side


class _Sentence(NamedTuple):
    start: int
    end: int
    is_new: bool
    words: list[str]
    link: int
    first: int  # the place of its first word in its link


@dataclass
class _Inheritance:
    sure: list[WordLink] = field(default_factory=list)
    possible: list[WordLink] = field(default_factory=list)
    broken: list[tuple[str, str]] = field(default_factory=list)
    states: list[WordState] = field(default_factory=list)  # one for each word that someone had seen
    raised_flag: bool = False


def carry(before: Sequence[FullLink], after: Sequence[FullLink]) -> list[FullLink]:
    """The links `after` an edit, with the word links that they inherit from those `before` it."""
    moved = [_moves(before, after, side) for side in SIDES]
    holders = {(piece.side, piece.start): n for n, link in enumerate(after) for piece in link.source + link.target}
    heirs: dict[int, _Inheritance] = defaultdict(_Inheritance)
    for number, link in enumerate(before):
        if not (said := said_of(link)):
            continue
        pair = pair_of(link)
        now = [[moved[side].get((number, place)) for place in range(len(pair[side]))] for side in SIDES]
        survivors = [place for side in now for place in side if place]
        first = (link.source + link.target)[0]
        main = heirs[survivors[0][0] if survivors else holders.get((first.side, first.start), 0)]
        main.broken += said.broken
        main.raised_flag |= said.raised_flag
        for heir, _ in survivors:
            heirs[heir].states.append(said.state)
        for i, j in sorted(said.alignment.links):
            source, target = now[0][i], now[1][j]
            if source and target and source[0] == target[0]:
                kept = heirs[source[0]]
                (kept.sure if (i, j) in said.alignment.sure else kept.possible).append((source[1], target[1]))
            else:
                (heirs[source[0]] if source else main).broken.append((pair[0][i], pair[1][j]))
    # A link with the same sentences keeps the word links that the edit gave it, and so does one from another layer.
    unchanged, old = {link[:2] for link in before}, [link.words for link in before if link.words]
    return [
        link if link.words and (link[:2] in unchanged or link.words not in old) else _inherit(link, heirs[number])
        for number, link in enumerate(after)
    ]


def _inherit(link: FullLink, heir: _Inheritance) -> FullLink:
    whole = link.source and link.target and not heir.broken and len(heir.states) == sum(map(len, pair_of(link)))
    if not (heir.sure or heir.possible or heir.broken or whole):
        return link._replace(words=None)
    state: WordState = min(heir.states, key=get_args(WordState).index) if whole and heir.states else "partial"
    raised = bool(heir.broken) and (heir.raised_flag or not link.flagged)
    said = Said(Alignment.of(heir.sure, heir.possible), state, tuple(heir.broken), raised)
    return link._replace(words=to_field(said, link), flagged=link.flagged or bool(heir.broken))


def _moves(before: Sequence[FullLink], after: Sequence[FullLink], side: int) -> dict[Place, Place]:
    """Where each word that is still there has gone."""
    moves: dict[Place, Place] = {}
    for group in _overlapping(sorted([*_sentences(before, side, False), *_sentences(after, side, True)])):
        old, new = ([each for each in group if each.is_new == is_new] for is_new in (False, True))
        old_words, new_words = ([word for each in part for word in each.words] for part in (old, new))
        old_places, new_places = (
            [(each.link, each.first + n) for each in part for n in range(len(each.words))] for part in (old, new)
        )
        if old_words == new_words:
            moves.update(zip(old_places, new_places, strict=True))
            continue
        for i, j, size in SequenceMatcher(None, old_words, new_words).get_matching_blocks():
            moves.update(zip(old_places[i : i + size], new_places[j : j + size], strict=True))
    return moves


def _sentences(links: Sequence[FullLink], side: int, is_new: bool) -> Iterator[_Sentence]:
    for number, link in enumerate(links):
        first = 0
        for piece in link.target if side else link.source:
            words = tokens(piece.text)
            yield _Sentence(piece.start, max(piece.end, piece.start + 1), is_new, words, number, first)
            first += len(words)


def _overlapping(sentences: Sequence[_Sentence]) -> list[list[_Sentence]]:
    groups: list[list[_Sentence]] = []
    reached = -1
    for sentence in sentences:
        if sentence.start >= reached:
            groups.append([])
        groups[-1].append(sentence)
        reached = max(reached, sentence.end)
    return groups
