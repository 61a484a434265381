"""Taking files in, and keeping them until their preview has been looked at."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File, Reading
from aligners.formats.batch import Group
from aligners.formats.linked_files import UniqueNames
from aligners.formats.texts import split_checked
from aligners.formats.zips import safe_name, unpacked
from aligners.text.languages import get_language
from alignui.corpora.importing.models import Lines, StagedFile, Upload
from alignui.corpora.memory import forget_large_values
from alignui.corpora.models import Corpus
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import cancel

KEPT_FOR = timedelta(days=7)
MOST_OPEN = 20
# Where the adding was cancelled, or failed and was dismissed, what is left of the files waits again.
_GIVEN_UP = Job.objects.filter(Q(state=Job.State.CANCELLED) | Q(state=Job.State.FAILED, dismissed=True))
IS_OPEN = Q(is_closed=False) | Q(is_ready=True, job__in=_GIVEN_UP)
_NAME_LENGTH = 500
_BYTES_A_WRITE = 8 * limits.MEGABYTE


def open_uploads(corpus: Corpus, user: User) -> QuerySet[Upload]:
    return Upload.objects.filter(IS_OPEN, corpus=corpus, user=user)


def purge_expired() -> None:
    for upload in Upload.objects.filter(changed_at__lt=timezone.now() - KEPT_FOR):
        discard(upload)


def discard(upload: Upload) -> None:
    if upload.job:
        cancel(upload.job)  # it is being read
    upload.delete()


def start_upload(corpus: Corpus, user: User, **options: str) -> Upload:
    for forgotten in open_uploads(corpus, user).order_by("-changed_at")[MOST_OPEN - 1 :]:
        discard(forgotten)
    return Upload.objects.create(corpus=corpus, user=user, **options)


def received(files: Sequence[UploadedFile], most: int = limits.UPLOAD_BYTES) -> Iterator[File]:
    """The files of a request, one in memory at a time. Their size is checked before any is read."""
    if (size := sum(file.size or 0 for file in files)) > most:
        raise InputError(
            f"That is {-(-size // limits.MEGABYTE):,} MB, and the limit is {most // limits.MEGABYTE} MB at a time. "
            "Add fewer files at once, or put them in a ZIP."
        )
    return (File(file.name or "file", file.read()) for file in files)


def pasted(corpus: Corpus, title: str, texts: Sequence[str], lines: str = Lines.RUNNING) -> tuple[Group, list[File]]:
    """Pasted texts as files. What is wrong with them is said at once, while they are still in the form."""
    for text, lang in zip(texts, corpus.langs, strict=True):
        split_checked(text, Reading(lang, presplit=lines != Lines.RUNNING))
    title = title.strip() or " ".join(texts[0].strip().partition("\n")[0].split()[:6]).rstrip(".,;:")
    names = [f"{safe_name(title)} ({get_language(lang).name}).txt" for lang in corpus.langs]
    return Group(title, names[:1], names[1:]), [File(*each) for each in zip(names, map(str.encode, texts), strict=True)]


def add_pasted(upload: Upload, group: Group, files: Sequence[File]) -> None:
    StagedFile.objects.bulk_create(_staged(upload, file) for file in files)
    upload.parts.create(group=asdict(group), by_hand=True)


def add_files(upload: Upload, files: Iterable[File]) -> None:
    """A file takes the place of one that came earlier under its name. One that is refused stops no other."""
    upload.refused = []
    totals = upload.files.aggregate(count=Count("pk"), size=Sum("size", default=0))
    count, size = totals["count"], totals["size"]
    waiting: list[File] = []
    unique = UniqueNames()
    for file in unpacked(files, upload.refused):
        count, size = count + 1, size + len(file.data)
        if count > limits.FILES or size > limits.UNPACKED_BYTES:
            most = f"{limits.FILES:,} files and {limits.UNPACKED_BYTES // limits.MEGABYTE} MB"
            upload.refused.append(f"{file.name} and the files after it: One preview holds {most} at most.")
            break
        name = file.name.replace("\0", "")[-_NAME_LENGTH + 10 :]
        # Files from two folders may share a name. The number goes in front, to leave the ending as it is.
        number = unique(name).removeprefix(name)
        waiting.append(File(f"{number} {name}".lstrip(), file.data))
        if len(waiting) == 200 or sum(len(each.data) for each in waiting) > _BYTES_A_WRITE:
            _keep(upload, waiting)
    _keep(upload, waiting)
    upload.is_ready = False
    upload.save()
    forget_large_values()


def _keep(upload: Upload, files: list[File]) -> None:
    earlier = upload.files.filter(name__in=[file.name for file in files])
    if replaced := set(earlier.values_list("name", flat=True)):
        stale = [part.pk for part in upload.parts.all() if replaced.intersection(Group(**part.group).names)]
        upload.parts.filter(pk__in=stale).update(is_read=False)
        earlier.delete()
    StagedFile.objects.bulk_create(_staged(upload, file) for file in files)
    files.clear()


def _staged(upload: Upload, file: File) -> StagedFile:
    return StagedFile(upload=upload, name=file.name, size=len(file.data), data=file.data)


def load(upload: Upload, name: str) -> File:
    return File(name, bytes(upload.files.values_list("data", flat=True).get(name=name)))


def keep_for_job(file: File, user: User, corpus: Corpus | None = None) -> Upload:
    """A file that makes no new document, where a worker on any machine can get at it."""
    upload = Upload.objects.create(corpus=corpus, user=user, is_closed=True)
    _staged(upload, file).save()
    return upload


def only_file(upload: Upload) -> File:
    return load(upload, upload.files.values_list("name", flat=True).get())
