"""Replace one side of a document with a revised text.

A stored text never changes, because runs, history and other people's layers hang on its offsets. So the revision is a
new document, which takes over the links, and the old one goes to the trash whole.
"""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.corpora.documents import create_document
from alignui.corpora.importing.proposing import propose
from alignui.corpora.importing.relocating import relocate
from alignui.corpora.importing.resplitting import gold_layer_of
from alignui.corpora.models import Document, Side
from alignui.corpora.spans import Span
from alignui.corpora.texts import read_texts
from alignui.editor.gold import all_links
from alignui.editor.layers import cut_text, restore_layer
from alignui.editor.models import Layer, State
from alignui.editor.rows import SIDES, FullLink, Piece, Row
from alignui.runs.reading import fingerprints, read_sources


def layer_to_revise(document: Document) -> Layer:
    if document.status != Document.Status.REVIEWED and document.assignments.filter(independent=True).exists():
        raise InputError("People are aligning this document independently. Settle or withdraw that first, under Team.")
    return gold_layer_of(document)


def replace_side(old: Document, side: int, text: SplitText, progress: Progress = quietly) -> tuple[Document, str]:
    """The new document, and what became of the accepted links."""
    layer, texts = layer_to_revise(old), read_texts(old)
    links = list(all_links(layer))
    moved = relocate(sorted(piece for link in links for piece in link[:2][side]), texts[side], text)
    kept, opened = sort_links(links, side, moved)
    placed = {piece.span: piece for piece in moved.values()}
    used = {piece.span for link in kept for piece in link[:2][side]}
    loose = [piece for link in opened for piece in link[:2][1 - side]]
    loose += [
        piece._replace(text=placed[piece.span].text) if piece.span in placed else piece
        for piece in cut_text(side, text, sorted(placed))
        if piece.span not in used
    ]
    proposals = _with_remarks(propose(old.corpus, kept, loose, (), progress), loose, opened, 1 - side)
    new = _store(old, layer, texts | {side: text}, [*kept, *proposals])
    accepted = [sum(link.state == State.ACCEPTED for link in each) for each in (kept, opened)]
    return new, f"Accepted links kept: {accepted[0]:,}. Opened again because their text changed: {accepted[1]:,}."


def sort_links(
    links: Sequence[FullLink], side: int, moved: Mapping[Span, Piece]
) -> tuple[list[FullLink], list[FullLink]]:
    """Those that are kept, in their new places, and those that are opened again."""
    kept, opened = [], []
    for link in links:
        pieces = [moved.get(piece.span) for piece in link[:2][side]]
        if all(pieces) and not link.row().free:
            found = tuple(sorted(filter(None, pieces)))
            if link.words and [each.text for each in found] != [each.text for each in link[:2][side]]:
                link = link._replace(words=None, flagged=True)  # word links count characters, spaces too
            kept.append(link._replace(target=found) if side else link._replace(source=found))
        else:
            opened.append(link)
    return kept, opened


def _with_remarks(rows: Sequence[Row], loose: Sequence[Piece], opened: Sequence[FullLink], side: int) -> list[FullLink]:
    """A flag or a comment on a link that was opened follows its sentence on the side that did not change."""
    pieces = {piece.point: piece for piece in loose}
    remarked = {link[:2][side][0].span: link for link in opened if link[:2][side] and (link.flagged or link.comment)}
    links = []
    for row in rows:
        source, target = (tuple(pieces[each, start] for start, _ in row.sides[each]) for each in SIDES)
        earlier = [remarked[span] for span in row.sides[side] if span in remarked]
        comment = "\n".join(link.comment for link in earlier if link.comment)
        flagged = any(link.flagged for link in earlier)
        links.append(FullLink(source, target, row.state, row.confidence, flagged=flagged, comment=comment))
    return links


def _store(old: Document, layer: Layer, texts: dict[int, SplitText], links: Sequence[FullLink]) -> Document:
    details = {name: getattr(old, name) for name in ("source", "genre", "date", "licence")}
    pivot = (old.texts.get(side=Side.PIVOT).lang, texts[Side.PIVOT]) if Side.PIVOT in texts else None
    with transaction.atomic():
        if not Layer.objects.select_for_update().filter(pk=layer.pk, revision=layer.revision).exists():
            raise InputError("Someone worked on the document meanwhile, so nothing was changed.")
        new = create_document(old.corpus, old.title, texts[0], texts[1], pivot=pivot, **details)
        # The same fold: whatever was trained on the old gold must not be scored on the new.
        new.fold, new.status = (
            old.fold,
            old.status if old.status == Document.Status.TO_DO else Document.Status.IN_PROGRESS,
        )
        new.save()
        restore_layer(new, links)
        _pass_on_seen(old, new)
        old.assignments.filter(independent=False).update(document=new)
        old.title, old.deleted_at = f"{old.title[:280]} (before revision)", timezone.now()
        old.save(update_fields=["title", "deleted_at"])
    return new


def _pass_on_seen(old: Document, new: Document) -> None:
    """A method that learnt from the old version's gold has seen the new one's, however much the text changed."""
    if setups := [setup for setup in old.corpus.setups.all() if setup.seen]:
        before, after = read_sources(old.corpus, [old, new])
        for setup in setups:
            if before.is_among(set(setup.seen)):
                setup.seen = sorted({*setup.seen, *fingerprints([after])})
                setup.save(update_fields=["seen"])
