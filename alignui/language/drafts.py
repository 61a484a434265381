"""Draft translations, and what the language models make of a text."""

from collections.abc import Iterator
from typing import NamedTuple

from aligners.errors import InputError
from aligners.formats.base import encoded
from aligners.text.sentences import split_text
from aligners.text.words import match_key
from aligners.toolkit import UNITS, Fluency, Unit
from alignui.corpora.models import Corpus
from alignui.language.names import checked_pairs
from alignui.language.tools import check_language, toolkit_of

MOST_CHARACTERS = 20_000  # of pasted text, which is worked on while the person waits


class Draft(NamedTuple):
    source: str
    draft: str
    paragraph: int


def check_size(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is {len(text):,} characters, and {MOST_CHARACTERS:,} can be taken at once. Divide it.")
    return text


def translate(corpus: Corpus, lang: str, text: str) -> list[Draft]:
    """From `lang`, sentence by sentence. Names are spelt as the checked entries of the glossary have them."""
    translator, side = toolkit_of(corpus).translator(check_language(corpus, lang)), corpus.langs.index(lang)
    names = {match_key(pair[side]): pair[1 - side] for pair in checked_pairs(corpus)}
    sentences = split_text(check_size(text), lang, abbreviations=corpus.abbreviations).sentences
    return [Draft(each.text, translator.translate(each.text, names), each.paragraph) for each in sentences]


def fluency(corpus: Corpus, lang: str, text: str) -> list[Fluency]:
    """By the model of words, and by that of morphemes."""
    sentences = split_text(check_size(text), check_language(corpus, lang), abbreviations=corpus.abbreviations).sentences
    return [toolkit_of(corpus).fluency([each.text for each in sentences], lang, unit) for unit in UNITS]


def export_arpa(corpus: Corpus, lang: str, unit: Unit) -> Iterator[bytes]:
    return encoded(toolkit_of(corpus).language_model(check_language(corpus, lang), unit).arpa())
