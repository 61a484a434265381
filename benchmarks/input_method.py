"""Typing by transliteration: how often the word meant is offered first, or among the first three.

Name languages to measure only those, and `dev` for the words that the rules and weights were tuned on.
"""

import csv
import random
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from anyascii import anyascii

from aligners.input_method import fit
from aligners.input_method.decoder import suggest
from aligners.input_method.rules import FAMILIES
from aligners.input_method.vocabulary import CorpusWords, is_word, key_of, sounds_of
from aligners.learning.parallel import read_parallel
from aligners.text.sounds import sound_key
from aligners.text.transliteration import from_latin, loose_key, to_latin
from aligners.text.words import WORD, match_key
from benchmarks.harness import DATA, Figure

Case = tuple[str, str]  # what is typed, and the word meant

SAMPLE = 500
TARGET = 90
# What a typist may write for a letter of `to_latin`, and the share of words in which they do. Other marks are dropped.
_HABITS = [("t(?!h)", "th", 0.5), ("ā", "aa", 0.25), ("ī", "ee", 0.5), ("ū", "oo", 0.4), ("au", "ou", 0.5)]
_HABITS += [("cch", "ch", 0.6), ("thth", "th", 0.8), ("(?<=[sd])v", "w", 0.5), ("ph", "f", 0.5), ("sh", "s", 0.15)]
_TAMIL_HABITS = [("(?<=[aeiouāīūēōn])d", "th", 0.5), ("(?<=[aeiouāīūēōn])d(?!r)", "dh", 0.4), ("zh", "l", 0.2)]
_TAMIL_HABITS += [("^ch", "s", 0.8), ("g", "k", 0.15), ("ḍ", "ṭ", 0.1)]


def scripted_spelling(word: str, lang: str, chance: random.Random) -> str:
    letters = to_latin(word)
    for pattern, replacement, share in _HABITS + (_TAMIL_HABITS if lang == "ta" else []):
        if chance.random() < share:
            letters = re.sub(pattern, replacement, letters)
    return anyascii(letters)


def text_words(lang: str, part: str) -> Counter[str]:
    """The words of texts that nothing was fitted on."""
    paths = sorted(DATA.glob(f"raw/*-{'speeches' if part == 'dev' else 'stories'}/*.{lang}"))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    name = "parallel/flores-devtest.tsv"
    texts += [line[lang] for line in read_parallel([DATA / name])[0].lines] if part == "test" else []
    return Counter(word for word in WORD.findall(" ".join(texts)) if is_word(word, lang))


def scripted(words: Sequence[str], lang: str) -> list[Case]:
    chance = random.Random(0)
    return [(scripted_spelling(word, lang, chance), word) for word in chance.sample(words, min(SAMPLE, len(words)))]


def model_written(lang: str, part: str) -> list[Case]:
    with Path(__file__).with_name("typed_words.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(row["typed"], row["word"]) for row in rows if (row["lang"], row["part"]) == (lang, part)]


def crowd_written(lang: str, part: str) -> tuple[list[Case], list[Case]]:
    """Entries that a translator only transliterated: those spelt by sound, and those with only the same consonants."""
    paths = [DATA / name for name in fit.DICTIONARIES if f"-{lang}-" in name]
    pairs = {(line["en"].lower(), line[lang]) for text in read_parallel(paths) for line in text.lines}
    by_sound, others = [], []
    for typed, word in sorted(pairs):
        if not (re.fullmatch("[a-z]{3,}", typed) and is_word(word, lang) and fit.is_held_out(word)):
            continue
        if len(word) % 2 != (part == "dev"):
            continue
        if loose_key(typed) == loose_key(word):
            by_sound.append((typed, word))
        elif sound_key(typed) == sound_key(word) and len(sound_key(word)) >= 4:
            others.append((typed, word))
    return by_sound, others


def case_sets(lang: str, part: str) -> Iterator[tuple[str, list[Case], list[CorpusWords]]]:
    """Each set's name and cases, and the corpus that they are typed in, which is empty for all but the first."""
    words = {word: key_of(sounds_of(word)) for word in sorted(text_words(lang, part))}
    if part == "test":
        corpus = CorpusWords(text_words(lang, "dev"), lang)
        unseen = [word for word, key in words.items() if key not in corpus.counts]
        yield "scripted, not in a corpus of speeches", scripted(unseen, lang), [corpus]
    yield "scripted, any word", scripted(list(words), lang), []
    fitted = set(map(key_of, fit.word_weights(lang, DATA, fit.read_lines(DATA))))
    yield "scripted, never fitted on", scripted([word for word, key in words.items() if key not in fitted], lang), []
    yield "model-written", model_written(lang, part), []
    by_sound, others = crowd_written(lang, part)
    if by_sound:
        yield "crowd, spelt by sound", by_sound, []
        yield "crowd, only the consonants agree", others, []


def measure(*only: str) -> Iterator[Figure]:
    for lang in [lang for lang in FAMILIES if lang in only] or FAMILIES:
        seconds = []
        for name, cases, corpus in case_sets(lang, "dev" if "dev" in only else "test"):
            first = three = by_rule = 0
            for typed, word in cases:
                began = time.process_time()
                offers = [match_key(offer) for offer in suggest(typed, lang, corpus)]
                seconds.append(time.process_time() - began)
                first += match_key(word) in offers[:1]
                three += match_key(word) in offers[:3]
                by_rule += match_key(word) == from_latin(typed, lang)
            title, percent = f"{lang}, {name} ({len(cases)})", 100 / len(cases)
            yield Figure(f"{title}: rules for English names alone", by_rule * percent, "%")
            yield Figure(f"{title}: first", first * percent, "%")
            yield Figure(f"{title}: in the first three", three * percent, "%", at_least=TARGET)
        slow = sorted(seconds)[len(seconds) * 95 // 100]
        yield Figure(f"{lang}: processor time for a word, 95th percentile", 1000 * slow, "ms", at_most=100)
