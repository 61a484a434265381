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
GROUPS = {
    "Number": {"Sing": "singular", "Plur": "plural"},
    "Case": CASES | {"Obl": "oblique"},
    "Tense": {"Past": "past", "Pres": "present", "Fut": "future"},
    "Person": {"1": "first person", "2": "second person", "3": "third person"},
    "Gender": {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter", "Hon": "honorific"},
    "Form": {"Inf": "infinitive", "Conv": "converb", "Part": "participle", "Ger": "verbal noun", "Nmlz": "one who"}
    | {"When": "when", "Adv": "adverbial", "Adj": "adjectival", "Cop": "copula"},
    "Mood": {"Neg": "negative", "Imp": "imperative", "Cond": "conditional"}
    | {"Pot": "may", "Must": "must", "Can": "can", "Opt": "let"},
    "Aspect and voice": {"Perf": "perfect", "Prog": "progressive", "Compl": "completive"}
    | {"Pass": "passive", "Refl": "reflexive", "Caus": "causative"},
    "Clitic": {"Also": "also", "Emph": "emphatic", "Ques": "question", "Or": "or", "Quot": "quotative"}
    | {"Link": "linking consonant"},
    "Postposition": POSTPOSITIONS,
}
LABELS = {label: name for group in GROUPS.values() for label, name in group.items()}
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
