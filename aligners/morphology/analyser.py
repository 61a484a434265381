"""The analyser: the rules' readings, weighed by what a corpus attests, and overruled by people's corrections."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from aligners.arrays import Arrays, from_json, to_json
from aligners.methods.base import Progress, quietly
from aligners.morphology.analysis import Analysis, readings
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.segmenter import Segmenter
from aligners.text.words import match_key

MOST_WORDS = 100_000  # of the corpus's distinct words, the commonest
SUPPORT_WEIGHT = 1.5
TAG_BONUS = 1.0
_SAME_STEMS = {"PROPN": "NOUN", "AUX": "VERB"}


@dataclass(frozen=True, eq=False)
class Analyser:
    lang: str
    counts: Mapping[str, int] = field(default_factory=dict)  # of the corpus's words
    support: Mapping[str, float] = field(default_factory=dict)  # how many of them each lemma accounts for
    segmenter: Segmenter = field(default_factory=lambda: Segmenter({}))
    corrections: Mapping[str, Analysis] = field(default_factory=dict)  # by match key

    @classmethod
    def train(cls, words: Iterable[str], lang: str, progress: Progress = quietly) -> "Analyser":
        counts = Counter(dict(Counter(map(match_key, words)).most_common(MOST_WORDS)))
        support: dict[str, float] = {}
        lemmas: Counter[str] = Counter()
        for number, word in enumerate(counts if lang in LANGUAGES else ()):
            if number % 500 == 0:
                progress(0.6 * number / len(counts), "Analysing words")
            options = readings(word, lang)
            lemmas[options[0].lemma] += counts[word]
            for entry, share in _shares(options).items():
                support[entry] = support.get(entry, 0) + share
        progress(0.6, "Learning the pieces of words")
        kept = {entry: round(total, 2) for entry, total in support.items() if total > 0.1}
        return cls(lang, counts, kept, Segmenter.train(lemmas or counts))

    def corrected(self, corrections: Mapping[str, Analysis]) -> "Analyser":
        return replace(self, corrections=corrections)

    def readings(self, word: str, pos: str = "") -> list[Analysis]:
        """Likeliest first. `pos` is the part of speech that the context suggests."""
        key = match_key(word)
        options = readings(key, self.lang) if self.lang in LANGUAGES else (Analysis(key, "X", basis="segmenter"),)
        own = _shares(options) if key in self.counts else {}

        def weighed(option: Analysis) -> Analysis:
            others = max(0.0, self.support.get(_entry(option), 0) - own.get(_entry(option), 0))
            fits = _SAME_STEMS.get(pos, pos) == option.pos
            return option._replace(score=option.score + SUPPORT_WEIGHT * math.log1p(others) + TAG_BONUS * fits)

        ranked = sorted(map(weighed, options), key=lambda option: -option.score)
        return [self.corrections[key], *ranked] if key in self.corrections else ranked

    def analyse(self, word: str, pos: str = "") -> Analysis:
        return self.readings(word, pos)[0]

    def pieces(self, analysis: Analysis) -> tuple[str, ...]:
        """The lemma, cut further by the segmenter unless the rules list it or a person gave it."""
        whole = analysis.basis in ("listed", "corrected")
        return (analysis.lemma,) if whole else self.segmenter.segment(analysis.lemma)

    def morphemes(self, word: str) -> list[str]:
        """Each piece after the first is marked with +."""
        analysis = self.analyse(word)
        first, *rest = *self.pieces(analysis), *(suffix.form for suffix in analysis.suffixes if suffix.form)
        return [first, *(f"+{piece}" for piece in rest)]

    def in_morphemes(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        morphemes = cache(self.morphemes)
        return [[piece for word in sentence for piece in morphemes(word)] for sentence in sentences]

    def to_arrays(self) -> Arrays:
        return {"analyser": from_json([self.lang, self.counts, self.support, self.segmenter.pieces])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Analyser":
        lang, counts, support, pieces = to_json(arrays["analyser"])
        return cls(lang, counts, support, Segmenter(pieces))


def _entry(analysis: Analysis) -> str:
    return f"{analysis.lemma} {analysis.pos}"


def _shares(options: Sequence[Analysis]) -> dict[str, float]:
    """One word's vote, shared among its possible lemmas."""
    weights: dict[str, float] = {}
    for option in options:
        weights.setdefault(_entry(option), math.exp((option.score - options[0].score) / 2))
    total = sum(weights.values())
    return {entry: weight / total for entry, weight in weights.items()}
