"""The recipe for the shipped weights."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from aligners.evidence.encoder import read_texts
from aligners.evidence.vectors import BUNDLED, read_table
from aligners.learning.distilling import distil
from aligners.learning.drills import drills
from aligners.learning.fitting import fit_weights
from aligners.learning.model import WITH_VECTORS, WITHOUT_VECTORS, shipped_weights
from aligners.learning.neural_fitting import fit_neural, fit_second_opinion
from aligners.learning.parallel import Parallel
from aligners.methods.base import Progress, within
from aligners.ranking import Weights

SENTENCES = {WITH_VECTORS: 1_500_000, WITHOUT_VECTORS: 800_000}
TEACHING = {WITH_VECTORS: 0.1, WITHOUT_VECTORS: 0.3}
# Embedding is slow, so the neural method's corpora are made from the same few lines, edited in many ways.
NEURAL_SENTENCES, NEURAL_POOL = 30_000, 220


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
    halves = [sharpen(pieces, [text.half(1 - half) for text in texts], dictionaries) for half in (0, 1)]
    variants = {WITH_VECTORS: halves, WITHOUT_VECTORS: None}
    weights: Mapping[str, Weights]
    if only == "neural":
        weights = shipped_weights()
    else:
        weights = {
            variant: fit_weights(
                list(drills(texts, int(SENTENCES[variant] * share), seed=0, teaching=TEACHING[variant])),
                tables,
                within(progress, start, start + 0.1),
            )
            for (variant, tables), start in zip(variants.items(), (0.2, 0.3), strict=True)
        }
        yield "ranker", weights
    if only != "ranker":
        made = list(drills(texts, int(NEURAL_SENTENCES * share), seed=1, pool=NEURAL_POOL))
        read = partial(read_texts, encoder)
        neural = {
            variant: fit_neural(made, tables, read, within(progress, *stage))
            for (variant, tables), stage in zip(variants.items(), ((0.4, 0.88), (0.88, 0.9)), strict=True)
        }
        progress(0.9, "Embedding close calls")
        opinion = fit_second_opinion(made, halves, {**weights[WITH_VECTORS], **neural[WITH_VECTORS]}, read)
        yield "neural", {variant: networks | {"opinion": opinion} for variant, networks in neural.items()}
