"""The concordance's index: a packed record for each word of each link, with the words that translate it there.

Words are stored as 32-bit codes, and a rendering as the sum of its words' codes, so counting is all arithmetic.
"""

import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from aligners.ragged import owners
from aligners.text.stems import stem
from aligners.text.words import match_key
from aligners.words.grid import Pair, Side
from aligners.words.notation import Alignment

BUCKETS = 512  # a side
PLACE_BITS = 16  # `at` is the link's number in its segment, and then the word's place in the link
POSTING = np.dtype([(name, "<u4") for name in ("at", "form", "stem", "forms_given", "stems_given")])


def code_of(word: str) -> int:
    return zlib.crc32(word.encode())


def form_code(token: str) -> int:
    return code_of(match_key(token))


def stem_code(token: str, lang: str) -> int:
    key = match_key(token)
    return code_of(stem(key, lang) or key)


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
        cls, pairs: Sequence[Pair], alignments: Sequence[Alignment], langs: tuple[str, str]
    ) -> tuple["Coded", "Coded"]:
        links = [alignment.links for alignment in alignments]
        rows = owners([len(each) for each in links])
        places = np.array([place for each in links for link in each for place in link], np.int64).reshape(-1, 2)

        def coded(number: int) -> Coded:
            side = Side.of([pair[number] for pair in pairs], partial(stem, lang=langs[number]))
            forms, stems = (np.array([*map(code_of, words)], np.uint32) for words in (side.words, side.stems))
            by_token = [(codes * side.is_word)[side.sentences.ids] for codes in (forms, stems[side.stem_of])]
            return cls(side, by_token[0], by_token[1], side.sentences.starts[rows] + places[:, number])

        return coded(0), coded(1)


def packed_buckets(sides: tuple[Coded, Coded]) -> Iterator[tuple[int, bytes]]:
    for number, (own, other) in enumerate((sides, sides[::-1])):
        links = own.side.sentences.owners
        places = np.arange(len(links)) - own.side.sentences.starts[links]
        postings = np.zeros(len(links), POSTING)
        postings["at"], postings["form"], postings["stem"] = links << PLACE_BITS | places, own.forms, own.stems
        np.add.at(postings["forms_given"], own.linked, other.forms[other.linked])
        np.add.at(postings["stems_given"], own.linked, other.stems[other.linked])
        postings = postings[(own.forms != 0) & (places < 1 << PLACE_BITS)]
        postings = postings[np.argsort((postings["stem"] % BUCKETS).astype(np.uint16), kind="stable")]
        bounds = np.searchsorted(postings["stem"] % BUCKETS, np.arange(BUCKETS + 1)).tolist()
        for bucket, (begin, end) in enumerate(pairwise(bounds)):
            if end > begin:
                yield bucket_of(number, bucket), postings[begin:end].tobytes()
