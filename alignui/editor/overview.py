"""Figures about a whole layer: its map, and what accepting by confidence would do."""

from typing import Any, NamedTuple

from django.db.models import Avg, BigIntegerField, Count, F, Q
from django.db.models.functions import Cast, Floor

from alignui.editor.edits.accepting import surer_than
from alignui.editor.models import Layer, State
from alignui.editor.places import ANCHOR, COLUMNS

BANDS = 400
THRESHOLDS = (0.99, 0.98, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5)


class Outcome(NamedTuple):
    confidence: float
    links: int
    errors: float  # expected, if the confidences are to be believed


def map_of(layer: Layer, lead: int) -> dict[str, Any]:
    """The leading text in equal bands, each with its links counted by state. A band where none starts is left out."""
    length = layer.document.texts.values_list("length", flat=True).get(side=lead)
    width = length // BANDS + 1
    bands = (
        layer.links.exclude(state=State.NOT_TEXT)
        .values(band=Cast(F(COLUMNS[lead]) / (ANCHOR * width), BigIntegerField()))
        .annotate(
            links=Count("pk"),
            accepted=Count("pk", filter=Q(state=State.ACCEPTED)),
            pinned=Count("pk", filter=Q(state=State.PINNED)),
            doubts=Count("pk", filter=Q(doubtful=True)),
            flags=Count("pk", filter=Q(flagged=True)),
            sureness=Avg("confidence"),
        )
        .order_by("band")
    )
    return {"length": length, "width": width, "bands": list(bands)}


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
