"""The language tools of one corpus, trained together. The command line, the pages and the API all come through here.

A trained toolkit is a set of parts, such as "tagger.ta", each of which is loaded when it is first needed. Without
them, the analyser, the tagger and the name finder still work from their rules.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, get_args

from aligners.arrays import Arrays, from_json, pack, to_json, unpack
from aligners.errors import InputError
from aligners.methods.base import Progress, quietly, within
from aligners.morphology.analyser import Analyser
from aligners.morphology.analysis import Analysis
from aligners.morphology.classifier import Classifier
from aligners.morphology.conllu import TaggedWord
from aligners.morphology.tagger import Lesson, Tagger, sure_tag, train_tagger
from aligners.text.names.finder import NameFinder
from aligners.text.names.pairing import carry_names
from aligners.translation.backoff import Backoff
from aligners.translation.language_model import LanguageModel
from aligners.translation.phrases import Aligned, PhraseTable
from aligners.translation.training import Material, sample
from aligners.translation.translator import Translator
from aligners.words.tokens import is_word, tokens

Unit = Literal["words", "morphemes"]
UNITS: tuple[Unit, ...] = get_args(Unit)
ORDERS = {"words": 3, "morphemes": 4}
MOST_LESSONS = 15_000  # sentences, for the two classifiers


@dataclass(frozen=True)
class Teaching:
    """What people have said of one language's words."""

    treebank: Sequence[Sequence[TaggedWord]] = ()
    analyses: Mapping[str, Analysis] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)


class Fluency(NamedTuple):
    unit: Unit
    units: int
    perplexity: float
    unknown: float  # the share of the units that the model has not seen


class Toolkit:
    def __init__(self, langs: Sequence[str], load: Callable[[str], Arrays | None] = lambda part: None) -> None:
        self.langs, self._load = tuple(langs), load
        self.analyser, self.tagger, self.finder = cache(self._analyser), cache(self._tagger), cache(self._finder)
        self.language_model, self.backoff = cache(self._language_model), cache(self._backoff)
        self.translator = cache(self._translator)

    def _part(self, name: str, lang: str) -> Arrays:
        if lang not in self.langs:
            raise InputError(f"These tools are for {' and '.join(self.langs)}, not for “{lang}”.")
        return self._load(f"{name}.{lang}") or {}

    def _analyser(self, lang: str) -> Analyser:
        arrays = self._part("analyser", lang)
        return Analyser.from_arrays(arrays) if arrays else Analyser(lang)

    def _tagger(self, lang: str) -> Tagger:
        return Tagger(self.analyser(lang), Classifier.from_arrays(self._part("tagger", lang), "tagger"))

    def _finder(self, lang: str) -> NameFinder:
        return NameFinder.from_arrays(self._part("names", lang), lang)

    def _language_model(self, lang: str, unit: Unit) -> LanguageModel:
        if unit not in UNITS:
            raise InputError(f"A language model is of {' or '.join(UNITS)}, not of “{unit}”.")
        if not (arrays := self._part(unit, lang)):
            raise InputError("There is no language model yet. Train the language tools first.")
        return LanguageModel.from_arrays(arrays)

    def _backoff(self, source: str) -> Backoff:
        if not (arrays := self._part("stems", source)):
            raise InputError("There is no draft translation yet. Accept some links, then train the language tools.")
        return Backoff.from_arrays(arrays)

    def _translator(self, source: str) -> Translator:
        backoff, arrays = self.backoff(source), self._part("phrases", source)
        model = self.language_model(self.other(source), "words")
        return Translator(PhraseTable.from_arrays(arrays), backoff, model, to_json(arrays["verbs"]))

    def other(self, lang: str) -> str:
        return self.langs[1 - self.langs.index(lang)]

    def fluency(self, sentences: Sequence[str], lang: str, unit: Unit) -> Fluency:
        model = self.language_model(lang, unit)
        if not any(split := [tokens(sentence) for sentence in sentences]):
            raise InputError("There is no text to measure.")
        counted = model.spelt(sentences) if unit == "words" else self.analyser(lang).in_morphemes(split)
        return Fluency(unit, sum(map(len, counted)), model.perplexity(counted), model.unknown_share(counted))


def train_toolkit(
    material: Material, teaching: Mapping[str, Teaching] | None = None, progress: Progress = quietly
) -> Iterator[tuple[str, Arrays]]:
    """Each part, as it is learnt."""
    aligned = material.aligned(within(progress, 0, 0.2))
    for side, lang in enumerate(material.langs):
        step = within(progress, 0.2 + 0.4 * side, 0.6 + 0.4 * side)
        taught, other = (teaching or {}).get(lang, Teaching()), material.langs[1 - side]
        sentences = material.sentences(lang)
        words = (word for sentence in sentences for word in sentence if is_word(word))
        analyser = Analyser.train(words, lang, within(step, 0, 0.5)).corrected(taught.analyses)
        yield f"analyser.{lang}", analyser.to_arrays()

        step(0.5, "Learning names and parts of speech")
        pairs = [pair.flipped() if side else pair for pair in sample(aligned, MOST_LESSONS)]
        alone = [tokens(text) for text in sample(material.monolingual.get(lang, ()), MOST_LESSONS - len(pairs))]
        finder = NameFinder(lang, corrections=taught.names)
        other_finder = NameFinder(other, corrections=(teaching or {}).get(other, Teaching()).names)
        yield f"names.{lang}", train_names(finder, other_finder, pairs).to_arrays()
        lessons = [_carry_tags(pair, other) for pair in pairs] + [Lesson(each, [""] * len(each)) for each in alone]
        if classifier := train_tagger(analyser, lessons, taught.treebank).classifier:
            yield f"tagger.{lang}", classifier.to_arrays("tagger")

        if sentences:
            step(0.75, "Counting words and phrases")
            morphemes = analyser.in_morphemes(sentences)
            yield f"morphemes.{lang}", LanguageModel.train(morphemes, ORDERS["morphemes"]).to_arrays()
            yield f"words.{lang}", (model := LanguageModel.train(sentences, ORDERS["words"])).to_arrays()
            if aligned:
                translator = material.translator(other, aligned, model)
                yield (
                    f"phrases.{other}",
                    translator.phrases.to_arrays() | {"verbs": from_json(sorted(translator.verbs))},
                )
                yield f"stems.{other}", translator.backoff.to_arrays()


def train_names(finder: NameFinder, other: NameFinder, pairs: Sequence[Aligned]) -> NameFinder:
    """The source of each pair is in the language of `finder`."""
    return finder.trained(
        Lesson(here, carry_names(here, finder.lang, there, other.kinds(there), links)) for here, there, links in pairs
    )


def _carry_tags(pair: Aligned, other: str) -> Lesson:
    """A word takes its partners' tag when they agree on one."""
    offered: list[set[str]] = [set() for _ in pair.source]
    for here, there in pair.links:
        offered[here].add(sure_tag(pair.target, there, other))
    content = [tags - {"", "DET", "ADP", "AUX", "PRON"} for tags in offered]
    return Lesson(pair.source, [tags.pop() if len(tags) == 1 else "" for tags in content])


def write_toolkit(parts: Mapping[str, Arrays], langs: Sequence[str]) -> bytes:
    flat = {f"{part}/{name}": array for part, arrays in parts.items() for name, array in arrays.items()}
    return pack(flat | {"toolkit": from_json(list(langs))})


def read_toolkit(data: bytes) -> Toolkit:
    flat = unpack(data)
    if "toolkit" not in flat:
        raise InputError("This file does not hold language tools. `alignui train-language` writes one that does.")

    def load(part: str) -> Arrays:
        return {name.partition("/")[2]: array for name, array in flat.items() if name.startswith(f"{part}/")}

    return Toolkit(to_json(flat["toolkit"]), load)
