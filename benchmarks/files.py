"""Splitting, and 100,000 Telugu–Kannada pairs into and out of a stored corpus in every format.

Each import and export is a process of its own, on SQLite, and its time includes starting Django. An import is what
the page and its jobs do: keep the upload, read it for the preview, and store it as gold.
"""

import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from aligners.formats import WRITERS
from aligners.text.sentences import split_text
from benchmarks.harness import DATA, Figure, Timing, time_process

PAIRS = 100_000


def columns(name: str) -> dict[str, list[str]]:
    header, *rows = (line.split("\t") for line in (DATA / "parallel" / name).read_text("utf-8").splitlines())
    return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))


def measure(*only: str) -> Iterator[Figure]:
    """`only` may name formats, or split, or archive."""
    if not only or "split" in only:
        yield from _splitting()
    if formats := [name for name in (*WRITERS, "archive") if not only or name in only]:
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
    def step(*arguments: object) -> Timing:
        return time_process(sys.executable, "-m", "benchmarks.files", *arguments)

    verses = columns("bible.tsv")
    pairs = islice(cycle(zip(verses["te"], verses["kn"], strict=True)), PAIRS)
    with (folder / "pairs.tsv").open("w", encoding="utf-8") as stream:
        stream.writelines(f"{source}\t{target}\n" for source, target in pairs)
    step("prepare", folder / "full", "")
    step("import", folder / "full", folder / "pairs.tsv")
    for name in formats:
        with TemporaryDirectory(dir=folder) as empty:
            exported = step("export", folder / "full", name)
            step("prepare", empty, "")
            imported = step("import-archive" if name == "archive" else "import", empty, exported.output.strip())
        if int(imported.output) != PAIRS:
            raise RuntimeError(f"{imported.output.strip()} pairs came back from {name}.")
        has_targets = name not in ("xlsx", "archive")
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
    from alignui.corpora.exporting import archive, gold
    from alignui.corpora.importing import previews, storing, uploads
    from alignui.corpora.importing.archive import import_archive
    from alignui.corpora.models import Corpus
    from alignui.editor.models import Link

    user = User.objects.get_or_create(username="owner")[0]
    if action == "export":
        corpus = Corpus.objects.get()
        name, chunks = archive.archive(corpus) if argument == "archive" else gold.export(gold.Choice(corpus), argument)
        with Path(data, name).open("wb") as stream:
            stream.writelines(chunks)
        print(Path(data, name))
        return
    if action == "import":
        upload = uploads.start_upload(create_corpus(user, "Verses", "te", "kn"), user, lines="parallel")
        uploads.add_files(upload, map(File.at, [argument]))
        previews.prepare(upload)
        storing.store(upload, True, {})
    elif action == "import-archive":
        import_archive(File.at(argument), user)
    print(Link.objects.filter(state="accepted").count())


if __name__ == "__main__":
    _step(*sys.argv[1:])
