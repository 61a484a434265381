"""Adding documents with nobody to look at a preview. What a preview would warn of is left out, and reported."""

from typing import Any

from aligners.errors import InputError
from aligners.formats.groups import needs_pictures_read
from aligners.methods.base import Progress, within
from alignui.corpora.importing import previews, storing, uploads
from alignui.corpora.importing.models import Draft, Upload
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue

_SHORT_JOB_BYTES = 20_000_000


def add_in_background(upload: Upload, *, as_gold: bool = False, insist: bool = False, **details: str) -> Job:
    Upload.objects.filter(pk=upload.pk).update(is_closed=True)
    sizes = dict(upload.files.values_list("name", "size"))
    long = sum(sizes.values()) > _SHORT_JOB_BYTES or any(map(needs_pictures_read, sizes))
    arguments = {"upload": upload.pk, "as_gold": as_gold, "insist": insist, "details": details}
    return enqueue(add_job, corpus=upload.corpus, user=upload.user, title="Adding documents", long=long, **arguments)


def add_job(
    job: Job, progress: Progress, upload: int, as_gold: bool, insist: bool, details: dict[str, str]
) -> dict[str, Any] | None:
    found = Upload.objects.filter(pk=upload).first()
    return add_now(found, progress, as_gold, insist, details) if found else None


def add_now(upload: Upload, progress: Progress, as_gold: bool, insist: bool, details: dict[str, str]) -> dict[str, Any]:
    previews.prepare(upload, within(progress, 0, 0.3))
    problems = [*upload.refused, *upload.problems, *upload.parts.exclude(error="").values_list("error", flat=True)]
    problems += [f"{name}: No file with its translation was found." for name in upload.unpaired]
    drafts = Draft.objects.filter(part__upload=upload)
    for draft in [] if insist else drafts.only("title", "warnings"):
        if draft.warnings:
            problems += [f"{draft.title}: {warning}" for warning in draft.warnings]
            draft.delete()
    if not drafts.exists():
        uploads.discard(upload)
        raise InputError(" ".join(problems) or "The files hold no documents.")
    notes = [f"{title}: {note}" for title, said in drafts.order_by("pk").values_list("title", "notes") for note in said]
    documents = storing.store(upload, as_gold, details, within(progress, 0.3, 1))
    return {"documents": [document.pk for document in documents], "problems": problems, "notes": notes}
