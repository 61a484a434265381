"""The word links to show for a link: a person's, or the machine's."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.http import Http404

from aligners.arrays import unpack
from aligners.version import VERSION
from aligners.words.aligning import align_words, apply_learnt
from aligners.words.grid import WordLink
from aligners.words.learnt import Learnt
from aligners.words.notation import Alignment, to_pharaoh
from alignui.corpora.models import Corpus
from alignui.editor import tables
from alignui.editor.models import Layer
from alignui.runs.resources import resources_for
from alignui.words.models import WordModel
from alignui.words.reading import Item, indexed_alignments, items_of
from alignui.words.stored import said_of

NEIGHBOURS = 40  # on each side: to learn from until the corpus has been learnt


def words_of(layer: Layer, key: int) -> dict[str, Any]:
    """A link's words and word links, for the editor and the API. The caller has checked who may see the layer."""
    while True:
        rows = tables.rows_by_key(layer, [min(key, 2**62)])
        items = list(items_of(layer, layer.links.filter(key__in=rows)))
        if not items:
            raise Http404("That link is no longer there.")
        if rows == tables.rows_by_key(layer, rows):  # or it was edited while its sentences were read
            break
    [item], row = items, rows[key]
    said, proposing = said_of(item.link), layer.proposals and item.can_align
    return {
        "seen": {"source": row.source, "target": row.target, "version": row.version},
        "source": item.pair[0],
        "target": item.pair[1],
        "links": to_pharaoh(alignments_of(layer, [item])[0] if proposing else with_said(item, [])),
        "state": said.state if said else "proposed" if proposing else "none",
        "broken": said.broken if said else [],
    }


def alignments_of(layer: Layer, items: Sequence[Item]) -> list[Alignment]:
    """The same word links as the concordance shows, where it is up to date."""
    known = indexed_alignments({item.place: item.link for item in items})
    open_items = [item for item in items if item.place not in known and needs_proposal(item)]
    proposed = dict(zip([item.place for item in open_items], _propose(layer, open_items), strict=True))
    return [known.get(item.place) or with_said(item, proposed.get(item.place, [])) for item in items]


def needs_proposal(item: Item) -> bool:
    return item.can_align and (not item.link.words or item.link.words["state"] == "partial")


def with_said(item: Item, proposed: Sequence[WordLink]) -> Alignment:
    """The machine only fills the gaps that a sentence edit left among a person's links."""
    said = said_of(item.link)
    if said is None:
        return Alignment.of(proposed)
    if said.state != "partial":
        return said.alignment
    sources, targets = {i for i, _ in said.alignment.links}, {j for _, j in said.alignment.links}
    added = [(i, j) for i, j in proposed if i not in sources and j not in targets]
    return Alignment.of([*said.alignment.sure, *added], said.alignment.possible)


def learnt_of(corpus: Corpus) -> Learnt | None:
    models = WordModel.objects.filter(corpus=corpus, release=VERSION)
    learnt_at = models.values_list("learnt_at", flat=True).first()
    return _learnt(corpus.pk, learnt_at) if learnt_at else None


@lru_cache(maxsize=4)
def _learnt(corpus_id: int, learnt_at: datetime) -> Learnt | None:
    packed = WordModel.objects.values_list("learnt", flat=True).get(corpus=corpus_id)
    return Learnt(unpack(bytes(packed))) if packed else None


def _propose(layer: Layer, items: Sequence[Item]) -> list[list[WordLink]]:
    if not items:
        return []
    corpus, pairs = layer.document.corpus, [item.pair for item in items]
    if learnt := learnt_of(corpus):
        return apply_learnt(learnt, pairs, corpus.langs)
    before = layer.links.filter(key__lt=items[0].link.key).order_by("-key")[:NEIGHBOURS]
    after = layer.links.filter(key__gt=items[-1].link.key).order_by("key")[:NEIGHBOURS]
    pairs += [item.pair for links in (before, after) for item in items_of(layer, links) if item.teaches]
    lent = resources_for(corpus)
    links = align_words(pairs, langs=corpus.langs, dictionary=lent.dictionary, not_translations=lent.not_translations)
    return links[: len(items)]
