"""Morphology and names on the Tamil treebank, OCR damage, and draft translation on flores-devtest.

Narrow it with: morphology, names, damage, en-ta, te-kn.
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import Stemmer

from aligners.formats.aligned import read_pairs
from aligners.formats.base import File
from aligners.morphology.analyser import Analyser
from aligners.morphology.conllu import TaggedWord, read_conllu
from aligners.morphology.tagger import Tagger
from aligners.text.names.finder import NameFinder
from aligners.text.transliteration import BLOCKS, transliterate
from aligners.text.words import match_key, word_spans
from aligners.toolkit import Toolkit, train_toolkit
from aligners.translation.damage import suspects
from aligners.translation.language_model import LanguageModel
from aligners.translation.phrases import Aligned
from aligners.translation.quality import quality
from aligners.translation.spelling import detokenise
from aligners.translation.training import Material, TextPair
from aligners.words.tokens import is_word, tokens
from benchmarks.harness import DATA, Figure


def table(path: str, langs: tuple[str, str]) -> list[TextPair]:
    """Nothing, if the file lacks one of the languages."""
    header, *rows = (line.split("\t") for line in (DATA / path).read_text(encoding="utf-8").split("\n") if line)
    if not set(langs) <= set(header):
        return []
    first, second = map(header.index, langs)
    return [(row[first], row[second]) for row in rows if row[first].strip() and row[second].strip()]


def material(langs: tuple[str, str], texts: Sequence[str] = ("bible", "news", "flores-dev")) -> Material:
    pairs = [pair for name in texts for pair in table(f"parallel/{name}.tsv", langs)]
    if langs == ("en", "ta"):
        pairs += [pair[:2] for pair in read_pairs(File.at(DATA / "files/tmx/tico19-en-ta.tmx"), langs)]
    entries = [pair for name in ("basic-words", "en-ta-crowd") for pair in table(f"dictionaries/{name}.tsv", langs)]
    return Material(langs, pairs, entries)


@cache
def treebank() -> list[list[TaggedWord]]:
    return read_conllu((DATA / "treebank/ta-dev.conllu").read_text(encoding="utf-8"))


@cache
def trained() -> tuple[Toolkit, float]:
    """Every English and Tamil tool, and the seconds that took. The treebank is no part of it."""
    began, source = time.perf_counter(), material(("en", "ta"))
    return Toolkit(source.langs, dict(train_toolkit(source)).get), time.perf_counter() - began


def share(verdicts: Iterator[bool]) -> float:
    counts = Counter(verdicts)
    return 100 * counts[True] / counts.total()


def morphology() -> Iterator[Figure]:
    words = [word for sentence in treebank() for word in sentence if is_word(word.form)]
    unchanged = share(word.form == word.lemma for word in words)
    snowball = share(Stemmer.Stemmer("tamil").stemWord(word.form) == word.lemma for word in words)
    yield Figure("lemmas right: the word left alone", unchanged, "%")
    yield Figure("lemmas right: Snowball", snowball, "%")
    for name, tagger in (("rules alone", Tagger(Analyser("ta"))), ("trained", trained()[0].tagger("ta"))):
        judged = [
            (word, tag, tagger.analyser.analyse(word.form, tag))
            for sentence in treebank()
            for word, tag in zip(sentence, tagger.tag([word.form for word in sentence]), strict=True)
            if is_word(word.form)
        ]
        lemmas = share(found.lemma == match_key(word.lemma) for word, _, found in judged)
        cases = share(
            found.case == word.case for word, _, found in judged if word.case and word.pos in ("NOUN", "PROPN")
        )
        yield Figure(f"lemmas right: {name}", lemmas, "%", at_least=round(max(unchanged, snowball) + 15, 1))
        yield Figure(f"case of nouns right: {name}", cases, "%", at_least=85)
        yield Figure(f"parts of speech right: {name}", share(tag == word.pos for word, tag, _ in judged), "%")
    yield Figure("training every tool for English and Tamil", trained()[1], "s")


def names() -> Iterator[Figure]:
    for name, finder in (("rules alone", NameFinder("ta")), ("trained", trained()[0].finder("ta"))):
        counts = Counter(
            (word.pos == "PROPN", bool(kind))
            for sentence in treebank()
            for word, kind in zip(sentence, finder.kinds([word.form for word in sentence]), strict=True)
        )
        right, missed, wrong = counts[True, True], counts[True, False], counts[False, True]
        yield Figure(f"proper nouns, {name}: precision", right / (right + wrong))
        yield Figure(f"proper nouns, {name}: recall", right / (right + missed))
        target = 0.70 if name == "trained" else None
        yield Figure(f"proper nouns, {name}: F1", 2 * right / (2 * right + missed + wrong), at_least=target)


def damaged(sentence: str, lang: str, chance: random.Random) -> str:
    """Two words, each with a letter misread or lost."""
    for _ in range(2):
        start, end = chance.choice(word_spans(sentence))
        place = chance.randrange(start, end)
        letters = [letter for letter in sentence if ord(letter) & ~0x7F == BLOCKS[lang]]
        sentence = sentence[:place] + chance.choice(["", *chance.sample(letters, 3)]) + sentence[place + 1 :]
    return sentence


def damage() -> Iterator[Figure]:
    chance = random.Random(0)
    for lang in ("ta", "te", "kn"):
        texts = [
            text for name in ("flores-dev", "flores-devtest") for _, text in table(f"parallel/{name}.tsv", ("en", lang))
        ]
        spoilt = set(chance.sample(range(len(texts)), len(texts) // 20))
        texts = [damaged(text, lang, chance) if number in spoilt else text for number, text in enumerate(texts)]
        found = {suspect.sentence for suspect in suspects(texts)}
        yield Figure(
            f"{lang}, scripted damage: damaged sentences pointed out", 100 * len(found & spoilt) / len(spoilt), "%"
        )
        yield Figure(
            f"{lang}, scripted damage: others pointed out", 100 * len(found - spoilt) / (len(texts) - len(spoilt)), "%"
        )


def word_for_word(pairs: Sequence[Aligned], sentences: Sequence[str], lang: str) -> list[str]:
    """Each word's commonest partner, in the same links and dictionary; failing that, its transliteration."""
    partners: dict[str, Counter[str]] = defaultdict(Counter)
    for source, target, links in pairs:
        for i, j in links:
            partners[match_key(source[i])][target[j]] += 1

    def lookup(word: str) -> str:
        known = word[0].isalpha() and partners.get(match_key(word))
        return known.most_common(1)[0][0] if known else transliterate(word, lang)

    return [detokenise([lookup(word) for word in tokens(sentence)]) for sentence in sentences]


def translation(langs: tuple[str, str]) -> Iterator[Figure]:
    name, source = "→".join(langs), material(langs)
    began, used = time.perf_counter(), time.process_time()
    aligned = source.aligned()
    translator = source.translator(langs[0], aligned, LanguageModel.train(source.sentences(langs[1])))
    yield Figure(f"{name}: training on {len(source.pairs):,} pairs", time.perf_counter() - began, "s", at_most=120)
    yield Figure(f"{name}: the same in processor time", time.process_time() - used, "s")
    sentences, references = zip(*table("parallel/flores-devtest.tsv", langs), strict=True)
    baseline = quality(word_for_word([*aligned, *source.entries], sentences, langs[1]), references)
    began, used = time.perf_counter(), time.process_time()
    drafts = [translator.translate(sentence) for sentence in sentences]
    yield Figure(f"{name}: a sentence", 1000 * (time.perf_counter() - began) / len(drafts), "ms", at_most=200)
    yield Figure(f"{name}: the same in processor time", 1000 * (time.process_time() - used) / len(drafts), "ms")
    ours = quality(drafts, references)
    yield Figure(f"{name}: chrF, word for word", baseline.chrf)
    yield Figure(f"{name}: chrF, draft", ours.chrf, at_least=round(baseline.chrf + 3, 1))
    yield Figure(f"{name}: BLEU, word for word", baseline.bleu)
    yield Figure(f"{name}: BLEU, draft", ours.bleu)


def measure(*only: str) -> Iterator[Figure]:
    # Translation comes first, so that its training finds no cache warm.
    parts = {"en-ta": translation(("en", "ta")), "te-kn": translation(("te", "kn"))}
    for name, figures in (parts | {"morphology": morphology(), "names": names(), "damage": damage()}).items():
        if not only or name in only:
            yield from figures
