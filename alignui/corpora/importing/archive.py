"""Import a corpus archive as a new corpus, whole or not at all. Every row gets a new id here."""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import IO, Any
from zipfile import ZipFile

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from django.utils import timezone

from aligners.errors import InputError
from aligners.formats import limits
from aligners.formats.base import File, naming
from aligners.formats.zips import opened
from aligners.methods.base import Progress, quietly
from alignui.corpora.exporting.archive import FORMAT, FORMAT_VERSION, MANIFEST, Table, tables
from alignui.corpora.importing import uploads
from alignui.corpora.importing.models import Upload
from alignui.corpora.importing.older_archives import bring_up_to_date
from alignui.corpora.models import Corpus, Document, Member, Role
from alignui.editor.changes import Change
from alignui.editor.tables import batches
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.runs.models import Run

Ids = dict[Any, dict[int, int]]  # for each model, each row's id here by its id in the archive

_LONGEST_LINE = 200 * limits.MEGABYTE
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, zlib.error)


def _history(packed: bytes, ids: Ids) -> bytes:
    change = Change.unpack(packed)

    def moved(items: Any) -> list[Any]:
        found = [item._replace(accepted_by_id=ids[User].get(item.accepted_by_id)) for item in items]
        return [item._replace(run_id=ids[Run].get(item.run_id)) if "run_id" in item._fields else item for item in found]

    names = "before", "after", "old_standings", "new_standings"
    return replace(change, **{name: moved(getattr(change, name)) for name in names}).pack()  # type: ignore[arg-type]


# Columns that hold ids without being foreign keys.
LOOSE_IDS: dict[str, Callable[[Any, Ids], Any]] = {
    "editor.Link.run_id": lambda run, ids: ids[Run].get(run),
    "editor.Operation.change": _history,
    "teams.Settlement.replaced": lambda links, ids: [
        link | {"accepted_by_id": ids[User].get(link["accepted_by_id"])} for link in links
    ],
    "runs.Version.trained_on": lambda revisions, ids: {
        str(ids[Document][int(old)]): revision for old, revision in revisions.items() if int(old) in ids[Document]
    },
}


def import_in_background(file: File, user: User) -> Job:
    with naming(file.name), opened(file.data, most=limits.ARCHIVE_UNPACKED_BYTES) as zipped:
        _manifest(zipped)
    upload = uploads.keep_for_job(file, user)
    return enqueue(import_job, corpus=None, user=user, title=f"Importing {file.name}", long=True, upload=upload.pk)


def import_job(job: Job, progress: Progress, upload: int) -> str:
    if not (staged := Upload.objects.filter(pk=upload).first()):
        raise InputError("The archive is no longer here. Choose it again.")
    corpus = import_archive(uploads.only_file(staged), staged.user, progress)
    staged.delete()
    return f"“{corpus}” is now among your corpora. To bring back its other members, invite them under Team."


def import_archive(file: File, user: User, progress: Progress = quietly) -> Corpus:
    ids: Ids = defaultdict(dict)
    with naming(file.name), opened(file.data, most=limits.ARCHIVE_UNPACKED_BYTES) as zipped:
        manifest, newcomers = _manifest(zipped), []
        try:
            for old, (username, name) in manifest["people"].items():
                person, is_new = _person(str(username), str(name), user, set(ids[User].values()))
                ids[User][int(old)] = person.pk
                newcomers += [person.pk] * is_new
            _read_tables(zipped, ids, progress)
            (corpus,) = Corpus.objects.filter(pk__in=ids[Corpus].values())
            bring_up_to_date(corpus, manifest["version"])
        except BaseException as error:
            for document in Document.objects.filter(corpus__in=ids[Corpus].values()):
                document.delete()
            Corpus.objects.filter(pk__in=ids[Corpus].values()).delete()
            User.objects.filter(pk__in=newcomers).delete()
            if (
                isinstance(error, (*_DAMAGE, ValidationError, DataError, IntegrityError))
                and type(error) is not InputError
            ):
                raise InputError("The archive is damaged or was altered. Download it again.") from error
            raise
    with transaction.atomic():
        corpus.deleted_at = None
        corpus.save()
        Member.objects.create(corpus=corpus, user=user, role=Role.OWNER)
    return corpus


def _manifest(zipped: ZipFile) -> dict[str, Any]:
    try:
        with zipped.open(MANIFEST) as stream:
            manifest = json.loads(stream.read(limits.MEGABYTE))
        is_archive, is_newer = manifest["format"] == FORMAT, manifest["version"] > FORMAT_VERSION
    except _DAMAGE:
        is_archive = False
    if not is_archive:
        raise InputError("This is not a corpus archive. To add texts, open a corpus and choose Add documents.")
    unknown = set(zipped.namelist()) - {MANIFEST, *(table.file_name for table in tables())}
    if is_newer or any(name.endswith(".jsonl") and "/" not in name for name in unknown):
        raise InputError(f"It was made by a newer alignui ({manifest.get('alignui')}). Update this one first.")
    return manifest


def _person(username: str, name: str, importer: User, taken: set[int]) -> tuple[User, bool]:
    """Whose work it is here. Only the installation's owner can put work in the names of its other people."""
    if username != importer.username and not importer.is_superuser:
        username = f"{username[:130]} (imported)"  # no account that can sign in has a space in its name
    while User.objects.filter(username=username, pk__in=taken).exists():
        username += "+"
    defaults = {"first_name": name[:150], "is_active": False, "password": "!"}
    return User.objects.get_or_create(username=username[:150], defaults=defaults)


def _read_tables(zipped: ZipFile, ids: Ids, progress: Progress) -> None:
    present = [table for table in tables() if table.file_name in zipped.namelist()]
    referred_to = {field.related_model for table in present for field in table.fields}
    total, done = sum(member.file_size for member in zipped.infolist()), 0
    for table in present:
        with zipped.open(table.file_name) as stream:
            has_blobs = any(isinstance(field, models.BinaryField) for field in table.fields)
            for batch in batches(_rows(table, stream, ids), 50 if has_blobs else 2000):
                progress((done + stream.tell()) / total, f"Storing {table.model._meta.verbose_name_plural}")
                if table.model in referred_to | {Corpus, Run}:
                    _save(table, batch, ids)
                else:
                    _insert(table, batch)
            done += stream.tell()


def _rows(table: Table, stream: IO[bytes], ids: Ids) -> Iterator[list[Any]]:
    """Each row's values in the order of the table's fields. A column that an older archive lacks takes its default."""
    rows = map(json.loads, iter(partial(stream.readline, _LONGEST_LINE), b""))
    places = {name: place for place, name in enumerate(next(rows, ()))}
    readers = [(places.get(field.attname), _reader(field, ids), field) for field in table.fields]
    for row in rows:
        yield [
            field.get_default() if place is None else None if row[place] is None else read(row[place])
            for place, read, field in readers
        ]


def _reader(field: models.Field, ids: Ids) -> Callable[[Any], Any]:
    if field.is_relation:
        return ids[field.related_model].__getitem__  # so it can point only at the archive's own rows
    read: Callable[[Any], Any] = base64.b64decode if isinstance(field, models.BinaryField) else field.to_python
    if move := LOOSE_IDS.get(f"{field.model._meta.label}.{field.name}"):
        return lambda value: move(read(value), ids)
    return read


def _save(table: Table, rows: list[list[Any]], ids: Ids) -> None:
    """One by one, to learn their new ids."""
    saved = {}
    with transaction.atomic():
        for row in rows:
            item = table.model(*row)
            old = item.pk
            if isinstance(item._meta.pk, models.AutoField):
                item.pk = None
            if isinstance(item, Corpus):
                item.deleted_at = timezone.now()  # hidden until it is whole, and purged if it never is
            item.save_base(raw=True, force_insert=True)  # raw keeps its dates
            saved[old] = item.pk
    ids[table.model].update(saved)


def _insert(table: Table, rows: list[list[Any]]) -> None:
    database = connections[connection.alias]
    fields = [(place, field) for place, field in enumerate(table.fields) if not isinstance(field, models.AutoField)]
    columns = ", ".join(database.ops.quote_name(field.column or "") for _, field in fields)
    name = database.ops.quote_name(table.model._meta.db_table)
    values = [[field.get_db_prep_save(row[place], database) for place, field in fields] for row in rows]
    with transaction.atomic(), database.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})", values)
