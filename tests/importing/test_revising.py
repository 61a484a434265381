import pytest
from django.urls import reverse

from aligners.text.sentences import split_text
from alignui.corpora.importing.replacing import replace_side
from alignui.corpora.importing.resplitting import Breaks, split_again
from alignui.corpora.models import Document
from alignui.corpora.texts import read_texts
from alignui.editor import operations
from alignui.editor.edits import Undo
from alignui.editor.edits.wording import Correct, Cut
from alignui.editor.gold import accepted_links, all_links
from alignui.runs.jobs.running import run_waiting
from alignui.runs.reading import fingerprints, read_sources
from tests.exporting.helpers import edit, layer_with
from tests.factories import KANNADA, TELUGU, make_document
from tests.importing.helpers import uploaded

NEW = "ಇದು ಹೊಸದಾಗಿ ಸೇರಿಸಿದ ವಾಕ್ಯ."


def accepted(document):
    return [(link.source_text, link.target_text) for link in accepted_links(document.layers.get())]


def sentences(layer, side):
    return list(layer.sentences.filter(side=side).order_by("start").values_list("text", flat=True))


def replaced(document, lines):
    new, outcome = replace_side(document, 1, split_text(" ".join(lines), "kn"))
    assert "".join(
        "".join(
            each.original or each.text for each in new.layers.get().sentences.filter(side=1).order_by("start")
        ).split()
    ) == "".join("".join(lines).split())
    return new, outcome


def test_splitting_again_leaves_accepted_links_and_can_be_undone(corpus, owner):
    document = make_document(
        corpus, [" ".join(TELUGU[:3]), " ".join(TELUGU[3:])], [" ".join(KANNADA[:2]), *KANNADA[2:]]
    )
    layer = layer_with(document, [((0,), (0,))], owner)
    before = list(all_links(layer))
    assert "1 sentences became 3" in split_again(document, owner, Breaks.BOTH)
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
