"""A revised text on its way in: it is read, shown beside the present one, and only then put in its place."""

from hashlib import sha256
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.template.defaultfilters import pluralize

from aligners.bitext import SplitText
from aligners.errors import InputError
from aligners.formats import documents
from aligners.formats.base import File, Reading
from aligners.formats.groups import needs_pictures_read
from aligners.formats.texts import read_text
from aligners.methods.base import Progress, quietly
from aligners.text.scripts import sample_of, wrong_script
from alignui.corpora.importing import uploads
from alignui.corpora.importing.differences import differing_sentences
from alignui.corpora.importing.models import Contents, Draft, Part, Upload
from alignui.corpora.importing.packing import pack, unpack
from alignui.corpora.importing.replacing import Plan, WorkedOnMeanwhile, carry_out, check_replaceable, stamp_of
from alignui.corpora.importing.resplitting import live_document
from alignui.corpora.models import Document, Side
from alignui.corpora.texts import read_texts, store_text
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue


class Revision(NamedTuple):
    """What was asked for. It is kept as the group of the upload's one part."""

    document: int
    side: int
    lang: str
    presplit: bool


def stage(document: Document, user: User, lang: str, file: File, presplit: bool) -> Upload:
    """A bad file is refused at once, while its form is open, unless it has pictures to be read."""
    side = document.corpus.langs.index(lang) if lang in document.corpus.langs else Side.PIVOT
    revision = Revision(document.pk, int(side), lang, presplit)
    if side != Side.PIVOT:
        check_replaceable(document)
    text = None if needs_pictures_read(file.name) else _read(document, file, revision, quietly)
    with transaction.atomic():
        upload = uploads.keep_for_job(file, user, document.corpus)
        upload.parts.create(group=revision._asdict())
    if text:
        _keep(upload, document, revision, text)
    else:
        title = f"Reading {file.name}"
        upload.job = enqueue(read_job, corpus=document.corpus, user=user, title=title, long=True, upload=upload.pk)
        upload.save(update_fields=["job"])
    return upload


def staged_for(document: Document, user: User) -> list[Upload]:
    staged = Upload.objects.filter(corpus=document.corpus, user=user, parts__group__document=document.pk)
    return list(staged.select_related("job"))


def revision_of(upload: Upload) -> Revision:
    return Revision(**upload.parts.get().group)


def read_job(job: Job, progress: Progress, upload: int) -> None:
    if staged := Upload.objects.filter(pk=upload).first():
        revision = revision_of(staged)
        document = live_document(revision.document)
        _keep(staged, document, revision, _read(document, uploads.only_file(staged), revision, progress))


def _read(document: Document, file: File, revision: Revision, progress: Progress) -> SplitText:
    lang = revision.lang
    text = read_text(file, Reading(lang, revision.presplit, document.corpus.abbreviations, progress))
    warning = wrong_script(sample_of(text.sentences), lang)
    stored = document.texts.filter(lang=lang).values_list("chunks__content", flat=True).first()
    if warning and not (stored and wrong_script(stored, lang)):  # a transliterated document may stay so
        raise InputError(f"{file.name}: {warning}")
    return text


def _keep(upload: Upload, document: Document, revision: Revision, new: SplitText) -> Draft:
    """As a draft whose two sides are the present text and the new one, and whose links are where they differ."""
    old = read_texts(document).get(revision.side, SplitText("", []))
    compared = documents.Document(document.title, old, new, links=differing_sentences(old, new))
    plan = None if revision.side == Side.PIVOT else Plan(document, revision.side, new)
    notes, stamp = (plan.forecast(), plan.stamp) if plan else ([], stamp_of(document))
    counts = {"source_count": len(old.sentences), "target_count": len(new.sentences), "link_count": len(compared.links)}
    with transaction.atomic():
        if not (part := upload.parts.select_for_update().first()):
            raise InputError("The new text has been discarded.")
        part.drafts.all().delete()
        draft = part.drafts.create(notes=notes, stamp=stamp, warnings=[], opening=[], **counts)
        Contents.objects.create(draft=draft, packed=pack(compared))
    return draft


def preview(upload: Upload, document: Document) -> Draft | None:
    """Made again if anybody has worked on the document since. None while the text is being read."""
    draft = Draft.objects.filter(part__upload=upload).first()
    if draft and draft.stamp != stamp_of(document):
        return _keep(upload, document, revision_of(upload), _new_text(draft))
    return draft


def digest_of(forecast: list[str]) -> str:
    """What a person confirms: the replacement goes ahead only while it would do just that."""
    return sha256("\n".join(forecast).encode()).hexdigest()[:16]


def _new_text(draft: Draft) -> SplitText:
    return unpack("", draft.contents.packed).target


@transaction.atomic
def confirm(upload: Upload, document: Document, digest: str) -> None:
    """Asking again while it is being done changes nothing."""
    this = Upload.objects.filter(pk=upload.pk)
    if this.select_for_update().exists() and not this.filter(job__state__in=Job.ACTIVE).exists():
        arguments: dict[str, Any] = {"upload": upload.pk, "digest": digest}
        title = f"Revising “{document}”"
        this.update(job=enqueue(replace_job, corpus=document.corpus, user=upload.user, title=title, **arguments))


def replace_job(job: Job, progress: Progress, upload: int, digest: str = "") -> str:
    if not (draft := Draft.objects.filter(part__upload=upload).select_related("part__upload").first()):
        raise InputError("The new text is no longer waiting: it has been put in place, or discarded.")
    revision, text = Revision(**draft.part.group), _new_text(draft)
    old = live_document(revision.document)
    if revision.side == Side.PIVOT:
        with transaction.atomic():
            old.texts.filter(side=Side.PIVOT).delete()
            store_text(old, Side.PIVOT, revision.lang, text)
            draft.part.upload.delete()
        return f"Its third text has {len(text.sentences):,} sentence{pluralize(len(text.sentences))}."
    plan = Plan(old, revision.side, text)
    if digest_of(plan.forecast()) != (digest or digest_of(draft.notes)):
        raise WorkedOnMeanwhile
    new = carry_out(plan, progress)
    draft.part.upload.delete()
    # Texts that wait for the other side, or that other people brought, are now for the new version.
    for part in Part.objects.filter(upload__corpus=old.corpus, group__document=old.pk):
        Part.objects.filter(pk=part.pk).update(group=part.group | {"document": new.pk})
    return plan.outcome()
