"""Whatever people did, in whatever order, is still there after a revision wherever its text did not change."""

import random
from collections import Counter

import pytest

from aligners.errors import InputError
from aligners.text.sentences import split_text
from aligners.words.notation import Alignment
from alignui.corpora.importing.replacing import Plan, replace_side
from alignui.corpora.importing.resplitting import Breaks, split_again
from alignui.corpora.texts import read_texts
from alignui.editor import edits, tables
from alignui.editor.gold import all_links
from alignui.editor.layers import start_layer
from alignui.editor.models import State
from alignui.editor.operations import apply
from alignui.editor.rows import SIDES
from alignui.words.stored import Said, pair_of, said_of, to_field
from tests.editor.helpers import rows, seen, span_links
from tests.editor.test_invariants import check_stored_form, random_beads, random_edit
from tests.factories import KANNADA, TELUGU, make_document

SEEDS = range(6)
# Each sentence has its own number at both ends, so that no part of it is also part of another.
LINES = [[f"{100 + n} {line[:-1]} {100 + n}." for n, line in enumerate(lines * 3)] for lines in (TELUGU, KANNADA)]


def work_on(chance, layer, user, steps):
    for _ in range(steps):
        try:
            apply(layer, user, random_edit(chance, layer, layer), realign=False)
        except InputError:
            continue
    for side in SIDES:
        try:
            at = chance.randrange(len(rows(layer)))
            apply(layer, user, edits.AddLine(seen=seen(layer, at), side=side, text=f"added {at}."), realign=False)
            apply(layer, user, edits.Accept(seen=seen(layer, at)), realign=False)
        except InputError:
            continue
    for link in all_links(layer):
        if link.source and link.target and link.state == State.ACCEPTED:
            last = tuple(len(words) - 1 for words in pair_of(link))
            words = to_field(Said(Alignment.of([(0, 0), last], []), "accepted"), link)
            layer.links.filter(key=link.key).update(words=words)


@pytest.fixture
def worked_on(corpus, owner, annotator):
    def make(chance):
        document = make_document(corpus, *LINES)
        for person in (None, annotator):
            layer = start_layer(document, span_links(document, random_beads(chance, (18, 15))), owner=person)
            work_on(chance, layer, person or owner, 30)
        document.layers.filter(is_gold=False).update(closed=True)
        document.assignments.create(user=annotator, independent=True)
        return document

    return make


def words_of(text):
    return " ".join(text.split())


def work_in(link):
    """All that people said of a link, without its offsets and its white space."""
    pieces = [[(words_of(each.text), each.original and words_of(each.original)) for each in side] for side in link[:2]]
    return repr((pieces, link[2:-1], said_of(link)))


def rejections_in(layer):
    texts = read_texts(layer.document)
    return [
        [[words_of(texts[side].content[start:end]) for start, end in sides[side]] for side in SIDES]
        for sides in layer.rejections.order_by("pk").values_list("source", "target")
    ]


def layer_pairs(old, new):
    for layer in old.layers.all():
        successor = new.layers.get(owner=layer.owner)
        assert (successor.closed, successor.proposals) == (layer.closed, layer.proposals)
        check_stored_form(successor, read_texts(new))
        yield layer, successor


@pytest.mark.parametrize("seed", SEEDS)
def test_the_very_same_text_changes_nothing(seed, worked_on):
    old = worked_on(random.Random(seed))
    old.refresh_from_db()
    new, outcome = replace_side(old, seed % 2, read_texts(old)[seed % 2])
    assert outcome.endswith("changed: 0.") and new.status == old.status and new.assignments.get().independent
    for before, after in layer_pairs(old, new):
        assert [row._replace(version=0, run_id=None) for row in rows(before)] == rows(after)
        assert [[each[:5] for each in link.source + link.target] for link in all_links(after)] == [
            [each[:5] for each in link.source + link.target] for link in all_links(before)
        ]
        assert rejections_in(after) == rejections_in(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_other_white_space_loses_nothing(seed, worked_on, corpus):
    chance, side = random.Random(seed), seed % 2
    old = worked_on(chance)
    spaced = "".join(
        word + chance.choice([" ", " ", " ", "  ", "\n", "\n\n"]) for word in " ".join(LINES[side]).split()
    )
    new, outcome = replace_side(old, side, split_text(spaced, corpus.langs[side], presplit=seed % 3 == 0))
    assert outcome.endswith("changed: 0.")
    for before, after in layer_pairs(old, new):
        assert {work_in(link) for link in all_links(before) if not link.row().free} <= set(
            map(work_in, all_links(after))
        )
        assert rejections_in(after) == rejections_in(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_only_work_on_changed_sentences_is_given_up_and_the_preview_says_so(seed, worked_on, corpus):
    chance, side = random.Random(seed), seed % 2
    old, lines = worked_on(chance), list(LINES[side])
    reworded, deleted, inserted = chance.sample(range(len(lines)), 3)
    lines[reworded], lines[deleted] = "Quite other words.", ""
    lines[inserted] += "\nA new line."
    text = split_text("\n".join(lines), corpus.langs[side], presplit=True)
    first_split = read_texts(old)[side].sentences

    def is_changed(link):
        changed = first_split[reworded], first_split[deleted]
        cut_in_two = any(each.start < first_split[inserted].end < each.end for each in link[side])
        return cut_in_two or any(each.start < it.end and it.start < each.end for each in link[side] for it in changed)

    forecast = Plan(old, side, text).forecast()
    new, _ = replace_side(old, side, text)
    for before, after in layer_pairs(old, new):
        links, now = list(all_links(before)), list(all_links(after))
        kept = [link for link in links if not link.row().free and not is_changed(link)]
        accepted = [link for link in now if link.state == State.ACCEPTED]
        assert Counter(map(work_in, accepted)) == Counter(work_in(x) for x in kept if x.state == State.ACCEPTED)
        assert set(map(sentences_in, kept)) <= set(map(sentences_in, now))
        assert added_lines(now) == added_lines(links)
        assert {line for link in now for line in link.comment.splitlines()} == {
            line for link in links for line in link.comment.splitlines()
        }
        assert any(link.flagged for link in now) == any(link.flagged for link in links)
        if after.is_gold:
            opened = before.accepted_count - len(accepted)
            assert f"kept: {len(accepted)}. Opened again because their text changes: {opened}." in forecast[0]


def sentences_in(link):
    return work_in(link._replace(flagged=False, comment=""))  # it may take in those of a link that is gone


def added_lines(links):
    return Counter(each.text for link in links for each in link.source + link.target if each.start == each.end)


@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_again_loses_nothing(seed, worked_on, owner):
    document = worked_on(random.Random(seed))
    layer = document.layers.get(is_gold=True)
    for at, row in enumerate(rows(layer)):
        if row.state == State.PINNED and at % 2:  # as when a link is broken up, and its remains are the machine's
            tables.restate_links(layer, [row._replace(state=State.PROPOSED.value)])
    layer.__dict__.update(tables.counts_of(rows(layer)))
    layer.save()
    texts, links, rejections = read_texts(document), list(all_links(layer)), rejections_in(layer)
    first_split = {(side, *each[1:3]) for side in SIDES for each in texts[side].sentences}
    made = {
        each for link in links for each in link.source + link.target if each[:3] not in first_split or each.original
    }
    split_again(document, owner, list(Breaks)[seed % 3])
    check_stored_form(layer, texts)
    now = list(all_links(layer))
    assert all(link in now for link in links if not link.row().free)
    assert made <= {each for link in now for each in link.source + link.target}
    assert rejections_in(layer) == rejections
