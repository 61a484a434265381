"""Each word against each sentence that its own may be linked with: by sound, by the lexicon and by meaning."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.evidence.corpus import Corpus
from aligners.evidence.lexicon import Lexicon
from aligners.evidence.weighed import WeighedSide
from aligners.ragged import offsets, owners, ranges
from aligners.search.spans import Pairs

# A cosine is raised above zero and read as an integer, and its last bits are made to say which word it is with.
_PLACE = np.int32(511)
_RAISED = np.float32(2)


class Space(NamedTuple):
    """One side's vectors, of length one."""

    words: Callable[[np.ndarray], np.ndarray]  # by their places in the text
    sentences: np.ndarray


class Comparisons:
    """One side's words, pair after pair, with the pairs in order of that side's sentences."""

    def __init__(self, corpus: Corpus, pairs: Pairs, side: int) -> None:
        self.own, self.other = corpus.sides[side], corpus.sides[1 - side]
        self.order = np.argsort(pairs.sentences[side], kind="stable")
        self.sentence, self.partner = pairs.sentences[side, self.order], pairs.sentences[1 - side, self.order]
        self.lengths = self.own.tokens.lengths[self.sentence]
        self.starts, self.pair = offsets(self.lengths), owners(self.lengths)
        self.tokens = ranges(self.own.tokens.starts[self.sentence], self.lengths)
        self.words = self.own.tokens.ids[self.tokens]
        self.entries = corpus.entries[side]

    def features(self) -> list[np.ndarray]:
        own, other, words = self.own, self.other, self.words
        partners, stems = self.partner[self.pair], own.token_stems[self.tokens]
        columns = [*own.word_traits.take(words, axis=1), own.repeats[self.tokens]]
        columns.append(np.log(other.tokens.lengths[self.partner].astype(np.float32))[self.pair])
        for keys, others in ((own.spelling.coarse, other.spelling.coarse), (own.spelling.fine, other.spelling.fine)):
            columns += keys.shared(words, others, partners)
        return columns + _translated(self.entries, stems, partners, own, other)


def comparisons(corpus: Corpus, pairs: Pairs) -> list[tuple[Comparisons, np.ndarray]]:
    """For each side, with a row of features for each word of each pair."""
    both = [Comparisons(corpus, pairs, side) for side in (0, 1)]
    columns = [each.features() for each in both]
    for spaces in _spaces(corpus):
        for own, more in zip(columns, _by_meaning(corpus, spaces, pairs, both), strict=True):
            own += more
    return [(each, np.array(own, dtype=np.float32).T) for each, own in zip(both, columns, strict=True)]


def _spaces(corpus: Corpus) -> Iterator[list[Space]]:
    if corpus.has_vectors:
        yield [Space(side.vectors_at, side.vectors) for side in corpus.sides]
    if corpus.in_context:
        yield [Space(side.words, side.sums) for side in corpus.in_context]


def _by_meaning(corpus: Corpus, spaces: list[Space], pairs: Pairs, both: list[Comparisons]) -> list[list[np.ndarray]]:
    """A match counts for more if it is mutual, and if the word's neighbours find theirs close by."""
    found, wholes, starts = _closest(corpus, spaces, pairs)
    cosines, places, pair_starts = [], [], []
    for side, each in enumerate(both):
        entries = ranges(starts[side][each.order], each.lengths)
        cosines.append((found[side][entries] & ~_PLACE).view(np.float32) - _RAISED)
        places.append(found[side][entries] & _PLACE)
        wholes[side] = wholes[side][entries]
        pair_starts.append(each.starts[np.argsort(each.order)])
    features = []
    for side, each in enumerate(both):
        cosine, place, other = cosines[side], places[side], both[1 - side]
        position = np.arange(len(place)) - each.starts[each.pair]
        match = pair_starts[1 - side][each.order][each.pair] + place
        columns = [cosine, wholes[side], cosines[1 - side][match] - cosine, places[1 - side][match] == position]
        columns.append(each.other.word_traits[0][other.words[match]])
        steps, inside = np.abs(np.diff(place)), position[1:] > 0
        near = inside & (steps <= 2)
        for joined in (inside, near):
            columns.append(np.append(0, cosine[:-1] * joined) + np.append(cosine[1:] * joined, 0))
        features.append(columns)
    return features


def _closest(
    corpus: Corpus, spaces: list[Space], pairs: Pairs
) -> tuple[list[np.ndarray], list[np.ndarray], list[np.ndarray]]:
    """For each side's words, pair after pair: the closest word of the other sentence, and the cosine with all of
    that sentence. Last, where each pair's words start."""
    source, target = corpus.sides
    rows, columns = pairs.sentences
    target_lengths = target.tokens.lengths[columns]
    target_tokens, target_starts = ranges(target.tokens.starts[columns], target_lengths), offsets(target_lengths)
    source_starts = offsets(source.tokens.lengths[rows])
    target_places = ranges(np.zeros_like(columns), target_lengths).astype(np.int32)
    source_places = np.arange(_PLACE, dtype=np.int32)[:, None]
    found = [np.empty(starts[-1], np.int32) for starts in (source_starts, target_starts)]
    wholes = [np.empty(len(each), np.float32) for each in found]
    cuts = np.concatenate([[0], np.flatnonzero(np.diff(rows)) + 1, [len(rows)]])
    bounds = np.stack([cuts, source_starts[cuts], target_starts[cuts]], axis=1).tolist()
    for (begin, top, left), (end, bottom, right) in pairwise(bounds):
        row = rows[begin]
        own = spaces[0].words(np.arange(source.tokens.starts[row], source.tokens.starts[row + 1]))
        others = spaces[1].words(target_tokens[left:right])
        cosines = (own @ others.T + _RAISED).view(np.int32) & ~_PLACE
        by_sentence = np.maximum.reduceat(cosines | target_places[left:right], target_starts[begin:end] - left, axis=1)
        found[0][top:bottom] = by_sentence.T.ravel()
        found[1][left:right] = np.maximum.reduce(cosines | source_places[: len(own)])
        wholes[0][top:bottom] = (spaces[1].sentences.take(columns[begin:end], 0) @ own.T).ravel()
        wholes[1][left:right] = others @ spaces[0].sentences[row]
    return found, wholes, [source_starts, target_starts]


def _translated(
    entries: Lexicon, stems: np.ndarray, partners: np.ndarray, own: WeighedSide, other: WeighedSide
) -> list[np.ndarray]:
    """The strength, support and rarity of the best translation that is there, and the strength of the best of all."""
    counts = np.bincount(entries.source, minlength=len(own.stem_keys))
    first, count = offsets(counts)[stems], counts[stems]
    found = np.full(len(stems), -1)
    waiting = np.flatnonzero(count)
    for rank in range(count.max(initial=0)):
        entry = first[waiting] + rank
        there = other.has_stem(partners[waiting], entries.target[entry])
        found[waiting[there]] = entry[there]
        waiting = waiting[~there & (count[waiting] > rank + 1)]
    of_entries = [np.sqrt(entries.strength), np.log1p(entries.support.clip(max=30)), other.rarity[entries.target]]
    traits = np.pad(of_entries, ((0, 0), (0, 1)))
    return [*traits.take(found, axis=1), traits[0, np.where(count > 0, first, -1)]]
