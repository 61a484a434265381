"""After a hand-back the gold holds other people's links. Whoever is aligning the document gets them by no address."""

import re
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User
from django.urls import resolve, reverse

from aligners.formats import WRITERS
from alignui.editor.edits import AcceptAbove, Correct, Flag, Unaccept
from alignui.editor.operations import apply
from alignui.evaluation.models import AuditItem
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.running import run_waiting
from alignui.teams import assignments, status
from alignui.words.edits import LinkWords
from tests.access.walking import METHODS, ask, crawl, routes
from tests.factories import GOLD, KANNADA, TELUGU, make_document
from tests.teams.helpers import align, rows, seen
from tests.teams.pages import differences, post

# Two words each: a lexicon or a language model rightly knows single words of every document.
SENTENCE, CORRECTION, COMMENT = ("దాచిన వాక్యం", "ಗುಪ್ತ ವಾಕ್ಯ"), "రహస్య సవరణ", "గోప్య వ్యాఖ్య"
TITLE = "Withheld"
# They give the text, which the person has anyway, and no links.
ONLY_TEXT = {"api:text", "runs:sentences", "editor:document", "language:arpa", "api:arpa"}


@pytest.fixture
def hidden(cast, scene, corpus, owner, annotator):
    """A document that is settled, indexed, scored and audited. The scene's addresses lead to it."""
    texts = ([f"{words} {line}" for line in lines] for words, lines in zip(SENTENCE, (TELUGU, KANNADA), strict=True))
    document = make_document(corpus, *texts, title=TITLE)
    align_documents(corpus, [document])
    gold, colleague = document.layers.get(), User.objects.get(pk=scene["user_id"])
    assignments.assign(corpus, [document], [owner, annotator, colleague], by=owner, independent=True)
    theirs = colleague.layers.get(document=document)
    align(theirs, colleague, [((0,), (1,)), ((1, 2), (0,)), GOLD[2]])
    apply(theirs, colleague, AcceptAbove(seen=seen(rows(theirs)[-1:]), how="bulk"))
    apply(theirs, colleague, Correct(seen=seen(rows(theirs)[:1]), side=0, start=0, text=f"{CORRECTION} 1998"))
    apply(theirs, colleague, Flag(seen=seen(rows(theirs)[:1]), comment=COMMENT))
    apply(theirs, colleague, LinkWords(seen=seen(rows(theirs)[:1]), links="0-0", accept=True))
    for user in (owner, annotator, colleague):
        status.hand_in(document, user)
    for card in differences(cast["reviewer"], document)[1]:
        (name,) = (name for name, version in card.versions.items() if version.accepted)
        card.press(cast["reviewer"], document, name)
    assert "marked reviewed" in post(cast["reviewer"], "finish", document.pk)
    for name in ("words:update", "language:train", "runs:compare"):
        cast["reviewer"].post(reverse(name, args=[corpus.pk]), {"method": ["gale-church", "ranker"]})
    run_waiting()
    suspect = {"side": 0, "start": 0, "surprise": 9, "text": f"{CORRECTION} 1998", "word": "1998"}
    corpus.language_trainings.latest("pk").suspects.create(layer=gold, word_start=len(CORRECTION) + 1, **suspect)
    last = rows(gold)[-1]
    apply(gold, owner, Unaccept(seen=seen([last])))  # or the audit would take it for checked
    AuditItem.objects.update(layer=gold, source=last.source, target=last.target)
    scene |= {"document_id": document.pk, "shared_document_id": document.pk}
    scene |= {"layer_id": gold.pk, "run_id": gold.started_from_id, "setup_id": gold.started_from.setup_id}
    return document


def leaks(client, scene, own_layer):
    """The addresses that show a sentence of it in a link, or name it in an export."""
    answers = crawl(client, scene, SENTENCE[0])
    corpus, everything = scene["corpus_id"], dict.fromkeys(("one_sided", "details", "unaccepted"), "on")
    pair = {"source": SENTENCE[0].split()[1], "target": SENTENCE[1].split()[1], "query": SENTENCE[0]}
    searches = [f"{reverse(name, args=[corpus])}?{urlencode(pair)}" for name in ("words:examples", "api:concordance")]
    searches += [f"{reverse('editor:queue', args=[corpus])}?show=flagged"]
    exports = [
        f"{reverse(name, args=[corpus])}?{urlencode({'format': each} | everything | only)}"
        for name in ("exporting:download", "exporting:release", "api:export")
        for each in (WRITERS if name == "exporting:download" else ["tsv"])
        for only in ({}, {"document": scene["document_id"]})
    ]
    answers |= {url: ask(client, "get", url) for url in searches + exports}
    own = f"/layers/{own_layer}/"
    found = set()
    for url, answer in answers.items():
        name = resolve(url.split("?")[0]).view_name
        text = re.sub(r"</?(mark|span|b)\b[^>]*>", "", answer.text)
        shows_text = name not in ONLY_TEXT and own not in url and SENTENCE[1] in text
        secret = "arpa" not in name and (CORRECTION in text or COMMENT in text)
        if shows_text or secret or (url in exports and answer.status == 200 and TITLE in text):
            found.add(name)
    return found


def test_no_address_gives_the_gold_to_someone_who_has_it_handed_back(cast, scene, hidden, owner):
    """The owner may use every address. The same walk must find the gold for as long as it is theirs to see."""
    client, own = cast["owner"], owner.layers.get().pk
    assert leaks(client, scene, own) >= {
        *("exporting:download", "exporting:release", "exporting:archive", "api:export", "api:links"),
        *("words:concordance", "words:examples", "words:export", "api:concordance", "language:damage"),
        *("editor:queue", "editor:history", "evaluation:links", "evaluation:audit"),
    }
    status.hand_back(hidden, owner.pk)
    assert not leaks(client, scene, own)
    for route in routes():
        for method in set(METHODS) & set(route.rule) if {"layer_id", "run_id"} & set(route.arguments) else ():
            assert ask(client, method, route.url(scene)).refused, route.name
    page = client.get(reverse("exporting:export", args=[scene["corpus_id"]])).text
    assert "1 document that you are aligning independently" in page
