"""Parts of speech: a linear SVM taught by the rules' sure cases, by the other side's tags, and by treebanks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from aligners.morphology.analyser import Analyser
from aligners.morphology.analysis import Analysis, readings
from aligners.morphology.classifier import Classifier, Example, Quota
from aligners.morphology.conllu import TaggedWord
from aligners.morphology.grammar import LANGUAGES, sections
from aligners.text.transliteration import romanise
from aligners.text.words import match_key
from aligners.words.tokens import is_word
from aligners.words.tokens import tokens as tokenise

SURE_MARGIN = 2.0  # over the best reading with another part of speech
CARRIED = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")  # the tags that translation tends to keep
CARRIED_WEIGHT, TREEBANK_WEIGHT = 0.5, 3.0


class Lesson(NamedTuple):
    """A sentence, and for each token what the aligned side says of it ("" for nothing)."""

    tokens: Sequence[str]
    carried: Sequence[str]


class Reading(NamedTuple):
    """A word in its sentence."""

    word: str
    pos: str
    analysis: Analysis
    pieces: tuple[str, ...]  # of its lemma, by the segmenter


class Tagger(NamedTuple):
    analyser: Analyser
    classifier: Classifier | None = None

    def tag(self, tokens: Sequence[str]) -> list[str]:
        tags = []
        for place, token in enumerate(tokens):
            if not is_word(token):
                tags.append("PUNCT")
            elif correction := self.analyser.corrections.get(match_key(token)):
                tags.append(correction.pos)
            elif self.classifier:
                tags.append(self.classifier.predict(_features(tokens, place, self.analyser.lang)))
            else:
                tags.append(sure_tag(tokens, place, self.analyser.lang) or self.analyser.analyse(token).pos)
        return tags

    def read(self, text: str) -> list[Reading]:
        """The words of a text, each with the analysis that suits its part of speech."""
        words, found = tokenise(text), []
        for word, pos in zip(words, self.tag(words), strict=True):
            if pos != "PUNCT":
                analysis = self.analyser.analyse(word, pos)
                found.append(Reading(word, pos, analysis, self.analyser.pieces(analysis)))
        return found


def train_tagger(
    analyser: Analyser, lessons: Iterable[Lesson], treebank: Iterable[Sequence[TaggedWord]] = ()
) -> Tagger:
    lang, quota = analyser.lang, Quota()

    def examples() -> Iterator[Example]:
        taught = {key: correction.pos for key, correction in analyser.corrections.items()}
        for sentence in treebank:
            forms = [word.form for word in sentence]
            for place, word in enumerate(sentence):
                if word.pos not in ("", "PUNCT", "SYM") and quota.admits(word.form, word.pos):
                    taught.setdefault(match_key(word.form), "")  # the rules are not to contradict it
                    yield Example(_features(forms, place, lang), word.pos, TREEBANK_WEIGHT)
        for tokens, carried in lessons:
            for place, token in enumerate(tokens):
                if (key := match_key(token)) in taught:
                    tag, weight = taught[key], TREEBANK_WEIGHT
                elif sure := sure_tag(tokens, place, lang):
                    tag, weight = "PROPN" if (sure, carried[place]) == ("NOUN", "PROPN") else sure, 1.0
                else:
                    tag, weight = carried[place] if _may_be(key, carried[place], lang) else "", CARRIED_WEIGHT
                if tag and is_word(token) and quota.admits(key, tag):
                    yield Example(_features(tokens, place, lang), tag, weight)

    return Tagger(analyser, Classifier.train(examples()))


def sure_tag(tokens: Sequence[str], place: int, lang: str) -> str:
    """The part of speech that the rules leave no doubt of, or ""."""
    token = tokens[place]
    if token[0].isdigit():
        return "NUM"
    if lang in LANGUAGES:
        best, *others = readings(match_key(token), lang)
        rival = max((other.score for other in others if other.pos != best.pos), default=0.0)
        return best.pos if best.score - rival >= SURE_MARGIN else ""
    classes = closed_classes(lang)
    if closed := classes.get(token.lower()):
        return closed
    if place and token.istitle() and is_word(tokens[place - 1]) and lang != "de":
        return "PROPN"
    return _english_tag(tokens, place) if lang == "en" and token.islower() else ""


def _english_tag(tokens: Sequence[str], place: int) -> str:
    classes, token = closed_classes("en"), tokens[place]
    before = tokens[place - 1].lower() if place else ""
    after = tokens[place + 1].lower() if place + 1 < len(tokens) else "."
    closes_phrase = not is_word(after) or classes.get(after) in ("ADP", "AUX", "CCONJ")
    if token.endswith("ly") and classes.get(before) != "DET":
        return "ADV"
    if before in ("i", "we", "he", "she", "they", "will", "would", "shall", "should", "can", "could", "must"):
        return "VERB"
    if token.endswith(("ed", "ing")) and classes.get(before) == "AUX":
        return "VERB"
    if token.endswith(("ous", "ful", "ical", "ible", "less")):
        return "ADJ"
    opens_phrase = before in ("the", "a", "an", "my", "our", "your", "his", "its", "their", "of")
    return "NOUN" if (opens_phrase and closes_phrase) or token.endswith(("tion", "tions", "ness", "ity")) else ""


def _may_be(key: str, tag: str, lang: str) -> bool:
    if tag not in CARRIED or lang not in LANGUAGES:
        return tag in CARRIED
    return tag == "PROPN" or any(option.pos == tag for option in readings(key, lang))


@cache
def closed_classes(lang: str) -> dict[str, str]:
    rows = sections(lang)
    classes = {word: "ADP" for _, *words in rows["adpositions"] for word in words}
    return classes | {word: pos for pos, *words in rows["closed classes"] for word in words}


def _features(tokens: Sequence[str], place: int, lang: str) -> list[str]:
    key = match_key(tokens[place])
    spoken = romanise(key)
    features = [f"word {key}", f"start {spoken[:3]}", *(f"end {spoken[-size:]}" for size in range(1, 6))]
    features.append(f"shape {key[0].isdigit()} {tokens[place].istitle()} {place == 0}")
    if lang in LANGUAGES:
        best, *others = readings(key, lang)
        features += [f"best {best.pos} {best.basis}", f"lemma {best.lemma}", *best.labels]
        features += [f"also {other.pos}" for other in others if best.score - other.score < SURE_MARGIN]
    for step in (-1, 1):
        near = match_key(tokens[place + step]) if 0 <= place + step < len(tokens) else ""
        features += [f"{step} {near}", f"{step} end {romanise(near)[-2:]}"]
    return features
