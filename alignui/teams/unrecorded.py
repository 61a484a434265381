"""Documents that were settled before decisions were recorded, when whatever was accepted in the gold counted as one."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet

from alignui.corpora.models import Corpus
from alignui.editor.models import How, Layer
from alignui.teams.comparing import DECIDED, Comparison, Decision, Passage, read_decisions
from alignui.teams.models import UnrecordedSettling


def note_unrecorded_settling(layers: QuerySet, notes: QuerySet) -> None:
    """For the layers of an older database or archive. A migration calls it too, so it takes the tables that it uses."""
    assigned = layers.filter(document__assignments__user=F("owner"), document__assignments__independent=True)
    for gold in list(layers.filter(is_gold=True, document__in=assigned.values("document")).select_related("document")):
        personal = list(assigned.filter(document=gold.document_id))
        if all(layer.closed for layer in personal) and (first := _settling_began(gold, personal)) is not None:
            notes.create(layer_id=gold.pk, first=first, last=gold.revision)
            for layer in personal:
                notes.create(layer_id=layer.pk, first=0, last=layer.revision)


def note_in_archive(corpus: Corpus, **_: Any) -> None:
    note_unrecorded_settling(Layer.objects.filter(document__corpus=corpus), UnrecordedSettling.objects.all())


def _settling_began(gold: Any, personal: Sequence[Any]) -> int | None:
    """A reviewer vouched for all of a reviewed document. In any other, what came before settling was no choice."""
    if gold.document.status == "reviewed":
        return 0
    taken = gold.operations.filter(kind="adopt", undone_by=None, at__gte=max(layer.changed_at for layer in personal))
    return taken.order_by("number").values_list("number", flat=True).first()


class Unrecorded:
    """Tells which passages were settled in that way."""

    def __init__(self, gold: Layer, layers: Sequence[Layer], comparison: Comparison) -> None:
        notes = {each.layer_id: each for each in UnrecordedSettling.objects.filter(layer__document=gold.document_id)}
        self.note = notes.get(gold.pk) if all(layer.pk in notes for layer in layers) else None
        self.changed = {
            point
            for layer in (layers if self.note else ())
            for link in read_decisions(layer, layer.links.filter(version__gt=notes[layer.pk].last), comparison.cuts)
            for point in link.points()
        }

    def decided(self, passage: Passage, gold: Sequence[Decision]) -> bool | None:
        """None if it was not; False if it was, and the gold has changed there since."""
        if not self.note or not self.changed.isdisjoint(passage.points):
            return None
        links = [each for each in gold if each.state in DECIDED and each.how != How.BULK]
        links = [each for each in links if each.version >= self.note.first]
        if any(each.version > self.note.last and each.how != How.ADJUDICATION for each in links):
            return False
        covered = passage.points & {point for each in links for point in each.points()}
        return True if covered == passage.points or (covered and passage.agreed) else None
