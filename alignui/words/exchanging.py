"""Word links in and out, as three files: the words of each side, a pair to a line, and the links."""

from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from aligners.errors import InputError
from aligners.formats.base import File, encoded, naming
from aligners.formats.zips import zipped
from aligners.methods.base import Progress
from aligners.words.aligning import check_alignments
from aligners.words.notation import WRITERS, Alignment, from_pharaoh, read_links, read_pairs, to_pharaoh
from aligners.words.tokens import squeezed
from alignui.corpora.access import Person
from alignui.corpora.models import Corpus
from alignui.editor import operations
from alignui.editor.access import readable_gold
from alignui.editor.edits import Conflict
from alignui.editor.gold import all_links
from alignui.editor.models import Layer, Mark, State
from alignui.editor.tables import batches
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.queue import enqueue
from alignui.words.edits import MOST_WORD_LINKS, Given, ImportWords, text_key
from alignui.words.proposing import alignments_of
from alignui.words.reading import Item, items_of

MOST_IMPORTED = 50_000
LARGEST_FILE = 50_000_000


def export_words(corpus: Corpus, user: Person, notation: str, *, proposals: bool) -> Iterator[bytes]:
    """A ZIP file of the accepted word links and, with `proposals`, of the other accepted sentence links' too."""
    if notation not in WRITERS:
        raise InputError(f"The format must be {' or '.join(WRITERS)}, not “{notation[:30]}”.")
    return _zip(corpus, notation, _exported(readable_gold(user, corpus), proposals))


def _exported(layers: QuerySet[Layer], proposals: bool) -> Iterator[tuple[Item, Alignment]]:
    wanted = Q(words__isnull=False, words__state="accepted")
    if proposals:
        wanted |= Q(state=State.ACCEPTED) & ~Q(mark=Mark.MISTRANSLATED)
    for layer in layers.select_related("document__corpus").order_by("document_id"):
        links = layer.links.filter(wanted, source_count__gt=0, target_count__gt=0).order_by("place")
        for items in batches(items_of(layer, links), 5_000):
            yield from zip(items, alignments_of(layer, items), strict=True)


def _zip(corpus: Corpus, notation: str, rows: Iterator[tuple[Item, Alignment]]) -> Iterator[bytes]:
    """The corpus is read once, so the three files agree whatever is edited meanwhile."""
    with SpooledTemporaryFile(10_000_000) as source, SpooledTemporaryFile(10_000_000) as target:

        def alignments() -> Iterator[Alignment]:
            for item, alignment in rows:
                for file, words in zip((source, target), item.pair, strict=True):
                    file.write(f"{' '.join(words)}\n".encode())
                yield alignment
            source.seek(0)
            target.seek(0)

        yield from zipped(
            [
                (f"words.{notation}", encoded(WRITERS[notation](alignments()))),
                (f"words.{corpus.source_lang}", iter(lambda: source.read(1 << 20), b"")),
                (f"words.{corpus.target_lang}", iter(lambda: target.read(1 << 20), b"")),
            ]
        )


def import_in_background(corpus: Corpus, user: User, source: File, target: File, links: File, *, replace: bool) -> Job:
    """The files are checked at once. A pair goes to the links with the same text, wherever they are in the corpus."""
    for file in (source, target, links):
        if len(file.data) > LARGEST_FILE:
            raise InputError(f"{file.name} is over {LARGEST_FILE // 10**6} MB. Import it in parts.")
    pairs = read_pairs(source, target, presplit=True)
    with naming(links.name):
        alignments = read_links(links.lines())
        check_alignments(pairs, alignments)
        if len(alignments) > MOST_IMPORTED:
            raise InputError(f"It links {len(alignments):,} pairs, and the limit is {MOST_IMPORTED:,} at a time.")
        if any(len(alignment.links) > MOST_WORD_LINKS for alignment in alignments.values()):
            raise InputError(f"A pair can have {MOST_WORD_LINKS:,} word links at most.")
    rows = [[number + 1, *map(" ".join, pairs[number]), to_pharaoh(each)] for number, each in alignments.items()]
    title = "Importing word links"
    return enqueue(import_words, corpus=corpus, user=user, title=title, long=True, rows=rows, replace=replace)


def import_words(job: Job, progress: Progress, *, rows: list[tuple[int, str, str, str]], replace: bool) -> str:
    """One operation for each document, which the importer can undo there."""
    assert job.corpus and job.user
    keys = [(squeezed(source), squeezed(target)) for _, source, target, _ in rows]
    given = {
        key: Given((source.split(), target.split()), from_pharaoh(links))
        for key, (_, source, target, links) in zip(keys, rows, strict=True)
    }
    layers = list(readable_gold(job.user, job.corpus).select_related("document__corpus"))
    matched, kept = set[tuple[str, str]](), 0
    for number, layer in enumerate(layers):
        progress(number / len(layers), layer.document.title)
        if links := [link for link in all_links(layer) if text_key(link) in given]:
            with suppress(Conflict):  # the document was deleted or replaced meanwhile
                operations.apply(layer, job.user, ImportWords(given=given, replace=replace))
                matched.update(map(text_key, links))
                kept += sum(bool(link.words) for link in links if not replace)
    if not matched:
        raise InputError("No pair in the files has the text of a link in this corpus. Are the two sides swapped?")
    missed = [row[0] for key, row in zip(keys, rows, strict=True) if key not in matched]
    report = f"{len(rows) - len(missed):,} of {len(rows):,} pairs were found in the corpus."
    if missed:
        report += f" The first that was not is on line {missed[0]:,}."
    return report + (f" Links that kept the word links which they had: {kept:,}." if kept else "")
