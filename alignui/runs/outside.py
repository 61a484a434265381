"""Score another aligner: hand it the sentences, and take back its links as a run like any other."""

import unicodedata
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.dateformat import format as date_format

from aligners.errors import InputError
from aligners.formats import limits, suffix_of
from aligners.formats.base import File, encoded, one_line
from aligners.formats.zips import safe_name, unzipped, zipped
from alignui.corpora.models import Corpus, Document
from alignui.runs.comparing import set_removed
from alignui.runs.models import Run, Setup
from alignui.runs.outside_files import read_alignment
from alignui.runs.packing import unpack_links
from alignui.runs.reading import read_sources
from alignui.runs.storing import named_setup, new_run, save_runs


def file_names(corpus: Corpus) -> dict[str, Document]:
    """What each document is called in files: its title or, where titles clash, its title and its number."""
    names: dict[str, Document] = {}
    taken = set()
    for document in corpus.live_documents().order_by("pk"):
        name = safe_name(document.title)
        while _key(name) in taken:
            name = f"{name} {document.pk}"
        names[name] = document
        taken.add(_key(name))
    return names


def sentence_files(corpus: Corpus) -> Iterator[bytes]:
    """A ZIP of every document as it was first split, one sentence a line."""

    def files() -> Iterator[tuple[str, Iterator[bytes]]]:
        for name, document in file_names(corpus).items():
            for source in read_sources(corpus, [document]):
                for lang, sentences in zip(corpus.langs, (source.bitext.source, source.bitext.target), strict=True):
                    yield f"{name}.{lang}", encoded(f"{one_line(sentence.text)}\n" for sentence in sentences)

    return zipped(files())


def add_outside(
    corpus: Corpus, name: str, files: Sequence[File], document: Document | None = None
) -> tuple[Setup, int]:
    """Store an aligner's files, each named for its document, or one file for `document`. All are stored or none."""
    if not (name := " ".join(name.split())[:100]):
        raise InputError("Give the aligner a name, for the scoreboard.")
    if sum(len(file.data) for file in files) > limits.UPLOAD_BYTES:
        raise InputError(f"At most {limits.UPLOAD_BYTES // limits.MEGABYTE} MB can be taken at a time.")
    files = [each for file in files for each in (unzipped(file) if suffix_of(file.name) == ".zip" else [file])]
    matched = _match(corpus, files, document)
    alignments = []
    for source in read_sources(corpus, list(matched)):
        alignments.append(
            (source.document, read_alignment(matched[source.document], source.bitext, source.document.title))
        )
    setup = named_setup(corpus, ["outside", name.casefold()], kind=Setup.Kind.OUTSIDE, method="", title=name)
    with transaction.atomic():
        runs = [new_run(each, setup, links) for each, links in alignments]
        _set_aside(setup, runs)
        save_runs(setup, runs)
        set_removed([setup], False)
    return setup, len(alignments)


def _set_aside(setup: Setup, new: Sequence[Run]) -> None:
    """Uploaded links cannot be made again, so those that `new` would replace go to a removed setup of their own."""
    links = {run.document_id: run.links for run in new}
    earlier = list(setup.runs.filter(is_scored=True, document__in=links).defer("explanations"))
    if replaced := [run for run in earlier if unpack_links(run.links) != unpack_links(links[run.document_id])]:
        uploaded = timezone.localtime(max(run.created_at for run in replaced))
        title = f"{setup.title}, as uploaded on {date_format(uploaded, 'j F Y, H:i')}"
        identity = ["outside", setup.pk, replaced[0].pk]
        aside = named_setup(setup.corpus, identity, kind=setup.kind, method="", title=title, is_removed=True)
        Run.objects.filter(pk__in=[run.pk for run in replaced]).update(setup=aside)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("_", " ").split())


def _match(corpus: Corpus, files: Sequence[File], chosen: Document | None) -> dict[Document, File]:
    names = {_key(name): document for name, document in file_names(corpus).items()}
    if chosen and len(files) != 1:
        raise InputError(f"Give one file for “{chosen}”, or let the files’ names say which documents they are for.")
    if len(files) == 1 and (chosen or len(names) == 1):
        return {chosen or next(iter(names.values())): files[0]}
    matched: dict[Document, File] = {}
    for file in files:
        parts = file.name.rpartition("/")[2].split(".")
        stems = (_key(".".join(parts[:length])) for length in range(len(parts), 0, -1))
        if not (document := next((names[stem] for stem in stems if stem in names), None)):
            raise InputError(
                f"No document is called “{parts[0]}”. Name {file.name} as in the download of the sentences, "
                "or choose its document."
            )
        if document in matched:
            raise InputError(f"{matched[document].name} and {file.name} are both for “{document}”. Give only one.")
        matched[document] = file
    return matched
