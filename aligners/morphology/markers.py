"""The case suffixes, postpositions and prepositions that mark a noun's role."""

from functools import cache, lru_cache

from aligners.morphology.analysis import readings
from aligners.morphology.grammar import LANGUAGES, sections
from aligners.morphology.labels import CASES, LABELS, POSTPOSITIONS
from aligners.text.words import match_key

MARKED_LANGUAGES = (*LANGUAGES, "en")


@lru_cache(maxsize=200_000)
def case_marker(word: str, lang: str) -> str:
    """The role that a word marks, named for a reader ("dative", "about"), or "". An English preposition is itself."""
    if lang not in MARKED_LANGUAGES:
        return ""
    if marker := _adpositions(lang).get(match_key(word)):
        return marker
    if lang not in LANGUAGES:
        return ""
    analysis = readings(word, lang, 1)[0]
    marks = [LABELS[label] for label in analysis.labels if label in CASES or label in POSTPOSITIONS]
    return marks[-1] if marks else _adpositions(lang).get(analysis.lemma, "") if analysis.pos == "ADP" else ""


@lru_cache(maxsize=200_000)
def bearer(word: str, lang: str) -> str:
    """What carries the marker, where that tells words apart: "pronoun", "plural", both or neither."""
    analysis = readings(word, lang, 1)[0]
    is_plural = "Plur" in analysis.labels and analysis.pos != "VERB"
    return " ".join(["plural"] * is_plural + ["pronoun"] * (analysis.pos == "PRON"))


@cache
def _adpositions(lang: str) -> dict[str, str]:
    rows = sections(lang)["adpositions"]
    return {match_key(word): LABELS.get(label, word) for label, *words in rows for word in words}
