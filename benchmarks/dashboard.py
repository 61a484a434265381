"""The score pages of a large corpus through a real server, and the loop of scoring and retraining on stored gold.

Narrow it with: pages, loop.
"""

import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

from aligners.bitext import Bead, Link
from aligners.learning.parallel import read_parallel
from aligners.text.sentences import split_text
from alignui.cli.stored import setup_django
from benchmarks.harness import DATA, Figure, time_process
from benchmarks.server import PASSWORD, Server, Visitor
from benchmarks.sets import read_set

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from alignui.corpora.models import Corpus
    from alignui.runs.reading import Source

DOCUMENTS, LINKS, METHODS = 1_000, 100, 10
LANGS = ("te", "kn")
PAGES = ("", "errors/", "documents/", "pair/", "confidence/", "progress/", "learning/", "audit/")


def measure(*only: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        setup_django(folder)
        from django.contrib.auth.models import User

        owner = User.objects.create_superuser("owner", password=PASSWORD)
        if not only or "pages" in only:
            yield from pages(Path(folder), owner)
        if not only or "loop" in only:
            yield from loop(Path(folder), owner)


def new_corpus(owner: "User") -> "Corpus":
    from alignui.corpora.documents import create_corpus
    from alignui.runs.schedule import set_schedule

    corpus = create_corpus(owner, "Measured", *LANGS)
    set_schedule(corpus, 0)
    return corpus


def store(corpus: "Corpus", owner: "User", sides: Sequence[Sequence[str]], gold: Sequence[Bead] = ()) -> "Source":
    from alignui.corpora.documents import create_document
    from alignui.editor.layers import start_layer
    from alignui.runs.reading import read_sources

    source, target = (
        split_text("\n".join(lines), lang, presplit=True) for lines, lang in zip(sides, LANGS, strict=True)
    )
    (stored,) = read_sources(corpus, [create_document(corpus, source.content[:40], source, target)])
    if gold:
        start_layer(stored.document, stored.spans(Link(*bead) for bead in gold), accepted_by=owner)
    return stored


def verses() -> Iterator[list[list[str]]]:
    """Documents of line-parallel verses, without end."""
    lines = cycle(read_parallel([DATA / "parallel" / "bible.tsv"])[0].lines)
    while chunk := list(islice(lines, LINKS)):
        yield [[line[lang] for line in chunk] for lang in LANGS]


def spoiled(rate: float, chance: random.Random) -> Iterator[Link]:
    """The diagonal, with this share of its links merged with the next."""
    place = 0
    while place < LINKS:
        members = tuple(range(place, min(place + 1 + (chance.random() < rate), LINKS)))
        yield Link(members, members, chance.random() ** (1 if len(members) > 1 else 0.1))
        place += len(members)


def milliseconds(visitor: Visitor, path: str) -> tuple[float, str]:
    began = time.perf_counter()
    response = visitor.get(path)
    response.raise_for_status()
    return 1000 * (time.perf_counter() - began), response.text


def pages(folder: Path, owner: "User") -> Iterator[Figure]:
    """The runs are made by spoiling the gold: what is timed is the scoring, not the aligning."""
    from alignui.editor.edits import Seen, Unaccept
    from alignui.editor.operations import apply
    from alignui.runs.models import Setup
    from alignui.runs.storing import named_setup, new_run, save_runs

    corpus, chance = new_corpus(owner), random.Random(0)
    diagonal = [((number,), (number,)) for number in range(LINKS)]
    sources = [store(corpus, owner, sides, diagonal) for sides in islice(verses(), DOCUMENTS)]
    for number in range(1, METHODS + 1):
        setup = named_setup(corpus, number, kind=Setup.Kind.OUTSIDE, title=f"Method {number}")
        save_runs(setup, [new_run(each.document, setup, each.spans(spoiled(number / 50, chance))) for each in sources])

    scores = f"/corpora/{corpus.pk}/scores/"
    with Server(folder) as server:
        visitor, began = server.sign_in(), time.perf_counter()
        while "Refresh" in visitor.get(scores).headers:
            pass
        yield Figure(
            "scoring all 10,000 runs for the first time, with progress shown", time.perf_counter() - began, "s"
        )
        for page in (*PAGES, f"links/?method={setup.pk}", f"links/?method={setup.pk}&page=300"):
            times = [milliseconds(visitor, scores + page)[0] for _ in range(5)]
            yield Figure(f"scores/{page}, median of 5", statistics.median(times), "ms", at_most=500)

        times, current = [], 0
        for edits, source in enumerate(sources[:5], 1):
            layer = source.document.layers.get()
            last = layer.links.latest("place")
            apply(layer, owner, Unaccept(seen=(Seen(last.source, last.target),)))
            took, text = milliseconds(visitor, scores)
            times.append(took)
            current += f"{DOCUMENTS * LINKS - edits:,} reviewed links" in text
        yield Figure("the overview straight after an edit, median of 5", statistics.median(times), "ms", at_most=500)
        yield Figure("edits that it showed at once", current, "of 5", at_least=5)


def loop(folder: Path, owner: "User") -> Iterator[Figure]:
    from alignui.evaluation.cards import Scope
    from alignui.evaluation.scores import scoreboard
    from alignui.runs.aligning import align_documents
    from alignui.runs.comparing import compare_methods
    from alignui.runs.retraining import retrain

    corpus, examples = new_corpus(owner), read_set("te-kn-news")
    sources = [
        store(
            corpus, owner, [[each.text for each in side] for side in (one.bitext.source, one.bitext.target)], one.gold
        )
        for one in examples
    ]
    compare_methods(corpus, ["ranker", "gale-church"])
    names = sorted(path.stem for path in (DATA / "sets" / "te-kn-news").glob("*.gold"))
    for entry in scoreboard(Scope(corpus)).entries:
        for name, source in zip(names, sources, strict=True):
            numbers = [
                {each.start: n for n, each in enumerate(side)} for side in (source.bitext.source, source.bitext.target)
            ]
            links = entry.setup.runs.get(document=source.document).span_links()
            beads = [[[numbers[side][start] for start, _ in link[:2][side]] for side in (0, 1)] for link in links]
            (folder / f"{name}.beads").write_text("".join(f"{one}:{other}\n" for one, other in beads))
        output = time_process(
            sys.executable, DATA.parent / "tools" / "score.py", DATA / "sets" / "te-kn-news", folder
        ).output
        gap = abs(float(re.findall(r"F1 (\S+)", output)[0]) - round(entry.tally.f1, 3))
        yield Figure(f"te-kn-news, {entry.label}: the page's strict F1 less the reference scorer's", gap, at_most=0)

    corpus, documents = new_corpus(owner), verses()
    diagonal = [((number,), (number,)) for number in range(LINKS)]
    stored = [store(corpus, owner, sides, diagonal).document for sides in islice(documents, 50)]
    for title, some in (
        ("50 documents of 100 links", stored),
        ("one more", [store(corpus, owner, next(documents)).document]),
    ):
        began = time.perf_counter()
        align_documents(corpus, some)
        yield Figure(f"aligning and storing {title}", time.perf_counter() - began, "s")
    began = time.perf_counter()
    (version,) = retrain(corpus, ["ranker"])
    yield Figure("Retrain on 5,000 links: training the new version", version.seconds, "s", at_most=20)
    yield Figure(
        "Retrain on 5,000 links: all of it, with cross-validation", time.perf_counter() - began, "s", at_most=20
    )
