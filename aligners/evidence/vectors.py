"""Static word-piece vectors, in which words of like meaning lie close together whatever their language."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array
from tokenizers.models import WordPiece

from aligners.arrays import Arrays, from_json, to_json, unpack
from aligners.errors import InputError
from aligners.ragged import offsets

BUNDLED = Path(__file__).with_name("data") / "vectors.npz"
REMEMBERED_WORDS = 20_000

# Whitened numbers are close to normal, so sixteen even steps of this size lose about 1% of their variance.
STEP = 0.335
_LEVELS = np.arange(16, dtype=np.float32) - 7.5
_UNPACKED = np.stack([np.repeat(_LEVELS, 16), np.tile(_LEVELS, 16)], axis=1)


class Table:
    """Four bits for each number, and a scale for each piece that says how much meaning it carries."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.langs: list[str] = to_json(arrays["langs"])
        self.pieces: list[str] = to_json(arrays["pieces"])
        self.codes, self.scales = arrays["codes"], arrays["scales"].astype(np.float32)
        self.stretch = arrays["stretch"].astype(np.float32).reshape(2 * self.codes.shape[1])
        if not len(self.pieces) == len(self.codes) == len(self.scales) or self.codes.dtype != np.uint8:
            raise ValueError("the arrays do not fit together")
        self.fingerprint = crc32(self.stretch.tobytes())  # what was measured in one table means nothing in another
        cutter = WordPiece(dict(zip(self.pieces, range(len(self.pieces)), strict=True)), unk_token=self.pieces[0])
        # The editor realigns the same few sentences again and again.
        self._pieces_of = lru_cache(REMEMBERED_WORDS)(lambda word: [piece.id for piece in cutter.tokenize(word)])

    @classmethod
    def from_vectors(cls, pieces: Sequence[str], vectors: np.ndarray, langs: Sequence[str]) -> "Table":
        """The first piece stands for any word that cannot be spelt, and should have a vector of zeros."""
        stretch = vectors.std(axis=0) + 1e-9
        vectors = vectors / stretch
        scales = vectors.std(axis=1, keepdims=True) * STEP
        steps = np.clip(np.floor(vectors / np.maximum(scales, 1e-9)) + 8, 0, 15).astype(np.uint8)
        codes = steps[:, ::2] << 4 | steps[:, 1::2]
        names = {"langs": from_json(list(langs)), "pieces": from_json(list(pieces))}
        return cls(names | {"codes": codes, "stretch": stretch, "scales": scales[:, 0].astype(np.float16)})

    def covers(self, langs: Sequence[str]) -> bool:
        return all(lang.partition("-")[0] in self.langs for lang in langs)

    def spell(self, words: Sequence[str]) -> csr_array:
        """Which pieces each word is made of."""
        spellings = [self._pieces_of(word) for word in words]
        numbers = np.array([number for spelling in spellings for number in spelling], dtype=np.int64)
        starts = offsets([len(spelling) for spelling in spellings])
        return csr_array((np.ones(len(numbers), np.float32), numbers, starts), shape=(len(words), len(self.pieces)))

    def embed(self, words: Sequence[str]) -> np.ndarray:
        """A vector for each match key. Content words have long vectors, and words that cannot be spelt have zeros."""
        spelt = self.spell(words)
        used, places = np.unique(spelt.indices, return_inverse=True)
        vectors = _UNPACKED.take(self.codes[used], axis=0).reshape(len(used), 2 * self.codes.shape[1])
        vectors *= self.stretch
        return csr_array((self.scales[spelt.indices], places, spelt.indptr), shape=(len(words), len(used))) @ vectors


def normalise(vectors: np.ndarray) -> np.ndarray:
    """Scale each row to length one, in place, and give the lengths that they had."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors /= np.maximum(lengths, 1e-9)[:, None]
    return lengths


@cache
def read_table(path: Path) -> Table:
    try:
        return Table(unpack(path.read_bytes()))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a table of vectors that `alignui distil` wrote.") from error


def table_for(langs: Sequence[str]) -> Table | None:
    """The table that ALIGNUI_VECTORS names or else the bundled one, if it covers all these languages."""
    own = os.environ.get("ALIGNUI_VECTORS")
    tables = map(read_table, [Path(own), BUNDLED] if own else [BUNDLED])
    return next((table for table in tables if table.covers(langs)), None)
