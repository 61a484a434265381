"""Evidence that needs nothing but the texts: rules to start from, and a lexicon that grows with each round."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from aligners.bitext import Link
from aligners.evidence.length_models import LogRatio, counted_priors, log_priors, paragraph_odds
from aligners.evidence.shared_words import two_way_odds
from aligners.evidence.terms import Terms, marks, sounded, stemmed
from aligners.evidence.word_tables import associated, copies, listed, present, probabilities, sounding_alike, without
from aligners.methods.base import Resources
from aligners.search.band import Band
from aligners.search.cells import Corners
from aligners.search.documents import WHOLE_GRID, Documents
from aligners.search.landmarks import guided
from aligners.search.passes import in_order, surest

PRIORS = {
    **{(1, 0): 0.06, (0, 1): 0.06, (1, 1): 0.74, (2, 1): 0.06, (1, 2): 0.06},
    **{(3, 1): 0.008, (1, 3): 0.008, (2, 2): 0.004},
}
SURE = 0.7
LENGTH_VARIANCE = 0.04


class SelfTaught:
    def __init__(self, documents: Documents, resources: Resources, *, stems: bool = True) -> None:
        self.documents, self.resources = documents, resources
        self.words = Terms.of(documents)
        self.terms = stemmed(self.words, stems)
        self.sounds, self.names = sounded(self.words, 3), sounded(self.words, 4)
        self.marks = Terms.of(documents, marks)
        self.ratio, self.priors = LogRatio.guessed(documents.characters, LENGTH_VARIANCE), PRIORS
        self.taught = [Link(*bead, 1.0) for bead in documents.fixed]
        self.tables = probabilities(self.terms, self.taught, resources)

    def learn(self, links: Sequence[Link], sure: float = SURE) -> None:
        """From the links that are this sure."""
        self.taught = surest(links, sure)
        self.tables = probabilities(self.terms, self.taught, self.resources)
        self.ratio = LogRatio.guessed(self.documents.characters, LENGTH_VARIANCE).refitted(
            self.documents.characters, links
        )
        self.priors = counted_priors(PRIORS, links, weight=100)

    def clues(self, corners: Corners) -> dict[str, np.ndarray]:
        """Each kind of evidence, as log odds for every bead."""
        return {
            "length": self.ratio.odds(corners, self.documents.characters, outliers=0.01),
            "marks": _copied(corners, self.marks, 0.7),
            "sounds": 0.7 * _copied(corners, self.sounds, 0.5),  # less, as a name soon counts among the words too
            "words": two_way_odds(corners, self.terms, self.tables, noise=0.2),
        }

    def score(self, corners: Corners) -> np.ndarray:
        return sum(self.clues(corners).values(), log_priors(self.priors) + paragraph_odds(corners, self.documents))

    def bands(self, whole_grid: int = WHOLE_GRID, slack: int = 6) -> list[Band]:
        source = [self.terms.bag @ (self.tables[0] > 0.1), self.names.bag, self.marks.bag]
        target = [each.flipped.bag for each in (self.terms, self.names, self.marks)]
        return guided(self.documents, hstack(source, "csr"), hstack(target, "csr"), whole_grid=whole_grid, slack=slack)

    def align(self) -> list[Link]:
        return in_order(self.documents, PRIORS, self.score, self.bands())


def dictionary_for(documents: Documents, resources: Resources, *, stems: bool, learn: bool) -> tuple[Terms, csr_array]:
    """The user's dictionary, words that are spelt or sound alike, and what can be learnt from the texts."""
    evidence = SelfTaught(documents, resources, stems=stems)
    terms = evidence.terms
    table = listed(terms, resources.dictionary) + copies(terms) + sounding_alike(evidence.words, terms)
    if learn or not resources.dictionary:
        evidence.learn(evidence.align())
        table += associated(terms, surest(evidence.align(), SURE), 0.25)
    return terms, without(present(table), listed(terms, resources.not_translations, longest=1))


def _copied(corners: Corners, terms: Terms, chance: float) -> np.ndarray:
    return two_way_odds(corners, terms, (copies(terms, chance), copies(terms.flipped, chance)), noise=0)
