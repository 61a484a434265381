"""Precision, recall and alignment error rate, as Och and Ney define them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from aligners.words.grid import WordLink
from aligners.words.notation import Alignment


class WordScore(NamedTuple):
    predicted: int = 0
    sure: int = 0
    sure_found: int = 0
    allowed: int = 0  # predicted links that are sure or possible

    @property
    def precision(self) -> float:
        return self.allowed / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.sure_found / self.sure if self.sure else 0.0

    @property
    def error_rate(self) -> float:
        whole = self.predicted + self.sure
        return 1 - (self.sure_found + self.allowed) / whole if whole else 0.0


def score_pair(predicted: Collection[WordLink], gold: Alignment) -> WordScore:
    links = set(predicted)
    return WordScore(len(links), len(gold.sure), len(links & gold.sure), len(links & gold.links))


def total(scores: Iterable[WordScore]) -> WordScore:
    return WordScore(*map(sum, zip(*scores, strict=True)))
