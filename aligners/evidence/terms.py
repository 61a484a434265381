"""Sentences as bags of terms: words, stems, sound keys or marks, numbered in one vocabulary for both sides."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import regex
from scipy.sparse import csr_array

from aligners.bitext import Link
from aligners.search.documents import Documents
from aligners.text.languages import get_language
from aligners.text.sounds import fine_key, sound_key
from aligners.text.stems import stem
from aligners.text.words import words
from aligners.words.encoding import UNKNOWN, Encoded, Vocabulary

Key = Callable[[str, str], str]  # from a word and its language to its term, or to "" if it has none
Entries = Sequence[tuple[str, str]]

_MARK = regex.compile(r"\d+(?:[.,]\d+)*|[?!:(%]")
LONGEST_LESSON = 150  # in words: a longer pair teaches little, at a cost that grows with its square


@dataclass(frozen=True)
class Terms:
    source: Encoded
    target: Encoded
    vocabulary: Vocabulary
    langs: tuple[str, str]
    key: Key = lambda word, lang: word

    @classmethod
    def of(cls, documents: Documents, split: Callable[[str], list[str]] = words) -> "Terms":
        vocabulary = Vocabulary()
        source, target = ([split(each.text) for each in side] for side in (documents.source, documents.target))
        return cls(vocabulary.encode(source), vocabulary.encode(target), vocabulary, documents.langs)

    def keyed(self, key: Key) -> "Terms":
        """With each word replaced by its key."""
        vocabulary, spelt, sides = Vocabulary(), self.vocabulary.words, []
        for side, lang in zip((self.source, self.target), self.langs, strict=True):
            used = np.unique(side.ids)
            keys = [key(spelt[number], lang) for number in used.tolist()]
            numbers = np.full(len(spelt), UNKNOWN, np.int32)
            numbers[used[np.array([bool(each) for each in keys], bool)]] = vocabulary.number(list(filter(None, keys)))
            sides.append(Encoded(numbers[side.ids], side.starts).known())
        return Terms(sides[0], sides[1], vocabulary, self.langs, key)

    @property
    def size(self) -> int:
        return max(len(self.vocabulary), 1)

    @cached_property
    def flipped(self) -> "Terms":
        return Terms(self.target, self.source, self.vocabulary, (self.langs[1], self.langs[0]), self.key)

    @cached_property
    def bag(self) -> csr_array:
        """How often each term is in each source sentence."""
        return self.bag_of(self.source)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each term is in the source."""
        return np.bincount(self.source.ids, minlength=self.size).astype(np.float32)

    def bag_of(self, sentences: Encoded) -> csr_array:
        ones = np.ones(len(sentences.ids), np.float32)
        return csr_array((ones, (sentences.owners, sentences.ids)), shape=(len(sentences.lengths), self.size))

    def linked(self, links: Iterable[Link]) -> tuple[Encoded, Encoded]:
        """The two sides of each two-sided link, to learn from."""
        ends = [(one[0], one[-1], other[0], other[-1]) for one, other, *_ in links if one and other]
        first, last, left, right = np.array(ends, np.int64).reshape(-1, 4).T
        kept = self.source.starts[last + 1] - self.source.starts[first] <= LONGEST_LESSON
        kept &= self.target.starts[right + 1] - self.target.starts[left] <= LONGEST_LESSON
        return self.source.take(first[kept], last[kept]), self.target.take(left[kept], right[kept])

    def entries(self, entries: Entries) -> tuple[Encoded, Encoded]:
        """Both sides of the dictionary entries whose terms are all in the texts."""
        known = self.vocabulary.ids
        sides: tuple[list[list[str]], list[list[str]]] = [], []
        for source, target in entries:
            one = [self.key(word, self.langs[0]) for word in words(source)]
            if one and all(term in known for term in one):
                other = [self.key(word, self.langs[1]) for word in words(target)]
                if other and all(term in known for term in other):
                    sides[0].append(one)
                    sides[1].append(other)
        return self.vocabulary.encode(sides[0], grow=False), self.vocabulary.encode(sides[1], grow=False)


def stemmed(terms: Terms, stems: bool = True) -> Terms:
    return terms.keyed(stem) if stems else terms


def sounded(terms: Terms, letters: int) -> Terms:
    """How the longer words begin to sound. Numbers are left to `marks`."""
    scripts = {get_language(lang).script for lang in terms.langs if lang}
    close = scripts <= {"Telugu", "Kannada"} or len(scripts) == 1
    letters += close

    def key(word: str, lang: str) -> str:
        sound = _sound(word, close)[:letters]
        return sound if len(sound) >= letters - 1 and not sound[0].isdigit() else ""

    return terms.keyed(key)


@lru_cache(maxsize=200_000)
def _sound(word: str, finely: bool) -> str:
    return fine_key(word) if finely else sound_key(word)


def marks(text: str) -> list[str]:
    """Numbers, in any script's digits, and the punctuation that translators tend to keep."""
    return [sound_key(mark) if mark[0].isdigit() else mark for mark in _MARK.findall(text)]
