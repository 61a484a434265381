"""One language's sentences, of all the documents together, as the arrays that evidence is drawn from."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np

from aligners.bitext import Sentence
from aligners.ragged import offsets, owners
from aligners.text.words import word_spans, words
from aligners.words.encoding import Encoded, Vocabulary

MAX_WORDS = 300  # of one sentence that are compared: the work grows with the square
STEM_LETTERS = 4

_LINE_NUMBER = re.compile(r"\s*[(\[]?(\d{1,7}(?:[.:]\d{1,4}){0,3})[.:)\]|]?\s+(?=\S)")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d\d)")
_TREEBANK_BRACKETS = re.compile(r"-([LR])[RSC]B-")
_INNER_STOP = re.compile(r"[.?!।。](?:(?<=[^\s.]{3}.)|(?<=[^\s.]{3} .))[\"'”’)]* +\S")
MARKS = ("?؟？", "!！", '"“”«»„', "([（", ":", ";", ",،，、", "—–")
ENDINGS = (".।॥。…۔", "?؟？", "!！", ":", ",;—–-")
UNFINISHED = ENDINGS.index(":")  # this ending and the later ones do not close a sentence


class Side:
    def __init__(self, documents: Sequence[Sequence[Sentence]]) -> None:
        sizes = [len(document) for document in documents]
        self.bounds, self.document = offsets(sizes), owners(sizes)
        self.size = len(self.document)
        texts = [text for document in documents for text in _without_line_numbers(document)]
        self.texts = [_TREEBANK_BRACKETS.sub(lambda match: "()"[match[1] == "R"], text) for text in texts]
        vocabulary = Vocabulary()
        self.tokens = vocabulary.encode([sentence_words(text) for text in self.texts])
        self.words = vocabulary.words
        self.stems = stems(self.words)
        self.lengths = np.array([len(text) - text.count(" ") + 1 for text in self.texts], dtype=np.float32)
        self.marks = _count_marks(self.texts)
        self.endings = np.array([_ending(text) for text in self.texts], dtype=np.int64)
        self.quoting = np.array([_quoting(text) for text in self.texts], dtype=np.float32)
        self.stops = np.array([len(_INNER_STOP.findall(text)) for text in self.texts], dtype=np.float32)
        self.sentences = [sentence for document in documents for sentence in document]
        self.headings = np.array([sentence.kind == "heading" for sentence in self.sentences], dtype=bool)
        self.opens = np.array([opens for document in documents for opens in _opens(document)], dtype=np.float32)

    def stem_bags_of(self, first: np.ndarray, count: np.ndarray) -> Encoded:
        """The stems of each run of sentences."""
        runs = self.tokens.take(first, first + count - 1)
        return Encoded(self.stems[runs.ids], runs.starts)


def sentence_words(text: str) -> list[str]:
    """Never none, so that a line of stars can match another."""
    return words(_THOUSANDS.sub("", text))[:MAX_WORDS] or ["".join(text.split())[:1] or "-"]


def sentence_word_spans(text: str) -> list[tuple[int, int]]:
    """Where each of the `sentence_words` stands."""
    count = len(sentence_words(text))
    return (word_spans(_THOUSANDS.sub("0", text)) + [(0, len(text))] * count)[:count]


def stems(keys: Iterable[str]) -> np.ndarray:
    """A word's beginning stands for all its forms. As a hash, it means the same in every corpus."""
    return np.fromiter((crc32(key[:STEM_LETTERS].encode(errors="replace")) >> 1 for key in keys), dtype=np.int64)


def _without_line_numbers(document: Sequence[Sentence]) -> list[str]:
    """The numbers of two editions may drift apart, and then mislead."""
    matches = [_LINE_NUMBER.match(sentence.text) for sentence in document]
    numbers = [[int(part) for part in re.split("[.:]", match[1])] for match in matches if match]
    rising = sum(first < second for first, second in pairwise(numbers))
    if rising < max(0.3 * len(document), 0.6 * len(numbers) - 1, 1):
        return [sentence.text for sentence in document]
    return [
        sentence.text[match.end() :] if match else sentence.text
        for sentence, match in zip(document, matches, strict=True)
    ]


def _count_marks(texts: list[str]) -> np.ndarray:
    points = np.frombuffer("".join(texts).encode("utf-32-le", errors="replace"), dtype=np.uint32)
    kinds = np.zeros(0x10000, dtype=np.uint8)
    for kind, marks in enumerate(MARKS, 1):
        kinds[[ord(mark) for mark in marks]] = kind
    kinds = kinds.take(points, mode="clip")
    places = np.flatnonzero(kinds)
    sentences = np.searchsorted(offsets([len(text) for text in texts]), places, side="right") - 1
    counts = np.bincount(sentences * len(MARKS) + kinds[places] - 1, minlength=len(texts) * len(MARKS))
    return counts.reshape(len(texts), len(MARKS)).astype(np.float32)


_ENDING = {mark: kind for kind, marks in enumerate(ENDINGS) for mark in marks}


def _ending(text: str) -> int:
    return _ENDING.get(text.rstrip(" \"'”’»)]")[-1:], len(ENDINGS))


def _quoting(text: str) -> int:
    """Above zero if it leaves a quotation open, and below if it closes one."""
    straight = text.count('"') % 2 and (-1 if text.rfind('"') >= len(text) - 2 or '" ' in text[1:] else 1)
    return straight + text.count("“") + text.count("«") - text.count("”") - text.count("»")


def _opens(document: Sequence[Sentence]) -> list[int]:
    """1 where a paragraph opens and -1 where none does; 0 throughout if paragraphs tell nothing."""
    opens = [first.paragraph != second.paragraph for first, second in pairwise(document)]
    return [1] + [2 * each - 1 for each in opens] if any(opens) and not all(opens) else [0] * len(document)
