"""The concordance's index: a packed record for each word of each link, with the words that translate it there.

Words are stored as 32-bit codes, and a rendering as the sum of its words' codes, so counting is all arithmetic.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from aligners.ragged import owners
from aligners.text.stems import stem
from aligners.text.words import match_key
from aligners.words.grid import Pair, Side
from aligners.words.notation import Alignment
from alignui.corpora.models import Corpus

BUCKETS = 512  # a side
PLACE_BITS = 16  # `at` is the link's number in its segment, and then the word's place in the link
USE = np.dtype([(name, "<u4") for name in ("form", "stem", "forms_given", "stems_given")])


def code_of(word: str) -> int:
    return zlib.crc32(word.encode())


def form_code(token: str) -> int:
    return code_of(match_key(token))


class Stemmer(NamedTuple):
    """The rules' stems, except that a word which someone has corrected goes with its dictionary form."""

    lang: str
    lemmas: Mapping[str, str]

    def stem(self, key: str) -> str:
        return stem(self.lemmas.get(key, key), self.lang) or key

    def code(self, token: str) -> int:
        return code_of(self.stem(match_key(token)))


Stemmers = Sequence[Stemmer]  # of the two sides


def stemmers_of(corpus: Corpus) -> Stemmers:
    rows = corpus.word_corrections.values_list("lang", "word", "lemma")
    return [Stemmer(lang, {word: lemma for each, word, lemma in rows if each == lang}) for lang in corpus.langs]


def bucket_of(side: int, stem_code: int) -> int:
    return side * BUCKETS + stem_code % BUCKETS


class Coded(NamedTuple):
    """One side of some links."""

    side: Side
    forms: np.ndarray  # codes, by token; 0 for punctuation
    stems: np.ndarray
    linked: np.ndarray  # by word link: its token on this side

    @classmethod
    def both(
        cls, pairs: Sequence[Pair], alignments: Sequence[Alignment], stemmers: Stemmers
    ) -> tuple["Coded", "Coded"]:
        links = [alignment.links for alignment in alignments]
        rows = owners([len(each) for each in links])
        places = np.array([place for each in links for link in each for place in link], np.int64).reshape(-1, 2)

        def coded(number: int) -> Coded:
            side = Side.of([pair[number] for pair in pairs], stemmers[number].stem)
            forms, stems = (np.array([*map(code_of, words)], np.uint32) for words in (side.words, side.stems))
            by_token = [(codes * side.is_word)[side.sentences.ids] for codes in (forms, stems[side.stem_of])]
            return cls(side, by_token[0], by_token[1], side.sentences.starts[rows] + places[:, number])

        return coded(0), coded(1)


class Postings(NamedTuple):
    """A bucket's occurrences, in order. Each distinct use of a word is stored once, which halves a common word's."""

    uses: np.ndarray  # of USE
    at: np.ndarray  # by occurrence
    use: np.ndarray

    @classmethod
    def of(cls, uses: np.ndarray, at: np.ndarray) -> "Postings":
        keys = uses["form"].astype(np.uint64) << 32 | uses["forms_given"]
        _, firsts, use = np.unique(keys, return_index=True, return_inverse=True)
        return cls(uses[firsts], at.astype("<u4"), use.astype(_numbering(len(firsts))))

    def pack(self) -> bytes:
        return b"".join(part.tobytes() for part in (np.array([len(self.uses), len(self.at)], "<u4"), *self))

    @classmethod
    def unpack(cls, data: bytes | memoryview) -> "Postings":
        use_count, count = np.frombuffer(data, "<u4", 2).tolist()
        start = 8 + use_count * USE.itemsize
        return cls(
            np.frombuffer(data, USE, use_count, 8),
            np.frombuffer(data, "<u4", count, start),
            np.frombuffer(data, _numbering(use_count), count, start + 4 * count),
        )


def _numbering(count: int) -> np.dtype:
    return np.min_scalar_type(count).newbyteorder("<")


def packed_buckets(sides: tuple[Coded, Coded]) -> Iterator[tuple[int, bytes]]:
    for number, (own, other) in enumerate((sides, sides[::-1])):
        links = own.side.sentences.owners
        places = np.arange(len(links)) - own.side.sentences.starts[links]
        uses = np.zeros(len(links), USE)
        uses["form"], uses["stem"] = own.forms, own.stems
        np.add.at(uses["forms_given"], own.linked, other.forms[other.linked])
        np.add.at(uses["stems_given"], own.linked, other.stems[other.linked])
        words = np.flatnonzero((own.forms != 0) & (places < 1 << PLACE_BITS))
        words = words[np.argsort((own.stems[words] % BUCKETS).astype(np.uint16), kind="stable")]
        bounds = np.searchsorted(own.stems[words] % BUCKETS, np.arange(1, BUCKETS))
        for bucket, held in enumerate(np.split(words, bounds)):
            if len(held):
                yield (
                    bucket_of(number, bucket),
                    Postings.of(uses[held], links[held] << PLACE_BITS | places[held]).pack(),
                )
