"""A method's stored links, as files."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from aligners.bitext import Link, SplitText
from aligners.errors import InputError
from aligners.formats import write_files
from aligners.formats.base import Export, Pair
from aligners.formats.linked_files import Linked, UniqueNames, document_files
from aligners.formats.zips import safe_name, zipped
from alignui.corpora.exporting.gold import Download
from alignui.corpora.spans import Span, SpanLink
from alignui.corpora.texts import read_texts
from alignui.editor.rows import SIDES
from alignui.evaluation.reference import Sentences
from alignui.runs.models import Run, Setup
from alignui.runs.packing import unpack_links

FORMATS = ("tsv", "xlsx", "beads")
_COLUMNS = ("document", "confidence", "out_of_fold")


def download_links(setup: Setup, runs: QuerySet[Run], format_name: str) -> Download:
    """Of these runs of the setup. The text is as it was imported, since that is what a scored run aligns."""
    if format_name not in FORMATS:
        raise InputError(f"Links cannot be downloaded as “{format_name}”. Choose from: {', '.join(FORMATS)}.")
    if not (
        documents := list(runs.order_by("document__created_at", "document_id").values_list("document_id", flat=True))
    ):
        raise InputError(f"{setup} has no links here that you can download.")
    # Each is read when its turn comes, in case it was run again meanwhile.
    each_run = (
        run for pk in documents for run in runs.filter(document=pk).select_related("document").defer("explanations")
    )
    name, langs = safe_name(setup.label), setup.corpus.langs
    if format_name == "beads":
        return Download(f"{name}.beads.zip", zipped(document_files(format_name, map(_numbered, each_run), langs)))
    ((suffix, chunks),) = write_files(format_name, Export(_pairs(each_run), langs, True, _COLUMNS)).items()
    return Download(name + suffix, chunks)


def _pairs(runs: Iterator[Run]) -> Iterator[Pair]:
    unique = UniqueNames()
    for run in runs:
        title, (sources, targets), links = _numbered(run)
        title = unique(title)
        for link in links:
            source, target = " ".join(sources[n] for n in link.source), " ".join(targets[n] for n in link.target)
            confidence = "" if link.confidence is None else round(link.confidence, 3)
            yield Pair(source, target, title, details=(title, confidence, "yes" if run.out_of_fold else "no"))


def _numbered(run: Run) -> Linked:
    texts, links = read_texts(run.document), unpack_links(run.links)
    lines = [_lines(texts[side], links, side) for side in SIDES]
    source, target = ({span: number for number, span in enumerate(side)} for side in lines)
    beads = [
        Link(tuple(source[span] for span in link.source), tuple(target[span] for span in link.target), link.confidence)
        for link in links
    ]
    return Linked(
        run.document.title, [[texts[side].content[slice(*span)] for span in lines[side]] for side in SIDES], beads
    )


def _lines(text: SplitText, links: Sequence[SpanLink], side: int) -> list[Span]:
    """The first split, but for where another aligner cut the sentences its own way."""
    used = {span for link in links for span in link[:2][side]}
    split = Sentences((sentence.start, sentence.end) for sentence in text.sentences)
    return sorted(used | (split.whole - {sentence for span in used for sentence in split.under(span)}))
