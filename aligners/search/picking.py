"""The search of the methods that need no order: take the surest links that share no sentence."""

from collections.abc import Collection, Iterable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from aligners.bitext import Bead, Link
from aligners.search.cells import Cells
from aligners.search.documents import Documents
from aligners.search.spans import Spans


def pick(
    candidates: Iterable[Link],
    sentences: tuple[Sequence[Any], Sequence[Any]],
    threshold: float,
    fixed: Iterable[Bead] = (),
    rejected: Collection[Bead] = (),
) -> list[Link]:
    """Every one of `sentences` in exactly one link. Of equally sure candidates the earlier wins."""
    holders: tuple[dict[Any, Link], dict[Any, Link]] = {}, {}
    doubts: tuple[dict[Any, float], dict[Any, float]] = {}, {}

    def take(link: Link) -> None:
        holders[0].update(dict.fromkeys(link.source, link))
        holders[1].update(dict.fromkeys(link.target, link))

    for bead in fixed:
        take(Link(*bead, 1.0))
    for link in sorted(candidates, key=lambda link: -(link.confidence or 0)):
        taken = any(each in holders[side] for side in (0, 1) for each in link.bead[side])
        if taken or not link.confidence or link.bead in rejected:
            continue
        # Where a person has said that a sentence does have a counterpart, its best one is offered, however weak.
        wanted = (link.source, ()) in rejected or ((), link.target) in rejected
        if wanted or link.confidence >= threshold:
            take(link)
        else:
            for doubt, members in zip(doubts, link.bead, strict=True):
                for each in members:
                    doubt.setdefault(each, link.confidence)
    by_source = [holders[0].get(n) or Link((n,), (), 1 - doubts[0].get(n, 0)) for n in sentences[0]]
    by_target = [holders[1].get(n) or Link((), (n,), 1 - doubts[1].get(n, 0)) for n in sentences[1]]
    return in_reading_order(dict.fromkeys(by_source + by_target))


def pick_in(documents: Documents, spans: Spans, confidences: np.ndarray, threshold: float) -> list[list[Link]]:
    """Each document's alignment, from candidates that are numbered on."""
    candidates = [Link(*bead, each) for bead, each in zip(spans.beads(), confidences.tolist(), strict=True)]
    return [
        pick(own, (range(rows), range(columns)), threshold, bitext.fixed, set(bitext.rejected))
        for own, (rows, columns), bitext in zip(
            documents.split(candidates), documents.sizes, documents.bitexts, strict=True
        )
    ]


def shortlist(pairs: Cells, values: np.ndarray, each: int = 5) -> tuple[Spans, np.ndarray]:
    """The pairs that are among the best for either of their sentences, and their places."""
    kept = np.flatnonzero((ranks(pairs.rows, values) < each) | (ranks(pairs.columns, values) < each))
    return Spans(np.array([pairs.rows[kept], pairs.columns[kept]]) - 1, np.ones((2, len(kept)), np.int64)), kept


def ranks(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place in its group, from 0 for the greatest."""
    order = np.lexsort((-values, groups))
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return places


def best_rivals(spans: Spans, side: int, values: np.ndarray, floor: float) -> np.ndarray:
    """For each candidate, the greatest value of any other that wants one of its sentences on this side."""
    links, sentences = spans.members(side)
    places = ranks(sentences, values[links])
    top = np.full((2, sentences.max(initial=0) + 1), floor, np.float32)
    first_two = places < 2
    top[places[first_two], sentences[first_two]] = values[links[first_two]]
    rivals = np.full(spans.number, floor, np.float32)
    np.maximum.at(rivals, links, top[(places == 0).astype(int), sentences])
    return rivals


def in_reading_order(links: Collection[Link]) -> list[Link]:
    """By source. A link with no source stands after the one that holds the target sentence before it."""
    following: dict[Any, list[Link]] = {}
    last = None
    for _, link in sorted(((each, one) for one in links for each in one.target), key=itemgetter(0)):
        if link.source:
            last = link.source[0]
        elif link not in following.setdefault(last, [])[-1:]:
            following[last].append(link)
    by_source = sorted((link for link in links if link.source), key=lambda link: link.source[0])
    return following.get(None, []) + [each for link in by_source for each in (link, *following.get(link.source[0], ()))]
