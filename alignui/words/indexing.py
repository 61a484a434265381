"""The job that learns from a corpus's gold layers, aligns their words and indexes them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from aligners.arrays import pack
from aligners.methods.base import Progress, within
from aligners.version import VERSION
from aligners.words.aligning import MAX_CELLS, apply_learnt, learn_words
from aligners.words.grid import Pair, WordLink
from aligners.words.learnt import Learnt
from alignui.corpora.models import Corpus
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer
from alignui.editor.tables import batches
from alignui.runs.jobs.models import Job
from alignui.runs.resources import resources_for
from alignui.words import segments
from alignui.words.models import IndexedLayer, IndexedLink, WordModel
from alignui.words.postings import Coded, Stemmers, packed_buckets, stemmers_of
from alignui.words.proposing import learnt_of, needs_proposal, with_said
from alignui.words.reading import Item, fingerprint_of, links_by_key, place_of, sample
from alignui.words.stored import gold_of
from alignui.words.tallying import Tally
from alignui.words.upkeep import standing_of

Known = Mapping[int, tuple[Pair, list[WordLink]]]  # by place


def index_words(job: Job, progress: Progress) -> None:
    assert job.corpus
    if standing_of(job.corpus).due_to_learn:
        _learn_and_index(job.corpus, progress)
    else:
        _catch_up(job.corpus, progress)
    segments.sweep(job.corpus)


def _learn_and_index(corpus: Corpus, progress: Progress) -> None:
    model = WordModel.objects.filter(corpus=corpus)
    corrections = model.values_list("corrections", flat=True).get()
    layers = list(gold_layers(corpus).order_by("pk"))
    size = sum(layer.link_count for layer in layers)
    progress(0, "Reading the links")
    items, lent = sample(corpus, MAX_CELLS), resources_for(corpus)
    part = 0.6 * len(items) / max(size, 1)
    links, learnt = learn_words(
        [item.pair for item in items],
        corpus.langs,
        lent.dictionary,
        lent.not_translations,
        {number: gold for number, item in enumerate(items) if (gold := gold_of(item.link))},
        within(progress, 0, part, "Learning"),
    )
    known = {item.place: (item.pair, found) for item, found in zip(items, links, strict=True)}

    tally, seen = Tally(stemmers_of(corpus)), set[int]()
    everything = (Item.of(layer.pk, link) for layer in layers for link in links_by_key(layer))
    for chunk in _chunks(everything):
        progress(part + (0.95 - part) * min(len(seen) / max(size, 1), 1), "Aligning and indexing words")
        tally.add(chunk, _index(corpus, chunk, learnt, known, tally.stemmers))
        seen.update(item.place for item in chunk)
    held = (place for places in segments.living(corpus).values() for place in places.tolist())
    segments.strike_out(corpus, [place for place in held if place and place not in seen])
    IndexedLayer.objects.filter(layer__document__corpus=corpus).exclude(layer__in=gold_layers(corpus)).delete()
    progress(0.95, "Writing the lexicon")
    tally.publish(corpus)
    _mark(layers)
    model.update(
        learnt=pack(learnt.arrays) if learnt else None,
        learnt_at=timezone.now(),
        release=VERSION,
        link_count=size,
        corrections=Greatest(F("corrections") - corrections, 0),
    )


def _catch_up(corpus: Corpus, progress: Progress) -> None:
    """Index only the links that changed."""
    layers = list(gold_layers(corpus).exclude(indexed__revision=F("revision")).order_by("pk"))
    learnt, gone = learnt_of(corpus), list[int]()

    def changed() -> Iterator[Item]:
        untidy, read = segments.untidy_places(corpus), {layer.pk for layer in layers}
        neighbours = gold_layers(corpus).filter(pk__in={place >> 32 for place in untidy} - read)
        for number, layer in enumerate([*layers, *neighbours]):
            progress(min(number / (len(layers) + 1), 0.99), "Indexing what has changed")
            fingerprints = dict(IndexedLink.objects.filter(layer=layer).values_list("place", "fingerprint"))
            for link in links_by_key(layer):
                place = place_of(layer.pk, link.key)
                if fingerprints.pop(place, None) != fingerprint_of(link) or place in untidy:
                    yield Item.of(layer.pk, link)
            gone.extend(fingerprints)

    for chunk in _chunks(changed()):
        _index(corpus, chunk, learnt, {}, stemmers_of(corpus))
    segments.strike_out(corpus, gone)
    _mark(layers)


def _chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    chunk: list[Item] = []
    cells = 0
    for item in items:
        chunk.append(item)
        cells += item.cells * item.can_align
        if len(chunk) == segments.MOST_LINKS or cells > MAX_CELLS:
            yield chunk
            chunk, cells = [], 0
    if chunk:
        yield chunk


def _index(
    corpus: Corpus, items: Sequence[Item], learnt: Learnt | None, known: Known, stemmers: Stemmers
) -> tuple[Coded, Coded]:
    # A link may have been edited since it was learnt from.
    proposed = {item.place: known[item.place][1] for item in items if known.get(item.place, [()])[0] == item.pair}
    waiting = [item for item in items if item.place not in proposed and needs_proposal(item)]
    if waiting:
        pairs = [item.pair for item in waiting]
        links = apply_learnt(learnt, pairs, corpus.langs) if learnt else learn_words(pairs, corpus.langs)[0]
        proposed.update(zip([item.place for item in waiting], links, strict=True))
    alignments = [with_said(item, proposed.get(item.place, [])) for item in items]
    coded = Coded.both([item.pair for item in items], alignments, stemmers)
    segments.add_segment(corpus, items, alignments, packed_buckets(coded))
    return coded


def _mark(layers: Iterable[Layer]) -> None:
    """With the revisions that they had before they were read, so that a change made meanwhile is not missed."""
    for batch in batches(layers):
        with transaction.atomic():
            there = set(Layer.objects.filter(pk__in=[layer.pk for layer in batch]).values_list("pk", flat=True))
            marks = [IndexedLayer(layer=layer, revision=layer.revision) for layer in batch if layer.pk in there]
            IndexedLayer.objects.bulk_create(
                marks, update_conflicts=True, unique_fields=["layer"], update_fields=["revision"]
            )
