"""Reading an upload's files into drafts, and the ways in which a person can put the reading right."""

from dataclasses import asdict, replace
from functools import partial

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, transaction

from aligners.errors import InputError
from aligners.formats import format_of, limits
from aligners.formats.base import Reading
from aligners.formats.batch import Group, plan
from aligners.formats.documents import Document
from aligners.formats.groups import needs_pictures_read, read_group, script_warnings
from aligners.formats.pairing import title_and_language
from aligners.methods.base import Progress, quietly, within
from alignui.corpora.documents import change_languages
from alignui.corpora.importing.models import Contents, Draft, Lines, Part, Upload
from alignui.corpora.importing.packing import pack, preview_rows
from alignui.corpora.importing.uploads import load
from alignui.corpora.memory import forget_large_values, in_bulk
from alignui.corpora.models import Corpus
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue

OPENING_ROWS = 6
_TELLING_LINES = 10  # fewer lines than this are often equal in number by chance
# Up to this much is read while the person waits.
_QUICK_BYTES = 3 * limits.MEGABYTE
_QUICK_FILES = 200
_FEW_PAGES_BYTES = 500_000


def corpus_of(upload: Upload) -> Corpus:
    assert upload.corpus, "only an archive has none"
    return upload.corpus


def is_busy(upload: Upload) -> bool:
    return upload.job is not None and upload.job.active


def refresh(upload: Upload) -> None:
    """Bring the preview up to date: at once if that is quick, and else in the background."""
    upload.is_ready = upload.is_closed = False
    upload.save()
    done = {name for part in upload.parts.filter(is_read=True) for name in Group(**part.group).names}
    sizes = {name: size for name, size in upload.files.values_list("name", "size") if name not in done}
    pictured = [size for name, size in sizes.items() if needs_pictures_read(name)]
    if pictured or len(sizes) > _QUICK_FILES or sum(sizes.values()) > _QUICK_BYTES:
        long = sum(pictured) > _FEW_PAGES_BYTES
        upload.job = enqueue(
            prepare_job, corpus=upload.corpus, user=upload.user, title="Reading files", long=long, upload=upload.pk
        )
        upload.save(update_fields=["job"])
    else:
        prepare(upload)


def prepare_job(job: Job, progress: Progress, upload: int) -> None:
    if found := Upload.objects.filter(pk=upload).first():
        try:
            prepare(found, progress)
        except (DatabaseError, ObjectDoesNotExist):
            if Upload.objects.filter(pk=upload).exists():  # else it was discarded while it was being read
                raise


def prepare(upload: Upload, progress: Progress = quietly) -> None:
    progress(0, "Pairing the files")
    _sort_into_parts(upload)
    unread = list(upload.parts.filter(is_read=False).order_by("pk"))
    room = limits.DOCUMENTS - Draft.objects.filter(part__upload=upload, part__is_read=True).count()
    for number, part in enumerate(unread):
        room -= _read(upload, part, room, within(progress, number / len(unread), (number + 1) / len(unread)))
    forget_large_values()
    upload.is_ready = True
    upload.save(update_fields=["is_ready", "problems", "unpaired", "changed_at"])


def _sort_into_parts(upload: Upload) -> None:
    parts = list(upload.parts.all())
    taken = {name for part in parts if part.by_hand for name in Group(**part.group).names}
    files = [row for row in upload.files.order_by("pk").values_list("name", "is_apart") if row[0] not in taken]
    names = [name for name, is_apart in files if not is_apart]
    found = plan(names, corpus_of(upload).langs, partial(load, upload), upload.pivot_lang)
    upload.problems = found.problems
    upload.unpaired = sorted(found.unpaired + [name for name, is_apart in files if is_apart])
    # A part whose files are still the same keeps its reading, which may have taken minutes.
    standing = {tuple(Group(**part.group).names): part.pk for part in parts if not part.by_hand}
    new = [group for group in found.groups if standing.pop(tuple(group.names), None) is None]
    with transaction.atomic():
        upload.parts.filter(pk__in=standing.values()).delete()
        Part.objects.bulk_create(Part(upload=upload, group=asdict(group)) for group in new)


@in_bulk()
def _read(upload: Upload, part: Part, room: int, progress: Progress) -> int:
    corpus, group = corpus_of(upload), Group(**part.group)
    progress(0, group.title)
    readings = [
        Reading(lang, upload.lines != Lines.RUNNING, corpus.abbreviations, within(progress, side / 2, (side + 1) / 2))
        for side, lang in enumerate(corpus.langs)
    ]
    readings.append(replace(readings[0], lang=upload.pivot_lang, progress=within(progress, 1, 1)))
    drafts, packed, part.error = [], [], ""
    try:
        documents = read_group(group, partial(load, upload), readings, parallel=upload.lines == Lines.PARALLEL)
        if len(documents) > room:
            raise InputError(
                f"{group.names[0]}: With its {len(documents):,} documents there would be more than "
                f"{limits.DOCUMENTS:,}, which is the limit at a time."
            )
        while documents:
            drafts.append(_draft(part, documents[0], corpus))
            packed.append(pack(documents.pop(0)))
    except InputError as error:
        part.error = str(error)
    part.is_read = True
    with transaction.atomic():
        part.drafts.all().delete()
        Draft.objects.bulk_create(drafts, batch_size=100)
        contents = (Contents(draft=draft, packed=data) for draft, data in zip(drafts, packed, strict=True))
        Contents.objects.bulk_create(contents, batch_size=100)
        part.save()
    return len(drafts)


def _title(document: Document) -> str:
    """A file that is only numbered is hard to find in a list, so its heading is added."""
    headings = [sentence.text for sentence in document.source.sentences[:1] if sentence.kind == "heading"]
    return document.title if any(map(str.isalpha, document.title)) else " ".join([document.title, *headings])


def _draft(part: Part, document: Document, corpus: Corpus) -> Draft:
    counts = len(document.source.sentences), len(document.target.sentences)
    lines = [text.content.rstrip().count("\n") + 1 for text in (document.source, document.target)]
    is_plain = all(format_of(name).name == "plain" for name in Group(**part.group).names)
    notes = list(document.notes)
    if not document.links and max(counts) > 3 * min(counts) + 5:
        notes.append("One side has far more sentences than the other. Are these the right two files?")
    return Draft(
        part=part,
        title=_title(document)[:300],
        source_count=counts[0],
        target_count=counts[1],
        link_count=len(document.links),
        has_equal_lines=not document.links and is_plain and lines[0] == lines[1] >= _TELLING_LINES,
        notes=notes,
        warnings=script_warnings(document, corpus.langs),
        opening=preview_rows(document, 0, OPENING_ROWS),
    )


def pair(upload: Upload, source: str, target: str) -> None:
    if source == target or not {source, target} <= set(upload.unpaired):
        raise InputError("Choose two different files from those that have no partner.")
    title = title_and_language(source.rpartition("/")[2], corpus_of(upload).langs)[0]
    upload.parts.create(group=asdict(Group(title or "Untitled", [source], [target])), by_hand=True)


def unpair(part: Part) -> None:
    part.upload.files.filter(name__in=Group(**part.group).names).update(is_apart=True)
    part.delete()


def set_swapped(part: Part, swapped: bool) -> None:
    if part.group["swap"] != swapped:
        part.group["swap"], part.is_read = swapped, False
        part.save()


def remove(part: Part) -> None:
    part.upload.files.filter(name__in=Group(**part.group).names).delete()
    part.delete()


def read_again(upload: Upload, *, lines: str, pivot_lang: str) -> None:
    upload.lines, upload.pivot_lang = lines, pivot_lang
    upload.parts.update(is_read=False)


@transaction.atomic
def read_in_languages(upload: Upload, source_lang: str, target_lang: str) -> None:
    """For a new corpus that was given the wrong languages."""
    if Upload.objects.filter(corpus=upload.corpus).exclude(pk=upload.pk).exists():
        raise InputError("Other files are waiting in this corpus. Discard them first, under Add documents.")
    change_languages(corpus_of(upload), source_lang, target_lang)
    upload.parts.filter(by_hand=False).delete()
    upload.parts.update(is_read=False)
    upload.pivot_lang = ""
