import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from aligners.formats.base import File
from alignui.corpora.exporting.archive import archive
from alignui.corpora.importing.archive import import_archive
from benchmarks.server import Server
from benchmarks.services import wait_until
from tests.formats.helpers import unzip
from tests.importing.helpers import download

RELEASED = Path(__file__).parents[1] / "released"
FOUND_WRONG = "గత సంవత్సరం పంచాయతీ"  # begins the link of 0.3.0's gold that its audit found wrong


def unpacked(release, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.decompress((RELEASED / release / "backup.sqlite3.xz").read_bytes()))
    return path


def gold_of(release):
    lines = (RELEASED / release / "gold.tsv").read_bytes().splitlines(keepends=True)
    return b"".join(line for line in lines if release != "0.3.0" or not line.startswith(FOUND_WRONG.encode()))


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.parametrize("release", ["0.1.0", "0.3.0"])
@pytest.mark.parametrize("way", ["in place", "restored", "restored into PostgreSQL"])
def test_a_database_gives_the_same_gold(release, way, alignui, tmp_path, request):
    old = unpacked(release, tmp_path / ("data/alignui.sqlite3" if way == "in place" else "backup.sqlite3"))
    there = {"DATABASE_URL": request.getfixturevalue("empty_postgres")} if "PostgreSQL" in way else {}
    if way != "in place":
        assert alignui("restore", old, **there).returncode == 0
    assert alignui("export", "--corpus", 1, "-o", tmp_path / "gold.tsv", **there).returncode == 0
    assert (tmp_path / "gold.tsv").read_bytes() == gold_of(release)


def test_migrating_changes_only_the_rows_that_it_must(alignui, tmp_path):
    old, new = (unpacked("0.3.0", tmp_path / name) for name in ("old.sqlite3", "data/alignui.sqlite3"))
    assert alignui("export", "--corpus", 1, "-o", tmp_path / "gold.tsv").returncode == 0
    changed = {}
    for (table,) in rows(old, "select name from sqlite_master where type = 'table' and name != 'sqlite_sequence'"):
        columns = ", ".join(f'"{name}"' for (name,) in rows(old, f"select name from pragma_table_info('{table}')"))
        before, after = (set(rows(each, f"select {columns} from {table}")) for each in (old, new))
        assert len(after) >= len(before), table
        if before - after:
            changed[table] = len(before - after)
    del changed["evaluation_runcard"]  # counts, which are worked out again
    assert changed == {"editor_layer": 1, "editor_link": 1, "runs_setup": 1}  # the wrong link; the tuned setup's key


def test_a_job_that_was_left_waiting_is_done(tmp_path):
    database = unpacked("0.3.0", tmp_path / "alignui.sqlite3")
    [(job,)] = rows(database, "select id from jobs_job where state = 'waiting'")
    with Server(tmp_path):
        wait_until(lambda: rows(database, f"select 1 from jobs_job where id = {job} and ended_at is not null"))
    assert rows(database, f"select state from jobs_job where id = {job}") == [("done",)]


@pytest.mark.parametrize("release", ["0.1.0", "0.3.0"])
def test_an_archive_comes_in_whole(release, owner, client_of):
    old = File.at(RELEASED / release / "archive.zip")
    corpus = import_archive(old, owner)
    again = unzip(b"".join(archive(corpus).chunks))
    counts = {name: content.count(b"\n") for name, content in unzip(old.data).items() if name.endswith(".jsonl")}
    assert sum(counts.values()) > 100
    counts["editor.Operation.jsonl"] += release == "0.3.0"  # reopening the wrong link
    assert {name: again[name].count(b"\n") for name in counts} == counts
    assert download(client_of(owner), corpus, format="tsv") == gold_of(release)
