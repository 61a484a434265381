"""A draft translation: the options for each stretch of a sentence, and the decoder's choice among them.

An option is worth its letters, each by how far its chance of being right exceeds a threshold. The chance comes from
a logistic model, whose weights `python -m benchmarks.language_weights` fits.
"""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, compress, groupby
from operator import eq
from pathlib import Path

from aligners.text.names.rules import rule_kinds
from aligners.text.stems import LONGEST_WORD, stem
from aligners.text.transliteration import BLOCKS, script_of, transliterate
from aligners.text.words import match_key
from aligners.translation.backoff import Backoff
from aligners.translation.choices import Choice, Choices
from aligners.translation.decoder import MOST_WORDS, Option, decode
from aligners.translation.language_model import LanguageModel
from aligners.translation.phrases import LONGEST_SOURCE, Aligned, PhraseTable
from aligners.translation.preordering import likely_verbs, needs_preordering, verb_final
from aligners.translation.spelling import detokenise, tokenise
from aligners.words.tokens import is_word

WEIGHTS = Path(__file__).with_name("weights.json")
MOST_OPTIONS = 5
USEFUL_ENDING = 5  # letters
USUAL_ORIENTATIONS = (0.7, 0.1, 0.2)


def kinship(langs: tuple[str, str]) -> str:
    """Languages that share scripts or many words have weights of their own."""
    return "related" if (langs[0] in BLOCKS) == (langs[1] in BLOCKS) else "unrelated"


class Translator:
    def __init__(self, phrases: PhraseTable, backoff: Backoff, model: LanguageModel, verbs: Iterable[str]) -> None:
        self.phrases, self.backoff, self.model = phrases, backoff, model
        self.langs, self.verbs = backoff.langs, frozenset(verbs)
        self.weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))[kinship(self.langs)]
        self._choices = lru_cache(maxsize=10_000)(Choices(phrases, backoff, model).of)

    @classmethod
    def train(
        cls, pairs: Sequence[Aligned], langs: tuple[str, str], model: LanguageModel, entries: Sequence[Aligned] = ()
    ) -> "Translator":
        """`model` is of the target's words, as `usual_case` writes them. `entries` come from dictionaries."""
        cased, keys = model.spellings, cache(match_key)
        folded = [
            Aligned(list(map(keys, source)), [cased.get(keys(word), keys(word)) for word in target], links)
            for source, target, links in chain(pairs, entries)
        ]
        verbs = set(likely_verbs(pair.source for pair in folded) if needs_preordering(langs) else ())
        if needs_preordering(langs):
            folded[: len(pairs)] = [pair.reordered(verb_final(pair.source, verbs)) for pair in folded[: len(pairs)]]
        written = Counter(word for pair in folded for word in pair.target)
        return cls(PhraseTable.learn(folded), Backoff.learn(folded, written, langs), model, verbs)

    def translate(self, sentence: str, names: Mapping[str, str] | None = None) -> str:
        """`names` gives the spellings that are wanted for some words, by match key."""
        output: list[str] = []
        for words in self.clauses(sentence):
            options = list(self._options(words, names or {}))
            path = decode(options, self.model, fluency=self.weights["fluency"], jump=self.weights["jump"])
            drafted = [word for option in path for word in option.target]
            # Two words that were both learnt as one would give it twice.
            output += drafted if any(map(eq, words, words[1:])) else [word for word, _ in groupby(drafted)]
        return detokenise(output, self.langs[1])

    def clauses(self, sentence: str) -> Iterator[list[str]]:
        """Runs of words, and each punctuation mark alone, since no word moves past one."""
        if sentence.isupper() and " " in sentence and self.langs[0] not in BLOCKS:  # a heading, not abbreviations
            sentence = sentence.lower()
        words = self._preordered(tokenise(sentence, self.langs[0]))
        for are_words, group in groupby(words, lambda word: is_word(word) or word == "-"):
            run, size = list(group), MOST_WORDS if are_words else 1
            yield from (run[start : start + size] for start in range(0, len(run), size))

    def _preordered(self, words: list[str]) -> list[str]:
        if not needs_preordering(self.langs):
            return words
        return [words[place] for place in verb_final(list(map(match_key, words)), self.verbs)]

    def glosses(self) -> dict[str, str]:
        """The usual translation of each phrase, where it was met more than once: one sighting may be a wrong link."""
        table, usual = self.phrases, {}
        for source in compress(table.sources.ids, table.counts[table.starts[:-1], :3].sum(axis=1) > 1):
            usual[source] = " ".join(table.lookup(source)[1][0].target)
        return usual

    def quickly(self, sentences: Iterable[str], glosses: Mapping[str, str]) -> Iterator[str]:
        """For comparing, not for reading: the longest phrase at each step, in the source's order."""
        guess = cache(self.backoff.guess)
        for sentence in sentences:
            keys, first, output = self._preordered(tokenise(match_key(sentence), self.langs[0])), 0, []
            while first < len(keys):
                phrases = (" ".join(keys[first:end]) for end in range(first + LONGEST_SOURCE, first, -1))
                phrase = next(filter(glosses.__contains__, phrases), keys[first])
                output.append(glosses[phrase] if phrase in glosses else guess(phrase))
                first += phrase.count(" ") + 1
            yield " ".join(output)

    def stretches(self, words: Sequence[str]) -> Iterator[tuple[int, int, list[Choice]]]:
        keys, kinds = list(map(match_key, words)), rule_kinds(words, self.langs[0])
        for first in range(len(keys)):
            for end in range(first + 1, min(first + LONGEST_SOURCE, len(keys)) + 1):
                if self._passes_through(words[end - 1], keys[end - 1]) and (end == first + 1 or keys[end - 1] != "-"):
                    break
                yield first, end, self._choices(" ".join(keys[first:end]), bool(kinds[first]))

    def _passes_through(self, word: str, key: str) -> bool:
        """Numbers, punctuation, abbreviations, and unknown words in a third script."""
        if not key[0].isalpha() or len(key) > LONGEST_WORD:
            return True
        foreign = self.langs[0] in BLOCKS and not script_of(key) and key not in self.phrases.sources.ids
        return foreign or (word.isupper() and word not in ("I", "A"))

    def _options(self, words: Sequence[str], names: Mapping[str, str]) -> Iterator[Option]:
        given = [names.get(match_key(word)) for word in words]
        fixed = set(range(len(words)))
        for first, end, choices in self.stretches(words):
            if not any(given[first:end]):
                fixed -= {first} if end == first + 1 else set()
                options = [self._option(first, end, choice) for choice in choices]
                yield from sorted(options, key=lambda option: -option.score)[:MOST_OPTIONS]
        for place in sorted(fixed):
            word = words[place]  # a number may have a suffix, which is put in the target's letters
            kept = given[place] or (transliterate(word, self.langs[1]) if script_of(word[-1]) else word)
            yield Option(place, place + 1, tuple(kept.split()), 0.0, (0.0, -1.0, -1.0))

    def _option(self, first: int, end: int, choice: Choice) -> Option:
        (target, orientations, _), weights = choice.phrase, self.weights
        odds = weights["bias"] + sum(weights.get(name, 0) * value for name, value in choice.features.items())
        # A long ending is a guess that says more than the source did, so it earns nothing.
        useful = sum(min(len(word), len(stem(word, self.langs[1])) + USEFUL_ENDING) for word in target)
        worth = useful / (1 + math.exp(-odds)) - weights["threshold"] * sum(map(len, target))
        turns = [
            weights["orientation"] * math.log((count + 2 * usual) / (sum(orientations) + 2) / USUAL_ORIENTATIONS[0])
            for count, usual in zip(orientations, USUAL_ORIENTATIONS, strict=True)
        ]
        if choice.features.get("sound_name") and not any(orientations):
            target = tuple(word.capitalize() for word in target)
        return Option(first, end, target, worth, turns)
