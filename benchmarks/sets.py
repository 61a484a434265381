"""The gold sets: reading one, aligning it from the command line, and scoring the result."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from aligners import metrics
from aligners.bitext import Bitext, Example, Link, Sentence
from aligners.formats.base import File
from aligners.formats.beads import read_links
from benchmarks.harness import ALIGNUI, DATA, Timing, time_process

SMALL_SETS = ("te-kn-news", "en-ta-news", "te-kn-verses", "en-ta-verses", "en-fr-novels", "en-es-wikipedia")
BOOKS = ("te-kn-book", "en-ta-book")


def langs_of(name: str) -> tuple[str, str]:
    source, target, _ = name.split("-")
    return source, target


def read_set(name: str) -> list[Example]:
    examples = []
    for path in _gold_files(name):
        texts = (File.at(path.with_suffix(f".{lang}")).lines() for lang in langs_of(name))
        source, target = ([Sentence(line.strip()) for line in lines] for lines in texts)
        gold = [link.bead for link in read_links(File.at(path))]
        examples.append(Example(Bitext(source, target, langs_of(name)), gold))
    return examples


def align_set(name: str, *options: object, folder: Path | None = None) -> tuple[list[list[Link]], Timing]:
    """As a user would, in a process of its own. `folder` may hold the same documents with more beside them."""
    with tempfile.TemporaryDirectory() as output:
        command = ("align", folder or DATA / "sets" / name, "--langs", *langs_of(name), "--presplit", *options)
        timing = time_process(*ALIGNUI, *command, "--format", "beads", "-o", output)
        return [read_links(File.at(Path(output, f"{path.stem}.beads"))) for path in _gold_files(name)], timing


def strict_f1(examples: Sequence[Example], alignments: Iterable[Sequence[Link]]) -> float:
    both = zip(examples, alignments, strict=True)
    return metrics.total(metrics.count(example.gold, [link.bead for link in links]) for example, links in both).f1


def _gold_files(name: str) -> list[Path]:
    return sorted((DATA / "sets" / name).glob("*.gold"))
