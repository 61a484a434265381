"""A linear SVM over named features, for tagging words. Using one needs only numpy."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from aligners.arrays import Arrays, from_json, to_json
from aligners.words.encoding import Vocabulary

MOST_EXAMPLES = 100_000
MOST_OF_A_WORD = 4  # or the commonest words would drown the rare ones, which are the ones to be guessed


class Example(NamedTuple):
    features: Sequence[str]
    label: str
    weight: float = 1.0


class Quota:
    """Lets through only the first few examples of each word with each label."""

    def __init__(self) -> None:
        self.seen: Counter[tuple[str, str]] = Counter()
        self.left = MOST_EXAMPLES

    def admits(self, word: str, label: str) -> bool:
        self.seen[word, label] += 1
        admitted = self.left > 0 and self.seen[word, label] <= MOST_OF_A_WORD
        self.left -= admitted
        return admitted


class Classifier(NamedTuple):
    labels: list[str]
    features: Vocabulary
    weights: np.ndarray  # a row for each feature, then the bias; a column for each label

    @classmethod
    def train(cls, examples: Iterable[Example], softness: float = 0.1) -> "Classifier | None":
        """None if the examples do not show two labels."""
        from scipy.sparse import csr_matrix
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVC

        examples = list(examples)
        if len({example.label for example in examples}) < 2:
            return None
        rows, labels, weights = zip(*examples, strict=True)
        features = Vocabulary(name for name, count in Counter(chain.from_iterable(rows)).items() if count > 1)
        encoded = features.encode(rows, grow=False).known()
        matrix = csr_matrix((np.ones(len(encoded.ids)), *encoded), shape=(len(rows), max(len(features), 1)))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            svm = LinearSVC(C=softness, dual=True, tol=0.01, max_iter=100, random_state=0)
            svm.fit(matrix, labels, np.array(weights))
        table = np.vstack([svm.coef_.T, svm.intercept_]).astype(np.float32)
        return cls(svm.classes_.tolist(), features, np.hstack([-table, table]) if table.shape[1] == 1 else table)

    def scores(self, features: Iterable[str]) -> dict[str, float]:
        rows = [self.features.ids[name] for name in features if name in self.features.ids]
        return dict(zip(self.labels, self.weights[[*rows, -1]].sum(axis=0).tolist(), strict=True))

    def predict(self, features: Iterable[str]) -> str:
        scores = self.scores(features)
        return max(scores, key=scores.__getitem__)

    def to_arrays(self, name: str) -> Arrays:
        return {f"{name}.names": from_json([self.labels, self.features.words]), f"{name}.weights": self.weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "Classifier | None":
        if f"{name}.names" not in arrays:
            return None
        labels, features = to_json(arrays[f"{name}.names"])
        return cls(labels, Vocabulary(features), arrays[f"{name}.weights"])
