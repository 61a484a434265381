"""Word by word: how well each sentence is accounted for by the sentences that it may be linked with.

This is what tells a merge from an omission. Each word is judged against each nearby sentence of the other side,
and against a run of sentences it keeps its best verdict.
"""

from itertools import pairwise

import numpy as np

from aligners.evidence.corpus import Corpus, Language
from aligners.evidence.lexicon import Lexicon
from aligners.learning.network import Network
from aligners.ragged import find, offsets, owners, ranges
from aligners.search.spans import LONGEST, Spans
from aligners.words.encoding import distinct


class Pairs:
    """Every source sentence and target sentence that some candidate joins, in order of source."""

    def __init__(self, spans: Spans) -> None:
        cells = spans.size[0] * spans.size[1]
        self.link = owners(cells)
        self.steps = np.stack(np.divmod(ranges(np.zeros_like(cells), cells), spans.size[1, self.link]))
        joined = spans.first[:, self.link] + self.steps
        self.keys, self.of_cell = distinct(joined[0] << 24 | joined[1])
        self.sentences = np.stack([self.keys >> 24, self.keys & (1 << 24) - 1])


class Comparisons:
    """Each word of one side's sentences against each sentence that it is paired with, pair after pair."""

    def __init__(self, corpus: Corpus, pairs: Pairs, side: int) -> None:
        self.own, self.other = corpus.sides[side], corpus.sides[1 - side]
        self.order = np.argsort(pairs.sentences[side], kind="stable")
        self.sentence, self.partner = pairs.sentences[side, self.order], pairs.sentences[1 - side, self.order]
        self.lengths = self.own.tokens.lengths[self.sentence]
        self.starts, self.pair = offsets(self.lengths), owners(self.lengths)
        self.tokens = ranges(self.own.tokens.starts[self.sentence], self.lengths)
        self.entries = corpus.entries.reversed() if side else corpus.entries

    def features(self, closeness: np.ndarray | None) -> np.ndarray:
        own, other = self.own, self.other
        words, partners, stems = own.tokens.ids[self.tokens], self.partner[self.pair], own.token_stems[self.tokens]
        columns = [own.rarity[stems], np.log(other.tokens.lengths)[partners], own.spelling.numbers[words]]
        columns += [own.repeats[self.tokens], np.log(own.stem_counts.clip(max=50))[stems], own.word_lengths[words]]
        for keys, others in ((own.spelling.coarse, other.spelling.coarse), (own.spelling.fine, other.spelling.fine)):
            shared, whole = keys.shared(words, others, partners)
            columns += [shared, shared / np.maximum(keys.lengths[words], 1), whole]
        columns += _translated(self.entries, stems, partners, own, other)
        if closeness is not None:
            closest = closeness[ranges(offsets(self.lengths[np.argsort(self.order)])[self.order], self.lengths)]
            columns += [closest[:, 0], closest[:, 1], np.log(own.word_weights + 0.01)[words]]
        return np.array(columns, dtype=np.float32).T


def comparisons(corpus: Corpus, pairs: Pairs) -> list[tuple[Comparisons, np.ndarray]]:
    closeness = _closeness(corpus, pairs) if corpus.has_vectors else (None, None)
    both = [Comparisons(corpus, pairs, side) for side in (0, 1)]
    return [(each, each.features(close)) for each, close in zip(both, closeness, strict=True)]


def _closeness(corpus: Corpus, pairs: Pairs) -> list[np.ndarray]:
    """For each word of each pair, its cosine with the closest word of the other sentence, and with all of that."""
    source, target = corpus.sides
    rows, columns = pairs.sentences
    target_words, target_starts = target.tokens.take(columns)
    source_starts = offsets(source.tokens.lengths[rows])
    results = [np.empty((starts[-1], 2), np.float32) for starts in (source_starts, target_starts)]
    for begin, end in pairwise([0, *(np.flatnonzero(np.diff(rows)) + 1).tolist(), len(rows)]):
        row, part = rows[begin], slice(target_starts[begin], target_starts[end])
        own = source.word_vectors.take(source.tokens.ids[source.tokens.starts[row] : source.tokens.starts[row + 1]], 0)
        others = target.word_vectors.take(target_words[part], 0)
        cosines = own @ others.T
        found = results[0][source_starts[begin] : source_starts[end]]
        found[:, 0] = np.maximum.reduceat(cosines, target_starts[begin:end] - part.start, axis=1).T.ravel()
        found[:, 1] = (target.vectors.take(columns[begin:end], 0) @ own.T).ravel()
        results[1][part, 0], results[1][part, 1] = cosines.max(axis=0), others @ source.vectors[row]
    return results


def _translated(
    entries: Lexicon, stems: np.ndarray, partners: np.ndarray, own: Language, other: Language
) -> list[np.ndarray]:
    """The strength and support of the best translation that is there, and the strength of the best that there is."""
    entries = entries.take(entries.likeliest())
    counts = np.bincount(entries.source, minlength=len(own.stem_keys))
    first, count = offsets(counts)[stems], counts[stems]
    found = np.full(len(stems), -1)
    for rank in range(count.max(initial=0)):
        open_ = np.flatnonzero((count > rank) & (found < 0))
        entry = first[open_] + rank
        there = find(other.stem_index, partners[open_] << 32 | entries.target[entry]) >= 0
        found[open_[there]] = entry[there]
    strength, support = np.append(np.sqrt(entries.strength), 0), np.append(np.log1p(entries.support.clip(max=30)), 0)
    rarity = np.append(other.rarity[entries.target], 0)
    return [strength[found], support[found], rarity[found], strength[np.where(count > 0, first, -1)]]


def coverage(corpus: Corpus, spans: Spans, pairs: Pairs, judge: Network) -> list[np.ndarray]:
    """Columns of features for the candidates, first of their source sides and then of their target sides."""
    columns = []
    for side, (compared, features) in enumerate(comparisons(corpus, pairs)):
        columns += _of_links(spans, side, compared, _of_sentences(compared, judge(features)))
    return columns


def _of_sentences(compared: Comparisons, verdicts: np.ndarray) -> np.ndarray:
    """[measure, n - 1, pair]: the pair's own sentence against n sentences, from the pair's other sentence on."""
    own, pair, starts = compared.own, compared.pair, compared.starts[:-1]
    width = compared.lengths[pair]
    place = ((np.arange(len(pair)) - starts[pair] + 0.5) / width).astype(np.float32)
    head, tail = np.maximum(1 - 2 * place, 0), np.maximum(2 * place - 1, 0)
    numbers = own.spelling.numbers[own.tokens.ids[compared.tokens]]
    # In the next pair, the same word meets the next sentence; where it does not, no candidate asks.
    following = np.minimum(np.arange(len(pair)) + width, len(pair) - 1)
    measures = np.empty((7, LONGEST, len(starts)), np.float32)
    best = verdicts
    for extra in range(LONGEST):
        gain = np.maximum(best, 0)
        values = (best, gain, best * head, best * tail, numbers * np.minimum(best, 0), gain * (place - 0.5), best > 1)
        measures[:, extra] = [np.add.reduceat(value, starts, dtype=np.float32) for value in values]
        best = np.maximum(verdicts, best[following])
    return measures


def _of_links(spans: Spans, side: int, compared: Comparisons, measures: np.ndarray) -> list[np.ndarray]:
    link, sentence = spans.members(side)
    bounds = offsets(spans.size[side])
    first, last = bounds[:-1], bounds[1:] - 1
    pair = np.searchsorted(compared.sentence << 24 | compared.partner, sentence << 24 | spans.first[1 - side, link])
    extra, words = spans.size[1 - side, link] - 1, compared.lengths[pair].astype(np.float32)
    verdict, gain, head, tail, numbers, _, matched = measures[:, extra, pair]

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, first)

    def least(values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values, first)

    # What this side would lose if the other had not its first sentence, or its last.
    fewer, several = np.maximum(extra - 1, 0), extra > 0
    losses = [total((gain - measures[1, fewer, pair + shift]) * several) for shift in (several, 0)]
    # Where in this side those two find their words: the first should find them earlier.
    places = [measures[5, 0, at] / (measures[1, 0, at] + 1) for at in (pair, pair + extra)]
    best_alone = np.full(compared.own.size, -np.inf, np.float32)
    np.maximum.at(best_alone, compared.sentence, measures[0, 0])
    regret = verdict - best_alone[sentence]
    size, roots = total(words), np.sqrt(words)
    rate = verdict / (words + 2)
    return [
        *(squash(total(value)) for value in (verdict, gain, numbers, regret, matched)),
        *(total(value) / (size + 2) for value in (verdict, gain, matched)),
        *(squash(least(value)) for value in (verdict, gain, regret)),
        least(rate),
        rate[first],
        rate[last],
        head[first] / roots[first],
        tail[last] / roots[last],
        least(np.minimum(head, tail) / roots),
        *map(squash, (*losses, np.minimum(*losses))),
        total(places[1] - places[0]),
    ]


def squash(values: np.ndarray) -> np.ndarray:
    """Keeps a very long sentence from leading a network far from what it was trained on."""
    return np.arcsinh(values / 4)
