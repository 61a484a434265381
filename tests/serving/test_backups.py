import json
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from alignui.corpora.models import Document
from alignui.editor.edits import Flag, Seen
from alignui.editor.layers import start_layer
from alignui.editor.operations import apply
from alignui.runs.aligning import align_documents
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.running import run_waiting
from alignui.serving import backups, upkeep
from benchmarks.server import PASSWORD, Server, Visitor
from tests.exporting.helpers import layer_with
from tests.factories import GOLD, make_document


def query(file, statement):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(statement).fetchall()


def contents(file):
    """Every row, with JSON in one spelling."""
    tables = query(file, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    found = {}
    for (table,) in tables:
        columns = sorted(name for (name,) in query(file, f"SELECT name FROM pragma_table_info('{table}')"))
        rows = query(file, f"""SELECT "{'", "'.join(columns)}" FROM {table}""")
        found[table] = sorted(repr([plain(value) for value in row]) for row in rows)
    del found["django_migrations"]
    return found


def plain(value):
    try:
        return json.dumps(json.loads(value), sort_keys=True) if value[0] in "[{" else value
    except (TypeError, ValueError, IndexError):
        return value


def flag_first_link(layer, user, comment):
    link = layer.links.order_by("place").first()
    apply(layer, user, Flag(seen=(Seen(link.source, link.target),), comment=comment))


@pytest.fixture
def backup(environment, corpus, document, owner, alignui, tmp_path):
    align_documents(corpus, [document], method="gale-church")
    flag_first_link(document.layers.get(), owner, 'ಸರಿಯೇ?\t"quoted"\n\\N')
    file = tmp_path / "first.sqlite3"
    assert alignui("backup", file, **environment).returncode == 0
    return file


def test_a_backup_made_during_editing_is_of_one_moment(environment, document, owner, alignui, tmp_path):
    layer = start_layer(document)
    stop = threading.Event()

    def edit():
        while not stop.wait(0.002):
            flag_first_link(layer, owner, str(layer.revision + 1))
        connection.close()

    editor = threading.Thread(target=edit)
    editor.start()
    result = alignui("backup", tmp_path / "copy", **environment)
    stop.set()
    editor.join()
    assert result.returncode == 0
    ((revision,),) = query(tmp_path / "copy", "SELECT revision FROM editor_layer")
    assert 0 < revision < layer.revision
    assert query(tmp_path / "copy", "SELECT count(*) FROM editor_operation") == [(revision,)]
    assert query(tmp_path / "copy", "SELECT comment FROM editor_link WHERE flagged") == [(str(revision),)]


def test_a_name_that_ends_in_a_slash_is_a_folder(environment, corpus, document, owner, alignui, tmp_path):
    layer_with(document, GOLD, owner)
    assert alignui("backup", f"{tmp_path}/new/backups/", **environment).returncode == 0
    assert alignui("export", "--corpus", corpus.pk, "-o", f"{tmp_path}/gold/", **environment).returncode == 0
    convert = "convert", tmp_path / "gold" / "Magazine.tsv", "--langs", "te", "kn", "--format", "tmx"
    assert alignui(*convert, "-o", f"{tmp_path}/tmx/").returncode == 0
    assert [file.suffix for file in (tmp_path / "new" / "backups").iterdir()] == [".sqlite3"]
    assert (tmp_path / "tmx" / "Magazine.tmx").is_file()
    assert "is a folder" in alignui("restore", tmp_path / "new" / "backups").stderr
    assert "is a folder" in alignui("retrain", "-o", f"{tmp_path}/model/").stderr


def test_into_postgres_and_back_changes_nothing(backup, empty_postgres, alignui, tmp_path):
    there = {"DATABASE_URL": empty_postgres}
    assert alignui("restore", backup, **there).returncode == 0
    assert "--replace" in alignui("restore", backup, **there).stderr
    kept = alignui("restore", backup, "--replace", **there).stdout.split()[-1].removesuffix(".")
    assert contents(kept) == contents(backup)

    link = alignui("reset-password", **there).stdout.split()[-1]
    with Server(tmp_path / "data", "--workers", "0", environment=there) as server:
        assert "in use" in alignui("restore", backup, "--replace", **there).stderr
        visitor, path = Visitor(server.url), link[link.index("/welcome/") :]
        visitor.get(path)
        assert "Magazine" in visitor.post(path, data={"new_password1": PASSWORD, "new_password2": PASSWORD}).text
        new = visitor.post("/corpora/new/", data={"name": "Afterwards", "source_lang": "en", "target_lang": "ta"})
        assert new.history and new.ok  # so the sequences of ids were moved on


def test_restoring_over_a_damaged_database_keeps_it(backup, alignui, tmp_path):
    live = tmp_path / "data" / "alignui.sqlite3"
    assert alignui("restore", backup).returncode == 0
    assert "--replace" in alignui("restore", backup).stderr
    with closing(sqlite3.connect(live)) as server:
        server.execute("PRAGMA journal_mode=WAL")
        server.execute("SELECT * FROM auth_user").fetchall()
        assert "in use" in alignui("restore", backup, "--replace").stderr

    live.write_bytes(b"damaged" * 1000)
    assert "alignui restore" in alignui("serve", "--no-browser", "--port", 0).stderr
    assert alignui("restore", backup, "--replace").returncode == 0
    assert contents(live) == contents(backup)
    assert [file.read_bytes() for file in live.parent.glob("backups/*.sqlite3")] == [b"damaged" * 1000]


def test_a_bad_backup_changes_nothing(backup, alignui, tmp_path):
    (tmp_path / "cut").write_bytes(backup.read_bytes()[: backup.stat().st_size // 2])
    (tmp_path / "notes").write_text("Not a database")
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('corpora', '9999_x', '2040-01-01')"
        )
    for name, cause in (("cut", "not a whole backup"), ("notes", "not a whole backup"), (backup, "newer alignui")):
        result = alignui("restore", tmp_path / name)
        assert result.returncode == 2
        assert cause in result.stderr
    assert not (tmp_path / "data" / "alignui.sqlite3").stat().st_size


def test_a_backup_overwrites_nothing(backup, environment, alignui):
    assert "already exists" in alignui("backup", backup, **environment).stderr


def test_upkeep_runs_once_a_day(transactional_db, corpus, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    make_document(corpus, deleted_at=timezone.now() - timedelta(days=31))
    for _ in range(backups.KEPT["daily"] + 2):
        for expected in (1, 0):
            upkeep.ask_if_due()
            assert len(run_waiting()) == expected
        Job.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert not Document.objects.exists()
    assert len(list(tmp_path.glob("backups/*"))) == (backups.KEPT["daily"] if connection.vendor == "sqlite" else 0)
