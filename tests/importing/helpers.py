from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from alignui.corpora.importing.models import Draft, Upload
from alignui.runs.jobs.running import run_waiting
from tests.formats.helpers import file


def uploaded(contents):
    return [SimpleUploadedFile(*file(name, content)) for name, content in contents.items()]


def send(client, corpus, contents):
    """Drop files on the page, and return the preview."""
    return client.post(reverse("importing:add", args=[corpus.pk]), {"files": uploaded(contents)}, follow=True)


def change(client, **fields):
    upload = Upload.objects.latest("pk")
    return client.post(reverse("importing:change", args=[upload.corpus_id, upload.pk]), fields, follow=True)


def confirm(client, **fields):
    upload = Upload.objects.latest("pk")
    ticked = [draft.pk for draft in Draft.objects.filter(part__upload=upload) if not draft.warnings]
    response = client.post(reverse("importing:confirm", args=[upload.corpus_id, upload.pk]), {"draft": ticked} | fields)
    assert all(job.state == "done" for job in run_waiting())
    return response


def download(client, corpus, view="download", **query):
    return b"".join(client.get(reverse(f"exporting:{view}", args=[corpus.pk]), query).streaming_content)
