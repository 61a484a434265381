"""Check a random sample of the links that nobody has looked at, to estimate how many errors are left among them."""

import math
import random
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from aligners.errors import InputError
from aligners.metrics import Interval, wilson
from alignui.corpora.models import Corpus
from alignui.editor import tables
from alignui.editor.edits import Accept, Flag, Seen
from alignui.editor.models import How, Link, State
from alignui.editor.operations import apply
from alignui.editor.rows import SIDES, Row, as_spans
from alignui.evaluation.cards import Scope
from alignui.evaluation.models import Audit, AuditItem
from alignui.evaluation.passages import Passages, Shown
from alignui.evaluation.reference import Sentences

SIZES = (30, 50, 100, 200, 400)


class Estimate(NamedTuple):
    checked: int
    wrong: int
    rest: int  # the links from which it was drawn, less itself
    interval: Interval  # of the share that is wrong

    @property
    def share(self) -> float:
        return self.wrong / self.checked

    @property
    def errors_left(self) -> int:
        return round(self.share * self.rest)

    @property
    def errors_between(self) -> tuple[int, int]:
        return math.floor(self.interval.low * self.rest), math.ceil(self.interval.high * self.rest)


def unreviewed(scope: Scope) -> QuerySet[Link]:
    """A machine's proposals, those accepted in bulk included."""
    return Link.objects.filter(Q(state=State.PROPOSED) | Q(how=How.BULK), layer__in=scope.layers())


def draw(scope: Scope, size: int, user: User | None) -> Audit:
    if not 1 <= size <= max(SIZES):
        raise InputError(f"A sample can have from 1 to {max(SIZES)} links, not {size}.")
    if not (population := list(unreviewed(scope).values_list("pk", flat=True))):
        raise InputError("Every link here has been looked at, so there is nothing to sample.")
    chosen = random.sample(population, min(size, len(population)))
    links = Link.objects.only("layer_id", "source", "target").in_bulk(chosen)
    with transaction.atomic():
        audit = scope.corpus.audits.create(document=scope.document, population=len(population), created_by=user)
        AuditItem.objects.bulk_create(
            AuditItem(audit=audit, layer_id=link.layer_id, source=link.source, target=link.target)
            for pk in chosen
            if (link := links.get(pk))
        )
    return audit


def items_of(audit: Audit) -> QuerySet[AuditItem]:
    return audit.items.filter(layer__document__deleted_at=None).order_by("pk")


def give_verdict(item: AuditItem, user: User, is_right: bool) -> None:
    """A right link is accepted. A wrong one is flagged, to be mended in the editor."""
    sampled = _row(item)
    row = tables.rows_by_key(item.layer, [sampled.key]).get(sampled.key)
    if row and row.sides == sampled.sides and not _looked_at(row):
        seen = (Seen(*row.sides),)
        comment = row.comment or "Found wrong in an audit."
        edit = Accept(seen=seen, how="audit") if is_right else Flag(seen=seen, comment=comment)
        apply(item.layer, user, edit, realign=False)
    item.is_right = is_right
    item.save(update_fields=["is_right"])


def catch_up(audit: Audit) -> list[AuditItem]:
    """Take verdicts from the gold, wherever it has one. Gives the items that are not gold yet.

    Right links are accepted at once and wrong ones only when mended, so a sample is scored whole or not at all.
    """
    if audit.is_settled:
        return []
    unsettled = []
    for item in items_of(audit).select_related("layer"):
        rows = _holders(item)
        if not all(map(_looked_at, rows)):
            unsettled.append(item)
        elif item.is_right != (is_right := _stands(_row(item), rows)):
            item.is_right = is_right
            item.save(update_fields=["is_right"])
    if not unsettled:
        audit.is_settled = True
        audit.save(update_fields=["is_settled"])
    return unsettled


def settle(corpus: Corpus) -> None:
    """Let audits whose last wrong link has been mended join the scores. Only wrong links can be holding them up."""
    for audit in corpus.audits.filter(is_settled=False).exclude(items__is_right=None):
        wrong = items_of(audit).filter(is_right=False).select_related("layer")
        if all(_looked_at(row) for item in wrong for row in _holders(item)):
            catch_up(audit)


def estimate(audit: Audit) -> Estimate | None:
    """None until every link of the sample has a verdict."""
    verdicts = list(items_of(audit).values_list("is_right", flat=True))
    if not verdicts or None in verdicts:
        return None
    checked, wrong = len(verdicts), verdicts.count(False)
    return Estimate(checked, wrong, audit.population - checked, wilson(wrong, checked))


def in_context(item: AuditItem) -> list[Shown]:
    """The sampled link between its neighbours. Its confidence is withheld, so as not to sway the verdict."""
    links = item.layer.links.exclude(state=State.NOT_TEXT)
    keys = [row.key for row in _holders(item)]
    places = sorted(item.layer.links.filter(key__in=keys).values_list("place", flat=True)) or [0]
    before = tables.rows_of(links.filter(place__lt=places[0]).order_by("-place")[:1])
    after = tables.rows_of(links.filter(place__gt=places[-1]).order_by("place")[:1])
    rows = [*((row, "context") for row in before), (_row(item), "sampled"), *((row, "context") for row in after)]
    passages = Passages(item.layer, [row.sides for row, _ in rows])
    return [passages.show(row.sides, tone) for row, tone in rows]


def _row(item: AuditItem) -> Row:
    return Row(as_spans(item.source), as_spans(item.target))


def _looked_at(row: Row) -> bool:
    return row.state == State.NOT_TEXT or row.how not in ("", How.BULK)


def _holders(item: AuditItem) -> list[Row]:
    """The links that hold its characters now: mostly, just itself."""
    sampled, layer = _row(item), item.layer
    same = tables.rows_by_key(layer, [sampled.key]).get(sampled.key)
    if same and same.sides == sampled.sides:
        return [same]
    keys: set[int] = set()
    for side in SIDES:
        for start, end in sampled.sides[side]:
            sentences = layer.sentences.filter(side=side).values_list("link_key", flat=True)
            keys.update(sentences.filter(start__lte=start).order_by("-start")[:1])
            keys.update(sentences.filter(start__gt=start, start__lt=end))
    return list(tables.rows_by_key(layer, keys).values())


def _stands(sampled: Row, rows: list[Row]) -> bool:
    """Whether the gold has the sampled link, however its sentences have been cut since."""
    links = [row for row in rows if row.state != State.NOT_TEXT]
    if not all(sampled.sides):
        return not any(all(row.sides) for row in links)
    if len(links) != 1:
        return not links
    for side in SIDES:
        sentences = Sentences(links[0].sides[side])
        if list(sentences.members([sampled.sides[side]])[0]) != sentences.starts:
            return False
    return True
