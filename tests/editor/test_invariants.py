"""What always holds, whatever is done in whatever order."""

import random

import pytest

from aligners.errors import InputError
from aligners.text.words import word_spans
from alignui.corpora.texts import read_texts
from alignui.editor import edits, gold, tables
from alignui.editor.adopting import Adopt, Offer
from alignui.editor.layers import start_layer
from alignui.editor.models import How, State
from alignui.editor.operations import apply
from alignui.editor.places import places_of
from alignui.editor.rows import SIDES, as_spans
from tests.editor.helpers import rows, seen, span_links
from tests.factories import KANNADA, TELUGU, make_document

STEPS = 40


def random_beads(chance, sizes):
    waiting = [list(range(size)) for size in sizes]
    while any(waiting):
        shape = chance.choice([(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (1, 0), (0, 1), (0, 1)])
        sides = [
            tuple(sorted(left.pop(0 if chance.random() < 0.9 else -1) for _ in range(min(size, len(left)))))
            for left, size in zip(waiting, shape, strict=True)
        ]
        if any(sides):
            yield *sides, chance.random()


def random_edit(chance, layer, other):
    current = rows(layer)
    here, there = chance.sample(range(len(current)), 2)
    one, two = seen(layer, here), seen(layer, here, there)
    near = seen(layer, here, (here + 1) % len(current))
    side = chance.choice([side for side in SIDES if current[here].sides[side]])
    piece = tables.pieces_of(layer.sentences.filter(side=side, start=chance.choice(one[0][side])[0]))[0]
    of_piece = {"seen": one, "side": side, "start": piece.start}
    picked = {
        name: tuple(span for link in two for span in getattr(link, name) if chance.random() < 0.6)
        for name in ("source", "target")
    }
    return chance.choice(
        [
            edits.Accept(seen=one),
            edits.AcceptAbove(seen=seen(layer, min(here, 3)), lead=side),
            edits.AcceptSure(confidence=0.9),
            edits.Unaccept(seen=two),
            edits.Flag(seen=one, flagged=chance.random() < 0.5, comment=chance.choice(["", "why?"])),
            edits.MarkQuality(seen=one, mark=chance.choice(["", "loose"])),
            edits.Merge(seen=near),
            edits.Merge(seen=two),
            edits.Split(seen=one, source=chance.randint(0, 1), target=chance.randint(0, 1)),
            edits.Push(seen=near, side=side, which=chance.choice(["first", "last"])),
            edits.Relink(seen=two, **picked),
            edits.Anchor(seen=two, **picked),
            edits.NoCounterpart(seen=two, **picked),
            edits.NotText(seen=one, **{("source", "target")[side]: (piece.span,)}),
            edits.Cut(**of_piece, at=chance.choice(word_spans(piece.text) or [(0, 0)])[0]),
            edits.Join(**of_piece),
            edits.Join(**of_piece | {"seen": near}),
            edits.Correct(**of_piece, text=chance.choice([piece.text + " ఇంకా", "ಮೊದಲು " + piece.text])),
            edits.AddLine(seen=one, side=chance.choice(SIDES), text="కొత్త వాక్యం."),
            edits.Replace(side=0, find="అతను", replacement="ఆయన"),
            Offer(links=span_links(layer.document, random_beads(chance, (18, 15))), run_id=1),
            Adopt(links=[chance.choice(list(gold.all_links(other)))], how=How.ADJUDICATION),
            edits.Undo(),
            edits.Undo(),
            edits.Redo(),
        ]
    )


def whole_state(layer):
    links = list(layer.links.order_by("key").values(*[f.attname for f in layer.links.model._meta.fields[1:]]))
    sentences = layer.sentences.order_by("side", "start")
    return links, tables.pieces_of(sentences), list(sentences.values_list("link_key", "search_key"))


def check_stored_form(layer, texts):
    current = rows(layer)
    for side in SIDES:
        content = texts[side].content
        covered = [at for row in current for span in row.sides[side] for at in range(*span) if content[at].strip()]
        assert sorted(covered) == [at for at, letter in enumerate(content) if letter.strip()]
        held = sorted((*span, row.key) for row in current for span in row.sides[side])
        sentences = layer.sentences.filter(side=side).order_by("start")
        assert held == list(sentences.values_list("start", "end", "link_key"))
        for piece in tables.pieces_of(sentences):
            assert content[piece.start : piece.end] == (piece.text if piece.original is None else piece.original)
    stored = layer.links.order_by("place").values_list("place", "target_place")
    assert list(stored) == list(zip(*places_of(current), strict=True))
    layer.refresh_from_db()
    assert {name: getattr(layer, name) for name in tables.COUNTS} == tables.counts_of(current)
    assert [link.sides for link in gold.accepted_links(layer)] == [
        row.sides for row in current if row.state == State.ACCEPTED
    ]
    assert all(bool(row.how) == (row.state == State.ACCEPTED) for row in current)


def check_machine_kept_out(layer, edit, before):
    if isinstance(edit, edits.Undo | edits.Redo | edits.AcceptAbove | edits.AcceptSure | edits.Replace | Adopt):
        return
    after = rows(layer)
    sure = {(row.sides, row.confidence) for row in before}
    assert all(
        row.confidence is None or row.state == State.PROPOSED or (row.sides, row.confidence) in sure for row in after
    )
    alone = {row.sides for row in before if row.left_over and not all(row.sides)}
    assert not any(row.confidence for row in after if row.sides in alone)
    named = {(link.source, link.target) for link in edit.seen}
    assert all(row in after for row in before if not row.free and row.sides not in named)
    refused = {(as_spans(each.source), as_spans(each.target)) for each in layer.rejections.all()}
    if not isinstance(edit, edits.Unaccept):
        stood = {row.sides for row in before}
        assert not refused & {row.sides for row in after if row.state == State.PROPOSED} - stood


@pytest.mark.parametrize("seed", range(6))
def test_random_operations(seed, corpus, owner, reviewer, caplog):
    chance = random.Random(seed)
    document = make_document(corpus, TELUGU * 3, KANNADA * 3)
    texts = read_texts(document)
    proposals = seed % 4 > 0
    links = span_links(document, random_beads(chance, (18, 15))) if proposals else []
    layer = start_layer(document, links, proposals=proposals)
    other = start_layer(document, owner=reviewer)
    for at in range(0, 10, 2):
        (link,) = seen(other, at)
        apply(other, reviewer, edits.Join(seen=seen(other, at, at + 1), side=1, start=link.target[0][0]))
        cut = tables.pieces_at(other, [(0, link.source[0][0])]).popitem()[1].text.index(" ")
        apply(other, reviewer, edits.Cut(seen=seen(other, at), side=0, start=link.source[0][0], at=cut))
    start, applied = whole_state(layer), 0
    for _ in range(STEPS):
        edit, before, stored = random_edit(chance, layer, other), rows(layer), whole_state(layer)
        try:
            applied += bool(apply(layer, owner, edit))
        except InputError:
            assert whole_state(layer) == stored
        check_stored_form(layer, texts)
        check_machine_kept_out(layer, edit, before)
    assert applied > STEPS / 3
    assert not caplog.records

    end, undone = whole_state(layer), 0
    while edits.Undo().target(edits.Desk(layer, owner)):
        undone += bool(apply(layer, owner, edits.Undo()))
    assert whole_state(layer) == start
    assert not layer.rejections.exists()
    for _ in range(undone):
        apply(layer, owner, edits.Redo())
    assert whole_state(layer) == end
