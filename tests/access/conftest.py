"""One of everything that an address can name, with markup wherever a person can type."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from aligners.arrays import pack
from alignui.accounts import links
from alignui.accounts.models import OneTimeLink
from alignui.corpora import trash
from alignui.corpora.documents import create_corpus
from alignui.corpora.importing.models import Draft, Upload
from alignui.corpora.models import Role
from alignui.editor.edits import Correct, Flag
from alignui.editor.operations import apply
from alignui.evaluation.models import Audit, AuditItem
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.running import run_waiting
from alignui.runs.models import Version
from alignui.runs.storing import setup_for
from alignui.teams import assignments, status
from tests.access.walking import MARKUP
from tests.conftest import person
from tests.factories import GOLD, KANNADA, TELUGU, make_document
from tests.teams.helpers import align, rows, seen


@pytest.fixture
def cast(corpus, owner, reviewer, annotator, viewer, outsider, client_of):
    """A browser for each level. The corpus's owner is no administrator here, so that the two are told apart."""
    User.objects.filter(pk=owner.pk).update(is_superuser=False)
    administrator = person("administrator", is_superuser=True)
    users = {user.username: user for user in (outsider, viewer, annotator, reviewer, owner, administrator)}
    return {"stranger": Client(), **{level: client_of(user) for level, user in users.items()}}


@pytest.fixture
def scene(cast, corpus, owner, annotator):
    """The value of each argument of an address."""
    colleague = person("colleague", corpus, Role.ANNOTATOR)
    User.objects.update(first_name=MARKUP)
    corpus.name = corpus.description = MARKUP
    corpus.save()
    texts = [[f"{line} {MARKUP}" for line in lines] for lines in (TELUGU, KANNADA)]
    details = dict.fromkeys(("title", "genre", "licence"), MARKUP)
    document, shared, deleted = (make_document(corpus, *texts, **details) for _ in range(3))
    align_documents(corpus, [document, shared])
    corpus.dictionary.create(source=MARKUP, target=MARKUP, verdict="uploaded")

    gold = document.layers.get()
    align(gold, owner, GOLD[:3])
    apply(gold, owner, Flag(seen=seen(rows(gold)[:1]), comment=MARKUP))
    apply(gold, owner, Correct(seen=seen(rows(gold)[:1]), side=0, start=0, text=f"రాము {MARKUP}"))
    assignments.assign(corpus, [document], [annotator], by=owner)
    assignments.assign(corpus, [shared], [annotator, colleague], by=owner, independent=True)
    for user, beads in ((annotator, GOLD), (colleague, [((0, 1), (0,))])):
        align(user.layers.get(), user, beads)
        status.hand_in(shared, user)

    trash.delete_documents(corpus, [deleted.pk])
    trash.delete_corpus(deleted_corpus := create_corpus(owner, MARKUP, "en", "ta"))
    pasted = {"title": MARKUP, "source": texts[0][0], "target": texts[1][0], "lines": "running"}
    cast["owner"].post(reverse("importing:add", args=[corpus.pk]), pasted)
    cast["owner"].post(reverse("language:train", args=[corpus.pk]))
    cast["owner"].post(reverse("words:update", args=[corpus.pk]))
    run_waiting()
    suspect = {"side": 0, "start": 0, "word_start": 0, "surprise": 9, "text": f"రాము {MARKUP}", "word": MARKUP}
    version = Version.objects.create(corpus=corpus, method="ranker", number=1, model=pack({}))
    setup_for(corpus, "ranker", None, version)
    audit = Audit.objects.create(corpus=corpus, population=2)
    last = rows(gold)[-1]
    invitation = links.invitation_path(owner, MARKUP, corpus, Role.VIEWER)
    return {
        "corpus_id": corpus.pk,
        "deleted_corpus_id": deleted_corpus.pk,
        "document_id": document.pk,
        "deleted_document_id": deleted.pk,
        "shared_document_id": shared.pk,
        "layer_id": gold.pk,
        "key": 0,
        "user_id": colleague.pk,
        "token": invitation.split("/")[2],
        "invitation_id": OneTimeLink.objects.get().pk,
        "job_id": Job.objects.create(corpus=corpus, user=owner, title=MARKUP, message=MARKUP, state="failed").pk,
        "upload_id": Upload.objects.get().pk,
        "draft_id": Draft.objects.get().pk,
        "language_upload_id": corpus.language_uploads.create(lang="te", kind="text", name=MARKUP, sentences=1).pk,
        "suspect_id": corpus.language_trainings.get().suspects.create(layer=gold, **suspect).pk,
        "topic": "formats",
        "script": "upload_to_gold.py",
        "picture": "editor.png",
        "lang": "te",
        "unit": "words",
        "format_name": "tsv",
        "name": "ranker",
        "number": version.number,
        "run_id": gold.started_from_id,
        "setup_id": gold.started_from.setup_id,
        "item_id": AuditItem.objects.create(audit=audit, layer=gold, source=last.source, target=last.target).pk,
    }
