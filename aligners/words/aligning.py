"""Align the words of sentence pairs. The command line, the pages and the API all come through here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import naming
from aligners.methods.base import Progress, quietly, within
from aligners.text.languages import get_language
from aligners.text.stems import stem
from aligners.words import combining, generative
from aligners.words.grid import Grid, Pair, Side, WordLink, flip
from aligners.words.learnt import Learnt
from aligners.words.likeness import Entries, listed_stems
from aligners.words.notation import Alignment
from aligners.words.order import Order
from aligners.words.symmetrising import DEFAULT_SYMMETRISATION, SYMMETRISATIONS

MAX_WORDS = 500  # on one side of a pair
MAX_CELLS = 8_000_000  # learnt from at once: about 20,000 pairs, in 500 MB
DOING = "Aligning words"

Links = list[list[WordLink]]


class Model(NamedTuple):
    title: str
    rounds: Callable[[Grid], list[Order]] | None = None  # of a classic model, after Model 1
    letters: int = 5  # of a stem that count, so that a small corpus sees each more often


DEFAULT = "clues"
MODELS = {
    DEFAULT: Model("All clues combined", letters=6),
    "model1": Model("IBM Model 1", generative.model1),
    "model2": Model("Model 2, with a diagonal prior", generative.model2),
    "hmm": Model("HMM", generative.hmm),
    "fertility": Model("HMM with fertility", generative.fertility),
}


def align_words(
    pairs: Sequence[Pair],
    *,
    langs: tuple[str, str],
    model: str = DEFAULT,
    symmetrise: str = DEFAULT_SYMMETRISATION,
    dictionary: Entries = (),
    not_translations: Entries = (),
    corrected: Mapping[int, Alignment] | None = None,
    progress: Progress = quietly,
) -> Links:
    """The sorted links of each pair of token lists.

    Only the classic models need to `symmetrise`. Only the default learns from the dictionary and from the pairs
    that are `corrected`, by number; its links for those pairs are still its own.
    """
    for name, known in ((model, MODELS), (symmetrise, SYMMETRISATIONS)):
        if name not in known:
            raise InputError(f"“{name}” is not one of {', '.join(known)}.")
    corrected = corrected or {}
    _check(pairs, langs, corrected)
    parts = _parts(pairs)
    teachers = sorted(corrected)[:: _parts(pairs[row] for row in corrected)]
    links: Links = [[] for _ in pairs]
    for part in range(parts):
        step = within(progress, part / parts, (part + 1) / parts)
        rows = sorted({*range(part, len(pairs), parts), *teachers})
        chosen = [pairs[row] for row in rows]
        if model == DEFAULT:
            known_links = {number: corrected[row] for number, row in enumerate(rows) if row in corrected}
            found, _ = learn_words(chosen, langs, dictionary, not_translations, known_links, step)
        else:
            found = symmetrised(*both_directions(chosen, langs, model, step), symmetrise)
        for row, each in zip(rows, found, strict=True):
            links[row] = each
    return links


def _parts(pairs: Iterable[Pair]) -> int:
    """Into how many interleaved parts a corpus is dealt, so that each fits in memory."""
    return sum(len(source) * len(target) for source, target in pairs) // MAX_CELLS + 1


def learn_words(
    pairs: Sequence[Pair],
    langs: tuple[str, str],
    dictionary: Entries = (),
    not_translations: Entries = (),
    corrected: Mapping[int, Alignment] | None = None,
    progress: Progress = quietly,
) -> tuple[Links, Learnt | None]:
    """The default model's links for one part, and what it learnt, which `apply_learnt` takes."""
    grid = _grid(pairs, langs, DEFAULT)
    listed = listed_stems(grid, dictionary, not_translations)
    return combining.learn(grid, langs, listed, corrected or {}, lambda share: progress(share, DOING))


def apply_learnt(learnt: Learnt, pairs: Sequence[Pair], langs: tuple[str, str]) -> Links:
    return combining.apply(_grid(pairs, langs, DEFAULT), langs, learnt)


def both_directions(
    pairs: Sequence[Pair], langs: tuple[str, str], model: str, progress: Progress = quietly
) -> tuple[Links, Links]:
    """A classic model's links with one partner at most for each target word, and then for each source word."""
    grid, rounds = _grid(pairs, langs, model), MODELS[model].rounds
    assert rounds
    flipped = grid.flipped()
    forward = generative.train(grid, rounds(grid), lambda share: progress(share / 2, DOING))
    backward = generative.train(flipped, rounds(flipped), lambda share: progress((1 + share) / 2, DOING))
    return grid.links(forward), grid.links(map(flip, backward))


def symmetrised(forward: Links, backward: Links, how: str) -> Links:
    return [sorted(SYMMETRISATIONS[how](set(one), set(other))) for one, other in zip(forward, backward, strict=True)]


def _grid(pairs: Sequence[Pair], langs: tuple[str, str], model: str) -> Grid:
    source, target = (
        Side.of([pair[side] for pair in pairs], partial(_short_stem, lang=lang, letters=MODELS[model].letters))
        for side, lang in enumerate(langs)
    )
    return Grid.of(source, target)


def _short_stem(word: str, lang: str, letters: int) -> str:
    return word if word[0].isdecimal() else stem(word, lang)[:letters]


def _check(pairs: Sequence[Pair], langs: tuple[str, str], corrected: Mapping[int, Alignment]) -> None:
    for lang in langs:
        get_language(lang)
    for number, pair in enumerate(pairs, 1):
        if isinstance(pair[0], str) or isinstance(pair[1], str):
            raise InputError(f"Pair {number:,} is not cut into words. Give each side as a list of words.")
        if (length := max(map(len, pair))) > MAX_WORDS:
            raise InputError(
                f"Pair {number:,} has {length:,} words on one side, and the limit is {MAX_WORDS}. "
                "Align the sentences first, and give one on each line."
            )
    check_alignments(pairs, corrected)


def check_alignments(pairs: Sequence[Pair], alignments: Mapping[int, Alignment]) -> None:
    for row, alignment in alignments.items():
        if not 0 <= row < len(pairs):
            raise InputError(f"There are links for pair {row + 1:,}, but only {len(pairs):,} pairs.")
        with naming(f"Pair {row + 1:,}"):
            alignment.check(*map(len, pairs[row]))
