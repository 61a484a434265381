"""Offer a word in its own script for one typed in Latin letters, ranked by the corpus's own words."""

from collections import Counter, defaultdict
from datetime import datetime
from functools import lru_cache

from anyascii import anyascii

from aligners.text.transliteration import BLOCKS, from_latin, loose_key, script_of, to_latin
from aligners.text.words import WORD
from alignui.editor.models import Layer, Sentence

MOST_OFFERED = 5
SAMPLE = 4_000  # sentences of this layer, and as many again of the corpus's gold


def spellings(layer: Layer, side: int, typed: str) -> list[str]:
    lang, typed = layer.document.corpus.langs[side], typed.lower()
    if lang not in BLOCKS or not (typed.isascii() and typed.isalpha()):
        return []
    key = loose_key(typed)
    vocabulary = _vocabulary(layer.pk, layer.document.corpus_id, layer.document.created_at, side)
    counts = vocabulary.get(key[0], Counter())
    found = [word for word in counts if loose_key(word).startswith(key)]
    found.sort(key=lambda word: (not anyascii(to_latin(word)).startswith(typed), loose_key(word) != key, -counts[word]))
    return list(dict.fromkeys([*found[: MOST_OFFERED - 1], from_latin(typed, lang)]))


# A restored backup can use an id again, so the cache is keyed by a time too.
@lru_cache(maxsize=8)
def _vocabulary(layer_id: int, corpus_id: int, created_at: datetime, side: int) -> dict[str, Counter[str]]:
    """Words with their counts, by their first sound: keying every word would keep the first person waiting."""
    sentences = Sentence.objects.filter(side=side).values_list("text", flat=True)
    others = Layer.objects.filter(document__corpus=corpus_id, document__deleted_at=None, is_gold=True)
    texts = [
        *sentences.filter(layer=layer_id)[:SAMPLE],
        *sentences.filter(layer__in=others.exclude(pk=layer_id))[:SAMPLE],
    ]
    by_sound: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in Counter(WORD.findall(" ".join(texts))).items():
        if script_of(word):
            by_sound[loose_key(word[0])[:1]][word] = count
    return by_sound
