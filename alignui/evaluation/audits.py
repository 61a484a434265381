"""Check a random sample of the links that nobody has looked at, to estimate how many errors are left among them."""

import math
import random
from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from aligners.errors import InputError
from aligners.metrics import Interval, wilson
from alignui.corpora.models import Corpus, Document
from alignui.corpora.spans import Span
from alignui.editor import tables
from alignui.editor.models import How, Layer, Link, Mark, State
from alignui.editor.rows import SIDES
from alignui.evaluation.cards import Scope
from alignui.evaluation.models import Audit, AuditItem
from alignui.evaluation.passages import Passages, Shown
from alignui.evaluation.verdicts import FOUND_WRONG, holders_of, looked_at, row_of, stands

SIZES = (30, 50, 100, 200, 400)

_UNCHECKED = Q(is_right=None, is_skipped=False)


class Estimate(NamedTuple):
    checked: int
    wrong: int
    rest: int  # the links from which it was drawn, less those checked
    interval: Interval  # of the share that is wrong
    skipped: int

    @property
    def share(self) -> float:
        return self.wrong / self.checked

    @property
    def errors_left(self) -> int:
        return round(self.share * self.rest)

    @property
    def errors_between(self) -> tuple[int, int]:
        return math.floor(self.interval.low * self.rest), math.ceil(self.interval.high * self.rest)


def unreviewed(scope: Scope, *, bulk_only: bool = False) -> QuerySet[Link]:
    """A machine's proposals, those accepted in bulk included; or only those of them that an export holds by default."""
    links = Link.objects.filter(layer__in=scope.layers())
    if bulk_only:
        return links.filter(how=How.BULK, source_count__gt=0, target_count__gt=0).exclude(mark=Mark.MISTRANSLATED)
    return links.filter(Q(state=State.PROPOSED) & ~Q(flagged=True, comment__contains=FOUND_WRONG) | Q(how=How.BULK))


def audits_of(scope: Scope) -> QuerySet[Audit]:
    """The latest first."""
    return scope.corpus.audits.filter(document=scope.document).order_by("-pk")


def under_way(scope: Scope) -> Audit | None:
    return audits_of(scope).filter(items__in=AuditItem.objects.filter(_UNCHECKED)).first()


def draw(scope: Scope, size: int, user: User | None, *, bulk_only: bool = False) -> Audit:
    if not 1 <= size <= max(SIZES):
        raise InputError(f"A sample can have from 1 to {max(SIZES)} links, not {size}.")
    population = list(unreviewed(scope, bulk_only=bulk_only).values_list("pk", flat=True))
    chosen = random.sample(population, min(size, len(population)))
    if not (links := Link.objects.only("layer_id", "source", "target").in_bulk(chosen)):
        lack = "No link here is exported for being accepted in bulk" if bulk_only else "No proposal here is unreviewed"
        raise InputError(f"{lack}, so there is nothing to sample.")
    with transaction.atomic():
        Corpus.objects.select_for_update(no_key=True).only("pk").get(pk=scope.corpus.pk)
        if under_way(scope):
            raise InputError("An audit is under way here already, so no sample was drawn. Finish or cancel it first.")
        audit = scope.corpus.audits.create(
            document=scope.document, population=len(population), bulk_only=bulk_only, created_by=user
        )
        AuditItem.objects.bulk_create(
            AuditItem(audit=audit, layer_id=link.layer_id, source=link.source, target=link.target)
            for pk in chosen
            if (link := links.get(pk))
        )
    return audit


def cancel(audit: Audit) -> None:
    """The links that were checked stay accepted or flagged."""
    if not audit.items.filter(_UNCHECKED).exists():
        raise InputError("That audit has been finished meanwhile, so it stays on record.")
    audit.delete()


def items_of(audit: Audit) -> QuerySet[AuditItem]:
    """Those that can still be shown. The record is `audit.items`, which outlives their documents."""
    return audit.items.filter(layer__isnull=False, layer__document__deleted_at=None, is_skipped=False).order_by("pk")


def catch_up(audit: Audit) -> list[AuditItem]:
    """Take verdicts from the gold, wherever it has one. Gives the items that are not gold yet.

    Right links are accepted at once and wrong ones only when mended, so a sample is scored whole or not at all.
    """
    if audit.is_settled:
        return []
    items, unsettled = list(items_of(audit).select_related("layer")), []
    for item, rows in zip(items, holders_of(items).values(), strict=True):
        if not all(map(looked_at, rows)):
            unsettled.append(item)
        elif item.is_right != (is_right := stands(item, rows)):
            audit.items.filter(pk=item.pk, is_right=item.is_right).update(is_right=is_right)
    if all(item.is_right is not None for item in unsettled):
        # Only deleted documents can be holding it up. It ends without them, and stays ended if they come back.
        gone = audit.items.filter(_UNCHECKED).exclude(pk__in=[item.pk for item in items])
        if gone.exists():
            gone.update(is_skipped=True)
    if not unsettled:
        audit.is_settled = True
        Audit.objects.filter(pk=audit.pk).update(is_settled=True)
    return unsettled


def settle(corpus: Corpus) -> None:
    """Let audits whose last wrong link has been mended join the scores. Only wrong links can be holding them up."""
    for audit in corpus.audits.filter(is_settled=False).exclude(items__in=AuditItem.objects.filter(_UNCHECKED)):
        wrong = list(items_of(audit).filter(is_right=False).select_related("layer"))
        if all(looked_at(row) for rows in holders_of(wrong).values() for row in rows):
            catch_up(audit)


def estimate(audit: Audit) -> Estimate | None:
    """None until every link of the sample has a verdict. Nothing that becomes of its documents changes it."""
    items = list(audit.items.values_list("is_right", "is_skipped"))
    verdicts = [is_right for is_right, is_skipped in items if not is_skipped]
    if not verdicts or None in verdicts:
        return None
    checked, wrong = len(verdicts), verdicts.count(False)
    return Estimate(checked, wrong, audit.population - checked, wilson(wrong, checked), len(items) - checked)


def is_outdated(audit: Audit) -> bool:
    """Whether a document that it was drawn from has been deleted or revised since."""
    gone = audit.corpus.documents.filter(created_at__lt=audit.created_at, deleted_at__gt=audit.created_at)
    if audit.document_id:
        gone = gone.filter(replacements__new=audit.document_id)
    return gone.exists() or audit.items.filter(layer=None).exists()


def follow_revision(
    old: Document,
    new: Document,
    layers: Mapping[int, Layer],
    move: Callable[[int, int, Span], Span | None],
    **_: object,
) -> None:
    """Audits go on in a document's new version, with the sampled links whose text did not change."""
    old.audits.update(document=new)
    for item in AuditItem.objects.filter(layer__in=layers):
        was = item.layer_id
        assert was
        source, target = ([move(was, side, span) for span in row_of(item).sides[side]] for side in SIDES)
        if all(source) and all(target):
            item.layer, item.source, item.target = layers[was], source, target
            item.save(update_fields=["layer", "source", "target"])


def in_context(item: AuditItem) -> list[Shown]:
    """The sampled link between its neighbours. Its confidence is withheld, so as not to sway the verdict."""
    assert item.layer
    links = item.layer.links.exclude(state=State.NOT_TEXT)
    keys = [row.key for row in holders_of([item])[item.pk]]
    places = sorted(item.layer.links.filter(key__in=keys).values_list("place", flat=True)) or [0]
    before = tables.rows_of(links.filter(place__lt=places[0]).order_by("-place")[:1])
    after = tables.rows_of(links.filter(place__gt=places[-1]).order_by("place")[:1])
    rows = [*((row, "context") for row in before), (row_of(item), "sampled"), *((row, "context") for row in after)]
    passages = Passages(item.layer, [row.sides for row, _ in rows])
    return [passages.show(row.sides, tone) for row, tone in rows]
