"""The names that rules can be fairly sure of: by capitals, a title before, a word like “district” after, or a list."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from aligners.morphology.analysis import readings
from aligners.morphology.grammar import LANGUAGES
from aligners.morphology.tagger import closed_classes
from aligners.text.transliteration import romanise, script_of, to_script
from aligners.text.words import match_key
from aligners.words.tokens import is_word

KINDS = {"person": "Person", "place": "Place", "organisation": "Organisation", "other": "Other name"}
NOT_A_NAME = "none"
_LISTS = {"persons": "person", "places": "place", "organisations": "organisation"}
_ENDINGS = {"person_endings": "person", "place_endings": "place"}
_HEADS = {"place_heads": "place", "organisation_heads": "organisation"}


class Word(NamedTuple):
    """What can be said of a word without its context."""

    lemma: str
    roles: frozenset[str] = frozenset()  # the cue lists that it is in
    kind: str = ""  # if it is a listed name, or ends like one
    common: bool = False  # the rules know it as an ordinary word
    bare: bool = True  # it has no suffix, so a name may go on after it

    @property
    def is_listed(self) -> bool:
        return not self.roles.isdisjoint(_LISTS)


@cache
def _cues(lang: str) -> dict[str, frozenset[str]]:
    path = Path(__file__).parent / "cues" / f"{lang}.toml"
    lists = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    return {role: frozenset(match_key(words).split()) for role, words in lists.items()}


@lru_cache(maxsize=100_000)
def word_of(token: str, lang: str) -> Word:
    key, cues = match_key(token), _cues(lang)
    if not is_word(key) or key[0].isdigit():
        return Word(key, common=True, bare=False)
    if lang in LANGUAGES and script_of(key) == lang:
        options = readings(key, lang)
        lemmas = [key, *(each.lemma for each in options if each.pos == "NOUN")]
        if (spoken := romanise(key)).endswith("a"):  # a name in -ā drops its length before a noun: இந்திய அரசு
            lemmas.append(to_script(spoken[:-1] + "ā", lang))
        cued = next((lemma for lemma in lemmas if any(lemma in cues[role] for role in _LISTS)), "")
        best = next((each for each in options if each.lemma == cued), options[0])
        lemma, bare = cued or best.lemma, not set(best.labels) - {"Link"}
        inflected = "Plur" in best.labels or (best.pos == "VERB" and best.score > 3)
        common = not cued and (best.basis == "listed" or inflected or not cues["not_names"].isdisjoint(lemmas))
    else:
        lemma, bare, common = key, True, key in closed_classes(lang) or key in cues.get("not_names", ())
    roles = frozenset(role for role, words in cues.items() if lemma in words and role not in _ENDINGS)
    kind = next((kind for role, kind in _LISTS.items() if role in roles), "")
    for role, ending_kind in _ENDINGS.items():
        if not (kind or common or roles) and any(lemma[2:].endswith(ending) for ending in cues.get(role, ())):
            kind = ending_kind
    return Word(lemma, roles, kind, common, bare)


def rule_kinds(tokens: Sequence[str], lang: str) -> list[str]:
    """For each token, the kind of name that it is part of, or ""."""
    words = [word_of(token, lang) for token in tokens]
    return _by_cues(tokens, words) if lang in LANGUAGES else _by_capitals(tokens, words, lang)


def is_initial(tokens: Sequence[str], place: int) -> bool:
    """A syllable before a full stop that does not end the sentence."""
    short = tokens[place][0].isalpha() and len(romanise(match_key(tokens[place]))) <= 3
    return short and place + 2 < len(tokens) and tokens[place + 1] == "."


def _by_cues(tokens: Sequence[str], words: Sequence[Word]) -> list[str]:
    kinds = [word.kind for word in words]
    for place, word in enumerate(words):
        if is_initial(tokens, place) and not word.roles:
            kinds[place] = "person"
        elif not (word.common or word.roles or word.kind):
            earlier = place - 1 - (place > 1 and tokens[place - 1] == ".")
            titled = earlier >= 0 and words[earlier].bare and "titles" in words[earlier].roles
            after = words[place + 1] if place + 1 < len(words) and word.bare else Word("")
            heads = [kind for role, kind in _HEADS.items() if role in after.roles]
            goes_on = earlier >= 0 and kinds[earlier] == "person" and words[earlier].bare
            if titled or goes_on or "after_persons" in after.roles or "persons" in after.roles:
                kinds[place] = "person"
            elif heads and word.lemma == match_key(tokens[place]):
                kinds[place] = heads[0]
    for place in reversed(range(len(tokens))):
        if is_initial(tokens, place) and not kinds[place + 2]:  # an abbreviation, since no name follows
            kinds[place] = words[place].kind
    return kinds


def _by_capitals(tokens: Sequence[str], words: Sequence[Word], lang: str) -> list[str]:
    kinds, run = [""] * len(tokens), list[int]()
    ordinary = [token for token, word in zip(tokens, words, strict=True) if not word.common]
    # Capitals say nothing in a heading, or of a German noun.
    telling = lang != "de" and (len(ordinary) < 4 or not all(token[0].isupper() for token in ordinary))
    for place, token in enumerate([*tokens, "."]):
        word = word_of(token, lang)
        if token[0].isupper() and not word.common and "titles" not in word.roles and (telling or word.kind):
            run.append(place)
        elif run:
            before = [word_of(token, lang) for token in tokens[max(0, run[0] - 2) : run[0]] if token != "."]
            titled = bool(before) and "titles" in before[-1].roles
            opens = not titled and (run[0] == 0 or tokens[run[0] - 1] in '.?!:“"‘')
            if not opens or len(run) > 1 or words[run[0]].kind:
                kind = "person" if titled else _kind_of_run([words[each] for each in run], before[-1:])
                for each in run:
                    kinds[each] = kind
            run = []
    return kinds


def _kind_of_run(run: Sequence[Word], before: Sequence[Word]) -> str:
    roles = {role for word in run for role in word.roles}
    if "organisation_heads" in roles:
        return "organisation"
    if "place_heads" in roles or any("before_places" in word.roles for word in before):
        return "place"
    return run[-1].kind or ("person" if len(run) == 2 else "other")
