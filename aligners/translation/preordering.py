"""English is put in verb-final order before it is translated, since the decoder moves words only a little way.

“The train reached the hills in the morning” becomes “The train the morning in the hills reached”.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from aligners.morphology.tagger import closed_classes
from aligners.text.stems import stem
from aligners.text.transliteration import BLOCKS
from aligners.words.tokens import is_word

_BEFORE_VERBS = {"to", "i", "we", "he", "she", "they", "who", "not", "will", "would", "can", "could", "may", "should"}
_BEFORE_NOUNS = {"the", "a", "an", "my", "our", "your", "his", "its", "their", "of"}
_OPEN_CLAUSES = {"that", "which", "who", "where", "but"}
_INSIDE_WORDS = "-'’/%$"


def needs_preordering(langs: tuple[str, str]) -> bool:
    return langs[0] == "en" and langs[1] in BLOCKS


def likely_verbs(sentences: Iterable[Sequence[str]]) -> list[str]:
    """The stems that follow a subject or a modal more often than an article."""
    votes: Counter[str] = Counter()
    for keys in sentences:
        for before, word in pairwise(keys):
            passive = closed_classes("en").get(before) == "AUX" and word.endswith(("ed", "ing"))
            votes[stem(word, "en")] += (before in _BEFORE_VERBS or passive) - (before in _BEFORE_NOUNS)
    return sorted(root for root, vote in votes.items() if vote > 0)


def verb_final(keys: Sequence[str], verbs: Collection[str]) -> list[int]:
    """The places of the words, in their new order. Nothing leaves its clause."""
    classes, order = closed_classes("en"), list[int]()
    chunks: list[tuple[str, list[int]]] = []
    last: list[int] = []  # a conjunction that closes its clause, as “if” does in Tamil

    def close() -> None:
        first_verb = next((number for number, (kind, _) in enumerate(chunks) if kind == "verb"), len(chunks))
        for kind, places in (*reversed(chunks[:first_verb]), *reversed(chunks[first_verb:])):
            order.extend(places[::-1] if kind == "verb" else places[1:] + places[:1] if kind == "marked" else places)
        order.extend(last)
        chunks.clear()
        last.clear()

    for place, key in enumerate(keys):
        kind = chunks[-1][0] if chunks else ""
        verb_follows = place + 1 < len(keys) and _is_verb(keys, place + 1, verbs)
        joins_verbs = classes.get(key) == "CCONJ" and verb_follows
        if key in _OPEN_CLAUSES or joins_verbs or not (is_word(key) or key in _INSIDE_WORDS):
            close()
            order.append(place)
        elif classes.get(key) == "SCONJ":
            close()
            last.append(place)
        elif _is_verb(keys, place, verbs) or key == "not" or (key == "to" and verb_follows):
            if kind != "verb" or key == "to":
                chunks.append(("verb", []))
            chunks[-1][1].append(place)
        elif classes.get(key) == "ADP":
            chunks.append(("marked", [place]))
        elif kind in ("", "verb"):
            chunks.append(("plain", [place]))
        else:
            chunks[-1][1].append(place)
    close()
    return order


def _is_verb(keys: Sequence[str], place: int, verbs: Collection[str]) -> bool:
    key, before, classes = keys[place], keys[place - 1] if place else "", closed_classes("en")
    if key in classes or before in _BEFORE_NOUNS or before in ("-", "'", "’") or not key.isalpha():
        return classes.get(key) == "AUX"
    return stem(key, "en") in verbs or (key.endswith("ed") and len(key) > 4)
