"""The possible translations of a phrase, and the evidence from which each one's chance of being right is judged."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from aligners.morphology.tagger import closed_classes
from aligners.text.sounds import sound_alike, sound_key
from aligners.text.stems import ending, stem
from aligners.translation.backoff import Backoff, is_marker
from aligners.translation.language_model import UNKNOWN, LanguageModel
from aligners.translation.phrases import Phrase, PhraseTable

BACKOFF_COUNT = 2.0  # how many sightings of a phrase the estimate from its stem is worth
OFTEN_UNSAID = 0.4  # a word other than a function word is left out only if translators leave it out this often
OFTEN_SAID = 0.06  # a function word is linked with all sorts of words now and then
FLOOR = 0.01
UNMET = (0, 0, 0)

Features = dict[str, float]


class Choice(NamedTuple):
    phrase: Phrase
    features: Features


class Choices(NamedTuple):
    phrases: PhraseTable
    backoff: Backoff
    model: LanguageModel

    def of(self, source: str, is_name: bool) -> list[Choice]:
        """`source` is match keys parted by spaces. One word always has a choice, if only its sound or nothing."""
        lang, words = self.backoff.langs[0], source.split()
        total, phrases = self.phrases.lookup(source)
        is_function_word = words[0] in closed_classes(lang)
        marked = len(words) == 2 and is_marker(words[1], lang) and not is_function_word
        guesses = self.backoff.by_stem(*words) if len(words) == 1 or marked else {}
        sounds = self.backoff.by_sound(source) if len(words) == 1 and not is_function_word else []
        met = {phrase.target: phrase for phrase in phrases}
        if not is_function_word and () in met and sum(met[()].orientations) < OFTEN_UNSAID * total:
            del met[()]
        if is_function_word and len(words) == 1:
            met.setdefault((), Phrase((), UNMET, 0))
        if not (targets := list(dict.fromkeys([*met, *((word,) for word in (*guesses, *sounds))]))):
            return []

        roots = [self.backoff.known_stem(word) or stem(word, lang) for word in words]
        root_sounds = [sound_key(stem(word, lang)) for word in words]
        sureness = math.log1p(next(iter(self.backoff.translations(words[0]).values()), 0))
        shared = {"source_words": len(words), "met": math.log1p(total), "marked": marked, "is_name": is_name}
        shared["function_word"] = is_function_word and len(words) == 1
        choices = []
        for target, meaning in zip(targets, self.backoff.meaning.likeness(words, targets), strict=True):
            phrase, text = met.get(target) or Phrase(target, UNMET, 0), " ".join(target)
            count, size = sum(phrase.orientations), max(len(target), 1)
            forward = (count + BACKOFF_COUNT * guesses.get(text, 0)) / (total + BACKOFF_COUNT)
            if target and shared["function_word"] and forward < OFTEN_SAID:
                continue
            features = {
                "forward": math.log(forward + FLOOR),
                "share": forward,
                "backward": math.log(count / (phrase.rivals + 1) + FLOOR),
                "count": math.log1p(count),
                "unmet": count == 0,
                "meaning": meaning / size,
                "meaning_squared": (meaning / size) ** 2,
                "target_words": size,
                "letters": math.log1p(len(text) / size),
            }
            if text in sounds:
                features |= {"sound": 1, "sound_name": is_name, "sound_needless": sureness}
                features |= {"spelt": text == sounds[0], "spelt_length": (text == sounds[0]) * math.log(len(source))}
            choices.append(Choice(phrase, shared | features | self._of_words(roots, root_sounds, target)))
        return choices

    def _of_words(self, roots: Sequence[str], sounds: Sequence[str], target: Sequence[str]) -> Features:
        """Means over the target's words."""
        lang, features = self.backoff.langs[1], dict[str, float]()
        for word in target:
            partner, number = stem(word, lang), self.model.vocabulary.ids.get(word, UNKNOWN)
            forward, backward = map(max, zip(*(self.backoff.agreement(root, partner) for root in roots), strict=True))
            for name, value in {
                "stems_forward": math.sqrt(forward),
                "stems_backward": math.sqrt(backward),
                "stems_both": math.sqrt(forward * backward),
                "cognate": any(sound_alike(sound, sound_key(partner)) for sound in sounds),
                "frequency": float(self.model.log_probability[1 + number] - self.model.log_probability[1 + UNKNOWN]),
                "unwritten": number == UNKNOWN,
                "ending": math.log1p(len(ending(word, lang))),
            }.items():
                features[name] = features.get(name, 0) + value / len(target)
        return features
