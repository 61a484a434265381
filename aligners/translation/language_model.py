"""N-gram language models with interpolated, modified Kneser–Ney smoothing (Chen and Goodman 1998).

Every n-gram has a number, shorter ones first; 0 is the empty context. Its key is the number of its context times
the size of the vocabulary, plus its last word, so the keys ascend.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.errors import InputError
from aligners.ragged import find
from aligners.text.words import match_key
from aligners.words.encoding import Encoded, Vocabulary, distinct
from aligners.words.tokens import tokens

UNKNOWN, BEGIN, END = range(3)
MARKS = ("<unk>", "<s>", "</s>")
MOST_ORDER = 6
_TABLES = ("keys", "log_probability", "backoff", "shorter", "bounds")


@dataclass(frozen=True, eq=False)
class LanguageModel:
    vocabulary: Vocabulary
    keys: np.ndarray
    log_probability: np.ndarray  # to base 10, as in ARPA files
    backoff: np.ndarray
    shorter: np.ndarray  # the number of the n-gram without its first word
    bounds: np.ndarray  # the first number of each order, and then the end

    @classmethod
    def train(cls, sentences: Sequence[Sequence[str]], order: int = 3) -> "LanguageModel":
        if not 1 <= order <= MOST_ORDER:
            raise InputError(f"The order of a language model must be between 1 and {MOST_ORDER}, not {order}.")
        if not any(sentences):
            raise InputError("There is no text to train a language model on.")
        vocabulary = Vocabulary(MARKS)
        ids = _padded(vocabulary, sentences, grow=True).ids
        size = len(vocabulary)
        keys, shorter, counts = [np.arange(size)], [np.zeros(size, int)], [np.bincount(ids, minlength=size)]
        opens = [keys[0] == BEGIN]
        bounds, ending = [1, 1 + size], ids + 1  # the n-gram that ends at each place, or -1
        for _ in range(1, order):
            places = np.flatnonzero((ending[:-1] >= 0) & (ids[1:] != BEGIN)) + 1
            found, numbers = distinct(ending[places - 1].astype(np.int64) * size + ids[places])
            shorter.append(np.zeros(len(found), int))
            shorter[-1][numbers] = ending[places]
            keys.append(found)
            counts.append(np.bincount(numbers))
            opens.append(opens[-1][found // size - bounds[-2]])
            # Below the top order an n-gram counts once for each word that it follows, unless it opens a sentence.
            contexts = np.bincount(shorter[-1] - bounds[-2], minlength=len(keys[-2]))
            counts[-2] = np.where(opens[-2], counts[-2], contexts)
            ending = np.full(len(ids), -1)
            ending[places] = numbers + bounds[-1]
            bounds.append(bounds[-1] + len(found))
        counts[0][BEGIN] = 0

        probability, backoff = np.full(bounds[-1], 1 / (size - 1)), np.ones(bounds[-1])
        for level, count in enumerate(counts):
            context, discount = keys[level] // size, _discounts(count)[np.minimum(count, 3)]
            total, spared = np.bincount(context, count)[context], np.bincount(context, discount)[context]
            backoff[context] = spared / total
            estimate = (count - discount + spared * probability[shorter[level]]) / total
            probability[bounds[level] : bounds[level + 1]] = estimate
        probability[1 + BEGIN] = 1e-99
        logs = (np.log10(values).astype(np.float32) for values in (probability, backoff))
        every_key, every_shorter = np.concatenate([[-1], *keys]), np.concatenate([[0], *shorter]).astype(np.int32)
        return cls(vocabulary, every_key, next(logs), next(logs), every_shorter, np.array(bounds))

    @property
    def order(self) -> int:
        return len(self.bounds) - 1

    @property
    def start(self) -> int:
        """The state before a sentence's first word."""
        return 1 + BEGIN if self.order > 1 else 0

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The model's words, by match key."""
        return {match_key(word): word for word in self.vocabulary.words}

    def spelt(self, sentences: Sequence[str]) -> list[list[str]]:
        """The tokens of each sentence, in the letter case that the model has them in."""
        return [[self.spellings.get(key, key) for key in map(match_key, tokens(text))] for text in sentences]

    def step(self, states: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The log probability of each word in its state, and the state after it."""
        found, logs = np.zeros(len(words), np.int64), np.zeros(len(words), np.float32)
        waiting, states = np.arange(len(words)), states.astype(np.int64)
        while len(waiting):
            found[waiting] = numbers = find(self.keys, states * len(self.vocabulary) + words[waiting])
            waiting, states = waiting[numbers < 0], states[numbers < 0]
            logs[waiting] += self.backoff[states]
            states = self.shorter[states].astype(np.int64)
        return logs + self.log_probability[found], np.where(found >= self.bounds[-2], self.shorter[found], found)

    def score(self, sentences: Sequence[Sequence[str]]) -> Encoded:
        """The log probability of each word of each sentence, and of its end."""
        padded = _padded(self.vocabulary, sentences, grow=False)
        places = np.flatnonzero(padded.ids != BEGIN)
        states = np.zeros(len(padded.ids), np.int64)
        for _ in range(self.order):  # each round sees one word further back
            states[padded.ids == BEGIN] = self.start
            logs, states[places] = self.step(states[places - 1], padded.ids[places])
        return Encoded.from_lengths(logs, padded.lengths - 1)

    def perplexity(self, sentences: Sequence[Sequence[str]]) -> float:
        """Unknown words count, as <unk>; so do the ends of sentences."""
        return float(10 ** -self.score(sentences).ids.mean(dtype=float)) if sentences else math.nan

    def unknown_share(self, sentences: Sequence[Sequence[str]]) -> float:
        ids = self.vocabulary.encode(sentences, grow=False).ids
        return float((ids < 0).mean()) if len(ids) else 0.0

    def arpa(self) -> Iterator[str]:
        """The lines of the file that KenLM, SRILM and Moses read."""
        yield "\\data\\\n"
        yield from (f"ngram {level}={count}\n" for level, count in enumerate(np.diff(self.bounds), 1))
        words, texts, first = self.vocabulary.words, [""], 0
        for level in range(1, self.order + 1):
            part = slice(self.bounds[level - 1], self.bounds[level])
            contexts, last = np.divmod(self.keys[part], len(words))
            pairs = zip((contexts - first).tolist(), last.tolist(), strict=True)
            texts, first = [f"{texts[context]} {words[word]}".lstrip() for context, word in pairs], part.start
            yield f"\n\\{level}-grams:\n"
            rows = zip(texts, self.log_probability[part].tolist(), self.backoff[part].tolist(), strict=True)
            for text, log, backoff in rows:
                yield f"{log:.6f}\t{text}\t{backoff:.6f}\n" if level < self.order else f"{log:.6f}\t{text}\n"
        yield "\n\\end\\\n"

    def to_arrays(self) -> Arrays:
        return {"vocabulary": from_json(self.vocabulary.words)} | {name: getattr(self, name) for name in _TABLES}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "LanguageModel":
        return cls(Vocabulary(to_json(arrays["vocabulary"])), *(arrays[name] for name in _TABLES))


def _padded(vocabulary: Vocabulary, sentences: Sequence[Sequence[str]], *, grow: bool) -> Encoded:
    encoded = vocabulary.encode([(MARKS[BEGIN], *sentence, MARKS[END]) for sentence in sentences], grow=grow)
    return Encoded(np.maximum(encoded.ids, UNKNOWN), encoded.starts)


def _discounts(counts: np.ndarray) -> np.ndarray:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5].astype(float)
    if seen.all():
        times = np.arange(1, 4)
        estimates = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
        if (estimates > 0).all():
            return np.array([0, *estimates])
    return np.array([0, 0.5, 1, 1.5])  # too little text to estimate them
