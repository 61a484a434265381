"""What the links believed so far say of the translator: faithful, loose or merely comparable, and in what ways.

Each habit is measured in the corpus itself, so the user sets nothing.
"""

from collections.abc import Callable

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.side import UNFINISHED
from aligners.evidence.weighed import WeighedSide
from aligners.learning.network import squash
from aligners.search.spans import Spans

LOCAL = 8  # sentences on either hand
LONG_GAP = 8  # a longer one counts as this long
CLASSES = 2048
USUAL = np.array([0.1, 0.1, 0.01, 0.02, 1, 0.8, 0.05, 0.8, 0.05])  # of the rates below, where little is known
PRIOR_LINKS, MANY_LINKS = 5, 300


def presence(corpus: Corpus, n: int, linked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each document: how many sentences are linked, and how many are not in a long stretch that the other side
    lacks. A missing chapter does not make the rest a loose translation."""
    side, before = corpus.sides[n], np.cumsum(linked > 0.5)
    top, bottom = corpus.extents[side.document, n].T
    anchors = np.concatenate([[-1], np.flatnonzero(linked > 0.5), [side.size]])
    gap = np.minimum(anchors[before + 1], bottom) - np.maximum(anchors[before] + 1, top)
    is_near = (top <= np.arange(side.size)) & (np.arange(side.size) < bottom)
    weights = np.where(linked > 0.5, 1, np.minimum(LONG_GAP / np.maximum(gap, 1), 1) * is_near)
    return np.bincount(side.document, linked * weights, len(side.bounds) - 1), np.bincount(
        side.document, weights, len(side.bounds) - 1
    )


class Habits:
    def __init__(self, corpus: Corpus, spans: Spans, beliefs: np.ndarray, name: str) -> None:
        """`name` keeps each round's findings apart in the corpus's statistics."""
        self.corpus, self.spans, self.beliefs, self.name = corpus, spans, beliefs, name
        self.document = corpus.sides[0].document[spans.first[0]]
        masses = [spans.mass(n, beliefs, side.size) for n, side in enumerate(corpus.sides)]
        self.linked = [np.minimum(mass + fixed, 1) for mass, fixed in zip(masses, corpus.linked, strict=True)]

    def columns(self, fidelity: np.ndarray, scores: np.ndarray, posteriors: np.ndarray) -> list[np.ndarray]:
        columns = self._rates(squash(scores), posteriors)
        for n, side in enumerate(self.corpus.sides):
            columns += self._passage(n) + self._by_class(n, side)
        return columns + self._usual_link([*fidelity, 1 - self.beliefs]) + self._splitting()

    def _remembered(self, what: str, find: Callable[[], np.ndarray]) -> np.ndarray:
        """An excerpt goes by what was found in its whole corpus."""
        learnt, key = self.corpus.learnt, f"{self.name}.{what}"
        if key not in learnt:
            learnt[key] = find().astype(np.float32)
        return learnt[key]

    def _rates(self, scores: np.ndarray, posteriors: np.ndarray) -> list[np.ndarray]:
        """In the document and in the corpus: merges, moves, the usual score, linked sentences and gaps."""
        size, document, documents = self.spans.size, self.document, len(self.corpus.sides[0].bounds) - 1
        traits = [size[0] > 1, size[1] > 1, size.min(axis=0) > 1, posteriors < 0.1, scores]
        counts = [np.bincount(document, self.beliefs * trait, documents) for trait in traits]
        totals = [np.bincount(document, self.beliefs, documents)] * len(traits)
        for n, (side, linked) in enumerate(zip(self.corpus.sides, self.linked, strict=True)):
            gaps = np.maximum(-np.diff(linked, prepend=1), 0)
            linked_count, present_count = presence(self.corpus, n, linked)
            counts += [linked_count, np.bincount(side.document, gaps, documents)]
            totals += [present_count, linked_count]
        overall = self._remembered(
            "rates", lambda: (np.sum(counts, axis=1) + PRIOR_LINKS * USUAL) / (np.sum(totals, axis=1) + PRIOR_LINKS)
        )
        rates = (np.array(counts) + PRIOR_LINKS * overall[:, None]) / (np.array(totals) + PRIOR_LINKS)
        everywhere = np.broadcast_to(np.sqrt(np.abs(overall))[:, None], (len(overall), len(document)))
        return [*np.sqrt(np.abs(rates))[:, document], *everywhere, scores - rates[4, document]]

    def _usual_link(self, traits: list[np.ndarray]) -> list[np.ndarray]:
        """How faithful the document's links are and how doubtful, and how many in the corpus say so."""
        document, documents = self.document, len(self.corpus.sides[0].bounds) - 1
        sums = np.array([np.bincount(document, self.beliefs * trait, documents) for trait in traits])
        links = np.bincount(document, self.beliefs, documents)
        overall = self._remembered("link", lambda: np.append(sums.sum(axis=1) / (links.sum() + 0.1), links.sum()))
        usual = (sums + 2 * PRIOR_LINKS * overall[:-1, None]) / (links + 2 * PRIOR_LINKS)
        return [*usual[:, document], np.broadcast_to(np.log1p(min(overall[-1], MANY_LINKS)), len(document))]

    def _splitting(self) -> list[np.ndarray]:
        """How often a line ends in mid-sentence or holds several, as verses and subtitles do."""

        def shares() -> np.ndarray:
            odd = [each for side in self.corpus.sides for each in (side.endings >= UNFINISHED, side.stops > 0)]
            return np.sqrt([(each.sum() + 0.3) / (len(each) + 10) for each in odd])

        return [np.broadcast_to(share, self.spans.number) for share in self._remembered("splitting", shares)]

    def _passage(self, n: int) -> list[np.ndarray]:
        """Whether the sentences before it and after it are linked."""
        linked, first, end = self.linked[n], self.spans.first[n], self.spans.end[n]
        top, bottom = self.corpus.extents[self.document, n].T
        top, bottom = np.minimum(top, first), np.maximum(bottom, end)
        low, high = np.maximum(first - LOCAL, top), np.minimum(end + LOCAL, bottom)
        running = np.append(0, np.cumsum(linked))
        return [
            (running[first] - running[low] + 0.7) / (first - low + 1),
            (running[high] - running[end] + 0.7) / (high - end + 1),
            np.where(first > low, linked[first - 1], 1),
            np.where(end < high, linked.take(end, mode="clip"), 1),
            np.log(np.minimum(bottom - top, 200)),
        ]

    def _by_class(self, n: int, side: WeighedSide) -> list[np.ndarray]:
        """How often sentences like its own go on from the one before in the same link, or have no counterpart."""
        spans = self.spans
        later = Spans(spans.first + 1, spans.size - 1)
        link, sentence = later.members(n)
        goes_on = np.minimum(np.bincount(sentence, self.beliefs[link], side.size), self.linked[n])
        lengths = np.searchsorted(
            [0.4, 0.7, 1.3], side.lengths / self._remembered(f"length.{n}", lambda: side.lengths.mean(keepdims=True))
        )
        has_stops, before = side.stops > 0, np.arange(side.size) - 1
        classes = {
            "opening": side.stems[side.tokens.ids[side.tokens.starts[:-1]]],
            "closing": side.stems[side.tokens.ids[side.tokens.starts[1:] - 1]][before],
            "marks": (side.endings * 2 + (side.quoting > 0))[before] * 2 + (has_stops | has_stops[before]),
            "lengths": lengths[before] * 4 + lengths,
        }
        columns = []
        for what, keys in classes.items():
            odds = np.append(self._odds(f"{what}.{n}", keys, goes_on, self.linked[n]), 0)
            columns += [np.bincount(link, odds[sentence], spans.number), odds[spans.first[n]], odds[spans.end[n]]]
        alone = self._odds(f"alone.{n}", lengths * 2 + has_stops, 1 - self.linked[n], np.ones(side.size))
        return [*columns, np.maximum(alone[spans.first[n]], alone[spans.end[n] - 1])]

    def _odds(self, what: str, keys: np.ndarray, events: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """The log of how much more often than usual it happens in each sentence's class, that sentence left out."""
        keys = keys % CLASSES
        counts, totals = self._remembered(
            what, lambda: np.array([np.bincount(keys, each, CLASSES) for each in (events, chances)])
        )
        usual = (counts.sum() + 1) / (totals.sum() + 10)
        return np.log(
            ((counts[keys] - events).clip(min=0) + 1.5) / ((totals[keys] - chances).clip(min=0) * usual + 1.5)
        )
