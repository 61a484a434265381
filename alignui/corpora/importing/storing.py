"""From drafts to documents. Each goes in whole or not at all."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from aligners.errors import InputError
from aligners.methods.base import Progress, quietly
from alignui.corpora.documents import create_document
from alignui.corpora.importing.models import Draft, Upload
from alignui.corpora.importing.packing import unpack
from alignui.corpora.importing.previews import corpus_of
from alignui.corpora.importing.uploads import IS_OPEN
from alignui.corpora.memory import in_bulk
from alignui.corpora.models import FOLDS, Corpus, Document
from alignui.corpora.spans import to_spans
from alignui.editor.layers import start_layer
from alignui.runs.aligning import align_in_background, learn_in_background
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.jobs.running import Cancelled

# Up to this much is stored while the person waits.
_QUICK_SENTENCES = 4_000
_QUICK_DOCUMENTS = 30
_LINKS_A_TRANSACTION = 2_000


def confirm(
    upload: Upload, titles: Mapping[int, str], *, as_gold: bool = False, **details: Any
) -> list[Document] | Job:
    """Store the drafts whose ids are given, under these titles; a blank one keeps its own.

    Links that came with them are proposals, unless `as_gold`. `details` are their source, genre and licence.
    """
    drafts = Draft.objects.filter(part__upload=upload)
    with transaction.atomic():
        if not (chosen := list(drafts.filter(pk__in=titles).only("title"))):
            raise InputError("Tick at least one document to add.")
        this = Upload.objects.filter(pk=upload.pk)
        if not this.filter(IS_OPEN, is_ready=True).update(is_closed=True, job=None):
            raise InputError("These documents are still being read, or have been added already.")
        drafts.exclude(pk__in=titles).only("pk").delete()
        for draft in chosen:
            if (title := titles[draft.pk].strip().replace("\0", "")[:300]) and title != draft.title:
                drafts.filter(pk=draft.pk).update(title=title)
        size = drafts.aggregate(size=Sum(F("source_count") + F("target_count")))["size"]
        if size > _QUICK_SENTENCES or len(chosen) > _QUICK_DOCUMENTS:
            arguments: dict[str, Any] = {"upload": upload.pk, "as_gold": as_gold, "details": details}
            job = enqueue(store_job, corpus=upload.corpus, user=upload.user, title="Adding documents", **arguments)
            this.update(job=job)
            return job
        return store(upload, as_gold, details)


def store_job(job: Job, progress: Progress, upload: int, as_gold: bool, details: dict[str, Any]) -> None:
    if found := Upload.objects.filter(pk=upload).first():
        store(found, as_gold, details, progress)


def store(upload: Upload, as_gold: bool, details: Mapping[str, Any], progress: Progress = quietly) -> list[Document]:
    documents = []
    drafts = list(Draft.objects.filter(part__upload=upload).order_by("part", "pk").defer("opening"))
    try:
        for number, draft in enumerate(drafts):
            progress(number / len(drafts), draft.title)
            documents.append(_store(upload, draft, as_gold, details))
    except Cancelled:
        if documents:
            _follow_up(upload)
        raise
    _follow_up(upload)
    upload.delete()
    return documents


def _follow_up(upload: Upload) -> None:
    """Align what was stored, by an interrupted try too."""
    corpus = corpus_of(upload)
    if unaligned := list(corpus.live_documents().filter(layers=None, created_at__gte=upload.changed_at)):
        align_in_background(corpus, unaligned, upload.user)
    else:
        learn_in_background(corpus, upload.user)


@in_bulk()
def _store(upload: Upload, draft: Draft, as_gold: bool, details: Mapping[str, Any]) -> Document:
    corpus, this = corpus_of(upload), Draft.objects.filter(pk=draft.pk)
    read = unpack(draft.title, this.values_list("contents__packed", flat=True).get(), offsets_only=True)
    links = [to_spans(link, read.source.sentences, read.target.sentences) for link in read.links]
    read.links.clear()

    def create(home: Corpus, **more: Any) -> Document:
        pivot = (upload.pivot_lang, read.pivot) if read.pivot else None
        document = create_document(home, draft.title, read.source, read.target, pivot=pivot, **details, **more)
        if links:
            texts = {0: read.source, 1: read.target}
            start_layer(document, links, accepted_by=upload.user if as_gold else None, texts=texts)
        return document

    if len(links) <= _LINKS_A_TRANSACTION:
        with transaction.atomic():
            this.delete()
            return create(corpus)
    # Laying out so many links takes seconds. So that no lock is held meanwhile, it is done in a corpus that nobody
    # can see, and that is purged like any deleted one if the work is never finished.
    hidden = {"deleted_at": timezone.now()}
    workshop = Corpus.objects.create(source_lang=corpus.source_lang, target_lang=corpus.target_lang, **hidden)
    document = create(workshop, **hidden)
    with transaction.atomic():
        document.corpus, document.deleted_at, document.fold = corpus, None, corpus.documents.count() % FOLDS
        document.save()
        workshop.delete()
        this.delete()
    return document
