"""Names across a link: paired by how they sound, and gathered into a glossary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats import write_files
from aligners.formats.base import Export, Pair
from aligners.methods.base import Progress, quietly
from aligners.morphology.analysis import readings
from aligners.morphology.grammar import LANGUAGES
from aligners.text.names.finder import Name, NameFinder
from aligners.text.names.rules import NOT_A_NAME, word_of
from aligners.text.sounds import sound_key
from aligners.text.transliteration import loose_key
from aligners.text.words import match_key
from aligners.words.grid import WordLink
from aligners.words.tokens import token_spans

GLOSSARY_FORMATS = ("tsv", "csv", "xlsx", "tmx")
ALIKE = 0.7
MOST_COMPARISONS = 10_000  # in one link; more is a chapter, not a sentence


class Entry(NamedTuple):
    source: str
    target: str
    kind: str
    links: int  # how many links have the two


@lru_cache(maxsize=100_000)
def _sounds(name: str) -> tuple[str, str]:
    return sound_key(match_key(name)).replace(" ", ""), loose_key(name).replace(" ", "")


@lru_cache(maxsize=100_000)
def likeness(first: str, second: str) -> float:
    """From 0 to 1: the mean of how alike the consonants are, and the whole words in Latin letters."""
    keys = list(zip(_sounds(first), _sounds(second), strict=True))
    if set(keys[0][0][:2]).isdisjoint(keys[0][1][:2]):
        return 0.0
    return sum(SequenceMatcher(None, one[:60], other[:60]).ratio() for one, other in keys) / 2


def pair_names(texts: Sequence[str], finders: Sequence[NameFinder]) -> list[tuple[Name | None, Name | None]]:
    """The names of a link's two sides. A name found on one side is sought among the other side's words as well."""
    found = [finder.find(text) for text, finder in zip(texts, finders, strict=True)]
    langs = [finder.lang for finder in finders]

    def compared(*names: Name) -> tuple[float, Name, Name]:
        """A name in English shows where the other's suffixes begin: கோபால் is Gopal, not “by Gopu”."""
        choices = [
            _spellings(name, texts[side], langs[side]) if langs[1 - side] not in LANGUAGES else [name.text]
            for side, name in enumerate(names)
        ]
        one, other = max(
            product(*choices), key=lambda pair: likeness(*pair) + 0.1 * (pair == (names[0].text, names[1].text))
        )
        return likeness(one, other), names[0]._replace(text=one), names[1]._replace(text=other)

    candidates = [compared(one, other) for one in found[0][:100] for other in found[1][:100]]
    for side in (0, 1):
        sizes = {len(token_spans(name.text)) for name in found[side]}
        stretches = _stretches(texts[1 - side], finders[1 - side], sizes)
        for name in found[side] if len(found[side]) * len(stretches) <= MOST_COMPARISONS else ():
            for other in stretches:
                # A little is taken off, so that a name that was found is preferred to one that only sounds right.
                if likeness(name.text, other.text) >= ALIKE - 0.2:
                    sought = other._replace(kind=name.kind)
                    alike, one, other = compared(sought, name) if side else compared(name, sought)
                    candidates.append((alike - 0.05, one, other))
    pairs: list[tuple[Name | None, Name | None]] = []
    for alike, one, other in sorted(candidates, key=lambda each: (-each[0], each[1].start - each[1].end)):
        if alike >= ALIKE and _free(one, 0, pairs) and _free(other, 1, pairs):
            kind = other.kind if one.kind == "other" else one.kind
            pairs.append((one._replace(kind=kind), other._replace(kind=kind)))
    pairs += [(name, None) for name in found[0] if _free(name, 0, pairs)]
    return pairs + [(None, name) for name in found[1] if _free(name, 1, pairs)]


def _spellings(name: Name, text: str, lang: str) -> list[str]:
    """The name with each dictionary form that its last word may have."""
    if lang not in LANGUAGES:
        return [name.text]
    last, end = token_spans(written := text[name.start : name.end])[-1]
    lemmas = [each.lemma for each in readings(match_key(written[last:end]), lang) if each.pos == "NOUN"]
    return [name.text, *(" ".join((written[:last] + lemma).split()) for lemma in lemmas)]


def _free(name: Name, side: int, pairs: Sequence[tuple[Name | None, Name | None]]) -> bool:
    return not any((taken := pair[side]) and taken.start < name.end and name.start < taken.end for pair in pairs)


def _stretches(text: str, finder: NameFinder, sizes: Iterable[int]) -> list[Name]:
    """Runs of words that could be names, though nothing marked them."""
    spans = token_spans(text)
    words = [word_of(text[start:end], finder.lang) for start, end in spans]
    possible = [
        not (word.common or text[start:end].islower() or finder.corrections.get(word.lemma) == NOT_A_NAME)
        for word, (start, end) in zip(words, spans, strict=True)
    ]
    stretches = []
    for size in sizes:
        for first in range(len(spans) - size + 1):
            if all(possible[first : first + size]):
                start, (last, end) = spans[first][0], spans[first + size - 1]
                lemma = words[first + size - 1].lemma
                ending = text[last:end] if lemma == match_key(text[last:end]) else lemma
                stretches.append(Name(start, end, "other", text[start:last] + ending))
    return stretches


def carry_names(
    tokens: Sequence[str], lang: str, other: Sequence[str], other_kinds: Sequence[str], links: Iterable[WordLink]
) -> list[str]:
    """What the other side says of each token. A name must also sound like its partner, in case the link is wrong."""
    carried = [""] * len(tokens)
    for here, there in links:
        alike = likeness(word_of(tokens[here], lang).lemma, other[there])
        if other_kinds[there] and alike >= ALIKE - 0.1:
            carried[here] = other_kinds[there]
        elif not (carried[here] or other_kinds[there]):
            carried[here] = "" if other[there][0].isupper() else NOT_A_NAME
    return carried


def glossary(
    pairs: Sequence[Sequence[str]], finders: Sequence[NameFinder], progress: Progress = quietly
) -> list[Entry]:
    """Every pair of names, commonest first."""
    kinds: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for number, texts in enumerate(pairs):
        progress(number / len(pairs), "Pairing names")
        named = {(one.text, other.text): one.kind for one, other in pair_names(texts, finders) if one and other}
        for names, kind in named.items():
            kinds[names][kind] += 1
    entries = [
        Entry(*names, max(counts, key=lambda kind: (kind != "other", counts[kind])), counts.total())
        for names, counts in kinds.items()
    ]
    return sorted(entries, key=lambda entry: (-entry.links, entry.source, entry.target))


def write_glossary(entries: Iterable[Entry], langs: tuple[str, str], format_name: str) -> Iterator[bytes]:
    if format_name not in GLOSSARY_FORMATS:
        raise InputError(f"A glossary is written as {', '.join(GLOSSARY_FORMATS)}, not as “{format_name[:20]}”.")
    pairs = [Pair(entry.source, entry.target, details=(entry.kind, entry.links)) for entry in entries]
    (content,) = write_files(format_name, Export(pairs, langs, columns=("kind", "links"))).values()
    return content
