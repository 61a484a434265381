"""A revised text on its way in: it is read, shown beside the present one, and only then put in its place."""

from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from aligners.bitext import Link, SplitText
from aligners.errors import InputError
from aligners.formats import documents
from aligners.formats.base import File, Reading
from aligners.formats.groups import needs_pictures_read
from aligners.formats.texts import read_text
from aligners.methods.base import Progress, quietly
from aligners.text.scripts import sample_of, wrong_script
from alignui.corpora.importing import uploads
from alignui.corpora.importing.models import Contents, Draft, Upload
from alignui.corpora.importing.packing import pack, unpack
from alignui.corpora.importing.relocating import relocate
from alignui.corpora.importing.replacing import layer_to_revise, replace_side, sort_links
from alignui.corpora.models import Document, Side
from alignui.corpora.texts import read_texts, store_text
from alignui.editor.gold import all_links
from alignui.editor.models import State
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
        layer_to_revise(document)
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
    return list(Upload.objects.filter(corpus=document.corpus, user=user, parts__group__document=document.pk))


def revision_of(upload: Upload) -> Revision:
    return Revision(**upload.parts.get().group)


def read_job(job: Job, progress: Progress, upload: int) -> None:
    if staged := Upload.objects.filter(pk=upload).first():
        revision = revision_of(staged)
        document = Document.objects.get(pk=revision.document)
        _keep(staged, document, revision, _read(document, uploads.only_file(staged), revision, progress))


def _read(document: Document, file: File, revision: Revision, progress: Progress) -> SplitText:
    lang = revision.lang
    text = read_text(file, Reading(lang, revision.presplit, document.corpus.abbreviations, progress))
    warning = wrong_script(sample_of(text.sentences), lang)
    stored = document.texts.filter(lang=lang).values_list("chunks__content", flat=True).first()
    if warning and not (stored and wrong_script(stored, lang)):  # a transliterated document may stay so
        raise InputError(f"{file.name}: {warning}")
    return text


def _keep(upload: Upload, document: Document, revision: Revision, new: SplitText) -> None:
    """As a draft whose two sides are the present text and the new one, and whose links are where they differ."""
    old = read_texts(document).get(revision.side, SplitText("", []))
    compared = documents.Document(document.title, old, new, links=_differences(old, new))
    notes = [] if revision.side == Side.PIVOT else _forecast(document, revision.side, old, new)
    counts = {"source_count": len(old.sentences), "target_count": len(new.sentences), "link_count": len(compared.links)}
    with transaction.atomic():
        part = upload.parts.get()
        part.drafts.all().delete()
        draft = part.drafts.create(notes=notes, warnings=[], opening=[], **counts)
        Contents.objects.create(draft=draft, packed=pack(compared))


def _differences(old: SplitText, new: SplitText) -> list[Link]:
    before, after = ([" ".join(sentence.text.split()) for sentence in text.sentences] for text in (old, new))
    return [
        Link(*(() if number is None else (number,) for number in pair))  # type: ignore[arg-type]
        for change, *edges in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
        for pair in zip_longest(range(*edges[:2]), range(*edges[2:]))
    ]


def _forecast(document: Document, side: int, old: SplitText, new: SplitText) -> list[str]:
    links = list(all_links(layer_to_revise(document)))
    moved = relocate(sorted(piece for link in links for piece in link[:2][side]), old, new)
    kept, opened = (sum(link.state == State.ACCEPTED for link in each) for each in sort_links(links, side, moved))
    return [f"Accepted links that will be kept: {kept:,}. Opened again because their text changes: {opened:,}."]


def confirm(upload: Upload, document: Document) -> Job:
    return enqueue(
        replace_job, corpus=document.corpus, user=upload.user, title=f"Revising “{document}”", upload=upload.pk
    )


def replace_job(job: Job, progress: Progress, upload: int) -> str:
    draft = Draft.objects.filter(part__upload=upload).select_related("part__upload").first()
    old = draft and Document.objects.filter(pk=draft.part.group["document"], deleted_at=None).first()
    if not (draft and old):
        raise InputError("The document has been replaced or deleted meanwhile.")
    revision, text = Revision(**draft.part.group), unpack("", draft.contents.packed).target
    if revision.side == Side.PIVOT:
        with transaction.atomic():
            old.texts.filter(side=Side.PIVOT).delete()
            store_text(old, Side.PIVOT, revision.lang, text)
        outcome = f"Its third text has {len(text.sentences):,} sentences."
    else:
        outcome = replace_side(old, revision.side, text, progress)[1]
    draft.part.upload.delete()
    return outcome
