"""From sentence pairs to translators."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly, within
from aligners.translation.language_model import LanguageModel
from aligners.translation.phrases import LONGEST_SOURCE, Aligned
from aligners.translation.spelling import usual_case
from aligners.translation.translator import Translator
from aligners.words.aligning import align_words
from aligners.words.notation import Alignment
from aligners.words.tokens import tokens

TextPair = tuple[str, str]

MOST_PAIRS = 50_000  # of more, an even sample is learnt from
MOST_SENTENCES = 300_000  # of each language, for its language model
LONGEST_SENTENCE = 120  # in tokens: a longer pair teaches little, at a cost that grows with its square


def sample(items: Sequence, most: int) -> Sequence:
    return items if len(items) <= most else [items[place * len(items) // most] for place in range(most)]


@dataclass(frozen=True)
class Material:
    """What there is to learn from."""

    langs: tuple[str, str]
    pairs: Sequence[TextPair]
    dictionary: Sequence[TextPair] = ()
    monolingual: Mapping[str, Sequence[str]] = field(default_factory=dict)  # sentences, by language
    corrected_links: Mapping[TextPair, Alignment] = field(default_factory=dict)  # preferred to the aligner's

    def aligned(self, progress: Progress = quietly) -> list[Aligned]:
        texts = sample(self.pairs, MOST_PAIRS)
        usable = [
            (text, pair)
            for text, pair in zip(texts, ((tokens(one), tokens(other)) for one, other in texts), strict=True)
            if all(0 < len(side) <= LONGEST_SENTENCE for side in pair)
        ]
        pairs = [pair for _, pair in usable]
        said = {row: self.corrected_links[text] for row, (text, _) in enumerate(usable) if text in self.corrected_links}
        found = align_words(pairs, langs=self.langs, dictionary=self.dictionary, corrected=said, progress=progress)
        return [
            Aligned(*pair, sorted(said[row].links) if row in said else found[row]) for row, pair in enumerate(pairs)
        ]

    @cached_property
    def entries(self) -> list[Aligned]:
        """The dictionary, as pairs in which every word is linked with every other."""
        pairs = ((tokens(one), tokens(other)) for one, other in self.dictionary)
        return [
            Aligned(one, other, [(i, j) for i in range(len(one)) for j in range(len(other))])
            for one, other in pairs
            if 0 < len(one) <= LONGEST_SOURCE and 0 < len(other) <= LONGEST_SOURCE
        ]

    def sentences(self, lang: str) -> list[list[str]]:
        """The tokens of all the text in one language, each word in its usual case."""
        side = self.langs.index(lang)
        texts = [pair[side] for pair in self.pairs] + list(self.monolingual.get(lang, ()))
        return usual_case([words for text in sample(texts, MOST_SENTENCES) if (words := tokens(text))])

    def translator(self, source: str, aligned: Sequence[Aligned], model: LanguageModel) -> Translator:
        if source == self.langs[0]:
            return Translator.train(aligned, self.langs, model, self.entries)
        pairs, entries = ([pair.flipped() for pair in each] for each in (aligned, self.entries))
        return Translator.train(pairs, (self.langs[1], self.langs[0]), model, entries)


def train_translator(material: Material, progress: Progress = quietly) -> Translator:
    """From the first language into the second."""
    if not (aligned := material.aligned(within(progress, 0, 0.6))):
        raise InputError("There are no pairs of sentences to learn a translation from.")
    progress(0.6, "Collecting phrases")
    return material.translator(material.langs[0], aligned, LanguageModel.train(material.sentences(material.langs[1])))
