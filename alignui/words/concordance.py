"""Search a corpus's gold layers for a word, a stem or a phrase, and count how it is translated."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from aligners.ragged import find
from alignui.corpora.access import Person
from alignui.corpora.models import Corpus
from alignui.editor.access import readable_gold
from alignui.editor.models import Layer
from alignui.words import segments
from alignui.words.marking import Hit, Phrase, hit_in, occurrences_in
from alignui.words.models import Bucket
from alignui.words.postings import PLACE_BITS, Postings, bucket_of, stemmers_of
from alignui.words.reading import Shown, shown_at

RENDERINGS = 20
MOST_RENDERINGS = 500


class Rendering(NamedTuple):
    code: int  # 0 where no word is linked
    text: str
    count: int  # type: ignore[assignment]
    share: float


class Found(NamedTuple):
    """An array of each, with an element for each occurrence."""

    places: np.ndarray
    forms_given: np.ndarray
    stems_given: np.ndarray


class Search:
    """It can be sliced for its hits, one for each link, so that a paginator takes it."""

    def __init__(
        self,
        corpus: Corpus,
        user: Person,
        query: str,
        *,
        side: int | None = None,
        by_stem: bool = True,
        rendering: int | None = None,
    ) -> None:
        """Without a `side`, it is the one with more occurrences. A `rendering` keeps only the hits that have it."""
        self.layers, self.rendering = readable_gold(user, corpus), rendering
        stemmers = stemmers_of(corpus)
        phrases = [Phrase.of(query, each, stemmers, by_stem) for each in ((0, 1) if side is None else (side,))]
        found = _find(corpus, self.layers, phrases)
        best = max(range(len(found)), key=lambda number: len(found[number].places))
        self.phrase, self._found = phrases[best], found[best]
        self.occurrences = len(self._found.places)
        self.on_other_side = sum(len(each.places) for each in found) - self.occurrences
        self._codes = self._found.stems_given if by_stem else self._found.forms_given
        places = self._found.places if rendering is None else self._found.places[self._codes == rendering]
        self._places = np.sort(places[np.diff(places, prepend=0) != 0], kind="stable")

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, part: slice) -> list[Hit]:
        places = self._places[part].tolist()
        shown = shown_at(self.layers, places)
        hits = (hit_in(shown[place], self.phrase, self.rendering) for place in places if place in shown)
        return [hit for hit in hits if hit]

    def renderings(self, most: int = RENDERINGS) -> tuple[list[Rendering], int]:
        """The commonest, each in its commonest form, and how many others there are."""
        codes, counts = np.unique(self._codes, return_counts=True)
        top = np.argsort(-counts, kind="stable")[: min(most, MOST_RENDERINGS)]
        examples = self._examples(codes[top])
        shown = shown_at(self.layers, [place for place, _ in examples])
        renderings = [
            Rendering(code, text, count, count / self.occurrences)
            for code, count, (place, form) in zip(codes[top].tolist(), counts[top].tolist(), examples, strict=True)
            if (text := self._wording(shown.get(place), form) if code else "") or not code
        ]
        renderings.sort(key=lambda each: not each.code)
        return renderings, len(codes) - len(renderings)

    def _examples(self, codes: np.ndarray) -> list[tuple[int, int]]:
        """For each rendering, a link where it has its commonest form, and that form's code."""
        examples = []
        for code in codes:
            rows = np.flatnonzero(self._codes == code)[:1000]
            forms, firsts, counts = np.unique(self._found.forms_given[rows], return_index=True, return_counts=True)
            examples.append((int(self._found.places[rows[firsts[counts.argmax()]]]), int(forms[counts.argmax()])))
        return examples

    def _wording(self, shown: Shown | None, form: int) -> str:
        occurrences = occurrences_in(shown, self.phrase) if shown else []
        return next((each.wording for each in occurrences if each.forms_given == form), "")


def _find(corpus: Corpus, layers: QuerySet[Layer], phrases: Sequence[Phrase]) -> list[Found]:
    living = segments.living(corpus)
    numbers = {bucket_of(phrase.side, term.stem) for phrase in phrases for term in phrase.terms}
    rows = Bucket.objects.filter(segment__in=[0, *living], number__in=numbers)
    packed = segments.blobs(rows.values_list("segment", "number", "postings"))
    buckets = {(segment, number): Postings.unpack(data) for segment, number, data in packed}
    layer_ids = list(layers.values_list("pk", flat=True))
    visible = np.zeros(max(layer_ids, default=0) + 2, bool)
    visible[layer_ids] = True
    results = []
    for phrase in phrases:
        parts = [Found(np.empty(0, np.int64), np.empty(0, np.uint32), np.empty(0, np.uint32))]
        for segment, places in living.items():
            keys = [(segment, bucket_of(phrase.side, term.stem)) for term in phrase.terms]
            if all(key in buckets for key in keys):
                parts.append(_in_segment(phrase, [buckets[key] for key in keys], places, visible))
        results.append(Found(*map(np.concatenate, zip(*parts, strict=True))))
    return results


def _in_segment(phrase: Phrase, buckets: Sequence[Postings], places: np.ndarray, visible: np.ndarray) -> Found:
    rows, starts = [], []
    for term, (uses, at, use) in zip(phrase.terms, buckets, strict=True):
        wanted = uses["stem"] == term.stem if phrase.by_stem else uses["form"] == term.form
        rows.append(np.flatnonzero(wanted.take(use)))
        starts.append(at.take(rows[-1]).astype(np.int64) - term.offset)
    matches = min(starts, key=len)
    if len(starts) > 1:
        for each in sorted(starts, key=len)[1:]:
            matches = matches[find(each, matches) >= 0]
        rows = [own[np.searchsorted(each, matches)] for own, each in zip(rows, starts, strict=True)]
    links = places[matches >> PLACE_BITS]
    alive = np.flatnonzero(visible.take(links >> 32, mode="clip"))
    used = [each.uses.take(each.use.take(own[alive])) for each, own in zip(buckets, rows, strict=True)]
    forms, stems = ([uses[field] for uses in used] for field in ("forms_given", "stems_given"))
    # Words of the phrase that have the same partners count once.
    for number in reversed(range(1, len(forms))):
        fresh = np.all([forms[number] != earlier for earlier in forms[:number]], 0)
        forms[number] *= fresh
        stems[number] *= fresh
    return Found(links[alive], reduce(np.add, forms), reduce(np.add, stems))
