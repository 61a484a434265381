"""A word's analysis and translations, and the corrections that people make to it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aligners.errors import InputError
from aligners.morphology.analysis import Analysis
from aligners.morphology.labels import PARTS_OF_SPEECH, parse_labels
from aligners.morphology.tagger import Reading
from aligners.text.names.finder import Name
from aligners.text.names.rules import word_of
from aligners.text.stems import LONGEST_WORD
from aligners.text.words import WORD, match_key
from aligners.words.tokens import is_word, token_spans
from alignui.corpora.models import Corpus
from alignui.language.drafts import check_size
from alignui.language.tools import check_language, finder_of, tagger_of, toolkit_of
from alignui.words.postings import stemmers_of
from alignui.words.upkeep import after_new_stem

MOST_TRANSLATIONS = 6
MOST_RIVALS = 3
CONTEXT = 400  # characters on each side of a word


class Lookup(NamedTuple):
    reading: Reading
    rivals: list[Analysis]
    translations: list[tuple[str, int]]  # with how often each was linked
    name: Name  # that the word is part of; of no kind, if it is not part of one


def analyse(corpus: Corpus, lang: str, text: str) -> list[Reading]:
    return tagger_of(corpus, lang).read(check_size(text))


def look_up(corpus: Corpus, lang: str, text: str, offset: int = 0) -> Lookup:
    """The word at an offset into a sentence or, failing that, the next one."""
    skipped = max(0, offset - CONTEXT)
    text, offset = text[skipped : offset + CONTEXT], offset - skipped
    spans = [(start, end) for start, end in token_spans(text) if is_word(text[start:end])]
    if not spans:
        raise InputError("There is no word here to look up.")
    place = next((place for place, (_, end) in enumerate(spans) if offset < end), len(spans) - 1)
    (start, end), tagger = spans[place], tagger_of(corpus, lang)
    reading = tagger.read(text)[place]
    options = tagger.analyser.readings(reading.word, reading.pos)
    shown = reading.analysis.lemma, set(reading.analysis.labels)
    rivals = [each for each in options if (each.lemma, set(each.labels)) != shown][:MOST_RIVALS]
    names = [name for name in finder_of(corpus, lang).find(text) if name.start <= start < name.end]
    unnamed = Name(start, end, "", word_of(reading.word, lang).lemma)
    return Lookup(reading, rivals, _translations(corpus, lang, reading), names[0] if names else unnamed)


def _translations(corpus: Corpus, lang: str, reading: Reading) -> list[tuple[str, int]]:
    try:
        backoff = toolkit_of(corpus).backoff(lang)
    except InputError:  # nothing has been learnt yet
        return []
    found = backoff.translations(reading.word) or backoff.translations(reading.analysis.lemma)
    return list(found.items())[:MOST_TRANSLATIONS]


def _key(word: str) -> str:
    key = match_key(word.strip())
    if not WORD.fullmatch(key) or len(key) > LONGEST_WORD:
        raise InputError(f"“{word[:LONGEST_WORD]}” is not one word of at most {LONGEST_WORD} letters.")
    return key


@contextmanager
def _watching_stem(corpus: Corpus, lang: str, word: str) -> Iterator[None]:
    side = corpus.langs.index(check_language(corpus, lang))
    before = stemmers_of(corpus)[side].code(word)
    yield
    if stemmers_of(corpus)[side].code(word) != before:
        after_new_stem(corpus)


def correct_word(corpus: Corpus, lang: str, word: str, lemma: str, pos: str, labels: Iterable[str]) -> None:
    """It holds for every occurrence of the word in the corpus, at once, and teaches the tagger at the next training."""
    if pos not in PARTS_OF_SPEECH:
        raise InputError(f"“{pos[:20]}” is not a part of speech. Choose from: {', '.join(PARTS_OF_SPEECH)}.")
    said = {"lemma": _key(lemma), "pos": pos, "labels": list(dict.fromkeys(parse_labels(labels)))}
    with _watching_stem(corpus, lang, word):
        corpus.word_corrections.update_or_create(lang=check_language(corpus, lang), word=_key(word), defaults=said)


def forget_correction(corpus: Corpus, lang: str, word: str) -> None:
    with _watching_stem(corpus, lang, word):
        corpus.word_corrections.filter(lang=check_language(corpus, lang), word=_key(word)).delete()
