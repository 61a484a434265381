"""Proposals for the sentences that a revision set loose, among the links that stay."""

from collections.abc import Iterable, Sequence, Set

from aligners.bitext import Bead, Bitext, Sentence
from aligners.methods.base import Progress
from aligners.running import align_corpus
from alignui.corpora.models import Corpus
from alignui.corpora.spans import to_spans
from alignui.editor.edits.regrouping import as_left_over, singles
from alignui.editor.models import State
from alignui.editor.rows import SIDES, FullLink, Piece, Point, Row, Sides
from alignui.runs.resources import resources_for


def propose(
    corpus: Corpus,
    kept: Sequence[FullLink],
    loose: Sequence[Piece],
    left_over: Set[Point],
    rejected: Iterable[Sides],
    progress: Progress,
) -> list[Row]:
    """Any of `left_over` that finds no partner is doubtful, as after an edit: its partner may be in a kept link."""
    links = [link for link in kept if link.state != State.NOT_TEXT]
    pieces = sorted([*loose, *(piece for link in links for piece in link.source + link.target)])
    source, target = (
        [Sentence(piece.text, *piece.span, piece.paragraph, piece.kind) for piece in pieces if piece.side == side]
        for side in SIDES
    )
    numbers = [{(each.start, each.end): number for number, each in enumerate(side)} for side in (source, target)]

    def bead(sides: Sides) -> Bead:
        return tuple(numbers[0].get(span, -1) for span in sides[0]), tuple(
            numbers[1].get(span, -1) for span in sides[1]
        )

    fixed = [bead(link.sides) for link in links]
    refused = {each for each in map(bead, rejected) if -1 not in each[0] + each[1]}
    bitext = Bitext(source, target, corpus.langs, fixed, refused)
    result = align_corpus([bitext], resources=resources_for(corpus), explain=True, progress=progress)
    settled = set(fixed)
    rows: list[Row] = []
    for link in (link for link in result.alignments[0] if link.bead not in settled):
        row = Row.proposal(to_spans(link, source, target))
        rows += [row] if all(row.sides) or left_over.isdisjoint(row.points()) else map(as_left_over, singles(row.sides))
    return rows
