"""What two words show of being translations before any corpus is counted: sound, spelling, meaning, a dictionary."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from aligners.evidence.vectors import Table, normalise, table_for
from aligners.ragged import find
from aligners.text.sounds import fine_key, sound_key
from aligners.text.words import words
from aligners.words.grid import Batch, Grid, Side

Entries = Sequence[tuple[str, str]]
Listed = dict[str, dict[str, int]]  # by source and target stem: 1 in the dictionary, -1 turned down

LETTERS = 12  # compared of each key
_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789"
_LETTER_NUMBERS = np.array([_ALPHABET.find(chr(point)) + 1 for point in range(128)], np.uint8)
_TWIN_MARKS = dict.fromkeys("“”«»„‘’‹›'`", '"') | dict.fromkeys("–—‐‑−", "-") | dict.fromkeys("।॥۔。", ".")


class Likeness(NamedTuple):
    """By cell."""

    sound: np.ndarray  # 0 to 1
    spelling: np.ndarray
    meaning: np.ndarray  # the cosine of the bundled vectors
    same: np.ndarray  # the same word, number or mark
    unlike: np.ndarray  # a word against a punctuation mark, or two different numbers
    listed: np.ndarray


class _Keys:
    """Short keys in one alphabet, compared by their longest common subsequence."""

    def __init__(self, side: Side, key: Callable[[str], str]) -> None:
        keys = key(" ".join("".join(word.split()) for word in side.words)).split(" ")
        self.letters = _LETTER_NUMBERS[np.array(keys, f"S{LETTERS}").view(np.uint8).reshape(-1, LETTERS)]
        self.lengths = (self.letters > 0).sum(1).astype(np.float32)
        # For each word and letter, a bit for each place where the word has it.
        self.places = np.zeros((len(keys), len(_ALPHABET) + 1), np.uint16)
        for place in range(LETTERS):
            self.places[np.arange(len(keys)), self.letters[:, place]] |= 1 << place
        self.places[:, 0] = 0

    def closeness(self, other: "_Keys", batch: Batch) -> np.ndarray:
        """By Crochemore's bit-parallel rule. The shorter key counts for most, since the longer may have a suffix."""
        pairs = len(batch.rows)
        places = other.places[batch.target.T].transpose(0, 2, 1).reshape(-1, len(batch.target))
        rows = self.letters[batch.source] + (np.arange(pairs) * other.places.shape[1])[:, None]
        unmatched = np.full((len(batch.source), pairs, len(batch.target)), 0xFFFF, np.uint16)
        for place in range(int(self.lengths[batch.source].max())):
            matched = places.take(rows[:, :, place], 0)
            matched &= unmatched
            unmatched = (unmatched + matched) | (unmatched - matched)
        common = np.ascontiguousarray(np.bitwise_count(~unmatched).transpose(0, 2, 1))
        mine, theirs = self.lengths[batch.source][:, None], other.lengths[batch.target]
        share = common / (0.4 * np.minimum(mine, theirs) + (0.3 * mine + 1) + 0.3 * theirs)
        return np.maximum(2 * share - 0.9, 0)


class Comparer:
    def __init__(self, grid: Grid, langs: tuple[str, str], listed: Listed) -> None:
        sides = grid.source, grid.target
        self.sounds, self.spellings = ([_Keys(side, key) for side in sides] for key in (sound_key, fine_key))
        self.vectors = [_vectors(table, side) for side in sides] if (table := table_for(langs)) else None
        self.is_word = [side.is_word for side in sides]
        self.is_number = [np.array([word.isdecimal() for word in side.words]) for side in sides]
        forms: dict[str, int] = {}
        self.forms = [np.array([forms.setdefault(_form(word), len(forms)) for word in side.words]) for side in sides]
        self.listed = _by_entry(grid, listed)

    def compare(self, batch: Batch) -> Likeness:
        if self.vectors:
            cosines = self.vectors[0][batch.source.T] @ self.vectors[1][batch.target.T].transpose(0, 2, 1)
            meaning = np.ascontiguousarray(cosines.transpose(1, 2, 0))
            # Words spelt from scraps resemble each other, so only what stands out in its pair counts.
            sources, targets = (lengths.astype(np.float32) for lengths in batch.lengths)
            meaning -= 0.5 * ((meaning.sum(0) - meaning) / sources + (meaning.sum(1)[:, None] - meaning) / targets)
        else:
            meaning = np.zeros(batch.entries.shape, np.float32)
        same = self.forms[0][batch.source][:, None] == self.forms[1][batch.target]
        other_number = self.is_number[0][batch.source][:, None] & self.is_number[1][batch.target] & ~same
        return Likeness(
            self.sounds[0].closeness(self.sounds[1], batch),
            self.spellings[0].closeness(self.spellings[1], batch),
            meaning,
            same,
            other_number | (self.is_word[0][batch.source][:, None] != self.is_word[1][batch.target]),
            self.listed.take(batch.entries),
        )


def _vectors(table: Table, side: Side) -> np.ndarray:
    vectors = table.embed(side.words)
    normalise(vectors)
    return vectors


def _form(word: str) -> str:
    """Numbers are the same in any script, and so are quotation marks and dashes of any style."""
    return sound_key(word) if word[:1].isdecimal() else _TWIN_MARKS.get(word, word)


def listed_stems(grid: Grid, dictionary: Entries, not_translations: Entries) -> Listed:
    """Each word of an entry goes with each word of its translation. A rejection outweighs an entry with its stems."""
    listed: Listed = {}
    for verdict, entries in ((1, dictionary), (-1, not_translations)):
        for phrase, translation in entries:
            targets = dict.fromkeys(map(grid.target.stem, words(translation)), verdict)
            for source in words(phrase):
                listed.setdefault(grid.source.stem(source), {}).update(targets)
    return listed


def _by_entry(grid: Grid, listed: Listed) -> np.ndarray:
    numbers = {stem: number for number, stem in enumerate(grid.target.stems)}
    known = [
        (numbers[target] << 32 | number, verdict)
        for number, source in enumerate(grid.source.stems)
        for target, verdict in listed.get(source, {}).items()
        if target in numbers
    ]
    verdicts = np.zeros(len(grid.entry_source), np.int8)
    if known:
        keys, values = np.array(known).T
        places = find(grid.entry_keys, keys)
        verdicts[places[places >= 0]] = values[places >= 0]
    return verdicts
