"""From candidates with probabilities to links that do not overlap. They may cross."""

import numpy as np

from aligners.bitext import Link
from aligners.evidence.corpus import Corpus
from aligners.search.documents import by_document
from aligners.search.picking import in_reading_order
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


def alignments(corpus: Corpus, links: list[Link]) -> list[list[Link]]:
    """One for each document, in its own numbers."""
    return [in_reading_order(each) for each in by_document(links, *(side.bounds.tolist() for side in corpus.sides))]
