"""The gold as examples to learn from, and the folds that keep what is learnt apart from what it is tested on."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aligners.bitext import Bead, Bitext, Example, Sentence
from alignui.corpora.models import FOLDS, Corpus
from alignui.corpora.spans import SpanLink
from alignui.editor.gold import all_links, gold_layers, rejected_proposals
from alignui.editor.models import How, Layer, State
from alignui.editor.rows import SIDES, FullLink
from alignui.evaluation.reference import Reference, read_references
from alignui.runs.reading import Source, read_sources

LOPSIDED = 0.8  # if one fold holds more of the gold than this, the rest has too little to teach
PLENTY = 2_000  # links; half of them teach nearly as well as four fifths, in a fraction of the time
LONG = 20_000  # sentences; every round has to align them, however little of them is gold

HeldOut = frozenset[int]  # the folds that one round of cross-validation tests


class Current(NamedTuple):
    """A layer's text as people have cut and corrected it, with its links by sentence number."""

    bitext: Bitext
    links: list[tuple[Bead, FullLink]]
    rejected: list[Bead]


def read_current(layer: Layer, source: Source) -> Current:
    links = [link for link in all_links(layer) if link.state != State.NOT_TEXT]
    sentences = []
    for side, first_split in zip(SIDES, (source.bitext.source, source.bitext.target), strict=True):
        markup = {sentence.start: sentence.markup for sentence in first_split}
        pieces = sorted(piece for link in links for piece in (link.source, link.target)[side])
        sentences.append(
            [Sentence(p.text, p.start, p.end, p.paragraph, p.kind, markup.get(p.start, ())) for p in pieces]
        )
    numbers = [{(each.start, each.end): number for number, each in enumerate(side)} for side in sentences]

    def bead(sides: Sequence[Sequence[tuple[int, int]]]) -> Bead:
        return tuple([numbers[0][span] for span in sides[0]]), tuple([numbers[1][span] for span in sides[1]])

    rejected = [
        bead((link.source, link.target))
        for link in rejected_proposals([layer])[layer.pk]
        if numbers[0].keys() >= set(link.source) and numbers[1].keys() >= set(link.target)
    ]
    bitext = replace(source.bitext, source=sentences[0], target=sentences[1])
    return Current(bitext, [(bead(link.sides), link) for link in links], [each for each in rejected if any(each)])


@dataclass
class Lesson:
    source: Source
    layer: Layer
    reference: Reference  # the reviewed part of its gold, which is all that a test may rest on
    example: Example  # all that a person looked at; links accepted in bulk are only the method's own opinion

    @property
    def size(self) -> int:
        return sum(map(all, self.example.gold))

    def starts(self, bead: Bead) -> tuple[tuple[int, ...], ...]:
        bitext = self.example.bitext
        return tuple([bitext.source[n].start for n in bead[0]]), tuple([bitext.target[n].start for n in bead[1]])

    def reviewed(self) -> Example:
        """With only the gold that is fit to score against."""
        wanted = set(self.reference.gold)
        return Example(self.example.bitext, [bead for bead in self.example.gold if self.starts(bead) in wanted])


def read_lessons(corpus: Corpus) -> list[Lesson]:
    """One for each document with accepted links."""
    layers = list(gold_layers(corpus).filter(accepted_count__gt=0).select_related("document").order_by("document_id"))
    sources = {source.document.pk: source for source in read_sources(corpus, [layer.document for layer in layers])}
    lessons = []
    for layer in layers:
        if source := sources.get(layer.document_id):
            current = read_current(layer, source)
            gold = [bead for bead, link in current.links if link.state == State.ACCEPTED and link.how != How.BULK]
            reference = read_references([layer])[layer.pk]
            lessons.append(Lesson(source, layer, reference, Example(current.bitext, gold, current.rejected)))
    return lessons


def without_copies(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Those that teach something. Of two copies of a text only the further advanced counts, since the one would give
    away the other's answers.
    """
    kept, seen = [], set[str]()
    for lesson in sorted(lessons, key=lambda lesson: -lesson.size):
        if lesson.size and not lesson.source.is_among(seen):
            kept.append(lesson)
            seen.update(lesson.source.fingerprint)
    return sorted(kept, key=lambda lesson: lesson.layer.document_id)


class Folds:
    """Each document has its own lasting fold. Where that leaves too little to learn from, as in a corpus of one
    document, every document is cut into consecutive parts instead.
    """

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons
        sizes: Counter[int] = Counter()
        for lesson in lessons:
            sizes[lesson.source.document.fold] += lesson.size
        self.in_parts = max(sizes.values()) > LOPSIDED * sizes.total()
        if self.in_parts:
            sizes = Counter(dict.fromkeys(range(FOLDS), sizes.total() // FOLDS))
        self.in_halves = sizes.total() >= PLENTY or sum(lesson.source.size for lesson in lessons) >= LONG
        self.rounds = _halves(sizes) if self.in_halves else [frozenset([fold]) for fold in sorted(sizes)]
        self._cuts = {lesson.layer.pk: _cuts(lesson) for lesson in lessons} if self.in_parts else {}
        self._originals = {lesson.layer.pk: lesson for lesson in lessons}

    def tested(self, folds: HeldOut) -> list[Lesson]:
        return [each for each in self.lessons if self.in_parts or each.source.document.fold in folds]

    def taught(self, folds: HeldOut, among: Collection[Lesson]) -> list[Example]:
        """Everything but the folds."""
        if not self.in_parts:
            return [lesson.example for lesson in among if lesson.source.document.fold not in folds]
        examples = [
            Example(
                each.example.bitext,
                self._outside(each, each.example.gold, folds),
                self._outside(each, each.example.wrong, folds),
            )
            for each in among
        ]
        return [example for example in examples if example.gold]

    def inside(self, lesson: Lesson, links: Iterable[SpanLink], folds: HeldOut) -> list[SpanLink]:
        """The links that start in the folds."""
        return [link for link in links if self.fold_of(lesson, link) in folds]

    def fold_of(self, lesson: Lesson, link: SpanLink) -> int:
        side = 0 if link.source else 1
        return self.fold_at(lesson, side, link[:2][side][0][0])

    def fold_at(self, lesson: Lesson, side: int, offset: int) -> int:
        """A copy of a text is held out together with it."""
        if lesson.layer.pk not in self._originals:
            copied = (each for each in self.lessons if lesson.source.is_among(set(each.source.fingerprint)))
            self._originals[lesson.layer.pk] = next(copied, lesson)
        original = self._originals[lesson.layer.pk]
        cuts = self._cuts.get(original.layer.pk)
        return bisect_right(cuts[side], offset) if cuts else original.source.document.fold

    def _outside(self, lesson: Lesson, beads: Iterable[Bead], folds: HeldOut) -> list[Bead]:
        def touches(bead: Bead) -> bool:
            side = 0 if bead[0] else 1
            return any(self.fold_at(lesson, side, start) in folds for start in lesson.starts(bead)[side])

        return [bead for bead in beads if not touches(bead)]


def _halves(sizes: Counter[int]) -> list[HeldOut]:
    halves: list[list[int]] = [[], []]
    for fold, _ in sizes.most_common():
        min(halves, key=lambda half: sum(sizes[each] for each in half)).append(fold)
    return list(map(frozenset, halves))


def _cuts(lesson: Lesson) -> list[list[int]]:
    """For each side, the offsets that part its gold evenly."""
    links = [lesson.starts(bead) for bead in lesson.example.gold if all(bead)]
    starts = [sorted(link[side][0] for link in links) for side in SIDES]
    return [[side[len(side) * part // FOLDS] for part in range(1, FOLDS)] for side in starts]
