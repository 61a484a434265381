"""Read links from all over a corpus's gold layers."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from hashlib import blake2b
from operator import or_
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from aligners.words.aligning import MAX_CELLS, MAX_WORDS
from aligners.words.notation import Alignment, from_pharaoh
from alignui.corpora.models import Corpus
from alignui.editor import tables
from alignui.editor.gold import gold_layers
from alignui.editor.models import DOUBTFUL_BELOW, Layer, Link, Mark, Sentence, State
from alignui.editor.rows import SIDES, FullLink, Piece
from alignui.words.models import IndexedLink
from alignui.words.stored import is_gold, pair_of

_LINKS_A_QUERY = 200


def place_of(layer_id: int, key: int) -> int:
    """One number for a link, which sorts by layer and then by where the link starts."""
    return layer_id << 32 | key


def fingerprint_of(link: FullLink) -> int:
    """Changes with anything on which a link's word links depend."""
    parts = json.dumps([link.words, link.state == State.UNALIGNED], sort_keys=True), link.source_text, link.target_text
    return int.from_bytes(blake2b("\0".join(parts).encode(), digest_size=7).digest())


class Item(NamedTuple):
    """A link with its words."""

    place: int
    link: FullLink
    pair: tuple[list[str], list[str]]

    @classmethod
    def of(cls, layer_id: int, link: FullLink) -> "Item":
        return cls(place_of(layer_id, link.key), link, pair_of(link))

    @property
    def cells(self) -> int:
        return len(self.pair[0]) * len(self.pair[1])

    @property
    def can_align(self) -> bool:
        return self.link.state != State.UNALIGNED and self.cells > 0 and max(map(len, self.pair)) <= MAX_WORDS

    @property
    def teaches(self) -> bool:
        """Whether its sentences are likely enough to be translations."""
        link = self.link
        doubtful = link.state == State.PROPOSED and link.confidence is not None and link.confidence < DOUBTFUL_BELOW
        return self.can_align and (is_gold(link) or not (doubtful or link.mark == Mark.MISTRANSLATED))


def links_by_key(layer: Layer) -> Iterator[FullLink]:
    """All but the lines marked as not text. Each batch is a query of its own, so the caller may write meanwhile."""
    links, reached = layer.links.exclude(state=State.NOT_TEXT).order_by("key"), -1
    while keys := list(links.filter(key__gt=reached).values_list("key", flat=True)[: tables.BATCH]):
        yield from list(tables.with_sentences(layer, links.filter(key__range=(keys[0], keys[-1]))))
        reached = keys[-1]


def items_of(layer: Layer, links: QuerySet[Link]) -> Iterator[Item]:
    return (Item.of(layer.pk, link) for link in tables.with_sentences(layer, links))


def with_accepted_words(layers: QuerySet[Layer]) -> QuerySet[Link]:
    return _with_words(layers).filter(words__state="accepted")


def _with_words(layers: QuerySet[Layer]) -> QuerySet[Link]:
    return Link.objects.filter(layer__in=layers.values("pk"), words__isnull=False)


def broken_links(layers: QuerySet[Layer]) -> QuerySet[Link]:
    """Those whose word links a sentence edit broke, and that nobody has accepted since."""
    links = _with_words(layers).filter(words__broken__0__isnull=False)
    return links.select_related("layer__document").order_by("layer_id", "key")


def sample(corpus: Corpus, most_cells: int) -> list[Item]:
    """What to learn from: the links with accepted word links, then others from all over the corpus, as many as fit."""
    layers = list(gold_layers(corpus).order_by("pk"))
    # Most links have fewer than a thousand cells, and more than a hundred.
    every = sum(layer.link_count for layer in layers) * 200 // most_cells + 1
    items = []
    for layer in layers:
        links = layer.links.alias(turn=F("pk") % every).filter(Q(turn=0) | Q(words__isnull=False))
        items += [item for item in items_of(layer, links.order_by("key")) if item.teaches]
    gold, others = ([item for item in items if is_gold(item.link) == wanted] for wanted in (True, False))
    return _thinned(gold, MAX_CELLS) + _thinned(others, most_cells)


def _thinned(items: list[Item], most_cells: int) -> list[Item]:
    return items[:: sum(item.cells for item in items) // most_cells + 1]


class Shown(NamedTuple):
    """A link as it is now, for a page."""

    link: FullLink
    alignment: Alignment | None  # None until the index has caught up with a change
    document_id: int
    title: str

    @property
    def url(self) -> str:
        return f"{reverse('editor:document', args=[self.document_id])}?at={self.link.key}&picked=1"


def shown_at(layers: QuerySet[Layer], places: Collection[int]) -> dict[int, Shown]:
    """Those of the links that are still in these layers."""
    shown = {}
    for batch in tables.batches(sorted(set(places)), _LINKS_A_QUERY):
        wanted = layers.filter(pk__in={place >> 32 for place in batch})
        documents = {row[0]: row[1:] for row in wanted.values_list("pk", "document_id", "document__title")}
        links = _links_at([place for place in batch if place >> 32 in documents])
        indexed = indexed_alignments(links)
        for place in sorted(links):
            shown[place] = Shown(links[place], indexed.get(place), *documents[place >> 32])
    return shown


def indexed_alignments(links: dict[int, FullLink]) -> dict[int, Alignment]:
    """By place, the word links that the index has for links which have not changed since."""
    return {
        place: from_pharaoh(word_links)
        for batch in tables.batches(links)
        for place, fingerprint, word_links in IndexedLink.objects.filter(place__in=batch).values_list(
            "place", "fingerprint", "word_links"
        )
        if fingerprint == fingerprint_of(links[place])
    }


def _links_at(places: Iterable[int]) -> dict[int, FullLink]:
    wanted = _any_of("key", ((place >> 32, place & 0xFFFFFFFF) for place in places))
    rows = list(Link.objects.filter(wanted).exclude(state=State.NOT_TEXT).values_list("layer_id", *FullLink._fields))
    wanted = _any_of("start", ((row[0], span[0]) for row in rows for span in row[1] + row[2]), side__in=SIDES)
    sentences = Sentence.objects.filter(wanted).values_list("layer_id", *Piece._fields)
    pieces = {row[:3]: Piece(*row[1:]) for row in sentences}
    links = {}
    for layer_id, *values in rows:
        try:
            source, target = (tuple([pieces[layer_id, side, start] for start, _ in values[side]]) for side in SIDES)
        except KeyError:  # someone joined its sentences while we were reading
            continue
        link = FullLink(source, target, *values[2:])
        links[place_of(layer_id, link.key)] = link
    return links


def _any_of(field: str, wanted: Iterable[tuple[int, int]], **more: object) -> Q:
    by_layer = defaultdict(list)
    for layer_id, value in wanted:
        by_layer[layer_id].append(value)
    each = (Q(layer_id=layer_id, **{f"{field}__in": values}, **more) for layer_id, values in by_layer.items())
    return reduce(or_, each, Q(pk__in=[]))
