"""A draft translation: the options for each stretch of a sentence, scored, and the decoder's choice among them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, compress
from typing import NamedTuple

import regex

from aligners.text.names.rules import rule_kinds
from aligners.text.sounds import sound_alike, sound_key
from aligners.text.stems import LONGEST_WORD, stem
from aligners.text.transliteration import BLOCKS, script_of
from aligners.text.words import match_key
from aligners.translation.backoff import NO_PARTNER, Backoff
from aligners.translation.decoder import MOST_WORDS, Option, decode
from aligners.translation.language_model import LanguageModel
from aligners.translation.phrases import LONGEST_SOURCE, Aligned, Phrase, PhraseTable
from aligners.words.tokens import is_word, tokens

MOST_OPTIONS = 6
BACKOFF_COUNT = 2.0  # how many sightings of a word the estimate from its stem is worth
DISCOUNT = 0.7
USEFUL_LETTERS = 10  # of a word; a longer one has usually swallowed its neighbours
FLOOR = 1e-3
USUAL_ORIENTATIONS = (0.6, 0.15, 0.25)


class Weights(NamedTuple):
    """Chosen by chrF on flores-dev, for English to Tamil and Telugu to Kannada together."""

    forward: float = 1.0  # log P(target | source)
    backward: float = 0.2
    stems_forward: float = 0.4
    stems_backward: float = 0.3
    letters: float = 0.1
    words: float = 1.5
    phrases: float = 0.0
    dropped: float = -1.0
    once: float = 0.0
    guessed: float = 0.0
    cognates: float = 1.5
    surplus: float = -0.1
    sound: float = -4.0
    sound_sister: float = 0.0
    sound_needless: float = -1.0
    sound_known: float = 1.0
    sound_name: float = 2.0
    fluency: float = 0.5
    orientation: float = 0.4
    jump: float = 0.1


Features = dict[str, float]


class Translator:
    def __init__(self, phrases: PhraseTable, backoff: Backoff, model: LanguageModel) -> None:
        self.phrases, self.backoff, self.model = phrases, backoff, model
        self.langs, self.weights = backoff.langs, Weights()
        self._choices = lru_cache(maxsize=20_000)(self._find_choices)

    @classmethod
    def train(
        cls, pairs: Sequence[Aligned], langs: tuple[str, str], model: LanguageModel, entries: Sequence[Aligned] = ()
    ) -> "Translator":
        """`model` is of the target's words, as `usual_case` writes them. `entries` come from dictionaries."""
        cased, keys = model.spellings, cache(match_key)
        folded = [
            Aligned(list(map(keys, source)), [cased.get(keys(word), keys(word)) for word in target], links)
            for source, target, links in chain(pairs, entries)
        ]
        written = Counter(word for pair in folded for word in pair.target)
        return cls(PhraseTable.learn(folded), Backoff.learn(folded, written, langs), model)

    def translate(self, sentence: str, names: Mapping[str, str] | None = None) -> str:
        """`names` gives the spellings that are wanted for some words, by match key."""
        output: list[str] = []
        for piece in _pieces(tokens(sentence)):
            options = list(self._options(piece, names or {}))
            path = decode(options, self.model, fluency=self.weights.fluency, jump=self.weights.jump)
            output += [word for option in path for word in option.target]
        return detokenise(output)

    def glosses(self) -> dict[str, str]:
        """The usual translation of each phrase, where it was met more than once: one sighting may be a wrong link."""
        table, usual = self.phrases, {}
        for source in compress(table.sources.ids, table.counts[table.starts[:-1], :3].sum(axis=1) > 1):
            usual[source] = " ".join(table.lookup(source)[1][0].target)
        return usual

    def quickly(self, sentences: Iterable[str], glosses: Mapping[str, str]) -> Iterator[str]:
        """For comparing, not for reading: the longest phrase at each step, in the source's order."""
        guess = cache(self.backoff.guess)
        for sentence in sentences:
            keys, first, output = tokens(match_key(sentence)), 0, []
            while first < len(keys):
                phrases = (" ".join(keys[first:end]) for end in range(first + LONGEST_SOURCE, first, -1))
                phrase = next(filter(glosses.__contains__, phrases), keys[first])
                output.append(glosses[phrase] if phrase in glosses else guess(phrase))
                first += phrase.count(" ") + 1
            yield " ".join(output)

    def _options(self, words: Sequence[str], names: Mapping[str, str]) -> Iterator[Option]:
        keys, kinds = list(map(match_key, words)), rule_kinds(words, self.langs[0])
        for first, key in enumerate(keys):
            if key in names or self._passes_through(words[first], key):
                yield Option(first, first + 1, tuple(names.get(key, words[first]).split()), 0.0, (0.0, -2.0, -2.0))
                continue
            for end in range(first + 1, min(first + LONGEST_SOURCE, len(keys)) + 1):
                if not is_word(keys[end - 1]) and keys[end - 1] not in "-'’":
                    break
                choices = self._choices(" ".join(keys[first:end]), bool(kinds[first]) and end == first + 1)
                scored = [
                    (sum(getattr(self.weights, name) * value for name, value in features.items()), phrase)
                    for phrase, features in choices
                ]
                for score, phrase in sorted(scored, key=lambda each: -each[0])[:MOST_OPTIONS]:
                    yield Option(first, end, phrase.target, score, self._turns(phrase))

    def _passes_through(self, word: str, key: str) -> bool:
        """Numbers, punctuation, and unknown abbreviations or words in a third script."""
        if not key[0].isalpha() or len(key) > LONGEST_WORD:
            return True
        foreign = self.langs[0] in BLOCKS and not script_of(key)
        return (foreign or (word.isupper() and len(key) > 1)) and key not in self.phrases.sources.ids

    def _turns(self, phrase: Phrase) -> list[float]:
        shares = zip(phrase.orientations, USUAL_ORIENTATIONS, strict=True)
        total = sum(phrase.orientations) + 2
        return [self.weights.orientation * math.log((count + 2 * usual) / total) for count, usual in shares]

    def _find_choices(self, source: str, is_name: bool) -> list[tuple[Phrase, Features]]:
        total, phrases = self.phrases.lookup(source)
        single = " " not in source
        guesses = {(word,): share for word, share in self.backoff.by_stem(source).items()} if single else {}
        met = {phrase.target: phrase for phrase in phrases}
        choices = []
        for target in met | guesses:
            phrase = met.get(target) or Phrase(target, (0, 0, 0), 0)
            count, guess = sum(phrase.orientations), guesses.get(target, 0)
            forward = (DISCOUNT * count + BACKOFF_COUNT * guess) / (total + BACKOFF_COUNT)
            backward = (count + 0.3) / (phrase.rivals + 3) if target else 0.1
            features = {"forward": math.log(forward + 1e-9), "backward": math.log(backward), "dropped": not target}
            features |= {"once": count == 1, "guessed": count == 0}
            choices.append((phrase, features | self._agreement(source.split(), target) | _size(target)))
        # The surer a word's translation is, the less its sound is needed.
        sureness = math.log1p(next(iter(self.backoff.translations(source).values()), 0))
        for rank, word in enumerate(self.backoff.by_sound(source) if single else ()):
            word = word.capitalize() if is_name else word
            features = {"sound": 1, "sound_known": rank, "sound_name": is_name, "sound_needless": sureness}
            features["sound_sister"] = all(lang in BLOCKS for lang in self.langs)
            choices.append((Phrase((word,), (0, 0, 0), 0), features | _size((word,))))
        return choices

    def _agreement(self, source: Sequence[str], target: Sequence[str]) -> Features:
        """How well each stem is accounted for by the other side's best."""
        roots = [self.backoff.known_stem(word) or stem(word, self.langs[0]) for word in source]
        partners = [stem(word, self.langs[1]) for word in target]
        agree = self.backoff.agreement
        forward = (max(agree(root, partner)[0] for root in roots) for partner in partners)
        backward = (
            max([agree(root, NO_PARTNER)[0] / 10, *(agree(root, each)[1] for each in partners)]) for root in roots
        )
        sounds = [sound_key(root) for root in roots]
        return {
            "cognates": sum(any(sound_alike(sound, sound_key(each)) for sound in sounds) for each in partners),
            "stems_forward": sum(math.log(share + FLOOR) for share in forward),
            "stems_backward": sum(math.log(share + FLOOR) for share in backward),
        }


def _size(target: Sequence[str]) -> Features:
    return {
        "words": len(target),
        "letters": sum(min(len(word), USEFUL_LETTERS) for word in target),
        "phrases": 1,
        "surplus": sum(max(len(word) - USEFUL_LETTERS, 0) for word in target),
    }


def _pieces(words: list[str]) -> Iterator[list[str]]:
    """Words never move past punctuation that parts clauses."""
    start = 0
    for place, word in enumerate(words, 1):
        if word in ',;:()?!"“”' or place - start == MOST_WORDS or place == len(words):
            yield words[start:place]
            start = place


def usual_case(sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each word as it is usually written inside a sentence: “the”, but “London”."""
    inside = Counter(word for sentence in sentences for word in sentence[1:])
    usual = {match_key(word): word for word, _ in reversed(inside.most_common())}
    forms = {word: usual.get(key := match_key(word), key) for word in set(chain.from_iterable(sentences))}
    return [[forms[word] for word in sentence] for sentence in sentences]


def detokenise(words: Sequence[str]) -> str:
    text = regex.sub(r'" ([^"]*?) "', r'"\1"', " ".join(words))
    text = regex.sub(r" (?=[.,;:!?%\p{Pe}\p{Pf}])|(?<=[$₹£\p{Ps}\p{Pi}]) | (?=[-/'] )|(?<= [-/']) ", "", text)
    return text[:1].upper() + text[1:]
