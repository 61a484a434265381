"""Splitting, and 100,000 Telugu–Kannada pairs into and out of a stored corpus in every format.

Each is a whole run of `alignui add` or `alignui export` on SQLite. An import does what the page and its jobs do: it
keeps the upload, reads it as for the preview, and stores it as gold.
"""

import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from aligners.formats import WRITERS
from aligners.text.sentences import split_text
from benchmarks.harness import ALIGNUI, DATA, Figure, Timing, time_process

PAIRS = 100_000
_SLOW = ("xlsx", "archive")


def columns(name: str) -> dict[str, list[str]]:
    header, *rows = (line.split("\t") for line in (DATA / "parallel" / name).read_text("utf-8").splitlines())
    return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))


def measure(*only: str) -> Iterator[Figure]:
    """`only` may name formats, or split. XLSX and archives, which have no targets, are measured only if named."""
    if not only or "split" in only:
        yield from _splitting()
    if formats := [name for name in (*WRITERS, "archive") if name in only or not (only or name in _SLOW)]:
        with TemporaryDirectory() as folder:
            yield from _round_trips(Path(folder), formats)


def _splitting() -> Iterator[Figure]:
    news = columns("news.tsv")
    for lang in ("en", "ta", "te", "kn"):
        lines = list(islice(cycle(news[lang]), 50_000))
        text = "\n\n".join(" ".join(lines[start : start + 5]) for start in range(0, len(lines), 5))
        began = time.perf_counter()
        split_text(text, lang)
        speed = len(text.encode()) / 1e6 / (time.perf_counter() - began)
        yield Figure(f"split {lang} news", speed, "MB/s", at_least=5)


def _round_trips(folder: Path, formats: list[str]) -> Iterator[Figure]:
    def run(data: Path, *arguments: object) -> Timing:
        return time_process(*ALIGNUI, *arguments, "--corpus", "Verses", "--data", data)

    def step(action: str, data: Path, file: str = "") -> Timing:
        return time_process(sys.executable, "-m", "benchmarks.files", action, data, file)

    verses = columns("bible.tsv")
    pairs = islice(cycle(zip(verses["te"], verses["kn"], strict=True)), PAIRS)
    with (folder / "pairs.tsv").open("w", encoding="utf-8") as stream:
        stream.writelines(f"{source}\t{target}\n" for source, target in pairs)
    step("prepare", folder / "full")
    run(folder / "full", "add", folder / "pairs.tsv", "--gold")
    for name in formats:
        with TemporaryDirectory(dir=folder) as scratch:
            data = Path(scratch)
            exported = run(folder / "full", "export", "--format", name, "-o", data)
            file = exported.output.strip()
            step("prepare", data)
            imported = (
                step("restore", data, file) if name == "archive" else run(data, "add", file, "--parallel", "--gold")
            )
            if (count := int(step("count", data).output)) != PAIRS:
                raise RuntimeError(f"{count} pairs came back from {name}.")
        has_targets = name not in _SLOW
        for what, timing, seconds in (("import", imported, 20), ("export", exported, 5)):
            label = f"{what} {PAIRS:,} pairs, {name}"
            yield Figure(label, timing.seconds, "s", at_most=seconds if has_targets else None)
            yield Figure(f"{label}: memory", timing.megabytes, "MB", at_most=500 if has_targets else None)


def _step(action: str, data: str, argument: str) -> None:
    from alignui.cli.stored import setup_django

    setup_django(Path(data))
    from django.contrib.auth.models import User

    from aligners.formats.base import File
    from alignui.corpora.documents import create_corpus
    from alignui.corpora.importing.archive import import_archive
    from alignui.editor.models import Link

    if action == "prepare":
        create_corpus(User.objects.create(username="owner"), "Verses", "te", "kn")
    elif action == "restore":
        import_archive(File.at(argument), User.objects.get())
    else:
        print(Link.objects.filter(state="accepted").count())


if __name__ == "__main__":
    _step(*sys.argv[1:])
