"""From candidates with probabilities to links that do not overlap. They may cross."""

from bisect import bisect_right

import numpy as np

from aligners.bitext import Bead, Link
from aligners.evidence.corpus import Corpus
from aligners.search.spans import Spans


def choose(corpus: Corpus, spans: Spans, probabilities: np.ndarray, threshold: float) -> list[int]:
    """The likeliest first. A doubtful link is still taken if its sentences surely belong with something."""
    sizes = [side.size for side in corpus.sides]
    linked = sum(spans.total(n, spans.mass(n, probabilities, sizes[n]).clip(max=1)) for n in (0, 1))
    needed = threshold * (1.5 - linked / spans.size.sum(axis=0)).clip(1 if threshold > 0.5 else 0, 1)
    if not corpus.is_excerpt:  # two sentences that are given as a text and its translation
        is_single = np.logical_and(*(np.diff(side.bounds) == 1 for side in corpus.sides))
        needed[is_single[corpus.sides[0].document[spans.first[0]]]] *= 0.02
    # A person has said of these sentences that they do have a counterpart.
    refused = corpus.sentences_in(bead for bead in corpus.rejected if not all(bead))
    claims = probabilities + (spans.total(0, refused[0]) | spans.total(1, refused[1]))
    order = np.flatnonzero(claims > needed)
    order = order[np.argsort(-claims[order], kind="stable")]
    source, target, chosen = bytearray(sizes[0]), bytearray(sizes[1]), []
    for number, (i, j, a, b) in zip(order.tolist(), np.vstack(spans.take(order)).T.tolist(), strict=True):
        if not any(source[i : i + a]) and not any(target[j : j + b]):
            source[i : i + a], target[j : j + b] = b"\1" * a, b"\1" * b
            chosen.append(number)
    return chosen


def complete(corpus: Corpus, spans: Spans, probabilities: np.ndarray, chosen: list[int]) -> list[Link]:
    """The chosen links, the fixed ones, and one for each sentence that is left."""
    links = [
        Link(*bead, sure)
        for bead, sure in zip(spans.take(np.array(chosen, int)).beads(), probabilities[chosen].tolist(), strict=True)
    ]
    links += [Link(*bead, 1.0) for bead in corpus.fixed]
    taken = corpus.sentences_in(link.bead for link in links)
    for n, side in enumerate(corpus.sides):
        alone = (1 - spans.mass(n, probabilities, side.size)).clip(0.01, 0.99).tolist()
        for number in np.flatnonzero(~taken[n]).tolist():
            links.append(Link((), (number,), alone[number]) if n else Link((number,), (), alone[number]))
    return links


def by_document(corpus: Corpus, links: list[Link]) -> list[list[Link]]:
    """In each document's own numbers and in the order of its source. A link without a source comes after the link
    that holds the target sentence before it."""
    tops, lefts = (side.bounds.tolist() for side in corpus.sides)
    documents: list[list[Link]] = [[] for _ in tops[1:]]
    for link in links:
        number = (bisect_right(tops, link.source[0]) if link.source else bisect_right(lefts, link.target[0])) - 1
        documents[number].append(_renumbered(link, tops[number], lefts[number]))
    return [_in_reading_order(document) for document in documents]


def _renumbered(link: Link, top: int, left: int) -> Link:
    if not top and not left:
        return link
    bead: Bead = tuple(i - top for i in link.source), tuple(j - left for j in link.target)
    return Link(*bead, link.confidence, link.reasons, tuple(_renumbered(each, top, left) for each in link.alternatives))


def _in_reading_order(links: list[Link]) -> list[Link]:
    rows = {j: link.source[0] for link in links if link.source for j in link.target}
    for j in sorted(j for link in links if not link.source for j in link.target):
        rows[j] = rows.get(j - 1, -1)
    return sorted(
        links, key=lambda link: (link.source[0], -1) if link.source else (rows[link.target[0]], link.target[0])
    )
