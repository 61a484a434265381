"""The documents that a group of files holds, each side under its own language."""

from collections.abc import Sequence
from dataclasses import replace

from aligners.bitext import SplitText
from aligners.formats import format_of, identify
from aligners.formats.aligned import documents_from_pairs, read_line_parallel, read_linked, read_pairs, set_links
from aligners.formats.base import IllegibleError, Reading, naming
from aligners.formats.batch import Group, Load, referred_to
from aligners.formats.documents import Document, read_documents
from aligners.formats.pairing import title_and_language
from aligners.formats.texts import read_side, split_checked
from aligners.text.languages import get_language
from aligners.text.scripts import are_swapped, sample_of, wrong_script

_PICTURED = ("pdf", "image")


def needs_pictures_read(name: str) -> bool:
    return format_of(name).name in _PICTURED


def read_group(group: Group, load: Load, readings: Sequence[Reading], *, parallel: bool = False) -> list[Document]:
    """`readings` are the source's, the target's and perhaps the pivot's. `parallel`: line n translates line n."""
    langs = readings[0].lang, readings[1].lang

    def read(turned: bool) -> list[Document]:
        documents = _read(group, load, langs, parallel, readings[1::-1] if turned else readings[:2])
        return [document.flipped() for document in documents] if turned else documents

    try:
        documents, turned = read(False), False
    except IllegibleError as first_try:
        try:
            documents, turned = read(True), True
        except IllegibleError:
            raise first_try from None
    wanted = (turned or are_swapped(*_samples(documents), langs)) != group.swap
    if wanted != turned:
        documents.clear()  # a large file is not held twice
        documents = read(wanted)
    if wanted and not group.swap:
        source, target = (get_language(lang).name for lang in langs)
        documents[0].notes.append(f"The {source} and {target} sides were swapped, and are now the right way round.")
    if group.pivot and len(documents) == 1:
        documents[0].pivot = read_side([load(name) for name in group.pivot], readings[2])
    if any(map(needs_pictures_read, group.names)):
        documents[0].notes.append("Text from a PDF or a picture can have misread letters: look it over.")
    return documents


def script_warnings(document: Document, langs: tuple[str, str]) -> list[str]:
    return list(filter(None, map(wrong_script, _samples([document]), langs)))


def _samples(documents: Sequence[Document]) -> tuple[str, str]:
    def sample(texts: list[SplitText]) -> str:
        return sample_of([sentence for text in texts for sentence in text.sentences])

    return sample([each.source for each in documents]), sample([each.target for each in documents])


def _read(
    group: Group, load: Load, langs: tuple[str, str], parallel: bool, readings: Sequence[Reading]
) -> list[Document]:
    if not group.source:
        notes: list[str] = []
        pairs = read_pairs(load(group.alignment), langs, notes)
        with naming(group.alignment):
            documents = documents_from_pairs(group.title, pairs, readings)
        documents[0].notes[:0] = notes
        return documents
    if group.alignment and format_of(group.alignment).name == "xces":
        return _read_stand_off(group, load, langs, readings)
    files = [load(group.source[0]), load(group.target[0])]
    if group.alignment:
        return read_linked(group.title, files, load(group.alignment), readings)
    if parallel:
        return read_line_parallel(group.title, files, readings)
    if len(group.source) == len(group.target) == 1:
        return read_documents(group.title, files, readings)
    sides = zip((group.source, group.target), readings, strict=True)
    source, target = (read_side([load(name) for name in names], reading) for names, reading in sides)
    return [Document(group.title, source, target)]


def _read_stand_off(group: Group, load: Load, langs: tuple[str, str], readings: Sequence[Reading]) -> list[Document]:
    file = load(group.alignment)
    xces, documents = identify(file).module, []
    with naming(file.name):
        for linked in xces.read_groups(file):
            texts, links = xces.resolve(linked, lambda name: load(referred_to(name, group.names)))
            title, first_lang = title_and_language(linked.files[0].removesuffix(".gz"), langs)
            order = readings[::-1] if first_lang == langs[1] else readings
            source, target = map(split_checked, texts, (replace(reading, presplit=True) for reading in order))
            document = Document(title, source, target)
            set_links(document, links)
            documents.append(document if order is readings else document.flipped())
    return documents
