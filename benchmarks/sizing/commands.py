"""Every command as a whole process, on 150 verses at the usual size."""

import os
import time
from pathlib import Path

from alignui.cli import commands
from benchmarks.harness import ALIGNUI, time_process
from benchmarks.server import Server
from benchmarks.sizing import LANGS, Cost, verses

VERSES, VERSES_AN_ARTICLE = 150, 30
LINES = """
methods
inflect மரம் plural --lang ta
split book.ta --lang ta
align book.en book.ta --langs en ta -o pairs.tsv
align articles --langs en ta --presplit --format beads -o aligned
score articles aligned
tune articles --langs en ta --presplit --method gale-church --vary mean=1,1.2
convert pairs.tsv --langs en ta -o pairs.tmx
words book.en book.ta --langs en ta
analyse book.ta --lang ta
names book.ta --lang ta
glossary pairs.tsv --langs en ta
language-model book.ta --lang ta
damage book.ta --lang ta
train-language pairs.tsv --langs en ta -o tools.npz
translate articles/0.ta --lang ta --tools tools.npz
add articles --corpus Verses --presplit --gold --data data
export --corpus Verses --format tmx -o stored.tmx --data data
retrain Verses --data data
reset-password owner --data data
backup backup.zip --data data
restore backup.zip --data restored
"""
# `serve` is timed below, and starts a worker. The other two make the shipped vectors and weights, from other data.
NOT_LISTED = {"serve", "worker", "distil", "fit"}


def costs(folder: Path, times: int) -> dict[str, Cost]:
    lines = [line.split() for line in LINES.strip().splitlines()]
    names = {path.stem.replace("_", "-") for path in Path(commands.__file__).parent.glob("[a-z]*.py")}
    if missing := names - NOT_LISTED - {line[0] for line in lines}:
        raise RuntimeError(f"Add a line for: {', '.join(missing)}.")
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    _write_files(folder, verses()[: VERSES * times])
    _prepare(folder / "data")
    os.chdir(folder)
    found = {f"alignui {' '.join(line[:2])}": Cost(time_process(*ALIGNUI, *line).processor_seconds) for line in lines}
    began = time.perf_counter()
    with Server(folder / "data"):
        return found | {"alignui serve, until it answers (wall time)": Cost(time.perf_counter() - began)}


def _write_files(folder: Path, pairs: list[tuple[str, str]]) -> None:
    def write(name: str, part: list[tuple[str, str]]) -> None:
        for lang, lines in zip(LANGS, zip(*part, strict=True), strict=True):
            (folder / f"{name}.{lang}").write_text("\n".join(lines), encoding="utf-8")

    write("book", pairs)
    (folder / "articles").mkdir()
    for number, first in enumerate(range(0, len(pairs), VERSES_AN_ARTICLE)):
        write(f"articles/{number}", pairs[first : first + VERSES_AN_ARTICLE])
        (folder / f"articles/{number}.gold").write_text("".join(f"[{n}]:[{n}]\n" for n in range(VERSES_AN_ARTICLE)))


def _prepare(data: Path) -> None:
    from alignui.cli.stored import setup_django

    setup_django(data)
    from django.contrib.auth.models import User
    from django.db import connection

    from alignui.corpora.documents import create_corpus

    create_corpus(User.objects.create_superuser("owner"), "Verses", *LANGS)
    connection.close()
