"""The labels of suffixes and the parts of speech, with the names that people see."""

from collections.abc import Iterable

from aligners.errors import InputError

CASES = {
    "Nom": "nominative",
    "Acc": "accusative",
    "Dat": "dative",
    "Gen": "genitive",
    "Loc": "locative",
    "Ins": "instrumental",
    "Com": "sociative",
    "Abl": "ablative",
    "Ben": "benefactive",
}
POSTPOSITIONS = {
    "On": "on",
    "Under": "under",
    "Inside": "inside",
    "Near": "near",
    "Before": "before",
    "After": "after",
    "About": "about",
    "Until": "until",
    "Towards": "towards",
    "Through": "through",
    "Like": "like",
    "Than": "than",
    "Without": "without",
    "Between": "between",
    "Against": "against",
    "Because": "because of",
    "According": "according to",
}
LABELS = (
    {"Sing": "singular", "Plur": "plural", "Obl": "oblique"}
    | CASES
    | {"Past": "past", "Pres": "present", "Fut": "future", "Neg": "negative"}
    | {"1": "first person", "2": "second person", "3": "third person"}
    | {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter", "Hon": "honorific"}
    | {"Inf": "infinitive", "Conv": "converb", "Part": "participle", "Ger": "verbal noun", "Nmlz": "one who"}
    | {"Imp": "imperative", "Cond": "conditional", "Pot": "may", "Must": "must", "Can": "can", "Opt": "let"}
    | {"Pass": "passive", "Perf": "perfect", "Prog": "progressive", "Compl": "completive", "Refl": "reflexive"}
    | {"Caus": "causative", "When": "when", "Adv": "adverbial", "Adj": "adjectival", "Cop": "copula"}
    | {"Also": "also", "Emph": "emphatic", "Ques": "question", "Or": "or", "Quot": "quotative", "Link": "linking"}
    | POSTPOSITIONS
)
PARTS_OF_SPEECH = {
    "NOUN": "noun",
    "PROPN": "proper noun",
    "PRON": "pronoun",
    "VERB": "verb",
    "AUX": "auxiliary",
    "ADJ": "adjective",
    "ADV": "adverb",
    "ADP": "adposition",
    "DET": "determiner",
    "NUM": "numeral",
    "CCONJ": "conjunction",
    "SCONJ": "subordinator",
    "PART": "particle",
    "INTJ": "interjection",
    "X": "other",
}
_SPELLINGS = {spelling.lower(): label for label, name in LABELS.items() for spelling in (label, name)}


def parse_labels(typed: Iterable[str]) -> tuple[str, ...]:
    """Labels from their abbreviations or names, in any letter case."""
    try:
        return tuple(_SPELLINGS[" ".join(label.lower().split())] for label in typed if label.strip())
    except KeyError as error:
        raise InputError(f"“{error.args[0]}” is not a label. Choose from: {', '.join(LABELS.values())}.") from None


def describe(labels: Iterable[str]) -> str:
    return ", ".join(LABELS[label] for label in labels)
