"""The words that someone may mean by what they typed, best first."""

import math
from collections.abc import Sequence

from anyascii import anyascii

from aligners.input_method.beam import search, search_loans
from aligners.input_method.rules import Arc, has_inner_capital, lattice
from aligners.input_method.vocabulary import CorpusWords, is_well_formed, key_of, sounds_of
from aligners.text.transliteration import from_latin, to_script

MOST_OFFERED = 5
WHOLE_WORDS_FIRST = 3  # places that a longer word of the corpus never takes
CORPUS_BONUS = 1.0
STRICT_WEIGHT = 0.3


def suggest(typed: str, lang: str, corpus: Sequence[CorpusWords] = (), before: str = "") -> list[str]:
    """Words of `lang` for some Latin letters. `before` is the start of the word, if that is in its script already."""
    if len(typed) > 1 and typed.isupper():  # Caps Lock asks for nothing
        typed = typed.lower()
    # Capitals can ask for what the script cannot write, such as an anusvara before a vowel.
    return (
        _offers(typed, lang, corpus, before)
        or _offers(typed.lower(), lang, corpus, before)
        or [before + from_latin(typed, lang)]
    )


def _offers(typed: str, lang: str, corpus: Sequence[CorpusWords], before: str) -> list[str]:
    start = sounds_of(before)
    context = anyascii(start)[-1:].lower()
    arcs = lattice(context + typed, lang, len(context))
    scores = search(arcs, lang, start, [] if before or has_inner_capital(typed) else search_loans(typed, lang))
    whole, longer = _with_corpus(scores, corpus, start, arcs)
    best = _written(whole, corpus, lang, MOST_OFFERED)
    completions = _written(longer, corpus, lang, MOST_OFFERED)
    # So that any word can be typed, however odd: by its exact letters.
    strict = lattice(context + typed, lang, len(context), strict=True)
    exact = _written(search(strict, lang, start, weight=STRICT_WEIGHT), corpus, lang, 1)

    offers = dict(best[:WHOLE_WORDS_FIRST])
    for key, word in [*[each for each in completions if each[0] not in offers][:1], *exact, *best]:
        offers.setdefault(key, word)
    return list(offers.values())[:MOST_OFFERED]


def _with_corpus(
    scores: dict[str, float], corpus: Sequence[CorpusWords], start: str, arcs: list[list[Arc]]
) -> tuple[dict[str, float], dict[str, float]]:
    """The scores with the corpus's words favoured, and those of its words that the letters only begin."""
    whole = {
        sounds: score + CORPUS_BONUS * any(key_of(sounds) in words.counts for words in corpus)
        for sounds, score in scores.items()
    }
    longer: dict[str, float] = {}
    for words in corpus:
        for prefix, score in words.prefixes(start, arcs).items():
            for key in words.starting_with(prefix):
                found = whole if key == prefix else longer
                found[key] = max(score + words.log_probability(key), found.get(key, -math.inf))
    return whole, longer


def _written(scores: dict[str, float], corpus: Sequence[CorpusWords], lang: str, most: int) -> list[tuple[str, str]]:
    """The best words with their keys. One that the corpus has is spelt as it is there."""
    found: dict[str, str] = {}
    for sounds in sorted(scores, key=scores.__getitem__, reverse=True):
        key = key_of(sounds)
        if spelling := next((words.spellings[key] for words in corpus if key in words.spellings), None):
            found.setdefault(key, spelling)
        elif is_well_formed(sounds, lang):
            found.setdefault(key, to_script(sounds, lang))
        if len(found) == most:
            break
    return list(found.items())
