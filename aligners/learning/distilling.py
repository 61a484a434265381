"""Distil a table of static word-piece vectors from a sentence encoder, by passing each piece through it once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import regex
from tokenizers.models import WordPiece

from aligners.errors import InputError
from aligners.evidence import encoder
from aligners.evidence.vectors import Table, normalise
from aligners.methods.base import Progress, quietly
from aligners.text.languages import get_language
from aligners.text.words import WORD, match_key, words

UNKNOWN = "[UNK]"
DIMENSIONS = 320
# Two views of each piece are whitened and then joined: what the encoder makes of it alone, and what it starts from.
VIEWS = ((512, 0.45), (768, 0.2))  # dimensions and whitening, of which 0.5 would make every direction count the same
SHARED_SCRIPTS = ("Latin", "Cyrillic", "Arabic")  # a language in one of these gets only its commonest pieces
COMMONEST = {"en": 30_000, "es": 18_000, "fr": 16_000}
COMMONEST_ELSE = 12_000


class Pieces(NamedTuple):
    """The first is UNKNOWN."""

    langs: Sequence[str]
    keys: list[str]
    ranks: np.ndarray  # in the encoder's vocabulary, which lists common pieces first
    vectors: np.ndarray  # of length one

    def table(self) -> Table:
        """Without parallel text to say better, a piece counts for more the rarer it is."""
        return Table.from_vectors(self.keys, self.vectors * np.log1p(self.ranks / 5000)[:, None] / 4, self.langs)


def distil(model: str, langs: Sequence[str], samples: Mapping[str, str], progress: Progress = quietly) -> Pieces:
    """`samples` are running text of languages whose common words are not otherwise known."""
    vocabulary = _folded(encoder.load(model).tokenizer.get_vocab())
    if not any(key.startswith("##") for key in vocabulary):
        raise InputError(f"“{model}” does not cut words into WordPiece pieces, as LaBSE does.")
    groups: dict[str, int] = {}
    for number, lang in enumerate(langs):
        for key in _pieces_of(lang, vocabulary, samples.get(lang)):
            groups.setdefault(key, 2 * number + key.startswith("##"))
    if len(groups) < 2:
        raise InputError(f"“{model}” has no word pieces for {', '.join(langs)}.")
    spellings, group = [vocabulary[key][1] for key in groups], np.array(list(groups.values()))
    views = [encoder.embed_pieces(model, spellings, progress), encoder.input_vectors(model, spellings)]
    # What all of a language's pieces have in common is not meaning.
    for view, number in product(views, np.unique(group)):
        view[group == number] -= view[group == number].mean(axis=0)
    joined = np.hstack([_whitened(view, *how) for view, how in zip(views, VIEWS, strict=True)])
    vectors = _whitened(joined, DIMENSIONS, 0)
    ranks = np.array([0] + [vocabulary[key][0] for key in groups])
    return Pieces(langs, [UNKNOWN, *groups], ranks, np.vstack([np.zeros_like(vectors[:1]), vectors]))


def _whitened(vectors: np.ndarray, dimensions: int, power: float) -> np.ndarray:
    """Along their principal directions, with length one."""
    variances, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    vectors = vectors @ (directions / variances.clip(min=1e-12) ** power)[:, ::-1][:, :dimensions]
    normalise(vectors)
    return vectors


def _folded(vocabulary: Mapping[str, int]) -> dict[str, tuple[int, str]]:
    """Each piece's match key, with the rank and the letters of its commonest spelling."""
    folded: dict[str, tuple[int, str]] = {}
    for rank, piece in sorted((rank, piece) for piece, rank in vocabulary.items()):
        if WORD.fullmatch(piece.replace("##", "a")):
            folded.setdefault(match_key(piece), (rank, piece))
    return folded


def _pieces_of(lang: str, vocabulary: Mapping[str, object], sample: str | None) -> list[str]:
    scripts = get_language(lang).scripts
    if sample is None and scripts[0] not in SHARED_SCRIPTS:
        letters = "".join(rf"\p{{{script}}}" for script in scripts if script not in SHARED_SCRIPTS)
        return list(filter(regex.compile(rf"(##)?[{letters}]+").fullmatch, vocabulary))
    cutter = WordPiece({key: number for number, key in enumerate([UNKNOWN, *vocabulary])}, unk_token=UNKNOWN)
    use: dict[str, float] = {}
    for word, frequency in (Counter(words(sample)) if sample else _frequencies(lang)).items():
        for piece in cutter.tokenize(match_key(word)):
            use[piece.value] = use.get(piece.value, 0) + frequency
    use.pop(UNKNOWN, None)
    common = sorted(use, key=use.__getitem__, reverse=True)[: COMMONEST.get(lang, COMMONEST_ELSE)]
    # With every letter, any other word can still be spelt.
    alphabet = sorted({letter for key in common for letter in key})
    return common + [key for letter in alphabet for key in (letter, f"##{letter}") if key in vocabulary]


def _frequencies(lang: str) -> Mapping[str, float]:
    try:
        import wordfreq
    except ImportError:
        raise InputError(f'Run pip install ".[distil]", or give some text with --sample {lang} FILE.') from None
    if lang not in wordfreq.available_languages():
        raise InputError(f"The common words of “{lang}” are not known. Give some text with --sample {lang} FILE.")
    return wordfreq.get_frequency_dict(lang)
