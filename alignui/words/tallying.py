"""Count a corpus's word links into a lexicon."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress

import numpy as np

from aligners.text.scripts import script_share
from alignui.corpora.models import Corpus
from alignui.editor.tables import batches
from alignui.words.models import LONGEST_WORD, Translation, WordModel
from alignui.words.postings import Coded, Stemmer, Stemmers
from alignui.words.reading import Item

EXAMPLES = 3
MOST_ENTRIES = 200_000
# An entry must account for this share of each word, or “the” would translate every noun that it joins.
LEAST_SHARE = 0.03


class Tally:
    def __init__(self, stemmers: Stemmers) -> None:
        self.stemmers = stemmers
        self.words: list[Counter[str]] = [Counter(), Counter()]  # as they are written
        # A few rows for each pair of stems, in the order of their keys: each has an example and a part of the count.
        self.keys, self.counts, self.places = np.empty(0, np.uint64), np.empty(0), np.empty(0, np.int64)

    def add(self, items: Sequence[Item], sides: tuple[Coded, Coded]) -> None:
        teaches = np.array([item.teaches for item in items])
        for side, words in enumerate(self.words):
            words.update(chain.from_iterable(item.pair[side] for item in compress(items, teaches)))
        source, target = (side.stems[side.linked].astype(np.uint64) for side in sides)
        rows = sides[0].side.sentences.owners[sides[0].linked]
        kept = teaches[rows] & (source > 0) & (target > 0)
        places = np.array([item.place for item in items])[rows[kept]]
        keys = np.concatenate([self.keys, (source << 32 | target)[kept]])
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        rank = np.arange(len(keys)) - np.searchsorted(keys, keys)
        firsts = np.flatnonzero(rank < EXAMPLES)
        self.counts = np.add.reduceat(np.concatenate([self.counts, np.ones(len(places))])[order], firsts)
        self.keys, self.places = keys[firsts], np.concatenate([self.places, places])[order][firsts]

    def publish(self, corpus: Corpus) -> None:
        """Written in short transactions, and shown all at once."""
        edition = secrets.randbits(62)
        for batch in batches(self._entries(corpus, edition), 2_000):
            Translation.objects.bulk_create(batch)
        WordModel.objects.filter(corpus=corpus).update(edition=edition)
        old = Translation.objects.filter(corpus=corpus).exclude(edition=edition)
        for pks in batches(list(old.values_list("pk", flat=True))):
            Translation.objects.filter(pk__in=pks).delete()

    def _entries(self, corpus: Corpus, edition: int) -> Iterator[Translation]:
        (sources, source_totals), (targets, target_totals) = map(_headwords, self.words, self.stemmers)
        keys, firsts, sizes = np.unique(self.keys, return_index=True, return_counts=True)
        counts, made = np.add.reduceat(self.counts, firsts), 0
        # A word in another script was left untranslated, unless the whole side is transliterated.
        in_own_script = [
            lang * (script_share(" ".join(word for word, _ in side.most_common(500)), lang) > 0.5)
            for side, lang in zip(self.words, corpus.langs, strict=True)
        ]
        for entry in np.argsort(-counts, kind="stable").tolist():
            source, target = divmod(int(keys[entry]), 1 << 32)
            count, words = int(counts[entry]), (sources[source], targets[target])
            shares = min(count / source_totals[source], 1), min(count / target_totals[target], 1)
            if min(shares) < LEAST_SHARE or any(word[0].isdecimal() or len(word) > LONGEST_WORD for word in words):
                continue
            if any(lang and not script_share(word, lang) for word, lang in zip(words, in_own_script, strict=True)):
                continue
            yield Translation(
                corpus=corpus,
                edition=edition,
                source=words[0],
                target=words[1],
                source_stem=source,
                target_stem=target,
                count=count,
                forward=shares[0],
                backward=shares[1],
                examples=sorted(set(self.places[firsts[entry] : firsts[entry] + sizes[entry]].tolist())),
            )
            if (made := made + 1) == MOST_ENTRIES:
                return


def _headwords(words: Counter[str], stemmer: Stemmer) -> tuple[dict[int, str], Counter[int]]:
    """By the code of each stem: its shortest form that is not rare, and how often it occurs."""
    heads: dict[int, str] = {}
    most: dict[int, int] = {}
    totals: Counter[int] = Counter()
    for word, count in words.most_common():
        code = stemmer.code(word)
        totals[code] += count
        if count >= most.setdefault(code, count) / 5 and (code not in heads or len(word) < len(heads[code])):
            heads[code] = word
    return heads, totals
