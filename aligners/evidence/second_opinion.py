"""Revise the ranker's probabilities by a neural encoder's sentence vectors."""

import numpy as np

from aligners.evidence.context import Field
from aligners.evidence.corpus import Corpus
from aligners.evidence.habits import presence
from aligners.evidence.in_context import Read
from aligners.evidence.vectors import normalise
from aligners.learning.network import Network, logit, sigmoid
from aligners.ranking import Ranking, table

LIVE = 0.002  # a candidate below this is beyond saving
CLOSE = 0.03  # a decision is close while a link is this far from certain
DOUBT = 3.5  # in log odds. The weights are fitted on close calls, so certainty beyond this is left as it is
USUAL_COSINE, USUAL_STRANGER = 0.85, 0.25


class Opinion:
    """The encoder's view of the `live` candidates. At first, a run of sentences is the sum of their vectors."""

    def __init__(self, corpus: Corpus, ranking: Ranking, live: np.ndarray, read: Read) -> None:
        self.corpus, self.read = corpus, read
        self.spans, self.beliefs = ranking.spans.take(live), ranking.probabilities[live]
        self.field = Field(corpus, self.spans)
        self.singles = [side.as_read for side in corpus.in_context]
        self.vectors = [self._summed(side) for side in (0, 1)]
        self.summed = _cosines(*self.vectors)
        # Encoders differ in scale, and translators in how freely they write.
        sure = self.summed[(self.spans.kinds == 0) & (self.beliefs > 0.9)]
        stranger = self.vectors[0].mean(axis=0) @ self.vectors[1].mean(axis=0)
        trust = self.spans.number / (self.spans.number + 30)
        self.usual = (sure.sum() + 3 * USUAL_COSINE) / (len(sure) + 3)
        self.range = max(self.usual - trust * stranger - (1 - trust) * USUAL_STRANGER, 0.1)
        source, shares = corpus.sides[0], []
        for n, side in enumerate(corpus.sides):
            linked = ranking.spans.mass(n, ranking.probabilities, side.size).clip(max=1) + corpus.linked[n]
            linked_count, present_count = presence(corpus, n, linked)
            shares.append((linked_count + 4) / (present_count + 5))
        self.comparable = (0.8 - np.sqrt(shares[0] * shares[1])).clip(min=0)[source.document[self.spans.first[0]]]

    def _summed(self, side: int) -> np.ndarray:
        sentences = self.field.members[side][1]
        weights = np.sqrt(self.corpus.sides[side].lengths[sentences])
        sums = np.add.reduceat(self.singles[side][sentences] * weights[:, None], self.field.firsts[side])
        normalise(sums)
        return sums

    def join(self, beliefs: np.ndarray) -> None:
        """Embed runs of sentences as one text, where the decision is close."""
        close = (beliefs > CLOSE) & (beliefs < 1 - CLOSE)
        for n, side in enumerate(self.corpus.sides):
            runs = np.flatnonzero(close & (self.spans.size[n] > 1))
            if len(runs):
                ends = zip(self.spans.first[n, runs], self.spans.end[n, runs], strict=True)
                self.vectors[n][runs] = self.read([" ".join(side.texts[first:end]) for first, end in ends]).sentences

    def features(self) -> np.ndarray:
        field, beliefs, size = self.field, self.beliefs, self.spans.size
        cosines = _cosines(*self.vectors)
        fit = ((cosines - self.usual) / self.range).clip(-0.8, 0.3)
        weakest, leads, alone = [], [], []
        for n, (link, sentence) in enumerate(field.members):
            least = -field.greatest(n, -_cosines(self.singles[n][sentence], self._summed(1 - n)[link]))
            weakest.append((least - self.usual) / self.range * (size[n] > 1))
            # Each of its sentences would otherwise be with a rival, or with nothing.
            rivals = field.mass(n, beliefs)[sentence] - beliefs[link]
            theirs = field.mass(n, beliefs * fit)[sentence] - (beliefs * fit)[link]
            otherwise = np.maximum(1 - beliefs[link], rivals) + 1e-3
            leads.append(np.bincount(link, (rivals * fit[link] - theirs) / otherwise) / size[n])
            alone.append(field.greatest(n, 1 - rivals / otherwise))
        columns = [logit(beliefs).clip(-DOUBT, DOUBT), leads[0] + leads[1], weakest[0] + weakest[1]]
        return table([*columns, np.minimum(*alone), self.comparable * fit, (cosines - self.summed) / self.range])

    def verdicts(self, network: Network) -> np.ndarray:
        odds = logit(self.beliefs)
        return sigmoid(network(self.features()) + odds - odds.clip(-DOUBT, DOUBT))


def revised(corpus: Corpus, ranking: Ranking, read: Read, network: Network) -> Ranking:
    live = ranking.probabilities > LIVE
    if not live.any():
        return ranking
    opinion = Opinion(corpus, ranking, live, read)
    opinion.join(opinion.verdicts(network))
    probabilities = ranking.probabilities.copy()
    probabilities[live] = opinion.field.coherent(opinion.verdicts(network))
    return ranking._replace(probabilities=probabilities)


def _cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)
