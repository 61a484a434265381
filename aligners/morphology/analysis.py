"""Take a word apart by the rules: strip suffixes from the right, undoing sandhi, until a stem is left."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from aligners.morphology.grammar import END, VOWELS, Grammar, Paradigm, Suffix, grammar
from aligners.morphology.labels import CASES
from aligners.text.stems import LONGEST_WORD
from aligners.text.transliteration import romanise, script_of, to_script
from aligners.text.words import match_key

LISTED_BONUS = 1.5
SUFFIX_COST = 0.4  # of two readings that explain the same letters, the one in fewer pieces wins
MOST_SUFFIXES = 9
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")

Basis = Literal["listed", "rules", "corpus", "segmenter", "corrected"]


class Morph(NamedTuple):
    form: str
    labels: tuple[str, ...] = ()


class Analysis(NamedTuple):
    lemma: str
    pos: str
    suffixes: tuple[Morph, ...] = ()
    score: float = 0.0  # roughly, how many of the word's sounds it explains
    basis: Basis = "rules"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(label for suffix in self.suffixes for label in suffix.labels)

    @property
    def case(self) -> str:
        """The outermost case; a noun with no case suffix is nominative."""
        return next((label for label in reversed(self.labels) if label in CASES), "Nom" * (self.pos in NOMINAL))


class _Index:
    """The rules, arranged to be read from the right."""

    def __init__(self, rules: Grammar) -> None:
        self.rules = rules
        self.suffixes_before = cache(self._suffixes_before)
        self.sandhi_before = cache(self._sandhi_before)
        self.stems: dict[str, list[tuple[Paradigm, str, float]]] = defaultdict(list)
        self.listed: dict[tuple[str, str], list[tuple[str, Paradigm, float]]] = defaultdict(list)
        for paradigm in rules.paradigms.values():
            for ending, state, cost in paradigm.stems if paradigm.shape else ():
                self.stems[state].append((paradigm, ending, cost + paradigm.cost))
        for lemma, paradigms in rules.lexicon.items():
            for paradigm in paradigms:
                for ending, state, cost in paradigm.stems:
                    self.listed[lemma.removesuffix(paradigm.ending) + ending, state].append((lemma, paradigm, cost))

    def _suffixes_before(self, state: str, initial: str) -> dict[str, list[tuple[str, Suffix]]]:
        """The suffixes that lead to a state, as written before `initial`, by their last letter."""
        found = defaultdict(list)
        for suffix in self.rules.suffixes:
            if suffix.after == state:
                # The padding keeps the rules for short words off short suffixes.
                written = self.rules.before("āāāt" + suffix.form, initial)[4:] if suffix.form else ""
                found[written[-1:]].append((written, suffix))
        return dict(found)

    def _sandhi_before(self, initial: str) -> set[tuple[str, str]]:
        return {(rule.becomes, rule.ending) for rule in self.rules.sandhi if initial and initial in rule.initials}

    def bases(self, written: str, initial: str) -> list[str]:
        """Whatever would be written so before `initial`."""
        undone = [written.removesuffix(new) + old for new, old in self.sandhi_before(initial) if written.endswith(new)]
        return [base for base in sorted({written, *undone}) if self.rules.before(base, initial) == written]

    def splits(self, word: str) -> Iterator[tuple[str, str, str, tuple[Suffix, ...], float]]:
        """Each way to strip suffixes: what is left, the next sound, the state, the suffixes and their cost."""
        stack: list[tuple[str, str, str, tuple[Suffix, ...], float]] = [(word, "", END, (), 0.0)]
        while stack:
            yield (split := stack.pop())
            rest, initial, state, chain, cost = split
            if len(chain) == MOST_SUFFIXES:
                continue
            options = self.suffixes_before(state, initial)
            for written, suffix in options.get(rest[-1], []) + options.get("", []):
                if rest.endswith(written) and len(rest) > len(written):
                    longer = (suffix, *chain) if suffix.form or suffix.labels else chain
                    spent = cost + suffix.cost + SUFFIX_COST * bool(suffix.form)
                    stack.append((rest.removesuffix(written), written[:1] or initial, suffix.before, longer, spent))

    def readings(self, word: str) -> Iterator[tuple[float, str, str, tuple[Suffix, ...], Basis]]:
        bases = cache(self.bases)
        for rest, initial, state, chain, cost in self.splits(word):
            for base in bases(rest, initial):
                for lemma, paradigm, extra in self.listed.get((base, state), ()):
                    # The longer a listed lemma is, the less likely that it matches by chance.
                    bonus = LISTED_BONUS + len(lemma) / 10
                    yield len(word) + bonus - cost - extra, lemma, paradigm.pos, chain, "listed"
                for paradigm, ending, extra in self.stems.get(state, ()):
                    root = base.removesuffix(ending)
                    if base.endswith(ending) and paradigm.shape and paradigm.shape.search(root + paradigm.ending):
                        explained = len(word) - min(len(root), len(rest)) if chain or ending != paradigm.ending else 0
                        doubt = cost + extra + _shortness(root + paradigm.ending) * (explained > 0)
                        yield explained - doubt, root + paradigm.ending, paradigm.pos, chain, "rules"


def _shortness(lemma: str) -> float:
    """Few unlisted words are very short."""
    if not any(sound in VOWELS or sound.isdigit() for sound in lemma):
        return 99.0
    return 0.0 if lemma[0].isdigit() else 2.0 * max(0, 4 - len(lemma))


@cache
def _index(lang: str) -> _Index:
    return _Index(grammar(lang))


@lru_cache(maxsize=50_000)
def readings(word: str, lang: str, most: int = 8) -> tuple[Analysis, ...]:
    """What the rules make of a word, likeliest first. There is always at least one reading."""
    index, key = _index(lang), match_key(word)
    spoken = romanise(key)
    # Another script, alone or mixed in, would not survive the way back from Latin letters.
    if not key or len(key) > LONGEST_WORD or to_script(spoken, lang) != key or key.isdigit():
        return (Analysis(key, "NUM" if key.isdigit() else "NOUN" if script_of(key) == lang else "X"),)
    best: dict[tuple[str, str, frozenset[str]], Analysis] = {}
    for score, lemma, pos, chain, basis in sorted(index.readings(spoken), key=lambda reading: -reading[0]):
        identity = lemma, pos, frozenset(label for suffix in chain for label in suffix.labels)
        if identity not in best:
            suffixes = tuple(Morph(_written(suffix.form, lang), suffix.labels) for suffix in chain)
            best[identity] = Analysis(_written(lemma, lang), pos, suffixes, score, basis)
            if len(best) == most:
                break
    return tuple(best.values()) or (Analysis(key, "NOUN"),)


_written = lru_cache(maxsize=20_000)(to_script)
