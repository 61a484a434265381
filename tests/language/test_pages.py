import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from aligners.text.names.rules import NOT_A_NAME
from aligners.text.sentences import split_text
from alignui.corpora.importing.replacing import replace_side
from alignui.corpora.trash import delete_documents
from alignui.editor.models import Mark
from alignui.editor.rows import FullLink, Piece
from alignui.language import drafts, morphology, names
from alignui.language.curves import curve_of
from alignui.language.damage import suspects_in
from alignui.language.tools import training_of
from alignui.language.training import read_material, train
from alignui.runs.jobs.running import run_waiting

PAGES = ["tools", "translate", "forms", "glossary", "damage", "model", "scores"]
DAMAGED = [("ఆమె ప8ుస్తకం చదివింది.", "ಅವಳು ಪುಸ್ತಕ ಓದಿದಳು.")]


@pytest.fixture
def visit(corpus, owner, client_of):
    def visit(name, *args, user=owner, post=None, **query):
        url, client = reverse(f"language:{name}", args=[corpus.pk, *args]), client_of(user)
        return client.get(url, query) if post is None else client.post(url, post)

    return visit


def test_every_page_opens_before_and_after_training_but_not_for_outsiders(visit, layer, viewer, outsider):
    assert {visit(name, user=viewer).status_code for name in PAGES} == {200}
    visit("train", post={})
    run_waiting()
    assert {visit(name, user=viewer).status_code for name in PAGES} == {200}
    assert {visit(name, user=outsider).status_code for name in PAGES} == {404}
    assert "chrF of the draft translation" in visit("scores").text


@pytest.mark.parametrize(
    ("name", "args", "role"),
    [
        ("train", [], "annotator"),
        ("tools", [], "annotator"),
        ("remove_upload", [1], "annotator"),
        ("correct", [], "viewer"),
        ("check_pair", [], "viewer"),
        ("call_right", [1], "viewer"),
    ],
)
def test_changes_need_a_role(visit, request, name, args, role):
    assert visit(name, *args, user=request.getfixturevalue(role), post={}).status_code == 403


def test_pasted_text_is_translated_whichever_language_it_is_in(visit, trained, pairs):
    page = visit("translate", post={"lang": "te", "text": pairs[5][1]}).text
    assert pairs[5][0] in page
    assert "Machine draft" in page
    assert "Divide it" in visit("translate", post={"lang": "te", "text": "పాట " * 6000}).text


def test_using_the_tools_trains_them_when_the_gold_has_grown(corpus, visit, layer, add_gold, pairs, viewer):
    def ask(**who):
        visit("word", post={"lang": "te", "text": "పాట"}, **who)
        return len(run_waiting())

    assert [ask(user=viewer), ask(), ask()] == [0, 1, 0]
    add_gold(pairs[:30], "More")
    assert ask() == 1
    assert [training.pairs for training in corpus.language_trainings.all()] == [78]


def test_only_faithful_gold_is_learnt_from(corpus, layer, add_gold, pairs):
    layer.links.filter(key=0).update(mark=Mark.MISTRANSLATED)
    delete_documents(corpus, [add_gold(DAMAGED, "Gone").document_id])
    material, _ = read_material(corpus)
    assert material.pairs == pairs[1:]
    assert material.monolingual["te"] == [pairs[0][0]]


def test_scrambled_gold_scores_low(corpus, add_gold, pairs):
    add_gold([(one, pairs[place * place * 7 % 47][1]) for place, (one, _) in enumerate(pairs)])
    train(corpus)
    assert max(point.bleu for point in curve_of(corpus)) < 50


def test_a_training_that_is_cancelled_leaves_the_last_one_in_use(corpus, trained, pairs):
    def cancel(share, doing):
        if share > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(corpus, cancel)
    assert training_of(corpus) == trained
    assert drafts.translate(corpus, "te", pairs[0][0])[0].draft == pairs[0][1]


def test_a_word_shows_its_translations_and_a_correction_is_remembered(corpus, visit, trained):
    asked = {"lang": "te", "text": "😀 అతను అడవిలో ఉన్నాడు", "offset": 8}
    card = visit("word", post=asked).text
    assert all(part in card for part in ("అడవి<", "locative", "ಕಾಡಿನಲ್ಲಿ"))
    visit("correct", post=asked | {"word": "అడవిలో", "lemma": "అడవిలో", "pos": "ADV"})
    train(corpus)
    assert [each.pos for each in morphology.analyse(corpus, "te", "అడవిలో")] == ["ADV"]
    visit("correct", post=asked | {"word": "అడవిలో", "forget": "1"})
    assert morphology.analyse(corpus, "te", "అడవిలో")[0].analysis.lemma == "అడవి"
    assert visit("correct", post=asked | {"word": "అడవిలో", "lemma": "two words", "pos": "ADV"}).status_code == 400


def test_the_glossary_keeps_what_people_said_through_retraining(corpus, visit, trained):
    assert [(pair.target, pair.links) for pair in names.glossary_of(corpus, "haidarabad")] == [("ಹೈದರಾಬಾದ್", 12)]
    visit("check_pair", post={"source": "హైదరాబాద్", "target": "ಹೈದರಾಬಾದ್", "kind": NOT_A_NAME})
    visit("check_pair", post={"source": "వేమన", "target": "=ಯೋಗಿ", "kind": "person", "adding": "1"})
    train(corpus)
    exported = visit("export_glossary", "csv").getvalue().decode()
    assert '"వేమన","\'=ಯೋಗಿ","person"' in exported
    assert "హైదరాబాద్" not in exported
    assert drafts.translate(corpus, "te", "వేమన")[0].draft == "=ಯೋಗಿ"


def test_damage_is_listed_until_it_is_mended_or_called_right(corpus, owner, visit, add_gold):
    layer = add_gold([*DAMAGED, ("అతను వ4చ్చాడు.", "ಅವನು ಬಂದನು.")])
    train(corpus)
    assert "<mark>ప8ుస్తకం</mark>" in visit("damage").text
    layer.sentences.filter(side=0, start=0).update(text="ఆమె పుస్తకం చదివింది.")
    visit("call_right", suspects_in(corpus, owner).get().pk, post={})
    train(corpus)
    assert not suspects_in(corpus, owner)


def test_uploads_teach_the_language_model_and_the_tagger(corpus, visit, layer):
    treebank = "1\tచటుక్కున\tచటుక్కున\tADV\t_\t_\t_\t_\t_\t_\n\n" * 4
    for name, content in [("more.txt", "నది ప్రవహిస్తుంది."), ("more.txt", "నది ప్రవహిస్తుంది."), ("te.conllu", treebank)]:
        assert (
            visit("tools", post={"lang": "te", "file": SimpleUploadedFile(name, content.encode())}).status_code == 302
        )
    refused = visit("tools", post={"lang": "kn", "file": SimpleUploadedFile("te.txt", "నది ప్రవహిస్తుంది. ".encode() * 9)})
    assert "right language" in refused.text
    run_waiting()
    assert corpus.language_uploads.count() == 2
    assert "\tనది ప్రవహిస్తుంది" in visit("arpa", "te", "words").getvalue().decode()
    assert morphology.analyse(corpus, "te", "చటుక్కున")[0].pos == "ADV"
    assert "0%" in visit("model", post={"lang": "te", "text": "నది ప్రవహిస్తుంది."}).text


def test_a_word_is_built(visit):
    assert "ಮನೆಗಳಿಗೆ" in visit("forms", lang="kn", lemma="ಮನೆ", labels=["Plur", "Dat"]).text


@pytest.mark.parametrize("name", ["glossary", "damage"])
def test_lists_make_a_fixed_number_of_queries(
    corpus, owner, client_of, add_gold, pairs, name, django_assert_max_num_queries
):
    for number in range(12):
        add_gold([*DAMAGED, pairs[number * 4]], f"Day {number}")
    train(corpus)
    client = client_of(owner)
    with django_assert_max_num_queries(11):
        client.get(reverse(f"language:{name}", args=[corpus.pk]))


def test_a_guessed_name_is_underlined_only_if_the_other_side_has_it_too(corpus):
    def marked(source, target):
        link = FullLink((Piece(0, 0, len(source), source),), (Piece(1, 0, len(target), target),))
        return [(source, target)[each.side][each.start : each.end] for each in names.marks_in(corpus, [link])]

    assert marked("సరిహద్దు గ్రామం చిన్నది.", "ಗಡಿಯಲ್ಲಿ ಚಿಕ್ಕ ಊರು.") == []
    assert marked("నిర్మల్ గ్రామం చిన్నది.", "ನಿರ್ಮಲ್ ಚಿಕ್ಕ ಊರು.") == ["నిర్మల్", "ನಿರ್ಮಲ್"]
    assert marked("లండన్ పెద్దది.", "ಅದು ದೊಡ್ಡದು.") == ["లండన్"]


def test_calling_a_word_right_can_be_repeated_and_taken_back(corpus, owner, visit, add_gold):
    add_gold(DAMAGED * 2)
    train(corpus)
    first, second = suspects_in(corpus, owner)
    for suspect in (first, first, second):
        assert 'aria-pressed="true"' in visit("call_right", suspect.pk, post={}).text
    assert corpus.right_spellings.count() == 1
    visit("call_right", first.pk, post={"take_back": ""})
    assert len(suspects_in(corpus, owner)) == 2
    train(corpus)
    assert "no longer in the list" in visit("call_right", first.pk, post={}).text


def test_uploading_or_removing_twice_says_that_nothing_happened(corpus, visit, pairs):
    content = "\n".join(source for source, _ in pairs).encode()
    for name in ("first.txt", "again.txt"):
        added = visit("tools", post={"lang": "te", "file": SimpleUploadedFile(name, content)})
    assert "here already, as first.txt" in added.client.get(added.url).text
    upload = corpus.language_uploads.get()
    for _ in range(2):
        removed = visit("remove_upload", upload.pk, post={})
    assert "removed already" in removed.client.get(removed.url).text


def test_the_tables_of_word_forms_follow_a_correction(page, corpus):
    page.goto(reverse("language:forms", args=[corpus.pk]))
    page.get_by_label("Text", exact=True).fill("ఇంట్లో")
    page.get_by_role("button", name="Analyse").click()
    page.get_by_role("button", name="Details").click()
    page.get_by_text("Correct the analysis").click()
    page.locator("#word-lemma").fill("గృహం")
    page.get_by_role("button", name="Save for the whole corpus").click()
    expect(page.locator("#analyses table", has_text="గృహం")).to_have_count(2)


def test_damage_stays_listed_through_a_revision_that_does_not_mend_it(corpus, owner, add_gold):
    layer = add_gold([("అతను వ4చ్చాడు.", "ಅವನು ಬಂದನು."), *DAMAGED])
    train(corpus)
    new, _ = replace_side(layer.document, 0, split_text(f"అతను నిన్న వచ్చాడు. {DAMAGED[0][0]}", "te"))
    assert [(each.layer.document, each.text) for each in suspects_in(corpus, owner)] == [(new, DAMAGED[0][0])]
