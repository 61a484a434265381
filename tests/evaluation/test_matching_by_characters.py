from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from aligners import metrics
from alignui.corpora.spans import SpanLink
from alignui.evaluation.reference import Reference, Sentences, beads_of

WORDS = 12
cuts = st.sets(st.integers(1, WORDS - 1))


def runs(points, start=0, end=WORDS):
    return list(pairwise([start, *sorted(point for point in points if start < point < end), end]))


def spans(run, sentence_cuts):
    """Words take nine characters and a space."""
    return tuple((10 * first, 10 * last - 1) for first, last in runs(sentence_cuts, *run))


@st.composite
def alignments(draw):
    """The words of each link, and the same links with their sentences cut at random."""
    sides = [runs(draw(cuts)) for _ in range(2)]
    links = [
        (source, target)
        for source, target in zip(sides[0], sides[0] if draw(st.booleans()) else sides[1], strict=False)
    ]
    sentence_cuts = draw(cuts), draw(cuts)
    return links, [SpanLink(*map(spans, link, sentence_cuts)) for link in links]


@given(alignments(), alignments())
def test_links_are_equal_exactly_when_they_cover_the_same_words(gold, run):
    (wanted, gold_links), (said, run_links) = gold, run
    rest = [[(10 * wanted[-1][side][1], 10 * WORDS - 1)] for side in (0, 1)]
    sides = tuple(Sentences([*(span for link in gold_links for span in link[side]), *rest[side]]) for side in (0, 1))
    reference = Reference(sides, [tuple(tuple(start for start, _ in side) for side in link[:2]) for link in gold_links])
    tally = metrics.count(reference.gold, beads_of(reference.project(run_links)))
    assert (tally.right, tally.predicted, tally.gold) == (len({*wanted} & {*said}), len(said), len(wanted))
