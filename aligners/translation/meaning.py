"""What the bundled word vectors add to a small corpus: target words of like meaning, and a check on the links."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from aligners.evidence.vectors import normalise, table_for
from aligners.text.words import match_key

MOST_WORDS = 30_000
NEAREST = 3
CLOSE = 0.22  # unrelated words have a cosine of 0 ± 0.07


class Meaning:
    """In a language that the table lacks, no word is near any other."""

    def __init__(self, langs: tuple[str, str], forms: Mapping[str, Mapping[str, int]]) -> None:
        self.table, self.forms = table_for(langs), forms

    @cached_property
    def _targets(self) -> tuple[list[str], np.ndarray]:
        roots = sorted(self.forms, key=lambda root: -sum(self.forms[root].values()))[:MOST_WORDS]
        return roots, self._embed([min(self.forms[root], key=len) for root in roots])

    def _embed(self, words: Sequence[str]) -> np.ndarray:
        vectors = self.table.embed([match_key(word) for word in words]) if self.table else np.zeros((len(words), 1))
        normalise(vectors)
        return vectors

    def nearest(self, word: str) -> dict[str, float]:
        """Target stems, with their cosines."""
        roots, vectors = self._targets
        cosines = vectors @ self._embed([word])[0]
        close = np.flatnonzero(cosines >= CLOSE)
        return {roots[row]: float(cosines[row]) for row in close[np.argsort(-cosines[close])[:NEAREST]]}

    def likeness(self, source: Sequence[str], targets: Sequence[Sequence[str]]) -> list[float]:
        """For each translation, the sum over its words of the cosine with the closest source word."""
        words = [word for target in targets for word in target]
        vectors = self._embed([*source, *words])
        best = dict(zip(words, (vectors[len(source) :] @ vectors[: len(source)].T).max(axis=1).tolist(), strict=True))
        return [sum(best[word] for word in set(target)) for target in targets]
