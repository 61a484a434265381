"""Figures about a whole layer: its map, and what accepting by confidence would do."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Avg, Count, F, IntegerField, Q, QuerySet
from django.db.models.functions import Cast, Floor

from alignui.corpora.models import Text
from alignui.editor.edits.accepting import surer_than
from alignui.editor.models import Layer, Link, State
from alignui.editor.places import ANCHOR, COLUMNS
from alignui.prepared import prepared

BANDS = 400
THRESHOLDS = (0.99, 0.98, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5)


class Outcome(NamedTuple):
    confidence: float
    links: int
    errors: float  # expected, if the confidences are to be believed


@prepared
def _length(document_id: int, side: int) -> QuerySet:
    return Text.objects.filter(document=document_id, side=side).values_list("length")


def _bands_by(column: str, layer_id: int, width: int) -> QuerySet:
    kinds = Q(), Q(state=State.ACCEPTED), Q(state=State.PINNED), Q(doubtful=True), Q(flagged=True)
    counts = {f"count{n}": Count("key", filter=kind) for n, kind in enumerate(kinds)}
    links = Link.objects.filter(layer=layer_id).exclude(state=State.NOT_TEXT).values(band=F(column) / width)
    return links.annotate(**counts, sure=Cast(Avg("confidence") * 100, IntegerField())).order_by("band")


_bands = [prepared(partial(_bands_by, column), plain=True) for column in COLUMNS]


def map_of(layer: Layer, lead: int) -> dict[str, Any]:
    """The leading text in equal bands. A band where no link starts is left out.

    Each is its number; its links; those accepted, pinned, doubtful and flagged; and their mean confidence, per cent.
    """
    ((length,),) = _length(layer.document_id, lead)
    width = length // BANDS + 1
    return {"length": length, "width": width, "bands": _bands[lead](layer.pk, ANCHOR * width)}


def outcomes(layer: Layer) -> list[Outcome]:
    """What each threshold would accept."""
    # Counted by hundredths in one pass; the small addition keeps 0.95 from falling to 94.
    hundredths = surer_than(layer, THRESHOLDS[-1]).values(step=Floor(F("confidence") * 100 + 1e-9))
    steps = list(hundredths.annotate(links=Count("pk"), mean=Avg("confidence")))
    found = []
    for threshold in THRESHOLDS:
        above = [step for step in steps if step["step"] >= round(threshold * 100)]
        errors = sum(step["links"] * (1 - step["mean"]) for step in above)
        found.append(Outcome(threshold, sum(step["links"] for step in above), errors))
    return found
