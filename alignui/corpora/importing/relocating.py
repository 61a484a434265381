"""Where the sentences of a text stand in its revision."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from aligners.bitext import SplitText
from alignui.corpora.spans import Span
from alignui.editor.rows import Piece

_NEARBY = 5_000


def _key(text: str) -> str:
    return " ".join(text.split())


def relocate(pieces: Sequence[Piece], old: SplitText, new: SplitText) -> dict[Span, Piece]:
    """Each of the sorted pieces that the revision still has, as it was imported or as it was corrected."""
    spans = _whole_sentences(pieces, new)
    taken = bytearray(len(new.content))
    for start, end in spans.values():
        taken[start:end] = b"\1" * (end - start)
    old_edges, new_edges = ({edge for each in text.sentences for edge in (each.start, each.end)} for text in (old, new))
    found, drift = {}, 0
    for piece in pieces:
        # A sentence that a person cut, joined or corrected is looked for near to where its neighbours went.
        for start, end in [spans[piece.span]] if piece.span in spans else _nearby(piece, new, piece.start + drift):
            is_whole = all(
                now in new_edges or was not in old_edges for was, now in zip(piece.span, (start, end), strict=True)
            )
            if piece.span in spans or (is_whole and 1 not in taken[start:end]):
                taken[start:end], drift = b"\1" * (end - start), end - piece.end
                text = new.content[start:end]
                is_corrected = piece.original is not None and _key(text) != _key(piece.text)
                found[piece.span] = Piece(piece.side, start, end, piece.text if is_corrected else text)
                break
    return found


def _whole_sentences(pieces: Sequence[Piece], new: SplitText) -> dict[Span, Span]:
    """In order, so that a repeated sentence is matched with its own place; then those that moved."""
    after = [_key(sentence.text) for sentence in new.sentences]
    counts = Counter(after)
    before = [_key(piece.text) if _key(piece.text) in counts else _key(piece.original or "") for piece in pieces]
    blocks = SequenceMatcher(None, before, after).get_matching_blocks()
    matched = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    counts_before, places = Counter(before), {key: number for number, key in enumerate(after)}
    matched |= {number: places[key] for number, key in enumerate(before) if counts[key] == counts_before[key] == 1}
    return {pieces[was].span: (new.sentences[now].start, new.sentences[now].end) for was, now in matched.items()}


def _nearby(piece: Piece, new: SplitText, expected: int) -> Iterator[Span]:
    spans = []
    for text in filter(None, (piece.text, piece.original)):
        start = max(expected - _NEARBY, 0)
        while (start := new.content.find(text, start, expected + _NEARBY + len(text)) + 1) > 0:
            spans.append((start - 1, start - 1 + len(text)))
    yield from sorted(spans, key=lambda span: abs(span[0] - expected))
