import lzma
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "released"


@pytest.mark.parametrize("way", ["in place", "restored", "restored into PostgreSQL"])
def test_the_first_releases_database_gives_the_same_gold(way, alignui, tmp_path, request):
    old = tmp_path / ("data/alignui.sqlite3" if way == "in place" else "backup.sqlite3")
    old.parent.mkdir(exist_ok=True)
    old.write_bytes(lzma.decompress((RELEASED / "backup.sqlite3.xz").read_bytes()))
    there = {"DATABASE_URL": request.getfixturevalue("empty_postgres")} if "PostgreSQL" in way else {}
    if way != "in place":
        assert alignui("restore", old, **there).returncode == 0
    assert alignui("export", "--corpus", 1, "-o", tmp_path / "gold.tsv", **there).returncode == 0
    assert (tmp_path / "gold.tsv").read_bytes() == (RELEASED / "gold.tsv").read_bytes()
