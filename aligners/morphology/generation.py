"""Put a word together: walk the rules from the stem, spending the labels that were asked for."""

from collections.abc import Iterable, Iterator

from aligners.errors import InputError
from aligners.morphology.grammar import END, LANGUAGES, Grammar, Paradigm, grammar, sounds
from aligners.morphology.labels import describe, parse_labels
from aligners.text.stems import LONGEST_WORD
from aligners.text.transliteration import to_script
from aligners.text.words import match_key

UNMARKED = {"Nom", "Sing"}  # may be asked for, though no suffix says so
# Need not be asked for: the Tamil ablative is built on the locative, and the perfect on the past converb.
IMPLIED = {"Sing", "3", "Neut", "Loc", "Dat", "Past", "Pres", "Conv", "Inf"}
MOST_IMPLIED = 3
MOST_LABELS = 8

# Of two forms the better has fewer labels to spare, then the likelier paradigm, then suffixes listed earlier.
Rank = tuple[int, float, tuple[int, ...], float]


def inflect(lemma: str, labels: Iterable[str], lang: str) -> str:
    """The usual form of a dictionary word that carries these labels."""
    rules, root, wanted = grammar(lang), sounds(lemma.strip()), parse_labels(labels)
    if not 0 < len(root) <= LONGEST_WORD or to_script(root, lang) != match_key(lemma.strip()) or " " in root:
        raise InputError(f"“{lemma[:LONGEST_WORD]}” is not one word in {LANGUAGES[lang]} letters.")
    if len(wanted) > MOST_LABELS:
        raise InputError(f"A word can be asked for with at most {MOST_LABELS} labels, not {len(wanted)}.")
    if UNMARKED.issuperset(wanted):
        return to_script(root, lang)
    guessed = [each for each in rules.paradigms.values() if each.shape and each.shape.search(root)]
    for paradigms in rules.lexicon.get(root, []), guessed:
        if forms := [form for each in paradigms for form in _forms(rules, root, each, frozenset(wanted))]:
            return to_script(min(forms, key=lambda form: form[0])[1], lang)
    raise InputError(f"The rules have no form of “{lemma}” that is {describe(wanted)}.")


def _forms(rules: Grammar, lemma: str, paradigm: Paradigm, wanted: frozenset[str]) -> Iterator[tuple[Rank, str]]:
    def walk(word: str, state: str, missing: frozenset[str], implied: int, places: tuple[int, ...]) -> Iterator:
        if state == END and missing <= UNMARKED:
            yield implied, places, word
        for place, suffix in rules.following.get(state, ()):
            unasked = set(suffix.labels) - missing
            if unasked <= IMPLIED and implied + len(unasked) <= MOST_IMPLIED:
                longer = rules.before(word, suffix.form[:1]) + suffix.form
                path = (*places, place) if suffix.labels else places
                yield from walk(longer, suffix.after, missing.difference(suffix.labels), implied + len(unasked), path)

    for ending, state, cost in paradigm.stems:
        for implied, places, word in walk(lemma.removesuffix(paradigm.ending) + ending, state, wanted, 0, ()):
            yield (implied, paradigm.cost, places, cost), word
