"""A language's rules, read from rules/LANG.txt and rules/LANG-words.txt. docs/morphology.md describes the files."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from aligners.errors import InputError
from aligners.text.transliteration import romanise
from aligners.text.words import match_key

RULES = Path(__file__).parent / "rules"
LANGUAGES = {"ta": "Tamil", "te": "Telugu", "kn": "Kannada"}
END = "end"  # the state in which a word may stop
VOWELS = "aāiīuūeēoōṛ"


class Suffix(NamedTuple):
    before: str  # the state that it attaches to
    form: str
    labels: tuple[str, ...]
    after: str
    cost: float


class Paradigm(NamedTuple):
    """A declension or conjugation: each of its stems takes the place of the lemma's ending, and leads to a state."""

    name: str
    pos: str
    ending: str
    stems: tuple[tuple[str, str, float], ...]  # ending, state, cost
    shape: re.Pattern[str] | None  # of the unlisted lemmas that may belong to it
    cost: float  # of guessing so


class Sandhi(NamedTuple):
    ending: str
    becomes: str
    left: re.Pattern[str]
    initials: str  # of the suffixes that it happens before


@dataclass(frozen=True, eq=False)
class Grammar:
    sandhi: list[Sandhi]
    paradigms: dict[str, Paradigm]
    suffixes: list[Suffix]
    lexicon: dict[str, list[Paradigm]]

    @cached_property
    def following(self) -> dict[str, list[tuple[int, Suffix]]]:
        """The suffixes that attach to each state, with their places in the file."""
        return {
            state: [(place, suffix) for place, suffix in enumerate(self.suffixes) if suffix.before == state]
            for state in {suffix.before for suffix in self.suffixes}
        }

    def before(self, left: str, initial: str) -> str:
        """The shape that `left` takes before a suffix that begins with `initial`."""
        for rule in self.sandhi:
            if initial and initial in rule.initials and left.endswith(rule.ending) and rule.left.search(left):
                return left.removesuffix(rule.ending) + rule.becomes
        return left


@cache
def sections(lang: str) -> dict[str, list[list[str]]]:
    """The rows under each [heading] of a language's files, split at spaces. An indented line continues a row."""
    found: dict[str, list[list[str]]] = defaultdict(list)
    for path in sorted(RULES.glob(f"{lang}[-.]*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            cells = line.partition("#")[0].split()
            if heading := re.fullmatch(r"\[([a-z ]{4,})\]", line):
                rows = found[heading[1]]
            elif cells and line.startswith(" "):
                rows[-1] += cells
            elif cells:
                rows.append(cells)
    return found


def sounds(word: str) -> str:
    """A word as the rules spell it. A lone 0 in a rule file is nothing."""
    return "" if word == "0" else romanise(match_key(word))


def _pattern(shape: str) -> re.Pattern[str]:
    classes = {"V": f"[{VOWELS}]", "C": f"[^{VOWELS}]", "S": "[aiueo]", "L": "(?:[āīūēō]|ai|au)"}
    return re.compile(f"(?:{shape.translate(str.maketrans(classes))})$")


def _costed(cell: str) -> tuple[str, float]:
    text, _, cost = cell.partition("~")
    return text, float(cost or 0)


def _paradigm(name: str, pos: str, ending: str, guess: str, *cells: str) -> Paradigm:
    stems = tuple((sounds(form), *_costed(state)) for form, state in (cell.split(">") for cell in cells))
    shape, cost = _costed(guess)
    return Paradigm(name, pos, sounds(ending), stems, None if shape == "-" else _pattern(shape), cost)


@cache
def grammar(lang: str) -> Grammar:
    if lang not in LANGUAGES:
        raise InputError(f"There are no rules for the words of “{lang}”, only for {', '.join(LANGUAGES)}.")
    rows = sections(lang)
    sandhi = [
        Sandhi(sounds(ending), sounds(becomes), _pattern(left), initials.replace("V", VOWELS))
        for left, ending, becomes, initials in rows["sandhi"]
    ]
    paradigms = {row[0]: _paradigm(*row) for row in rows["paradigms"]}
    suffixes = []
    for states, labels, target, *forms in rows["suffixes"]:
        named = () if labels == "-" else tuple(labels.split(","))
        for form, cost in map(_costed, forms):
            # An auxiliary verb leads, by each of its stems, wherever its own paradigm does.
            auxiliary = paradigms.get(target.removeprefix("@")) if target.startswith("@") else None
            root = sounds(form).removesuffix(auxiliary.ending if auxiliary else "")
            suffixes += [
                Suffix(before, root + ending, named, after, cost + extra)
                for before in states.split(",")
                for ending, after, extra in (auxiliary.stems if auxiliary else [("", target, 0.0)])
            ]
    lexicon: dict[str, list[Paradigm]] = defaultdict(list)
    for name, *lemmas in rows["words"]:
        for lemma in lemmas:
            lexicon[sounds(lemma)].append(paradigms[name])
    return Grammar(sandhi, paradigms, suffixes, dict(lexicon))
