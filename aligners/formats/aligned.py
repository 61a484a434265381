"""Alignments that already exist, as documents with links."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aligners.bitext import Link, Sentence, SplitText
from aligners.errors import InputError
from aligners.formats import FORMATS, identify
from aligners.formats.base import File, Pair, Reading, naming, one_line
from aligners.formats.documents import Document, read_documents
from aligners.formats.texts import check_text
from aligners.text.boundaries import Boundaries


def read_pairs(file: File, langs: tuple[str, str], notes: list[str] | None = None) -> list[Pair]:
    """The pairs in a table, a translation memory or the like. Plain text is taken for a table."""
    with naming(file.name):
        row = FORMATS["tsv"] if identify(file).name == "plain" else identify(file)
        if not hasattr(row.module, "read_pairs"):
            raise InputError(f"This kind of file ({row.title}) does not hold pairs of sentences.")
        pairs = row.module.read_pairs(file, langs, [] if notes is None else notes)
        return [pair for pair in pairs if pair.source.strip() or pair.target.strip()]


class _Side:
    """A text that grows by a line for each link."""

    def __init__(self, reading: Reading) -> None:
        self.boundaries = None if reading.presplit else Boundaries(reading.lang, reading.abbreviations)

    def text_of(self, cells: Iterable[str]) -> tuple[SplitText, list[tuple[int, ...]]]:
        lines: list[str] = []
        sentences: list[Sentence] = []
        numbers: list[tuple[int, ...]] = []
        offset = 0
        for cell in cells:
            first, start = len(sentences), 0
            if line := one_line(cell).strip():
                for end in self.boundaries.ends(line) if self.boundaries else [len(line)]:
                    # Only at a space, so that the sentences joined by spaces are the cell again.
                    if end == len(line) or line[end].isspace():
                        text = line[start:end].lstrip()
                        sentences.append(Sentence(text, offset + end - len(text), offset + end))
                        start = end
                lines.append(line)
                offset += len(line) + 1
            numbers.append(tuple(range(first, len(sentences))))
        return SplitText("\n".join(lines), sentences), numbers


def documents_from_pairs(title: str, pairs: Iterable[Pair], readings: Sequence[Reading]) -> list[Document]:
    """A document for each one that the pairs name."""
    named: dict[str, list[Pair]] = {}
    for pair in pairs:
        named.setdefault(pair.document.strip() or title, []).append(pair)
    if not named:
        raise InputError("There are no pairs in it.")
    sides = [_Side(reading) for reading in readings]
    documents, lopsided = [], []
    for name, group in named.items():
        source, source_numbers = sides[0].text_of(pair.source for pair in group)
        target, target_numbers = sides[1].text_of(pair.target for pair in group)
        if len(named) > 1 and not (source.sentences and target.sentences):
            lopsided.append(name)
            continue
        for text, reading in zip((source, target), readings, strict=True):
            check_text(text, reading.lang)
        links = [Link(*bead) for bead in zip(source_numbers, target_numbers, strict=True) if any(bead)]
        documents.append(Document(name, source, target, links=links))
    if not documents:
        raise InputError("None of its documents has text in both languages.")
    if lopsided:
        documents[0].notes.append(f"Left out, having text in only one language: {', '.join(lopsided[:20])}.")
    return documents


def read_line_parallel(title: str, files: Sequence[File], readings: Sequence[Reading]) -> list[Document]:
    sides = []
    for file in files:
        with naming(file.name):
            if identify(file).name not in ("plain", "snt"):
                raise InputError("Only plain text files can be read as line-parallel.")
            sides.append(file.lines())
    source, target = sides
    shorter = min(len(source), len(target))
    if any(line.strip() for line in source[shorter:] + target[shorter:]):
        raise InputError(
            f"{files[0].name} has {len(source):,} lines and {files[1].name} has {len(target):,}, so they are not "
            "line-parallel. Add them as texts to be aligned."
        )
    with naming(f"{files[0].name} and {files[1].name}"):
        return documents_from_pairs(title, map(Pair, source, target), readings)


def read_linked(title: str, files: Sequence[File], links_file: File, readings: Sequence[Reading]) -> list[Document]:
    """Two texts with a sentence on each line, and beads or a ladder that count those lines."""
    documents = read_documents(title, files, [replace(reading, presplit=True) for reading in readings])
    with naming(links_file.name):
        links = identify(links_file).module.read_links(links_file)
        if not links:
            raise InputError("There are no links in it.")
        for side, file in enumerate(files):
            highest = max((number for link in links for number in link.bead[side]), default=0)
            lines = max(documents[-1].numbers[side][-1] + 1, file.data.count(b"\n"))
            if highest >= lines:
                raise InputError(
                    f"It links sentence {highest:,}, counting from 0, but {file.name} has only {lines:,} lines."
                )
    for document in documents:
        set_links(document, document.renumbered(links))
    return documents


def set_links(document: Document, links: Sequence[Link]) -> None:
    """A sentence is in one link only, so links that share one become one."""
    sides = ([number for link in links for number in link.bead[side]] for side in (0, 1))
    if all(len(set(numbers)) == len(numbers) for numbers in sides):
        document.links = list(links)
        return
    parents = list(range(len(links)))

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    for side in (0, 1):
        owners: dict[int, int] = {}
        for number, link in enumerate(links):
            for sentence in link.bead[side]:
                parents[root(number)] = root(owners.setdefault(sentence, number))
    groups: dict[int, list[Link]] = {}
    for number, link in enumerate(links):
        groups.setdefault(root(number), []).append(link)
    document.links = [group[0] if len(group) == 1 else _union(group) for group in groups.values()]
    if shared := [group for group in groups.values() if len(group) > 1]:
        count = sum(map(len, shared))
        document.notes.append(f"{count:,} links shared a sentence with another, and were joined into {len(shared):,}.")


def _union(links: Sequence[Link]) -> Link:
    source, target = (tuple(sorted({number for link in links for number in link.bead[side]})) for side in (0, 1))
    return Link(source, target)
