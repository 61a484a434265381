"""Replace one side of a document with a revised text.

A stored text never changes, because runs and history hang on its offsets. So the revision is a new document, which
takes over every layer's work, and the old one goes to the trash whole.
"""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.corpora.documents import create_document
from alignui.corpora.exporting.reading import one_moment
from alignui.corpora.importing.carrying import CarriedLayer
from alignui.corpora.importing.models import Replacement
from alignui.corpora.importing.resplitting import GONE, first_split, gold_layer_of, split_by_machine
from alignui.corpora.importing.text_map import TextMap
from alignui.corpora.models import Document, Side
from alignui.corpora.texts import read_texts
from alignui.corpora.versions import replaced
from alignui.editor.layers import continue_layer
from alignui.editor.models import Bookmark, Layer, State
from alignui.editor.rows import Row
from alignui.editor.tables import rows_holding
from alignui.runs.models import Setup
from alignui.runs.reading import fingerprints, read_sources

Status = Document.Status
_MOST_NAMED = 20


def check_replaceable(document: Document) -> None:
    gold_layer_of(document)
    handed_in = document.assignments.filter(document__layers__owner=F("user"), document__layers__closed=True)
    if document.assignments.filter(independent=True).exclude(pk__in=handed_in).exists():
        raise InputError(
            "People are aligning this document independently. Wait until they hand it in, or withdraw it under Team."
        )


def stamp_of(document: Document) -> str:
    """Changes whenever anything does that a forecast speaks of."""
    return str([*_layers(document).values_list("pk", "revision", "document__status"), *_uploaded(document)])


def _uploaded(document: Document) -> list[str]:
    """The other aligners that are scored on it. Unlike a method's, their links cannot be made again here."""
    runs = document.runs.filter(is_scored=True, setup__kind=Setup.Kind.OUTSIDE, setup__is_removed=False)
    return sorted(runs.values_list("setup__title", flat=True))


def _layers(document: Document) -> QuerySet[Layer]:
    return document.layers.exclude(is_gold=False, owner=None).order_by("pk")


class Plan:
    """All that replacing a side would do. The preview and the replacement both read it, so they cannot disagree."""

    def __init__(self, document: Document, side: int, text: SplitText) -> None:
        check_replaceable(document)
        old_texts = read_texts(document)
        self.document, self.side, self.texts = document, side, old_texts | {side: text}
        text_map = TextMap(old_texts[side], text)
        with one_moment():
            self.stamp, self._uploaded = stamp_of(document), _uploaded(document)
            self._old_status = Document.objects.values_list("status", flat=True).get(pk=document.pk)
            self.layers = [CarriedLayer(layer, side, text_map) for layer in _layers(document)]
            self._by_machine = split_by_machine(gold_layer_of(document), old_texts) - first_split(old_texts)
        for carried in self.layers:
            carried.relocate()
        self.gold = next(carried for carried in self.layers if carried.layer.is_gold)
        self.status = self._new_status()

    def forecast(self) -> list[str]:
        kept, opened = _accepted(self.gold.kept), _accepted(self.gold.opened)
        counts = f"Accepted links that will be kept: {kept:,}. Opened again because their text changes: {opened:,}."
        lines = [counts, *_losses(self.gold), *self._of_own_layers()]
        if self._uploaded:
            lines.append(f"Other aligners’ links that must be uploaded again: {', '.join(self._uploaded)}.")
        if self.status != self._old_status:
            lines.append(f"Its status goes back to “{Status(self.status).label}”.")
        return lines

    def _new_status(self) -> str:
        if not self.gold.is_changed or self._old_status == Status.TO_DO:
            return self._old_status
        # Independent alignments that are all handed in wait for a reviewer.
        return Status.DONE if self.document.assignments.filter(independent=True).exists() else Status.IN_PROGRESS

    def outcome(self) -> str:
        kept, opened = _accepted(self.gold.kept), _accepted(self.gold.opened)
        return f"Accepted links kept: {kept:,}. Opened again because their text changed: {opened:,}."

    def split_again(self) -> list[tuple[int, int, int]]:
        """Where the sentences that Split again made lie now. Without this they would pass for people's own cuts."""
        pieces = (each for each in self.gold.old_pieces.values() if (each.side, each.span) in self._by_machine)
        return [(each.side, *span) for each in pieces if (span := self.gold.move(each.side, each.span))]

    def _of_own_layers(self) -> Iterator[str]:
        if own := [carried for carried in self.layers if carried is not self.gold]:
            opened = sum(_accepted(carried.opened) for carried in own)
            yield f"Independent alignments that come along: {len(own)}. Accepted links opened in them: {opened:,}."


def _accepted(rows: Sequence[Row]) -> int:
    return sum(row.state == State.ACCEPTED for row in rows)


def _losses(gold: CarriedLayer) -> Iterator[str]:
    """Each kind of work that does not come through, and at which of the present text's sentences."""

    def at(rows: Sequence[Row], what: str) -> Iterator[str]:
        yield from named([gold.old_pieces[gold.side, row.sides[gold.side][0][0]].label for row in rows], what)

    def named(labels: Sequence[str], what: str) -> Iterator[str]:
        if labels:
            more = f" and {len(labels) - _MOST_NAMED:,} more" if len(labels) > _MOST_NAMED else ""
            yield f"{what}: at sentence{'s' * (len(labels) > 1)} {', '.join(labels[:_MOST_NAMED])}{more}."

    yield from at([row for row in gold.opened if row.state == State.ACCEPTED], "To be accepted again")
    yield from at([row for row in gold.opened if row.state == State.PINNED], "Unaccepted changes that are given up")
    yield from at([row for row in gold.opened if row.state == State.NOT_TEXT], "“Not text” marks that are given up")
    yield from at([row for row in gold.opened if row.mark], "Marks of quality that are given up")
    yield from at([row for row in gold.opened if row.words], "Word links that are given up")
    gone = [piece for piece in gold.old_pieces.values() if piece.side == gold.side and piece.span not in gold.moved]
    yield from named([each.label for each in gone if each.original], "Corrections whose sentence changes")
    yield from named([each.label for each in gone if each.original == ""], "Added lines for which there is no room")


def replace_side(old: Document, side: int, text: SplitText, progress: Progress = quietly) -> tuple[Document, str]:
    """The new document, and what became of the accepted links."""
    plan = Plan(old, side, text)
    return carry_out(plan, progress), plan.outcome()


def carry_out(plan: Plan, progress: Progress = quietly) -> Document:
    rows = [carried.new_rows(plan.document.corpus, progress) for carried in plan.layers]
    with transaction.atomic():
        list(_layers(plan.document).select_for_update().values_list("pk"))  # layers first, as in an edit
        if not (old := Document.objects.select_for_update().filter(pk=plan.document.pk, deleted_at=None).first()):
            raise InputError(GONE)
        check_replaceable(old)
        if stamp_of(old) != plan.stamp:
            raise WorkedOnMeanwhile
        new = _new_version(old, plan)
        layers = {}
        for carried, new_rows, layer in zip(plan.layers, rows, _layers(old), strict=True):
            layers[layer.pk] = continue_layer(layer, new, new_rows, carried.pieces, carried.rejections(), plan.texts)
            _pass_on_bookmarks(carried, layers[layer.pk])
        _pass_on_seen(old, new)
        _pass_on_assignments(old, new)
        Replacement.objects.create(old=old, new=new, split_again=plan.split_again())
        moves = {carried.layer.pk: carried.move for carried in plan.layers}
        replaced.send(Document, old=old, new=new, layers=layers, move=lambda layer, *span: moves[layer](*span))
        old.title, old.deleted_at = f"{old.title[:280]} (before revision)", timezone.now()
        old.save(update_fields=["title", "deleted_at"])
    return new


class WorkedOnMeanwhile(InputError):
    def __init__(self) -> None:
        super().__init__(
            "Someone worked on the document after its preview, so nothing was replaced. "
            "The new text is waiting under “Split again or replace a side”."
        )


def _new_version(old: Document, plan: Plan) -> Document:
    details = {name: getattr(old, name) for name in ("source", "genre", "date", "licence")}
    third = old.texts.filter(side=Side.PIVOT).first()
    pivot = (third.lang, read_texts(old)[Side.PIVOT]) if third else None
    new = create_document(old.corpus, old.title, plan.texts[0], plan.texts[1], pivot=pivot, **details)
    # The same fold: whatever was trained on the old gold must not be scored on the new.
    # The same date: it gives the document its place in the list, and in a release's train, dev or test.
    new.fold, new.created_at, new.status = old.fold, old.created_at, plan.status
    new.save()
    return new


def _pass_on_assignments(old: Document, new: Document) -> None:
    """The old version keeps the independent ones too: if it is brought back, they lead to its people's layers."""
    independent = list(old.assignments.filter(independent=True))
    old.assignments.update(document=new)
    for assignment in independent:
        assignment.pk = None
        assignment.save()


def _pass_on_bookmarks(carried: CarriedLayer, layer: Layer) -> None:
    for bookmark in Bookmark.objects.filter(layer=carried.layer):
        row = next((row for row in carried.rows if row.key == bookmark.key), None)
        if row and (holders := rows_holding(layer, [carried.heir(row)])):
            Bookmark.objects.create(layer=layer, user_id=bookmark.user_id, key=holders[0].key)


def _pass_on_seen(old: Document, new: Document) -> None:
    """A method that learnt from the old version's gold has seen the new one's, however much the text changed."""
    if setups := [setup for setup in old.corpus.setups.all() if setup.seen]:
        before, after = read_sources(old.corpus, [old, new])
        for setup in setups:
            if before.is_among(set(setup.seen)):
                setup.seen = sorted({*setup.seen, *fingerprints([after])})
                setup.save(update_fields=["seen"])
