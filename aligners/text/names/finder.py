"""Find names: the rules, then a linear SVM taught by the rules and the aligned side, and above both, corrections."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from aligners.arrays import Arrays
from aligners.morphology.classifier import Classifier, Example, Quota
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.tagger import Lesson
from aligners.text.names.rules import NOT_A_NAME, is_initial, rule_kinds, word_of
from aligners.text.transliteration import romanise
from aligners.text.words import match_key
from aligners.words.tokens import token_spans

CORRECTION_WEIGHT = 5.0
NAME_WEIGHT = 2.0  # names are few, and the aligned side misses many
LONGEST_NAME = 8  # in tokens


class Name(NamedTuple):
    start: int
    end: int
    kind: str
    text: str  # without its suffixes


def name_key(text: str) -> str:
    return " ".join(match_key(text).split())


@dataclass(frozen=True, eq=False)
class NameFinder:
    lang: str
    is_name: Classifier | None = None
    which_kind: Classifier | None = None
    corrections: Mapping[str, str] = field(default_factory=dict)  # from a name's key to a kind, or NOT_A_NAME

    def corrected(self, corrections: Mapping[str, str]) -> "NameFinder":
        return replace(self, corrections=corrections)

    def kinds(self, tokens: Sequence[str]) -> list[str]:
        """For each token, the kind of name that it is part of, or ""."""
        kinds = rule_kinds(tokens, self.lang)
        for place, token in enumerate(tokens):
            word = word_of(token, self.lang)
            if said := self.corrections.get(word.lemma) or self.corrections.get(match_key(token)):
                # A corrected "Bill" is not every bill.
                kinds[place] = "" if said == NOT_A_NAME or token.islower() else said
            elif self.is_name and not (kinds[place] or word.common or word.roles):
                features = _features(tokens, place, self.lang)
                if self.is_name.predict(features) != NOT_A_NAME:
                    kinds[place] = self.which_kind.predict(features) if self.which_kind else "other"
        return kinds

    def find(self, text: str) -> list[Name]:
        spans = token_spans(text)
        tokens = [text[start:end] for start, end in spans]
        kinds, runs = self.kinds(tokens), list[list[int]]()
        for place in (place for place, kind in enumerate(kinds) if kind):
            last = runs[-1][-1] if runs else -9
            adjoins = last == place - 1 or (last == place - 2 and is_initial(tokens, last))
            if (
                adjoins
                and kinds[last] == kinds[place]
                and word_of(tokens[last], self.lang).bare
                and len(runs[-1]) < LONGEST_NAME
            ):
                runs[-1].append(place)
            else:
                runs.append([place])
        names = []
        for run in runs:
            start, (last, end) = spans[run[0]][0], spans[run[-1]]
            ending = word_of(tokens[run[-1]], self.lang).lemma if self.lang in LANGUAGES else text[last:end]
            ending = text[last:end] if ending == match_key(text[last:end]) else ending
            names.append(Name(start, end, kinds[run[0]], " ".join((text[start:last] + ending).split())))
        # What was said of a whole name, such as “New York Times”, says nothing of its words elsewhere.
        names = [name._replace(kind=self.corrections.get(name_key(name.text), name.kind)) for name in names]
        return [name for name in names if name.kind != NOT_A_NAME]

    def is_sure_of(self, name: Name) -> bool:
        """Whether it has capitals, is on a list or was said to be a name, and is no mere guess."""
        words = name.text.split()
        said = any(key in self.corrections for key in map(name_key, (name.text, *words)))
        return said or self.lang not in LANGUAGES or any(word_of(word, self.lang).is_listed for word in words)

    def trained(self, lessons: Iterable[Lesson]) -> "NameFinder":
        """What a lesson carries is a kind of name, NOT_A_NAME or nothing. Capitals need no classifier."""
        if self.lang not in LANGUAGES:
            return self
        examples = list(self._examples(list(lessons)))
        names = [each for each in examples if each.label != NOT_A_NAME]
        either = [
            each if each.label == NOT_A_NAME else Example(each.features, "name", each.weight * NAME_WEIGHT)
            for each in examples
        ]
        sorted_names = [each for each in names if each.label != "other"]
        return replace(self, is_name=Classifier.train(either), which_kind=Classifier.train(sorted_names))

    def _examples(self, lessons: Sequence[Lesson]) -> Iterator[Example]:
        marked = []
        votes: Counter[tuple[str, bool]] = Counter()
        for tokens, carried in lessons:
            for place, kind in enumerate(rule_kinds(tokens, self.lang)):
                word = word_of(tokens[place], self.lang)
                label = NOT_A_NAME if word.common else word.kind or carried[place] or kind
                if label and tokens[place][0].isalpha():
                    votes[word.lemma, label == NOT_A_NAME] += 1
                    marked.append((tokens, place, word.lemma, label))
        quota = Quota()
        for tokens, place, lemma, label in marked:
            said = self.corrections.get(lemma)
            # A label that most of the word's other occurrences contradict comes of a wrong link.
            agreed = votes[lemma, label == NOT_A_NAME] >= votes[lemma, label != NOT_A_NAME]
            if (said or agreed) and quota.admits(lemma, said or label):
                yield Example(_features(tokens, place, self.lang), said or label, CORRECTION_WEIGHT if said else 1.0)

    def to_arrays(self) -> Arrays:
        parts = {"is_name": self.is_name, "which_kind": self.which_kind}
        return {key: array for name, part in parts.items() if part for key, array in part.to_arrays(name).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, lang: str) -> "NameFinder":
        return cls(lang, Classifier.from_arrays(arrays, "is_name"), Classifier.from_arrays(arrays, "which_kind"))


@lru_cache(maxsize=20_000)
def _spelling(token: str, lang: str) -> tuple[str, ...]:
    word = word_of(token, lang)
    spoken = f"<{romanise(word.lemma)}>"
    grams = {spoken[start : start + size] for size in (2, 3, 4) for start in range(len(spoken) - size + 1)}
    ending = romanise(match_key(token))[-2:]
    return (
        *sorted(grams),
        f"lemma {word.lemma}",
        f"{word.common} {word.bare}",
        f"end {ending}",
        f"size {len(spoken) // 3}",
    )


def _features(tokens: Sequence[str], place: int, lang: str) -> list[str]:
    features = list(_spelling(tokens[place], lang))
    for step in (-1, 1):
        if 0 <= place + step < len(tokens):
            near = word_of(tokens[place + step], lang)
            features += [f"{step} {near.lemma}", f"{step} {near.kind} {near.common} {near.bare}"]
            features += [f"{step} {role}" for role in sorted(near.roles)]
    return features
