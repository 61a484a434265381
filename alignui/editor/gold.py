"""Read a layer: its gold for export, its reviewed stretches for scoring, its rejections for training."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from alignui.corpora.models import Corpus, Document
from alignui.corpora.spans import SpanLink
from alignui.editor.models import How, Layer, Link, Rejection, State
from alignui.editor.rows import FullLink, span_link
from alignui.editor.tables import batches, with_sentences

# Fewer links than this, accepted in a row, were probably chosen for being wrong.
SHORTEST_STRETCH = 3


class LeftOut(NamedTuple):
    unaccepted: int
    one_sided: int  # accepted as having no counterpart
    not_text: int


class Accepted(NamedTuple):
    link: SpanLink
    how: str
    stretch: int | None  # the number of its reviewed stretch, or None if it lies in none


def gold_layers(corpus: Corpus) -> QuerySet[Layer]:
    return Layer.objects.filter(document__corpus=corpus, document__deleted_at=None, is_gold=True)


def accepted_links(layer: Layer) -> Iterator[FullLink]:
    """The gold, one-sided links included, in the source's order."""
    return with_sentences(layer, layer.links.filter(state=State.ACCEPTED).order_by("place"))


def all_links(layer: Layer) -> Iterator[FullLink]:
    """Every row in the source's order, whatever its state, with the sentences marked as not text."""
    return with_sentences(layer, layer.links.order_by("place"))


def left_out(layers: QuerySet[Layer] | Iterable[Layer]) -> LeftOut:
    """What an export of accepted two-sided links leaves out."""
    accepted, not_text = Q(state=State.ACCEPTED), Q(state=State.NOT_TEXT)
    counts = Link.objects.filter(layer__in=layers).aggregate(
        unaccepted=Count("pk", filter=~accepted & ~not_text),
        one_sided=Count("pk", filter=accepted & (Q(source_count=0) | Q(target_count=0))),
        not_text=Count("pk", filter=not_text),
    )
    return LeftOut(**counts)


def accepted_spans(layers: Iterable[Layer]) -> dict[int, list[Accepted]]:
    """Each layer's accepted links, without text, and the reviewed stretch in which each lies.

    A reviewed stretch is an unbroken run of links that a person accepted, not in bulk, of which at least a few were
    not picked out for being doubtful. A finished document is one stretch, unless part of it was accepted in bulk,
    or it was aligned independently: handing in and settling finish a document without anybody reading its gold.
    """
    found: dict[int, list[Accepted]] = {layer.pk: [] for layer in layers}
    for batch in batches(list(found)):
        done = Document.Status.DONE, Document.Status.REVIEWED
        marked = Layer.objects.filter(pk__in=batch, document__status__in=done)
        finished = set(marked.exclude(document__assignments__independent=True).values_list("pk", flat=True))
        links = Link.objects.filter(layer__in=batch, layer__accepted_count__gt=0).exclude(state=State.NOT_TEXT)
        values = links.order_by("layer_id", "place").values_list("layer_id", "how", "source", "target")
        for layer_id, group in groupby(values.iterator(), key=lambda link: link[0]):
            rows = list(group)
            stretches = _stretches([row[1] for row in rows], layer_id in finished)
            for (_, how, source, target), stretch in zip(rows, stretches, strict=True):
                if how and any((link := span_link(source, target))[:2]):
                    found[layer_id].append(Accepted(link, how, stretch))
    return found


def _stretches(hows: list[str], finished: bool) -> Iterator[int | None]:
    if How.BULK not in hows and (finished or all(hows)):
        yield from [0] * len(hows)
        return
    for number, (looked_at, group) in enumerate(groupby(hows, key=lambda how: how not in ("", How.BULK))):
        run = list(group)
        reviewed = looked_at and len(run) - run.count(How.PICKED) - run.count(How.AUDIT) >= SHORTEST_STRETCH
        yield from [number if reviewed else None] * len(run)


def rejected_proposals(layers: Iterable[Layer]) -> dict[int, list[SpanLink]]:
    """By layer, the links that people broke up, and have neither undone nor made again."""
    found: dict[int, list[SpanLink]] = defaultdict(list)
    for batch in batches(layer.pk for layer in layers):
        rejections = Rejection.objects.filter(layer__in=batch)
        standing = Link.objects.filter(layer__in=batch, key__in=rejections.values("key"))
        fields = "layer_id", "source", "target"
        skipped = {(pk, span_link(source, target)) for pk, source, target in standing.values_list(*fields)}
        for pk, source, target in rejections.order_by("pk").values_list(*fields):
            link = span_link(source, target)
            if (pk, link) not in skipped:
                skipped.add((pk, link))
                found[pk].append(link)
    return found
