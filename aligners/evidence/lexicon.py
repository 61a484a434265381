"""Which stems translate which: learnt from the corpus's own sure links, from accepted links and from a dictionary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from aligners.evidence.side import sentence_words, stems
from aligners.ragged import find, offsets, owners, ranges
from aligners.words.encoding import Encoded, distinct
from aligners.words.model1 import train_model1

TRANSLATIONS = 4  # kept for each stem
MAX_LINKS = 30_000
MAX_STEMS = 80  # of a link that is learnt from
DICTIONARY_WEIGHT = 3

Bags = tuple[Encoded, Encoded]  # the stems on both sides of some links


class Lexicon(NamedTuple):
    source: np.ndarray
    target: np.ndarray
    strength: np.ndarray  # from 0 to 1
    support: np.ndarray  # how many links say so

    def reversed(self) -> "Lexicon":
        return self._replace(source=self.target, target=self.source)

    def take(self, entries: np.ndarray) -> "Lexicon":
        return Lexicon(*(column[entries] for column in self))

    def likeliest(self) -> np.ndarray:
        """The entries that give each source stem's few strongest translations, stem by stem."""
        order = np.lexsort((-self.strength, self.source))
        source = self.source[order]
        return order[np.arange(len(order)) - np.searchsorted(source, source) < TRANSLATIONS]

    def between(self, source: np.ndarray, target: np.ndarray) -> "Lexicon":
        """For two sorted lists of stems, with places in them instead of the stems."""
        placed = self._replace(source=find(source, self.source), target=find(target, self.target))
        return placed.take(np.flatnonzero((placed.source >= 0) & (placed.target >= 0)))


EMPTY = Lexicon(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32), np.zeros(0, np.float32))


class Teaching(NamedTuple):
    """What is known of the words from elsewhere than the text to be aligned."""

    links: Bags
    dictionary: Bags
    refused: Bags

    @property
    def has_words(self) -> bool:
        return bool(len(self.links[0].ids) or len(self.dictionary[0].ids))


def entry_bags(entries: Sequence[tuple[str, str]]) -> Bags:
    source, target = ([sentence_words(entry[side]) for entry in entries] for side in (0, 1))
    return _bags(source), _bags(target)


def _bags(phrases: list[list[str]]) -> Encoded:
    return Encoded.from_lengths(stems(word for phrase in phrases for word in phrase), [len(each) for each in phrases])


def learn_lexicon(own: Bags, teaching: Teaching) -> Lexicon:
    """`own` are links of the very text to be aligned. One of them is discounted from every entry, so that no link
    vouches for itself."""
    groups = (own, teaching.links, teaching.dictionary)
    origin = owners([len(source.lengths) for source, _ in groups])
    source, target = (_joined([group[side] for group in groups]) for side in (0, 1))
    # A repeated link says nothing new, and one that is taught as well as found is still this text's own.
    _, links = np.unique(_fingerprints(source) * 31 + _fingerprints(target), return_index=True)
    links = np.sort(links[np.maximum(source.lengths, target.lengths)[links] <= MAX_STEMS])
    own_links = links[origin[links] == 0]
    links = np.concatenate([own_links[:: len(own_links) // MAX_LINKS + 1], links[origin[links] > 0]])
    if not len(links):
        return EMPTY
    origin = origin[links]
    (source_stems, source), (target_stems, target) = (_numbered(side.take(links)) for side in (source, target))
    weights = np.where(origin == 2, DICTIONARY_WEIGHT, 1).astype(np.float32)
    forward, backward = (
        train_model1(first, second, weights=weights, iterations=4, smoothing=1.0, min_probability=0.004)
        for first, second in ((source, target), (target, source))
    )
    strength = np.sqrt(forward.probability * backward.lookup(forward.target, forward.source))
    found = Lexicon(forward.source, forward.target, strength, strength).take(np.flatnonzero(strength > 0.02))
    if not len(found.source):
        return EMPTY

    # One product counts both kinds of link: those of this text in its fraction.
    marked = _presence(source, np.where(origin == 0, 1 + 0.5**20, weights.astype(float)))
    counts = (marked.T.tocsr() @ _presence(target, np.ones(len(links)))).tocsc().tocsr()[found.source, found.target]
    support = (np.floor(counts) - (counts % 1 > 0)).astype(np.float32)
    strength = found.strength * support / (support + 0.5)
    lexicon = Lexicon(source_stems[found.source], target_stems[found.target], strength, support)
    is_refused = np.isin(lexicon.source << 31 | lexicon.target, _every_pair(*teaching.refused))
    lexicon = lexicon.take(np.flatnonzero((support > 0) & ~is_refused))
    return lexicon.take(np.union1d(lexicon.likeliest(), lexicon.reversed().likeliest()))


def _joined(parts: list[Encoded]) -> Encoded:
    ids = np.concatenate([part.ids for part in parts]).astype(np.int64)
    return Encoded(ids, offsets(np.concatenate([part.lengths for part in parts])))


def _fingerprints(bags: Encoded) -> np.ndarray:
    return np.diff(offsets(bags.ids * bags.ids)[bags.starts])


def _numbered(bags: Encoded) -> tuple[np.ndarray, Encoded]:
    """The distinct stems, and each link's set of them."""
    keys, ids = distinct(bags.ids)
    members, _ = distinct(bags.owners * len(keys) + ids)
    return keys, Encoded.from_lengths(members % len(keys), np.bincount(members // len(keys)))


def _presence(bags: Encoded, weights: np.ndarray) -> csr_array:
    return csr_array((np.repeat(weights, bags.lengths), bags.ids, bags.starts))


def _every_pair(source: Encoded, target: Encoded) -> np.ndarray:
    widths = target.lengths[source.owners]
    return np.repeat(source.ids, widths) << 31 | target.ids[ranges(target.starts[source.owners], widths)]
