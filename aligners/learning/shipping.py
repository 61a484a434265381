"""The recipe for the shipped weights."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from aligners.evidence.encoder import embed_texts
from aligners.evidence.vectors import BUNDLED, read_table
from aligners.learning.distilling import distil
from aligners.learning.drills import drills
from aligners.learning.fitting import fit_weights
from aligners.learning.model import WITH_VECTORS, WITHOUT_VECTORS, shipped_weights
from aligners.learning.parallel import Parallel
from aligners.learning.second_fitting import fit_second_opinion, second_lessons
from aligners.methods.base import Progress, within
from aligners.ranking import Weights

SENTENCES = {WITH_VECTORS: 500_000, WITHOUT_VECTORS: 250_000}
NEURAL_SENTENCES = 38_000


def fit_all(
    texts: Sequence[Parallel],
    dictionaries: Sequence[Parallel],
    encoder: str,
    only: str | None,
    share: float,
    progress: Progress,
) -> Iterator[tuple[str, Mapping[str, Weights]]]:
    """Each method's name and weights."""
    pieces = distil(encoder, read_table(BUNDLED).langs, {}, within(progress, 0, 0.2))
    from aligners.learning.sharpening import sharpen  # only now is PyTorch known to be there

    # The bundled table was tuned on this very text, and would look better on it than on any other.
    tables = [sharpen(pieces, [text.half(1 - half) for text in texts], dictionaries) for half in (0, 1)]
    weights: Mapping[str, Weights]
    if only == "neural":
        weights = shipped_weights()
    else:
        weights = {
            variant: fit_weights(
                list(drills(texts, int(SENTENCES[variant] * share), seed=0, teaching=teaching)),
                vectors,
                within(progress, start, start + 0.25),
            )
            for variant, vectors, teaching, start in (
                (WITH_VECTORS, tables, 0.1, 0.2),
                (WITHOUT_VECTORS, None, 0.3, 0.45),
            )
        }
        yield "ranker", weights
    if only != "ranker":
        progress(0.7, "Embedding close calls")
        made = drills(texts, int(NEURAL_SENTENCES * share), seed=1)
        lessons = second_lessons(made, tables, weights[WITH_VECTORS], partial(embed_texts, encoder))
        yield "neural", {"neural": {"opinion": fit_second_opinion(lessons)}}
