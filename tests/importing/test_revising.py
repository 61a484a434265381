import re

import pytest
from django.urls import reverse

from aligners.errors import InputError
from aligners.text.sentences import split_text
from alignui.corpora.documents import create_document
from alignui.corpora.importing.replacing import Plan, carry_out, replace_side
from alignui.corpora.importing.resplitting import Breaks, split_again
from alignui.corpora.listing import documents_with_progress
from alignui.corpora.models import Document
from alignui.corpora.texts import read_texts
from alignui.corpora.versions import current_version
from alignui.editor import operations
from alignui.editor.edits import Accept, Flag, Unaccept, Undo
from alignui.editor.edits.wording import AddLine, Correct, Cut, Join
from alignui.editor.gold import accepted_links, all_links
from alignui.editor.layers import start_layer
from alignui.editor.models import Bookmark
from alignui.runs.jobs.running import run_waiting
from alignui.runs.reading import fingerprints, read_sources
from tests.editor.helpers import picture, rows
from tests.exporting.helpers import edit, imported_copy, layer_with
from tests.factories import KANNADA, TELUGU, make_document
from tests.importing.helpers import uploaded

NEW = "ಇದು ಹೊಸದಾಗಿ ಸೇರಿಸಿದ ವಾಕ್ಯ."


def accepted(document):
    return [(link.source_text, link.target_text) for link in accepted_links(document.layers.get())]


def sentences(layer, side):
    return list(layer.sentences.filter(side=side).order_by("start").values_list("text", flat=True))


def replaced(document, lines):
    new, outcome = replace_side(document, 1, split_text(" ".join(lines), "kn"))
    stored = new.layers.get().sentences.filter(side=1).order_by("start")
    covered = "".join(each.text if each.original is None else each.original for each in stored)
    assert "".join(covered.split()) == "".join("".join(lines).split())
    return new, outcome


def test_splitting_again_leaves_accepted_links_and_can_be_undone(corpus, owner):
    document = make_document(
        corpus, [" ".join(TELUGU[:3]), " ".join(TELUGU[3:])], [" ".join(KANNADA[:2]), *KANNADA[2:]]
    )
    layer = layer_with(document, [((0,), (0,))], owner)
    before = list(all_links(layer))
    assert "1 sentence became 3" in split_again(document, owner, Breaks.BOTH)
    assert sentences(layer, 0) == [" ".join(TELUGU[:3]), *TELUGU[3:]]
    links = list(all_links(layer))
    assert links[0] == before[0]
    assert [(link.source_text, link.target_text) for link in links[1:]] == list(
        zip(TELUGU[3:], KANNADA[2:], strict=True)
    )
    operations.apply(layer, owner, Undo())
    assert list(all_links(layer)) == before


def test_splitting_again_can_join_lines_and_take_new_abbreviations(client_of, corpus, reviewer):
    document = make_document(corpus, [*TELUGU[0].split(" ", 1), *TELUGU[1:]])
    layer = layer_with(document, [])
    fields = {"breaks": "stops", "abbreviations": "ఉపాధ్యాయుడు"}
    client_of(reviewer).post(reverse("importing:revise", args=[document.pk]), fields)
    run_waiting()
    assert [" ".join(text.split()) for text in sentences(layer, 0)] == [TELUGU[0], " ".join(TELUGU[1:3]), *TELUGU[3:]]


def test_a_revised_side_keeps_the_accepted_links_whose_text_is_unchanged(document, gold):
    before, fold = accepted(document), document.fold
    new, outcome = replaced(document, [NEW, KANNADA[4], *KANNADA[:2], f"ಆದರೆ {KANNADA[2]}", KANNADA[3]])
    assert accepted(new) == before[:2] + before[3:]
    assert outcome == "Accepted links kept: 4. Opened again because their text changed: 1."
    assert (new.title, new.fold) == ("Ramu", fold)
    assert list(document.corpus.live_documents()) == [new]
    assert accepted(document) == before


def test_cuts_and_corrections_come_through_a_revision(document, gold, owner):
    pieces = [link.target[0] for link in all_links(gold)]
    edit(gold, owner, Cut, 1, side=1, start=pieces[1].start, at=KANNADA[1].index(",") + 1)
    edit(gold, owner, Correct, 2, side=1, start=pieces[2].start, text="ತಿದ್ದಿದ ವಾಕ್ಯ.")
    edit(gold, owner, Correct, 3, side=1, start=pieces[3].start, text=NEW)
    edit(gold, owner, Correct, 0, side=0, start=0, text="సరిచేసిన వాక్యం.")
    before = accepted(document)
    new, _ = replaced(document, ["ಮುನ್ನುಡಿ ಇಲ್ಲಿದೆ.", *KANNADA[:3], NEW, KANNADA[4]])
    assert len(before) == 5 and accepted(new) == before
    assert len(sentences(new.layers.get(), 1)) == 7


def test_what_was_trained_on_the_old_gold_has_seen_the_new(corpus, document, gold):
    setup = corpus.setups.create(key="trained", seen=fingerprints(read_sources(corpus, [document])))
    new, _ = replaced(document, [f"ಹೊಸ ವಾಕ್ಯ {number} ಇಲ್ಲಿದೆ." for number in range(8)])
    setup.refresh_from_db()
    assert read_sources(corpus, [new])[0].is_among(set(setup.seen))


def test_an_assignment_follows_a_revision_but_independent_work_stops_it(document, gold, annotator):
    document.assignments.create(user=annotator, independent=True)
    with pytest.raises(ValueError, match="independently"):
        replaced(document, KANNADA)
    document.assignments.update(independent=False)
    assert replaced(document, KANNADA)[0].assignments.get().user == annotator


def test_a_repeated_sentence_is_not_taken_from_another_link(corpus, owner):
    document = make_document(corpus, TELUGU[:4], ["ಹೌದು ಸರಿ.", KANNADA[0], "ಹೌದು ಸರಿ.", KANNADA[2]])
    layer_with(document, [((n,), (n,)) for n in range(4)], owner)
    new, _ = replaced(document, [NEW, KANNADA[0], "ಹೌದು ಸರಿ.", KANNADA[2]])
    assert [source for source, _ in accepted(new)] == TELUGU[1:4]


@pytest.mark.parametrize(("content", "cause"), [("", "is empty"), (TELUGU[0], "mostly in Telugu script")])
def test_a_bad_revision_changes_nothing(client_of, reviewer, document, gold, content, cause):
    fields = {"lang": "kn", "file": uploaded({"new.txt": content})}
    assert cause in client_of(reviewer).post(reverse("importing:revise", args=[document.pk]), fields).text
    assert not run_waiting() and Document.objects.count() == 1


def test_the_page_replaces_a_side_or_adds_a_third(client_of, reviewer, annotator, corpus, document, gold):
    url = reverse("importing:revise", args=[document.pk])
    assert client_of(annotator).get(url).status_code == 403
    client = client_of(reviewer)
    client.post(client.post(url, {"lang": "en", "text": "Ramu was born."}).url)
    preview = client.post(url, {"lang": "kn", "text": " ".join([*KANNADA[:4], NEW])}).url
    run_waiting()
    shown = client.get(preview).text
    assert NEW in shown and KANNADA[4] in shown and KANNADA[3] not in shown
    assert "will be kept: 4. Opened again because their text changes: 1." in shown
    assert corpus.live_documents().get() == document
    client.post(preview)
    run_waiting()
    new = corpus.live_documents().get()
    assert read_texts(new)[2].content == "Ramu was born." and len(accepted(new)) == 4


def test_a_discarded_or_somebody_elses_revision_changes_nothing(client_of, reviewer, owner, document, gold):
    preview = client_of(reviewer).post(reverse("importing:revise", args=[document.pk]), {"lang": "kn", "text": NEW}).url
    client_of(owner).post(preview)
    client_of(reviewer).post(preview, {"discard": ""})
    client_of(reviewer).post(preview)
    assert not run_waiting() and Document.objects.count() == 1


def test_a_revision_that_is_slow_to_read_is_previewed_when_its_job_is_done(
    client_of, reviewer, document, gold, monkeypatch
):
    monkeypatch.setattr("alignui.corpora.importing.revisions.needs_pictures_read", lambda name: True)
    client = client_of(reviewer)
    preview = client.post(reverse("importing:revise", args=[document.pk]), {"lang": "kn", "text": NEW}).url
    assert "has not been read yet" in client.get(preview).text
    assert [job.state for job in run_waiting()] == ["done"]
    assert NEW in client.get(preview).text and Document.objects.count() == 1


def test_an_added_line_stays_until_the_text_has_it(document, gold, owner):
    edit(gold, owner, AddLine, 2, side=1, text=NEW)
    before = accepted(document)
    same, _ = replaced(document, KANNADA)
    assert accepted(same) == before and picture(same.layers.get()) == picture(gold)
    mended, _ = replaced(same, [*KANNADA[:3], NEW, *KANNADA[3:]])
    assert accepted(mended) == before and picture(mended.layers.get()) == "1:1 2,3:2 4:3,4 5:5 6:6"
    assert current_version(document.pk) == mended


def test_words_that_a_correction_added_are_not_doubled_when_the_text_has_them(document, gold, owner):
    edit(gold, owner, Correct, 2, side=1, start=rows(gold)[2].target[0][0], text=f"{KANNADA[2]} {NEW}")
    new, _ = replaced(document, [*KANNADA[:3], NEW, *KANNADA[3:]])
    assert accepted(new) == accepted(document) and len(sentences(new.layers.get(), 1)) == 5


def test_a_joined_sentence_outlasts_other_white_space_and_is_renumbered(document, gold, owner):
    edit(gold, owner, Join, 1, side=0, start=rows(gold)[1].source[0][0])
    Bookmark.objects.create(layer=gold, user=owner, key=rows(gold)[3].key)
    new, outcome = replace_side(document, 0, split_text("  ".join(["ఇది ముందుమాట.", *TELUGU]), "te"))
    layer = new.layers.get()
    assert outcome.endswith("changed: 0.") and picture(layer) == "1: 2:1 3–4:2 5:3 6:4 7:5"
    assert Bookmark.objects.get(layer=layer).key == rows(layer)[4].key


def test_a_preview_that_is_out_of_date_replaces_nothing(client_of, reviewer, owner, corpus, document, gold):
    client, fields = client_of(reviewer), {"lang": "kn", "text": " ".join([*KANNADA[:4], NEW])}
    preview = client.post(reverse("importing:revise", args=[document.pk]), fields).url
    first = client.get(preview)
    assert "To be accepted again: at sentence 5." in first.text
    edit(gold, owner, Unaccept, 0)
    second = client.post(preview, {"digest": first.context["digest"]}, follow=True)
    assert "nothing was replaced" in second.text and "will be kept: 3." in second.text and not run_waiting()

    client.post(preview, {"digest": second.context["digest"]})
    edit(gold, owner, Accept, 0)
    assert [job.state for job in run_waiting()] == ["failed"] and corpus.live_documents().get() == document

    digest = client.get(preview).context["digest"]
    edit(gold, owner, Flag, 1, flagged=True, comment="Changes no figure")
    client.post(preview, {"digest": digest})
    client.post(preview, {"digest": digest})
    assert [job.state for job in run_waiting()] == ["done"]
    assert rows(corpus.live_documents().get().layers.get())[1].comment == "Changes no figure"
    assert "no longer waiting" in client.get(preview, follow=True).text


def test_an_edit_made_while_the_side_is_being_replaced_is_not_lost(document, gold, owner):
    plan = Plan(document, 1, split_text(NEW, "kn"))
    edit(gold, owner, Flag, 1, flagged=True)
    with pytest.raises(ValueError, match="nothing was replaced"):
        carry_out(plan)
    assert Document.objects.get().deleted_at is None


def test_both_sides_can_wait_and_be_replaced_in_turn(client_of, reviewer, corpus, document, gold):
    client, url = client_of(reviewer), reverse("importing:revise", args=[document.pk])
    texts = {"kn": " ".join([*KANNADA[:4], NEW]), "te": " ".join(TELUGU[1:])}
    for preview in [client.post(url, {"lang": lang, "text": text}).url for lang, text in texts.items()]:
        client.post(preview, {"digest": client.get(preview).context["digest"]})
        assert [job.state for job in run_waiting()] == ["done"]
    assert accepted(corpus.live_documents().get()) == accepted(document)[1:4]


def test_a_reviewed_document_stays_so_unless_its_text_changes(document, gold):
    Document.objects.update(status="reviewed")
    same, _ = replaced(document, KANNADA)
    plan = Plan(same, 1, split_text(" ".join([*KANNADA, NEW]), "kn"))
    assert (same.status, plan.forecast()[-1]) == ("reviewed", "Its status goes back to “In progress”.")
    assert carry_out(plan).status == "in_progress"


def lumped(corpus, owner):
    """A document of one line a side, which Split again has made one sentence a side."""
    document = create_document(corpus, "Rain", split_text(" ".join(TELUGU), "te"), split_text(" ".join(KANNADA), "kn"))
    layer_with(document, [])
    split_again(document, owner, Breaks.LINES)
    return document


@pytest.mark.parametrize("moved", [False, True], ids=["here", "in an archive"])
def test_what_was_split_again_can_be_split_again_after_revisions(corpus, owner, moved):
    document = lumped(corpus, owner)
    for lines in (KANNADA, [NEW, *KANNADA]):
        document, _ = replaced(document, lines)
    Document.objects.exclude(deleted_at=None).delete()
    if moved:
        document = imported_copy(corpus, owner).documents.get()
    assert len(sentences(document.layers.get(), 0)) == 1
    split_again(document, owner, Breaks.BOTH)
    assert [sentences(document.layers.get(), side) for side in (0, 1)] == [TELUGU, [NEW, *KANNADA]]


def test_splitting_again_cannot_pass_the_limit_on_a_sentence(corpus, owner, monkeypatch):
    monkeypatch.setattr("alignui.editor.edits.base.SENTENCE_LENGTH", 100)
    with pytest.raises(InputError, match="can have 100 characters"):
        lumped(corpus, owner)
    assert sentences(corpus.documents.get().layers.get(), 0) == TELUGU


def test_a_revised_document_keeps_its_date_and_its_place_in_the_list(corpus, document, gold):
    later = make_document(corpus)
    new, _ = replaced(document, KANNADA)
    assert [(each.pk, each.created_at) for each in documents_with_progress(corpus)] == [
        (new.pk, document.created_at),
        (later.pk, later.created_at),
    ]


def test_the_preview_marks_the_words_that_differ(client_of, reviewer, document, gold):
    first, second, *rest = KANNADA[0].split()
    text = "\n".join([" ".join([first, f"<{second}>", *rest]), *KANNADA[1:]])
    url = reverse("importing:revise", args=[document.pk])
    page = client_of(reviewer).post(url, {"lang": "kn", "text": text}, follow=True).text
    assert re.findall("<mark>(.*?)</mark>", page) == [second, f"&lt;{second}&gt;"]


def test_details_typed_while_a_side_was_replaced_go_to_the_new_version(client_of, reviewer, corpus, document, gold):
    replaced(document, KANNADA)
    fields = {"title": "Renamed", "initial-title": document.title}
    client_of(reviewer).post(reverse("corpora:details", args=[document.pk]), fields)
    assert corpus.live_documents().get().title == "Renamed"


def test_bringing_back_an_earlier_version_warns_of_the_newer_one(client_of, reviewer, document, gold):
    replaced(document, KANNADA)
    client = client_of(reviewer)
    assert "An earlier version" in client.get(reverse("corpora:trash")).text
    assert "exported twice" in client.post(reverse("corpora:restore_document", args=[document.pk]), follow=True).text


def test_the_api_names_the_new_version_to_members_only(client_of, viewer, outsider, document, gold):
    new, _ = replaced(document, KANNADA)
    for url in (f"/api/documents/{document.pk}/", f"/api/layers/{gold.pk}/links/"):
        told, untold = (client_of(person).get(url) for person in (viewer, outsider))
        assert (told.status_code, untold.status_code) == (404, 404)
        assert f"document {new.pk}." in told.json()["detail"] and "replaced" not in untold.json()["detail"]


def test_a_sentence_that_a_revision_leaves_without_a_partner_is_doubtful(corpus, owner):
    """The accepted links round it leave a method no choice, so its confidence would mean nothing."""
    first, missing, *rest = KANNADA[:4]
    document = make_document(corpus, TELUGU[:2] + TELUGU[3:5], [first, *rest])
    layer_with(document, [((0,), (0,)), ((1,), ()), ((2,), (1,)), ((3,), (2,))], owner)
    for lines in ([first, missing, *rest], [first, missing, rest[0]]):
        document, _ = replaced(document, lines)
    unaccepted = [row for row in rows(document.layers.get()) if row.state != "accepted"]
    assert [(all(row.sides), row.doubtful, row.confidence) for row in unaccepted] == [(False, True, None)] * 2


def test_an_earlier_version_comes_back_with_its_independent_alignments(client_of, reviewer, annotator, document, gold):
    own = start_layer(document, owner=annotator)
    document.layers.filter(pk=own.pk).update(closed=True)
    document.assignments.create(user=annotator, independent=True)
    new, _ = replace_side(document, 1, split_text(" ".join(KANNADA), "kn"))
    client = client_of(reviewer)
    client.post(reverse("corpora:restore_document", args=[document.pk]))
    for version in (document, new):
        address = reverse("editor:layer", args=[version.layers.get(owner=annotator).pk])
        assert address in client.get(reverse("teams:document", args=[version.pk])).text


def test_a_refused_replacement_is_not_left_for_a_reload_to_send(client_of, reviewer, annotator, document, gold):
    client = client_of(reviewer)
    preview = client.post(reverse("importing:revise", args=[document.pk]), {"lang": "kn", "text": NEW}).url
    document.assignments.create(user=annotator, independent=True)
    refused = client.post(preview, follow=True)
    assert refused.redirect_chain == [(preview, 302)] and "cannot be replaced yet" in refused.text
