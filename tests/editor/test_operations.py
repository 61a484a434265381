"""The rules of `apply`: once only, only on what was seen, and undo that respects other people's work."""

import pytest
from django.utils import timezone

from aligners.errors import InputError
from aligners.formats.limits import SENTENCE_LENGTH
from alignui.corpora.models import Document
from alignui.editor import edits, gold
from alignui.editor.adopting import Offer, adopt
from alignui.editor.layers import start_layer
from alignui.editor.operations import UidReused, apply
from alignui.editor.parsing import parse_edit
from tests.editor.helpers import numbered_document, picture, reviewed_stretches, rows, seen, span_links, spans, states
from tests.factories import GOLD, TELUGU, make_document

START = "1:1 2:2 3:3 4:4 5:5 6:"


def plainly(layer, user, edit, **options):
    return apply(layer, user, edit, realign=False, **options)


def the_fix(layer):
    return edits.Relink(seen=seen(layer, 1, 2), source=spans(layer, 0, 2, 3), target=spans(layer, 1, 2))


def test_a_request_sent_twice_is_applied_once(layer, owner):
    merge = edits.Merge(seen=seen(layer, 0, 1))
    assert plainly(layer, owner, merge, uid="one") == plainly(layer, owner, merge, uid="one")
    assert layer.revision == 1


def test_a_uid_with_other_contents_or_from_another_person_is_refused(layer, owner, annotator):
    first = edits.Flag(seen=seen(layer, 0), comment="Ask")
    apply(layer, owner, first, uid="one")
    others = edits.Flag(seen=first.seen, comment="Tell"), edits.Flag(seen=seen(layer, 1), comment="Ask"), edits.Undo()
    for edit in others:
        with pytest.raises(UidReused, match="other contents"):
            apply(layer, owner, edit, uid="one")
    with pytest.raises(UidReused, match="someone else"):
        apply(layer, annotator, first, uid="one")
    assert apply(layer, owner, first, uid="one", client="another tab", realign=False).number == layer.revision == 1


def test_an_operation_stored_without_a_fingerprint_is_known_by_its_kind(layer, owner):
    accept = edits.Accept(seen=seen(layer, 0))
    apply(layer, owner, accept, uid="old")
    layer.operations.update(fingerprint="")
    assert apply(layer, owner, accept, uid="old").number == layer.revision == 1
    with pytest.raises(UidReused):
        apply(layer, owner, edits.Undo(), uid="old")


def test_an_edit_of_a_document_that_went_meanwhile_is_not_acknowledged(layer, owner):
    Document.objects.update(deleted_at=timezone.now())
    with pytest.raises(edits.Conflict, match="replaced or deleted"):
        apply(layer, owner, edits.Accept(seen=seen(layer, 0)))
    assert not layer.operations.exists()


def test_no_edit_makes_a_sentence_too_long_to_import(corpus, owner):
    full = "అ " * (SENTENCE_LENGTH // 2 - 1) + "ఇక"
    layer = start_layer(make_document(corpus, ["ఇక చాలు.", full], ["ಸಾಕು.", "ಅ."]))
    for edit in (
        edits.Correct(seen=seen(layer, 0), side=0, start=0, text=full + "."),
        edits.AddLine(seen=seen(layer, 0), side=1, text=full + "."),
        edits.Join(seen=seen(layer, 0, 1), side=0, start=0),
        edits.Replace(side=0, find="ఇక", replacement="ఇకపై"),
    ):
        with pytest.raises(InputError, match="can have 10,000 characters"):
            apply(layer, owner, edit)
    assert not layer.operations.exists()
    assert apply(layer, owner, edits.Replace(side=0, find="ఇక", replacement="ఇల"))


def test_a_sentence_that_was_stored_too_long_can_be_mended_and_the_mend_undone(corpus, owner):
    long = "అ " * SENTENCE_LENGTH + "ఇక"
    layer = start_layer(make_document(corpus, [long], ["ಅ."]))
    for edit in (edits.Correct(seen=seen(layer, 0), side=0, start=0, text=long[2:]), edits.Undo()):
        assert apply(layer, owner, edit)


def test_a_link_that_changed_is_a_conflict_that_names_the_person(layer, owner, annotator):
    stale = seen(layer, 0)
    plainly(layer, annotator, edits.Correct(seen=stale, side=0, start=0, text="కొత్తది."))
    with pytest.raises(edits.Conflict, match="annotator changed"):
        apply(layer, owner, edits.Accept(seen=stale))


def test_a_tab_need_not_wait_to_hear_of_its_own_change(layer, owner):
    stale = seen(layer, 0)
    apply(layer, owner, edits.Flag(seen=stale), client="tab")
    with pytest.raises(edits.Conflict, match="another tab"):
        apply(layer, owner, edits.Accept(seen=stale), client="other")
    assert apply(layer, owner, edits.Accept(seen=stale), client="tab")


def test_accepting_many_leaves_alone_what_is_flagged_or_changed_unseen(layer, owner, annotator):
    apply(layer, owner, edits.Flag(seen=seen(layer, 0)))
    plainly(layer, annotator, edits.Merge(seen=seen(layer, 1, 2)))
    apply(layer, owner, edits.AcceptAbove(seen=seen(layer, 3), revision=1))
    assert states(layer) == "proposed pinned accepted accepted proposed"


def test_undo_is_of_my_own_work_and_is_refused_once_someone_has_built_on_it(layer, owner, annotator):
    plainly(layer, owner, edits.Merge(seen=seen(layer, 0, 1)))
    apply(layer, annotator, edits.Accept(seen=seen(layer, 0)))
    with pytest.raises(edits.Conflict, match="annotator changed those links afterwards"):
        apply(layer, owner, edits.Undo())
    apply(layer, annotator, edits.Undo())
    apply(layer, annotator, edits.Accept(seen=seen(layer, 3)))
    apply(layer, owner, edits.Undo())
    assert (picture(layer), rows(layer)[4].state) == (START, "accepted")


def test_new_proposals_do_not_stand_in_the_way_of_undo(layer, owner):
    apply(layer, owner, the_fix(layer))
    crossed = span_links(layer.document, [((3,), (3,), 0.7), ((4,), (2,), 0.7)])
    assert apply(layer, None, Offer(links=crossed, run_id=1))
    apply(layer, owner, edits.Undo())
    assert picture(layer) == START


def test_doing_something_else_ends_redo(layer, owner):
    for edit in (edits.Accept(seen=seen(layer, 0)), edits.Undo(), edits.Accept(seen=seen(layer, 1))):
        apply(layer, owner, edit)
    with pytest.raises(InputError, match="nothing to redo"):
        apply(layer, owner, edits.Redo())


def test_rejected_proposals_teach_until_they_are_undone(layer, owner):
    apply(layer, owner, the_fix(layer))
    assert gold.rejected_proposals([layer])[layer.pk] == span_links(layer.document, [((1,), (1,)), ((2,), (2,))])
    apply(layer, owner, edits.Undo())
    assert not gold.rejected_proposals([layer])


def test_an_accepted_link_that_loses_a_sentence_is_reopened(document, owner):
    layer = start_layer(document, span_links(document, GOLD), accepted_by=owner)
    done = apply(
        layer, owner, edits.Relink(seen=seen(layer, 0, 1), source=spans(layer, 0, 1, 2), target=spans(layer, 1, 1))
    )
    assert picture(layer).startswith("1,2:1 3:2 ")
    assert states(layer).startswith("accepted pinned accepted")
    assert "reopened a link" in done.summary


def test_a_comment_survives_a_merge_and_a_split(layer, owner):
    apply(layer, owner, edits.Flag(seen=seen(layer, 1), comment="Ask"))
    plainly(layer, owner, edits.Merge(seen=seen(layer, 0, 1)))
    plainly(layer, owner, edits.Split(seen=seen(layer, 0), source=1, target=1))
    assert [row.comment for row in rows(layer) if row.flagged] == ["Ask"]


def test_without_proposals_the_rows_close_up_in_order(document, owner):
    layer = start_layer(document, owner=owner, proposals=False)
    apply(layer, owner, the_fix(layer))
    assert picture(layer) == "1:1 2,3:2 4:3 5:4 6:5"
    assert states(layer) == "unaligned accepted unaligned unaligned unaligned"


def test_a_cut_is_never_inside_a_word_and_a_join_mends_it(layer, owner):
    with pytest.raises(InputError, match="between words"):
        apply(layer, owner, edits.Cut(seen=seen(layer, 0), side=0, start=0, at=TELUGU[0].index("\u200c")))
    apply(layer, owner, edits.Correct(seen=seen(layer, 0), side=0, start=0, text="మన " + TELUGU[0]))
    apply(layer, owner, edits.Cut(seen=seen(layer, 0), side=0, start=0, at=7))
    first = next(gold.all_links(layer)).source[0]
    assert (first.label, first.text, first.original, first.span) == ("1a", "మన రాము", "రాము", (0, 4))
    apply(layer, owner, edits.Join(seen=seen(layer, 0), side=0, start=0))
    assert (picture(layer), next(gold.all_links(layer)).source_text) == (START, "మన " + TELUGU[0])


def test_offsets_count_code_points(corpus, owner):
    layer = start_layer(make_document(corpus, ["😀 ఒకటి రెండు"], ["ಒಂದು"]))
    apply(layer, owner, edits.Cut(seen=seen(layer, 0), side=0, start=0, at=2))
    assert rows(layer)[0].source == ((0, 1), (2, 12))


def test_adopting_brings_another_layers_cuts_and_corrections(layer, owner, annotator):
    own = start_layer(layer.document, owner=annotator)
    apply(own, annotator, edits.Cut(seen=seen(own, 0), side=0, start=0, at=4))
    apply(own, annotator, edits.Correct(seen=seen(own, 0), side=0, start=0, text="రామ"))
    plainly(own, annotator, edits.Split(seen=seen(own, 0), source=1, target=1))
    adopt(layer, owner, [next(gold.all_links(own))])
    assert picture(layer).startswith("1a:1 1b: 2:2")
    assert [(link.source_text, link.how) for link in gold.accepted_links(layer)] == [("రామ", "adjudication")]


@pytest.mark.parametrize(
    ("hows", "done", "stretches"),
    [
        ("singly singly picked read - -", False, [4]),
        ("picked picked picked - singly -", False, []),
        ("picked - - - singly -", True, [2]),
        ("bulk picked bulk singly singly singly", True, [3]),
    ],
)
def test_reviewed_stretches(hows, done, stretches, layer):
    for row, how in zip(rows(layer), hows.split(), strict=True):
        if how != "-":
            layer.links.filter(key=row.key).update(state="accepted", how=how)
    layer.document.layers.update(accepted_count=1)
    Document.objects.update(status="done" if done else "in_progress")
    assert [len(stretch) for stretch in reviewed_stretches(layer)] == stretches


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no operation"),
        ({"kind": "offer"}, "no operation"),
        ({"kind": "merge"}, "takes 2 to 500 links"),
        ({"kind": "accept", "seen": [{"source": [], "target": []}]}, "at least one side"),
        ({"kind": "accept", "seen": [{"source": [[0]], "target": []}]}, "“seen” of “accept”"),
        ({"kind": "accept", "how": "import"}, "“how” of “accept”"),
        ({"kind": "accept_sure", "confidence": "nan"}, "confidence"),
        ({"kind": "replace", "side": 0, "find": "\0", "replacement": ""}, "“find” of “replace”"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(data, message, layer, owner):
    with pytest.raises(InputError, match=message):
        apply(layer, owner, parse_edit(data))


def test_realignment_stops_where_the_slip_does(corpus, owner):
    document = numbered_document(corpus, 12, 12)
    slipped = [((0,), ()), ((1,), (0,)), ((2,), (1,)), ((), (2,))]
    beads = [*slipped, *[((n,), (n,)) for n in range(3, 8)], ((8, 9), (8, 9)), ((10,), (10,)), ((11,), (11,))]
    layer = start_layer(document, span_links(document, beads))
    apply(layer, owner, edits.Relink(seen=seen(layer, 0, 1), source=spans(layer, 0, 1), target=spans(layer, 1, 1)))
    assert picture(layer) == "1:1 2:2 3:3 4:4 5:5 6:6 7:7 8:8 9,10:9,10 11:11 12:12"
