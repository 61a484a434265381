"""A corpus's gold, as the files that other tools read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet

from aligners.bitext import Link as Bead
from aligners.formats import WRITERS, write_files
from aligners.formats.base import Export, Pair
from aligners.formats.linked_files import Linked, UniqueNames, document_files
from aligners.formats.zips import safe_name, zipped
from alignui.accounts.names import display_names
from alignui.corpora.exporting.reading import GoldLink, Line, read_links
from alignui.corpora.memory import in_bulk
from alignui.corpora.models import Corpus, Document
from alignui.editor.access import hidden_documents, readable_gold
from alignui.editor.gold import gold_layers
from alignui.editor.models import Layer, Link, Mark, State

COLUMNS = ("document", "source_offsets", "target_offsets", "shape", "state", "mark", "accepted_by", "accepted_how")


@dataclass(frozen=True)
class Choice:
    """What to export. By default: accepted links with both sides, unless they are marked as mistranslated."""

    corpus: Corpus
    documents: Sequence[int] = ()  # none means all
    one_sided: bool = False
    mistranslated: bool = False
    unaccepted: bool = False
    details: bool = False
    reader: User | None = None  # none on the command line, where whoever runs it has the database itself

    def layers(self) -> QuerySet[Layer]:
        layers = readable_gold(self.reader, self.corpus) if self.reader else gold_layers(self.corpus)
        layers = layers.select_related("document").order_by("document__created_at", "document_id")
        return layers.filter(document__in=self.documents) if self.documents else layers

    def asked_for(self) -> QuerySet[Document]:
        documents = self.corpus.live_documents()
        return documents.filter(pk__in=self.documents) if self.documents else documents

    def hidden_count(self) -> int:
        """Of the documents that are left out because the reader is aligning them independently."""
        return self.asked_for().filter(pk__in=hidden_documents(self.reader)).count() if self.reader else 0

    def unreviewed_independent_count(self) -> int:
        """Of the documents whose independent alignments may not have been settled into their gold."""
        given_out = self.asked_for().filter(assignments__independent=True)
        return given_out.exclude(status=Document.Status.REVIEWED).distinct().count()

    @cached_property
    def states(self) -> list[State]:
        # Sentences that only stand side by side were never linked by anyone.
        return [State.ACCEPTED, State.PINNED, State.PROPOSED] if self.unaccepted else [State.ACCEPTED]

    def takes(self, link: GoldLink) -> bool:
        return link.state in self.states and (self.mistranslated or link.mark != Mark.MISTRANSLATED)


class Counts(NamedTuple):
    written: int
    unaccepted: int
    changed: int  # by a person, but not accepted
    one_sided: int
    mistranslated: int
    not_text: int
    unaligned_documents: int
    hidden_documents: int

    def leave_something_out(self) -> bool:
        return sum(self) > self.written


class Download(NamedTuple):
    name: str
    chunks: Iterator[bytes]


def count(choice: Choice) -> Counts:
    """What would be written, and what left out. Each link is counted once."""
    left = Q(state__in=choice.states)
    not_text, changed = Q(state=State.NOT_TEXT), Q(state=State.PINNED)
    filters = {"not_text": not_text, "changed": ~left & changed, "unaccepted": ~left & ~not_text & ~changed}
    causes = {"mistranslated": Q(mark=Mark.MISTRANSLATED), "one_sided": Q(source_count=0) | Q(target_count=0)}
    for name, cause in causes.items():
        if not getattr(choice, name):
            filters[name], left = left & cause, left & ~cause
    links = Link.objects.filter(layer__in=choice.layers().values("pk"))
    counts = links.aggregate(**{name: Count("pk", filter=each) for name, each in (filters | {"written": left}).items()})
    unaligned = choice.asked_for().exclude(layers__is_gold=True).count()
    counts = dict.fromkeys(causes, 0) | counts
    return Counts(**counts, unaligned_documents=unaligned, hidden_documents=choice.hidden_count())


def pairs(choice: Choice) -> Iterator[Pair]:
    unique = UniqueNames()
    people = display_names() if choice.details else {}
    for layer in choice.layers():
        title = unique(layer.document.title)
        for link in chosen_links(choice, layer):
            details = _details(title, link, people) if choice.details else ()
            yield Pair(*link.texts, title, details=details)


def chosen_links(choice: Choice, layer: Layer) -> Iterator[GoldLink]:
    if not (choice.unaccepted or layer.accepted_count):
        return iter(())
    return filter(choice.takes, read_links(layer, Q(state__in=choice.states)))


def _details(title: str, link: GoldLink, people: dict[int, str]) -> tuple[str, ...]:
    def offsets(lines: Sequence[Line]) -> str:
        return " ".join([f"{start}-{end}" for start, end, _ in lines])

    shape, who = f"{len(link.source)}-{len(link.target)}", people.get(link.accepted_by_id or 0, "")
    return title, offsets(link.source), offsets(link.target), shape, link.state, link.mark, who, link.how


def export(choice: Choice, format_name: str) -> Download:
    """One file; or a ZIP, where the format takes several. Whatever can be refused is refused before this returns."""
    corpus = choice.corpus
    only = choice.layers().first() if len(choice.documents) == 1 else None
    name = safe_name(only.document.title if only else corpus.name)
    if format_name in WRITERS and WRITERS[format_name].holds == "links":
        files = document_files(format_name, (_numbered(choice, layer) for layer in choice.layers()), corpus.langs)
        return Download(f"{name}.{format_name}.zip", zipped(files))
    parts = write_files(format_name, Export(pairs(choice), corpus.langs, choice.one_sided, COLUMNS * choice.details))
    if len(parts) > 1:
        return Download(f"{name}.zip", zipped((name + suffix, chunks) for suffix, chunks in parts.items()))
    ((suffix, chunks),) = parts.items()
    return Download(name + suffix, chain([next(chunks, b"")], chunks))


@in_bulk()
def _numbered(choice: Choice, layer: Layer) -> Linked:
    """A layer's sentences, as they are now cut and corrected, with the chosen links between them."""
    links = list(read_links(layer, ~Q(state=State.NOT_TEXT)))
    sides = (
        sorted(line for link in links for line in link.source),
        sorted(line for link in links for line in link.target),
    )
    source, target = ({line[0]: number for number, line in enumerate(side)} for side in sides)
    beads = [
        Bead(tuple([source[line[0]] for line in link.source]), tuple([target[line[0]] for line in link.target]))
        for link in links
        if choice.takes(link) and (choice.one_sided or (link.source and link.target))
    ]
    return Linked(layer.document.title, [[line[2] for line in side] for side in sides], beads)
