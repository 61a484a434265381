"""Jobs for the tests to give to workers."""

import os
import time
from pathlib import Path

from django.db import connection, transaction

from aligners.errors import InputError
from alignui.runs.jobs.models import Job


def add(job, progress, first, second):
    progress(0.5, "Adding")
    return first + second


def refuse(job, progress):
    raise InputError("That file is empty.")


def break_down(job, progress):
    raise KeyError("secret detail")


def cancel_itself(job, progress):
    Job.objects.filter(pk=job.pk).update(cancelling=True)
    progress(0.5, "Half way")
    return "Went on regardless"


def wait_for_file(job, progress, file, listening=True):
    progress(0.25, str(os.getpid()))
    while not Path(file).exists():
        time.sleep(0.05)
        if listening:
            progress(0.25, str(os.getpid()))
    return {"niceness": os.nice(0)}


def store_two_halves(job, progress, file):
    """Stops between the halves, leaving its process id in the file, unless the file is already there."""
    with transaction.atomic():
        job.corpus.dictionary.create(source="first", target="half")
        if not Path(file).exists():
            Path(file).write_text(str(os.getpid()))
            time.sleep(300)
        job.corpus.dictionary.create(source="second", target="half")


def crash(job, progress):
    os._exit(1)


def quote_a_bad_name(job, progress):
    progress(0.5, "Reading a\0\udcff.txt")
    raise InputError("a\0\udcff.txt is empty.")


def break_the_connection(job, progress):
    """As when the database is restarted, or is left on a snapshot that is out of date."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA query_only = ON")
    else:
        connection.connection.close()
    raise InputError("That file is empty.")


def write_while_reading(job, progress, file):
    entries = job.corpus.dictionary.order_by("pk").values_list("source", flat=True).iterator(1)
    read = [next(entries)]
    wait_for_file(job, progress, file)
    with transaction.atomic():
        job.corpus.dictionary.create(source="by", target="the job")
    return [*read, *entries]
