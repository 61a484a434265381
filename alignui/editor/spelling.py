"""Offer a word in its own script for one typed in Latin letters, with the corpus's own words favoured."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from django.db.models import Exists, F, OuterRef, Q

from aligners.input_method.decoder import MOST_OFFERED, suggest
from aligners.input_method.rules import FAMILIES
from aligners.input_method.vocabulary import CorpusWords, is_word
from aligners.text.transliteration import BLOCKS, from_latin, loose_key, script_of, to_latin
from aligners.text.words import WORD
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, Sentence

SAMPLE = 4_000  # sentences of this layer, and as many again of the corpus's gold
MOST_DOCUMENTS = 500
RETYPED = 100  # sentences that people corrected or added, which are read afresh each time
_TYPED = re.compile("([^A-Za-z]*)([A-Za-z]+)")


class Sample(NamedTuple):
    """Where the corpus's words are read from. It is the key of the caches."""

    layer_id: int
    created_at: datetime  # a restored backup can use an id again
    other_ids: tuple[int, ...]
    side: int


def spellings(layer: Layer, side: int, typed: str) -> list[str]:
    """Whole words for `typed`, which may begin in the side's own script and go on in Latin letters."""
    lang, match = layer.document.corpus.langs[side], _TYPED.fullmatch(typed)
    if lang not in BLOCKS or not match:
        return []
    before, letters = match.groups()
    if before and BLOCKS.get(script_of(before)) != BLOCKS[lang]:
        return []
    sample = _sample_of(layer, side)
    if lang not in FAMILIES:
        return [before + word for word in _by_loose_key(letters.lower(), lang, _by_first_sound(sample))]
    if before and not is_word(before, lang):
        return [before + word for word in suggest(letters, lang)]
    retyped = layer.sentences.filter(Q(original__isnull=False) | Q(start=F("end")), side=side).order_by("-pk")
    fresh = CorpusWords(_count_words(retyped.values_list("text", flat=True)[:RETYPED]), lang)
    return suggest(letters, lang, [fresh, _corpus_words(sample, lang)], before)


def _by_loose_key(typed: str, lang: str, vocabulary: dict[str, Counter[str]]) -> list[str]:
    """For a language with no model of its words: the corpus's that sound alike, and one guess."""
    key = loose_key(typed)
    counts = vocabulary.get(key[0], Counter())
    found = [word for word in counts if loose_key(word).startswith(key)]
    found.sort(key=lambda word: (not anyascii(to_latin(word)).startswith(typed), loose_key(word) != key, -counts[word]))
    return list(dict.fromkeys([*found[: MOST_OFFERED - 1], from_latin(typed, lang)]))


def _count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(WORD.findall(" ".join(texts)))


def _sample_of(layer: Layer, side: int) -> Sample:
    # The gold of a document that someone is aligning independently is hidden from them, and the caches are shared.
    hidden = Layer.objects.filter(document=OuterRef("document"), owner__isnull=False, closed=False)
    others = gold_layers(layer.document.corpus).exclude(document=layer.document_id).filter(~Exists(hidden))
    newest = others.order_by("-pk").values_list("pk", flat=True)[:MOST_DOCUMENTS]
    return Sample(layer.pk, layer.document.created_at, tuple(newest), side)


def _sample_words(sample: Sample) -> Counter[str]:
    sentences = Sentence.objects.filter(side=sample.side).values_list("text", flat=True)
    own, others = sentences.filter(layer=sample.layer_id), sentences.filter(layer__in=sample.other_ids)
    return _count_words([*own[:SAMPLE], *others[:SAMPLE]])


@lru_cache(maxsize=8)
def _corpus_words(sample: Sample, lang: str) -> CorpusWords:
    return CorpusWords(_sample_words(sample), lang)


@lru_cache(maxsize=8)
def _by_first_sound(sample: Sample) -> dict[str, Counter[str]]:
    """Words with their counts, by their first sound: keying every word would keep the first person waiting."""
    by_sound: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in _sample_words(sample).items():
        if script_of(word):
            by_sound[loose_key(word[0])[:1]][word] = count
    return by_sound
